// peak_compute.gbk for OpenCL on a processor, whose compilers leave a loop of scalars or 4-vectors
// that narrow. An invocation runs VECTORS vectors of LANES chains in NUMBER.
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

#define PASTE(first, second) first##second
#define WIDE(name, lanes) PASTE(name, lanes)

__kernel void peak_compute_wide(__global const NUMBER* seeds, __global NUMBER* result,
                                NUMBER factor, NUMBER addend, int steps, uint count) {
  const size_t first = get_global_id(0) * VECTORS * LANES;
  const size_t owned = min(count - first, (size_t)VECTORS * LANES);
  NUMBER chains[VECTORS * LANES] = {0};
  for (size_t i = 0; i < owned; ++i) {
    chains[i] = seeds[first + i];
  }

  WIDE(NUMBER, LANES) x[VECTORS];
#pragma unroll
  for (int k = 0; k < VECTORS; ++k) {
    x[k] = WIDE(vload, LANES)(k, chains);
  }
  for (int done = 0; done < steps; ++done) {
#pragma unroll
    for (int k = 0; k < VECTORS; ++k) {
      x[k] = x[k] * factor + addend;
    }
  }
#pragma unroll
  for (int k = 0; k < VECTORS; ++k) {
    WIDE(vstore, LANES)(x[k], k, chains);
  }

  for (size_t i = 0; i < owned; ++i) {
    result[first + i] = chains[i];
  }
}
