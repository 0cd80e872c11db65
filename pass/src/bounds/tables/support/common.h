/* What all of the support code shares. */

#include "device_sanitizer.h"

/* A function that the pass calls, or that is too large to inline, has a name in the image. */
#define ENTRY __attribute__((always_inline))
#define INLINE static inline __attribute__((always_inline))

/* Reads what stays the same while a kernel runs, so that the optimiser may share the load and move
 * it out of loops. C has no word for that: the generator turns this mark into `!invariant.load`. */
#define FIXED(place) __builtin_nontemporal_load(&(place))

#define UNBOUNDED UINT64_MAX
#define SELDOM(condition) __builtin_expect_with_probability(condition, 1, 1.0 / 17)

/* A prime near 2^32 over the golden ratio, which spreads similar numbers over the high bits. */
#define SPREAD 0x9e3779b1u
