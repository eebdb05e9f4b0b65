// Reverses each group's values and adjusts them; places past the end count as 0.
#include "mirror.inc"

__kernel void mirror(__global const float* values, struct mirror_settings settings,
                     __global float* result, int addend, __local float* posted) {
  const int item = get_global_id(0);
  posted[get_local_id(0)] = item < settings.count ? values[item] : 0.0f;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (item < settings.count) {
    result[item] = ADJUST(posted[get_local_size(0) - 1 - get_local_id(0)], settings) + addend;
  }
}
