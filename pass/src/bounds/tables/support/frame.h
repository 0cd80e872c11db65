/* What a failed check passes on, and the room in which it is judged.
 *
 * A kernel needs as many registers as it keeps across a call, plus all that the callee takes, and
 * runs slower for each. So a frame is volatile, and the code that works on it keeps next to nothing
 * in registers. */

#define LOOKED_UP 0

/* Those before LAUNCH are in the order of a record's. `reports.rs` fills in those up to LAUNCH. */
enum {
  SITE, OBJECT, OFFSET, SIZE, WIDTH, ADDRESS, LAUNCH,
  SOUGHT, VERDICT, KEY_AND_STEP,
  LANDING, /* a copy of the entry that holds the access, or zeros */
  OWN = LANDING + sizeof(devsan_entry) / sizeof(uint64_t), /* the same for the root */
  FRAME_WORDS = 2 * OWN - LANDING
};

static_assert(__builtin_offsetof(devsan_record, address) - __builtin_offsetof(devsan_record, site) ==
              ADDRESS * sizeof(uint64_t));
static_assert(FRAME_WORDS == 26, "`reports.rs` makes the room");

typedef volatile FRAME uint64_t *frame;

#define LOW(word) (((volatile FRAME uint32_t *)&frame[word])[0])
#define HIGH(word) (((volatile FRAME uint32_t *)&frame[word])[1])
#define OF(word) ((volatile FRAME devsan_entry *)&frame[word])

/* The top of a block's tag, above its verdict. */
#define TAG_BITS 0xffffu

/* Whether the object is a block's tag or a looked-up root. */
INLINE bool is_of_heap(frame frame) { return HIGH(OBJECT) >= DEVSAN_ROOT_TAG >> 32; }

INLINE bool is_of_root(frame frame) { return HIGH(OBJECT) >> 16 == DEVSAN_ROOT_TAG >> 48; }

/* A root shares its word with a tag, and so lacks its top bits. It is not far from the access. */
INLINE uint64_t root_of(frame frame) {
  uint64_t address = frame[ADDRESS];
  return address + ((int64_t)((frame[OBJECT] - address) << 16) >> 16);
}

INLINE uint32_t verdict_in(frame frame, int word) { return HIGH(word) >> 12 & 15; }

INLINE void set_verdict(frame frame, int word, uint32_t verdict) {
  HIGH(word) = (HIGH(word) & ~(15u << 12)) | verdict << 12;
}

INLINE bool is_aligned(frame frame) {
  return !(LOW(ADDRESS) & ((1u << (LOW(SITE) & DEVSAN_ALIGNMENT_MASK)) - 1));
}

/* Whether the access fits at `offset` into a run whose size is at `size`. */
INLINE bool fits(frame frame, uint64_t offset, volatile FRAME uint64_t *size) {
  if (offset > *size)
    return false;
  uint64_t room = *size - offset;
  return frame[WIDTH] <= room;
}
