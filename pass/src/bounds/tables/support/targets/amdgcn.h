/* AMD GPUs. */

#define GLOBAL __attribute__((address_space(1)))
#define FRAME __attribute__((address_space(5)))

INLINE void store_position(volatile GLOBAL devsan_record *record) {
  record->block[0] = __builtin_amdgcn_workgroup_id_x();
  record->block[1] = __builtin_amdgcn_workgroup_id_y();
  record->block[2] = __builtin_amdgcn_workgroup_id_z();
  record->thread[0] = __builtin_amdgcn_workitem_id_x();
  record->thread[1] = __builtin_amdgcn_workitem_id_y();
  record->thread[2] = __builtin_amdgcn_workitem_id_z();
}

INLINE bool is_on_chip(uint64_t) { return false; }

INLINE void fence(void) { __atomic_thread_fence(__ATOMIC_SEQ_CST); }
