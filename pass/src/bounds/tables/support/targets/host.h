/* The CPU as an OpenMP offload device. What is generated must suit any 64-bit processor. */

#define GLOBAL
#define FRAME

int omp_get_team_num(void);
int omp_get_thread_num(void);

INLINE void store_position(volatile devsan_record *record) {
  record->block[0] = omp_get_team_num();
  record->thread[0] = omp_get_thread_num();
}

INLINE bool is_on_chip(uint64_t) { return false; }

INLINE void fence(void) { __atomic_thread_fence(__ATOMIC_SEQ_CST); }
