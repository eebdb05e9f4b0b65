// The part of the dialect that OpenCL C and CUDA share. The API's prelude comes first, and defines
//   GB_ENTRY                               what precedes the kernel function's name
//   GB_GLOBAL, GB_POINTER(type)            the address space of buffers, and an unaliased pointer
//   GB_GROUP_ARRAY(type, name, length)     the declaration of an array in group memory
//   GB_ARRAY_LAYOUT                        what must precede a kernel that declares those
//   GB_LOCAL_ID(axis), GB_GROUP_ID(axis), GB_GLOBAL_ID(axis)    within the launch; axis is 0 to 2
// The backend then defines GB_PARAMETERS, GB_ARGUMENTS, GB_ARRAYS and gb_four_of_<buffer> from the
// signature, so its lines in the text have nothing left to do.
#define GB_IN(type, name)
#define GB_OUT(type, name)
#define GB_INOUT(type, name)
#define GB_VALUE(type, name)
#define GB_CONSTANT(name, initial)
#define GB_SHARED(type, name, length)

#define GB_F64(literal) literal
#define GB_UNROLL _Pragma("unroll")

#define gb_to_float(v) ((float)(v))
#define gb_to_double(v) ((double)(v))
#define gb_to_int(v) ((int)(v))
#define gb_to_uint(v) ((gb_uint)(v))

// A cast, as OpenCL's vload4 may assume only a scalar's alignment and then makes four accesses.
#define GB_FOUR_OF(name) gb_four_of_##name
#define gb_load4(name, i) (((GB_GLOBAL const GB_FOUR_OF(name)*)(name))[i])
#define gb_store4(name, i, v) ((void)(((GB_GLOBAL GB_FOUR_OF(name)*)(name))[i] = (v)))

#define GB_KERNEL_HEAD                                                                       \
  GB_ENTRY gb_entry(GB_PARAMETERS gb_uint gb_first_0, gb_uint gb_first_1, gb_uint gb_first_2, \
                    gb_uint gb_count_0, gb_uint gb_count_1, gb_uint gb_count_2)

#define GB_ITEM_HEAD                                                                           \
  GB_FUNCTION void gb_run_item(GB_PARAMETERS const gb_uint gb_item, const gb_uint gb_item_y, \
                               const gb_uint gb_item_z, const gb_uint gb_slot)

// A range is rounded up along y and z only to fit a group that the step gave.
#ifdef GB_GROUP_X
#define GB_IN_ROWS ((GB_GROUP_Y == 1 || gb_1 < gb_count_1) & (GB_GROUP_Z == 1 || gb_2 < gb_count_2))
#else
#define GB_IN_ROWS 1
#endif

#define GB_ITEM_KERNEL                                                                           \
  GB_ITEM_HEAD;                                                                                  \
  GB_KERNEL_HEAD {                                                                               \
    const gb_uint gb_0 = GB_GLOBAL_ID(0), gb_1 = GB_GLOBAL_ID(1), gb_2 = GB_GLOBAL_ID(2);        \
    if ((gb_0 < gb_count_0) & GB_IN_ROWS) {                                                      \
      gb_run_item(GB_ARGUMENTS gb_first_0 + gb_0, gb_first_1 + gb_1, gb_first_2 + gb_2, gb_0);   \
    }                                                                                            \
  }                                                                                              \
  GB_ITEM_HEAD

// Group arrays must be declared in the kernel function itself, so the text's block is nested in it.
// The backend closes the brace.
#define GB_GROUP_KERNEL                                                 \
  GB_ARRAY_LAYOUT                                                       \
  GB_KERNEL_HEAD {                                                      \
    GB_ARRAYS(GB_GROUP_ARRAY)                                           \
    const gb_uint gb_local = GB_LOCAL_ID(0);                            \
    const gb_uint gb_local_y = GB_GROUP_Y == 1 ? 0u : GB_LOCAL_ID(1);   \
    const gb_uint gb_local_z = GB_GROUP_Z == 1 ? 0u : GB_LOCAL_ID(2);   \
    const gb_uint gb_group = gb_first_0 / GB_GROUP_X + GB_GROUP_ID(0);  \
    const gb_uint gb_group_y = gb_first_1 / GB_GROUP_Y + GB_GROUP_ID(1); \
    const gb_uint gb_group_z = gb_first_2 / GB_GROUP_Z + GB_GROUP_ID(2); \
    const gb_uint gb_slot = GB_GLOBAL_ID(0);                            \
    const gb_uint gb_item = gb_first_0 + gb_slot;                       \
    const gb_uint gb_item_y = gb_group_y * GB_GROUP_Y + gb_local_y;     \
    const gb_uint gb_item_z = gb_group_z * GB_GROUP_Z + gb_local_z;
