// PTX's operations, for the C that the tests make of it. Each gives the bits of its result.
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define TYPES(bits) typedef uint##bits##_t u##bits, b##bits; typedef int##bits##_t s##bits;
TYPES(8) TYPES(16) TYPES(32) TYPES(64)
typedef u32 f32;
typedef _Bool pred;

#define KERNEL(name, ...)                                           \
  static void name(void **in, void **out);                          \
  const unsigned sizes_##name[] __asm__("sizes." #name) = {__VA_ARGS__}; \
  void run_##name(void **values) __asm__("run." #name);             \
  void run_##name(void **values) { name(values, 0); }

#define SPECIAL(name) u64 read_##name(void) __asm__("simulated." #name);
#define SPECIALS(name) SPECIAL(name##_x) SPECIAL(name##_y) SPECIAL(name##_z)
SPECIALS(tid) SPECIALS(ntid) SPECIALS(ctaid) SPECIALS(nctaid) SPECIAL(dynamic_smem_size) SPECIAL(clock64) SPECIAL(barrier)
#define r_tid_x read_tid_x()
#define r_tid_y read_tid_y()
#define r_tid_z read_tid_z()
#define r_ntid_x read_ntid_x()
#define r_ntid_y read_ntid_y()
#define r_ctaid_x read_ctaid_x()
#define r_ctaid_y read_ctaid_y()
#define r_ctaid_z read_ctaid_z()
#define r_nctaid_x read_nctaid_x()
#define r_dynamic_smem_size read_dynamic_smem_size()
#define r_clock64 read_clock64()
#define bar_ read_barrier
#define trap_ abort

static _Alignas(256) char shared_memory[1 << 18];
#define FLAT(is_shared, address) (is_shared ? (u64)shared_memory + (u32)(address) : (address))
#define isspacep_shared(none, address) (address - (u64)shared_memory < sizeof shared_memory)
#define isspacep_local(none, address) 0
#define LOAD(T, address) ({ T value; memcpy(&value, (void *)(address), sizeof value); value; })
#define STORE(T, address, from) memcpy((void *)(address), &(T){from}, sizeof(T))
#define atom_(T, address, more) (*(T *)address += more, *(T *)address - more)
#define atom_cas(T, address, old, new) __sync_val_compare_and_swap((T *)address, old, new)

#define BITS(T) (8 * sizeof(T))
#define mov_(T, a) (T)a
#define selp_(T, a, b, c) (T)(c ? a : b)
#define add_(T, a, b) (T)(a + b)
#define sub_(T, a, b) (T)(a - b)
#define neg_(T, a) (T)-a
#define mul_(T, a, b) (T)(a * b)
#define mad_(T, a, b, c) (T)(a * b + c)
#define mul_wide(T, a, b) ((u64)(T)a * (u64)(T)b)
#define mad_wide(T, a, b, c) (mul_wide(T, a, b) + c)
#define mul_hi(T, a, b) (T)((__int128)(T)a * (T)b >> BITS(T))
#define div_(T, a, b) (T)((T)a / (T)b)
#define rem_(T, a, b) (T)((T)a % (T)b)
#define min_(T, a, b) ((T)a < (T)b ? (T)a : (T)b)
#define max_(T, a, b) ((T)a < (T)b ? (T)b : (T)a)
#define abs_(T, a) (T)((T)a < 0 ? -a : a)
#define and_(T, a, b) ((T)a & (T)b)
#define or_(T, a, b) ((T)a | (T)b)
#define xor_(T, a, b) ((T)a ^ (T)b)
#define not_(T, a) (T)(sizeof(T) == 1 ? !a : ~a)
#define shl_(T, a, b) (T)((u32)b < BITS(T) ? a << (u32)b : 0)
#define shr_(T, a, b) (T)((__int128)(T)a >> min_(u32, b, 64))
#define bfe_(T, a, start, length) shr_(T, shl_(T, a, (BITS(T) - start - length)), (BITS(T) - length))
#define MASK(start, length) (((1ull << length) - 1) << start)
#define bfi_(T, a, b, start, length) (T)(b & ~MASK(start, length) | a << start & MASK(start, length))
#define shf_l(T, low, high, count) (u32)(((u64)high << 32 | (u32)low) << (count & 31) >> 32)
#define shf_r(T, low, high, count) (u32)(((u64)high << 32 | (u32)low) >> (count & 31))
#define add_float(T, a, b) ({ float sum = LOAD(float, &(u64){a}) + LOAD(float, &(u64){b}); LOAD(u32, &sum); })
#define setp_eq(T, a, b) ((T)a == (T)b)
#define setp_ne(T, a, b) ((T)a != (T)b)
#define setp_lt(T, a, b) ((T)a < (T)b)
#define setp_le(T, a, b) ((T)a <= (T)b)
#define setp_gt(T, a, b) ((T)a > (T)b)
#define setp_ge(T, a, b) ((T)a >= (T)b)
