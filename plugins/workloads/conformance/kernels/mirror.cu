// Reverses each block's values and adjusts them; places past the end count as 0.
#include "mirror.inc"

extern "C" __global__ void mirror(const float* values, mirror_settings settings, float* result,
                                  int addend) {
  extern __shared__ float posted[];
  const int item = blockIdx.x * blockDim.x + threadIdx.x;
  posted[threadIdx.x] = item < settings.count ? values[item] : 0.0f;
  __syncthreads();
  if (item < settings.count) {
    result[item] = ADJUST(posted[blockDim.x - 1 - threadIdx.x], settings) + addend;
  }
}
