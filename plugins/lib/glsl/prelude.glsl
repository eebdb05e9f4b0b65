// The kernel dialect in GLSL, but for sine.glsl and what is generated from a kernel's signature.

#define GB_IN(type, name)
#define GB_OUT(type, name)
#define GB_INOUT(type, name)
#define GB_VALUE(type, name)
#define GB_CONSTANT(name, initial)
#define GB_SHARED(type, name, length)
#define GB_FUNCTION
#define GB_ITEM_KERNEL void gb_run()
#define GB_GROUP_KERNEL void gb_run()

#ifdef VULKAN
#extension GL_EXT_control_flow_attributes : require
#define GB_UNROLL [[unroll]]
// glslang pastes no numbers, so GB_F64 is replaced after its preprocessor has run.
#elif defined(GL_ES)
#define GB_UNROLL
#else
#define GB_UNROLL
#define GB_F64(literal) literal##lf
#endif

#define gb_slot gl_GlobalInvocationID.x
#define gb_item (gb_first_item.x + gl_GlobalInvocationID.x)
#define gb_item_y (gb_first_item.y + gl_GlobalInvocationID.y)
#define gb_item_z (gb_first_item.z + gl_GlobalInvocationID.z)
#define gb_local gl_LocalInvocationID.x
#define gb_local_y gl_LocalInvocationID.y
#define gb_local_z gl_LocalInvocationID.z
#define gb_group (gb_first_group.x + gl_WorkGroupID.x)
#define gb_group_y (gb_first_group.y + gl_WorkGroupID.y)
#define gb_group_z (gb_first_group.z + gl_WorkGroupID.z)

#define gb_uint uint
#define gb_int2 ivec2
#define gb_int4 ivec4
#define gb_uint2 uvec2
#define gb_uint4 uvec4
#define gb_float2 vec2
#define gb_float4 vec4
#define gb_double2 dvec2
#define gb_double4 dvec4

#define gb_make_int2 ivec2
#define gb_make_int4 ivec4
#define gb_make_uint2 uvec2
#define gb_make_uint4 uvec4
#define gb_make_float2 vec2
#define gb_make_float4 vec4
#define gb_make_double2 dvec2
#define gb_make_double4 dvec4
#define gb_splat_int4 ivec4
#define gb_splat_uint4 uvec4
#define gb_splat_float4 vec4
#define gb_splat_double4 dvec4

#define gb_to_int int
#define gb_to_int4 ivec4
#define gb_to_uint uint
#define gb_to_uint4 uvec4
#define gb_to_float float
#define gb_to_float4 vec4
#define gb_to_double double
#define gb_to_double4 dvec4
#define gb_as_float uintBitsToFloat
#define gb_as_float4 uintBitsToFloat
#define gb_as_uint floatBitsToUint
#define gb_as_uint4 floatBitsToUint

// Each buffer has its own two functions, over a second block on its binding that holds vectors.
#ifdef GL_ES
// Mesa pastes no tokens there, so each buffer has a type of its own, which selects an overload.
#define gb_load4(name, index) gb_load4_of(gb_tags.name, uint(index))
#define gb_store4(name, index, value) gb_store4_of(gb_tags.name, uint(index), value)
#else
#define GB_JOIN(prefix, name) prefix##name
#define gb_load4(name, index) GB_JOIN(gb_load4_, name)(uint(index))
#define gb_store4(name, index, value) GB_JOIN(gb_store4_, name)(uint(index), value)
#endif

#define gb_min min
#define gb_max max
#define gb_clamp clamp
#define gb_floor floor
#define gb_ceil ceil
#define gb_sqrt sqrt
#define gb_rsqrt inversesqrt
#define gb_exp exp
#define gb_log log
#define gb_pow pow
#define gb_any_less(a, b) any(lessThan(a, b))

float gb_abs(float x) { return abs(x); }
vec2 gb_abs(vec2 v) { return abs(v); }
vec4 gb_abs(vec4 v) { return abs(v); }

#ifdef GB_SOFTWARE_DEVICE
float gb_rint(float x) { return roundEven(x); }
vec2 gb_rint(vec2 v) { return roundEven(v); }
vec4 gb_rint(vec4 v) { return roundEven(v); }
#else
#define gb_rint roundEven
#endif

float gb_select_less(float a, float b, float x, float y) { return a < b ? x : y; }
vec2 gb_select_less(vec2 a, vec2 b, vec2 x, vec2 y) { return mix(y, x, lessThan(a, b)); }
vec4 gb_select_less(vec4 a, vec4 b, vec4 x, vec4 y) { return mix(y, x, lessThan(a, b)); }

#ifdef GL_ES
// Version 3.10 has no fma and no doubles, and its barrier need not order memory.
#define gb_mad(a, b, c) ((a) * (b) + (c))
void gb_barrier() {
  memoryBarrierShared();
  barrier();
}
#else
#define gb_mad fma
#define gb_barrier barrier

// NVIDIA's GL stores garbage for the abs of a dvec4, even one taken lane by lane.
double gb_abs(double x) { return packDouble2x32(unpackDouble2x32(x) & uvec2(~0u, 0x7fffffffu)); }
dvec2 gb_abs(dvec2 v) { return dvec2(gb_abs(v.x), gb_abs(v.y)); }
dvec4 gb_abs(dvec4 v) { return dvec4(gb_abs(v.xy), gb_abs(v.zw)); }

#ifdef GB_SOFTWARE_DEVICE
// Without AVX-512, lavapipe rounds a double's tie the wrong way half the time. Half a tie is none.
double gb_rint(double x) {
  return x - floor(x) == 0.5lf ? 2.0lf * roundEven(0.5lf * x) : roundEven(x);
}
dvec2 gb_rint(dvec2 v) { return dvec2(gb_rint(v.x), gb_rint(v.y)); }
dvec4 gb_rint(dvec4 v) { return dvec4(gb_rint(v.xy), gb_rint(v.zw)); }
#endif

double gb_select_less(double a, double b, double x, double y) { return a < b ? x : y; }
dvec2 gb_select_less(dvec2 a, dvec2 b, dvec2 x, dvec2 y) { return mix(y, x, lessThan(a, b)); }
dvec4 gb_select_less(dvec4 a, dvec4 b, dvec4 x, dvec4 y) { return mix(y, x, lessThan(a, b)); }
#endif

#define gb_atomic_add atomicAdd
#define gb_atomic_min atomicMin
#define gb_atomic_max atomicMax
#define gb_atomic_and atomicAnd
#define gb_atomic_or atomicOr
#define gb_atomic_xor atomicXor
#define gb_atomic_exchange atomicExchange
#define gb_atomic_compare_exchange atomicCompSwap
