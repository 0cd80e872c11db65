/* The device side of the sanitizer. `cargo xtask support` compiles it into `generated/`.
 *
 * TARGET names a file of `targets/`, which defines:
 *
 *   GLOBAL, FRAME      the address spaces of variables, and of the frame of a report
 *   store_position()   puts the block's and the thread's numbers in a record
 *   is_on_chip()       tells cheaply of some addresses that they are of shared or local memory
 *   fence()            makes earlier stores to global memory visible to the host before later ones
 */

#include "common.h"

#include TARGET

/* `variables.rs` defines these for each image. */
extern GLOBAL devsan_heap_state __devsan_state __attribute__((aligned(16)));
extern GLOBAL devsan_piece __devsan_pieces[] __attribute__((aligned(32)));
extern GLOBAL uint8_t __devsan_marks[];

#define STATE __devsan_state.state
#define HEAP __devsan_state.control

/* Each of these builds on those before it. */
#include "pieces.h"
#include "table.h"
#include "look_up.h"
#include "frame.h"
#include "judge.h"
#include "report.h"

/* Tells the layer that a kernel has run in place of its twin. */
ENTRY void __devsan_mark(uint64_t kernel) {
  if (!__devsan_marks[kernel])
    *(volatile GLOBAL uint8_t *)&__devsan_marks[kernel] = 1;
}
