/* SPIR-V devices. */

#define GLOBAL __attribute__((address_space(1)))
#define FRAME

typedef uint64_t triple __attribute__((ext_vector_type(3)));

extern const GLOBAL triple __spirv_BuiltInWorkgroupId, __spirv_BuiltInLocalInvocationId;
extern const GLOBAL uint32_t __spirv_BuiltInSubgroupSize;

__attribute__((overloadable)) void __spirv_MemoryBarrier(int scope, int semantics);

enum { CROSS_DEVICE = 0, SEQUENTIALLY_CONSISTENT = 0x10, CROSS_WORKGROUP_MEMORY = 0x200 };

INLINE void store_position(volatile GLOBAL devsan_record *record) {
  record->block[0] = __spirv_BuiltInWorkgroupId.x;
  record->block[1] = __spirv_BuiltInWorkgroupId.y;
  record->block[2] = __spirv_BuiltInWorkgroupId.z;
  record->thread[0] = __spirv_BuiltInLocalInvocationId.x;
  record->thread[1] = __spirv_BuiltInLocalInvocationId.y;
  record->thread[2] = __spirv_BuiltInLocalInvocationId.z;
}

INLINE bool is_on_chip(uint64_t) { return false; }

/* A barrier orders only the storage classes that it names, and LLVM's `fence` names none. */
INLINE void fence(void) { __spirv_MemoryBarrier(CROSS_DEVICE, SEQUENTIALLY_CONSISTENT | CROSS_WORKGROUP_MEMORY); }

ENTRY uint32_t __devsan_sub_group_size(void) { return __spirv_BuiltInSubgroupSize; }
