// The kernel dialect in OpenCL C. The backend defines GB_ON_PROCESSOR as 0 or 1.
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
typedef double2 gb_double2;
typedef double4 gb_double4;
#endif
typedef uint gb_uint;
typedef int2 gb_int2;
typedef int4 gb_int4;
typedef uint2 gb_uint2;
typedef uint4 gb_uint4;
typedef float2 gb_float2;
typedef float4 gb_float4;

#ifdef GB_GROUP_X
#define GB_ENTRY \
  __kernel __attribute__((reqd_work_group_size(GB_GROUP_X, GB_GROUP_Y, GB_GROUP_Z))) void
#else
#define GB_ENTRY __kernel void
#endif
#define GB_FUNCTION static inline __attribute__((always_inline))
#define GB_GLOBAL __global
#define GB_POINTER(type) __global type* restrict
#define GB_GROUP_ARRAY(type, name, length) __local type name[length] __attribute__((aligned(32)));
#ifdef GB_GROUP_MEMORY_BYTES
#define GB_PLUS_BYTES(type, name, length) + sizeof(type) * (length)
#define GB_ARRAY_LAYOUT                                                \
  _Static_assert(0 GB_ARRAYS(GB_PLUS_BYTES) <= GB_GROUP_MEMORY_BYTES, \
                 "too much shared data for the device's group memory");
#else
#define GB_ARRAY_LAYOUT
#endif
#define GB_LOCAL_ID(axis) ((uint)get_local_id(axis))
#define GB_GROUP_ID(axis) ((uint)get_group_id(axis))
#define GB_GLOBAL_ID(axis) ((uint)get_global_id(axis))

#define GB_MAKE2(type, x, y) ((type##2)((type)(x), (type)(y)))
#define GB_MAKE4(type, x, y, z, w) ((type##4)((type)(x), (type)(y), (type)(z), (type)(w)))
#define gb_make_float2(x, y) GB_MAKE2(float, x, y)
#define gb_make_double2(x, y) GB_MAKE2(double, x, y)
#define gb_make_int2(x, y) GB_MAKE2(int, x, y)
#define gb_make_uint2(x, y) GB_MAKE2(uint, x, y)
#define gb_make_float4(x, y, z, w) GB_MAKE4(float, x, y, z, w)
#define gb_make_double4(x, y, z, w) GB_MAKE4(double, x, y, z, w)
#define gb_make_int4(x, y, z, w) GB_MAKE4(int, x, y, z, w)
#define gb_make_uint4(x, y, z, w) GB_MAKE4(uint, x, y, z, w)
#define gb_splat_float4(x) ((float4)((float)(x)))
#define gb_splat_double4(x) ((double4)((double)(x)))
#define gb_splat_int4(x) ((int4)((int)(x)))
#define gb_splat_uint4(x) ((uint4)((uint)(x)))

#define gb_to_float4(v) convert_float4(v)
#define gb_to_double4(v) convert_double4(v)
#define gb_to_int4(v) convert_int4(v)
#define gb_to_uint4(v) convert_uint4(v)
#define gb_as_float(v) as_float(v)
#define gb_as_uint(v) as_uint(v)
#define gb_as_float4(v) as_float4(v)
#define gb_as_uint4(v) as_uint4(v)

#define gb_min(a, b) min(a, b)
#define gb_max(a, b) max(a, b)
#define gb_clamp(v, low, high) min(max(v, low), high)
#define gb_abs(v) fabs(v)
#define gb_sqrt(v) sqrt(v)
#define gb_rsqrt(v) rsqrt(v)
#define gb_select_less(a, b, x, y) ((a) < (b) ? (x) : (y))
#define gb_any_less(a, b) (any((a) < (b)) != 0)
#define gb_sin(v) sin(v)
#define gb_cos(v) cos(v)
#define gb_exp(v) exp(v)
#define gb_log(v) log(v)
#define gb_pow(a, b) pow(a, b)

// PoCL's own rounding functions take many instructions where the processor needs one.
#if GB_ON_PROCESSOR && __clang_major__ >= 14 && (defined(__SSE4_1__) || defined(__aarch64__))
#define gb_floor(v) __builtin_elementwise_floor(v)
#define gb_ceil(v) __builtin_elementwise_ceil(v)
#define gb_rint(v) __builtin_elementwise_roundeven(v)
#else
#define gb_floor(v) floor(v)
#define gb_ceil(v) ceil(v)
#define gb_rint(v) rint(v)
#endif

// Contraction fuses this where the processor can, and leaves no call in the way of vectorising.
#if GB_ON_PROCESSOR
#define gb_mad(a, b, c) ((a) * (b) + (c))
#else
#define gb_mad(a, b, c) mad(a, b, c)
#endif

#define gb_atomic_add(place, v) atomic_add(&(place), v)
#define gb_atomic_min(place, v) atomic_min(&(place), v)
#define gb_atomic_max(place, v) atomic_max(&(place), v)
#define gb_atomic_and(place, v) atomic_and(&(place), v)
#define gb_atomic_or(place, v) atomic_or(&(place), v)
#define gb_atomic_xor(place, v) atomic_xor(&(place), v)
#define gb_atomic_exchange(place, v) atomic_xchg(&(place), v)
#define gb_atomic_compare_exchange(place, expected, v) atomic_cmpxchg(&(place), expected, v)
#define gb_barrier() barrier(CLK_LOCAL_MEM_FENCE)
