// Reverses each group's values and adjusts them; places past the end count as 0.
#version 430
#extension GL_GOOGLE_include_directive : require
#include "mirror.inc"

layout(local_size_x = 64) in;
layout(std430, binding = 0) readonly buffer values_block { float values[]; };
layout(std140, binding = 1) uniform settings_block { mirror_settings settings; };
layout(std430, binding = 2) writeonly buffer result_block { float result[]; };
layout(std140, binding = 3) uniform addend_block { int addend; };
shared float posted[gl_WorkGroupSize.x];

void main() {
  int item = int(gl_GlobalInvocationID.x);
  posted[gl_LocalInvocationID.x] = item < settings.count ? values[item] : 0.0;
  barrier();
  if (item < settings.count) {
    result[item] =
        ADJUST(posted[gl_WorkGroupSize.x - 1u - gl_LocalInvocationID.x], settings) + addend;
  }
}
