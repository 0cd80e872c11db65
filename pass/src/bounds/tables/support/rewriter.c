/* What the PTX rewriter's checks call. `cargo xtask support` compiles it into that crate's `support.ptx`. */

#include "common.h"

#include "targets/nvptx.h"

extern GLOBAL devsan_heap_state __devsan_state __attribute__((aligned(16)));

#define STATE __devsan_state.state
#define HEAP __devsan_state.control
#define __devsan_pieces ((GLOBAL devsan_piece *)STATE.header.pieces)

/* Each of these builds on those before it. */
#include "pieces.h"
#include "table.h"
#include "look_up.h"
#include "frame.h"
#include "judge.h"
#include "report.h"

bounds __devsan_look_up(uint64_t root, uint64_t launch) { return __devsan_bounds(root, launch); }

/* One access of a group that shares a check. */
typedef struct member {
  uint64_t site;
  int32_t distance;
  uint32_t width_and_end; /* twice its width, which is zero if it is passed; plus one for the last */
} member;

enum { NEXT = FRAME_WORDS, GIVEN_OFFSET, START, GIVEN_SIZE, GIVEN_OBJECT, GIVEN_WIDTH_AND_RESULT, ALL_WORDS };

#define MEMBER ((const GLOBAL member *)frame[NEXT])

/* Judges and reports the members of a group whose check has failed. Gives zero if any is bad. */
INLINE uint32_t settle(uint64_t first, uint64_t offset, uint64_t start, uint64_t size, uint64_t object,
                       uint64_t launch, uint32_t width, bool may_be_root) {
  uint64_t words[ALL_WORDS];
  frame frame = (FRAME uint64_t *)words;
  frame[NEXT] = first, frame[GIVEN_OFFSET] = offset, frame[START] = start;
  frame[GIVEN_SIZE] = size, frame[GIVEN_OBJECT] = object, frame[LAUNCH] = launch;
  LOW(GIVEN_WIDTH_AND_RESULT) = width, HIGH(GIVEN_WIDTH_AND_RESULT) = 1;
  for (;; frame[NEXT] = frame[NEXT] + sizeof(member)) {
    frame[SITE] = MEMBER->site, frame[OBJECT] = frame[GIVEN_OBJECT], frame[SIZE] = frame[GIVEN_SIZE];
    frame[OFFSET] = frame[GIVEN_OFFSET] + (int64_t)MEMBER->distance;
    frame[ADDRESS] = frame[START] + frame[OFFSET];
    frame[WIDTH] = MEMBER->width_and_end >> 1 ?: LOW(GIVEN_WIDTH_AND_RESULT);
    /* An argument that is no block's has had its misaligned access skipped, which must not go unsaid. */
    bool is_stray = !may_be_root && frame[OBJECT] == LOOKED_UP && !is_aligned(frame);
    if (is_stray)
      frame[OBJECT] = (uint64_t)(TAG_BITS << 4 | DEVSAN_MISALIGNED) << 44, frame[OFFSET] = frame[ADDRESS];
    if (is_stray || !is_excused(frame, may_be_root))
      HIGH(GIVEN_WIDTH_AND_RESULT) = record(frame);
    if (MEMBER->width_and_end & 1)
      return HIGH(GIVEN_WIDTH_AND_RESULT);
  }
}

#define SETTLES(name, may_be_root)                                                                         \
  __attribute__((noinline)) uint32_t name(uint64_t first, uint64_t offset, uint64_t start, uint64_t size,  \
                                          uint64_t object, uint64_t launch, uint32_t width) {              \
    return settle(first, offset, start, size, object, launch, width, may_be_root);                         \
  }

SETTLES(__devsan_settle, true)
SETTLES(__devsan_settle_granted, false)
