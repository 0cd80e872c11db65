/* NVIDIA GPUs. */

#define GLOBAL __attribute__((address_space(1)))
#define FRAME __attribute__((address_space(5)))

INLINE void store_position(volatile GLOBAL devsan_record *record) {
  record->block[0] = __nvvm_read_ptx_sreg_ctaid_x();
  record->block[1] = __nvvm_read_ptx_sreg_ctaid_y();
  record->block[2] = __nvvm_read_ptx_sreg_ctaid_z();
  record->thread[0] = __nvvm_read_ptx_sreg_tid_x();
  record->thread[1] = __nvvm_read_ptx_sreg_tid_y();
  record->thread[2] = __nvvm_read_ptx_sreg_tid_z();
}

INLINE bool is_on_chip(uint64_t address) {
  return __nvvm_isspacep_shared((void *)address) || __nvvm_isspacep_local((void *)address);
}

INLINE void fence(void) { __atomic_thread_fence(__ATOMIC_SEQ_CST); }

/* LLVM's intrinsic for this register has no instruction in the back end. */
ENTRY uint32_t __devsan_dynamic_size(void) {
  uint32_t size;
  __asm__("mov.u32 %0, %%dynamic_smem_size;" : "=r"(size));
  return size;
}
