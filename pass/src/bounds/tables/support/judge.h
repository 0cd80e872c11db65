/* Decides whether an access that failed its check is bad. `docs/sanitizer.md` has the rules.
 *
 * It reads the host's table, as of the launch. That is slow, so verdicts are remembered. */

#define KEY LOW(KEY_AND_STEP)
#define STEP HIGH(KEY_AND_STEP)
#define FRESH(type, offset) (*(volatile GLOBAL type *)(*(volatile GLOBAL uint64_t *)&HEAP.table + (offset)))

typedef enum ruling { BAD, ALLOWED, OF_NO_BLOCK } ruling;

#define MEMO_BITS 8

/* Unknown memory is remembered as so many bits' worth of addresses. */
#define PAGE_BITS 21

/* Either a start and a size that are allowed, or a verdict. The first word has the key added, so that
 * two words which are another's, or do not belong together, match nothing. */
static volatile GLOBAL uint64_t __devsan_memos[1 << MEMO_BITS][2];

/* About how many accesses the table has proved bad, and how many make a flood. */
static volatile GLOBAL uint32_t __devsan_convictions;
#define FLOOD 4096

#define MEMO __devsan_memos[KEY >> (32 - MEMO_BITS)]
#define SALT ((uint64_t)KEY << 32)

/* Sets the key of the memo for this launch, root and `subject`. */
INLINE void choose_memo(frame frame, uint32_t subject) {
  uint32_t key = (subject * SPREAD + LOW(OBJECT)) * SPREAD + HIGH(OBJECT);
  key = (key * SPREAD + (uint32_t)(frame[LAUNCH] >> DEVSAN_KERNEL_BITS)) * SPREAD;
  uint64_t hints = *(volatile GLOBAL uint64_t *)&HEAP.hints;
  KEY = (key + (hints ? HEAD(hints)->version : 0)) * SPREAD;
}

/* Copies the entry that holds the address SOUGHT, from `tree` on, to the frame's word `into`. */
INLINE void fetch(frame frame, uint32_t tree, int into) {
  uint32_t link = 0;
#pragma nounroll
  for (; !link && tree <= DEVSAN_ALLOCATED; ++tree) {
    link = FRESH(uint32_t, __builtin_offsetof(devsan_table, trees) + 4 * tree);
#pragma nounroll
    for (int shift = DEVSAN_ADDRESS_BITS; link & 1;) {
      shift -= DEVSAN_DIGIT_BITS;
      link = shift < 0 ? 0 : next_link(link, frame[SOUGHT], shift);
      link = FRESH(uint32_t, link);
    }
    uint64_t distance = FRESH(devsan_entry, link).from;
    distance = frame[SOUGHT] - distance;
    if (distance >= FRESH(devsan_entry, link).reach)
      link = 0;
  }
#pragma nounroll
  for (int word = 0; word < OWN - LANDING; ++word)
    frame[into + word] = FRESH(uint64_t, link + 8 * word);
}

INLINE bool is_unborn(frame frame, int entry) { return OF(entry)->born > frame[LAUNCH]; }
INLINE bool is_freed(frame frame, int entry) { return OF(entry)->died <= frame[LAUNCH]; }
INLINE bool is_pool(frame frame, int entry) { return OF(entry)->flags & DEVSAN_IS_POOL; }

INLINE bool holds(frame frame, int entry) {
  return fits(frame, frame[ADDRESS] - OF(entry)->start, &OF(entry)->size);
}

/* For a root inside a block: it may be a halo or 1-based pointer of whatever lies where it lands. */
INLINE ruling judge_inner(frame frame) {
  if (!OF(LANDING)->reach || is_unborn(frame, LANDING))
    return ALLOWED;
  bool was_freed = verdict_in(frame, VERDICT) == DEVSAN_INNER_FREED;
  if (is_freed(frame, LANDING)) {
    if (was_freed)
      frame[VERDICT] = OF(LANDING)->tag;
  } else if (!is_pool(frame, LANDING)) {
    if (holds(frame, LANDING))
      return ALLOWED;
    frame[VERDICT] = OF(LANDING)->tag;
    return BAD;
  }
  set_verdict(frame, VERDICT, was_freed ? DEVSAN_FREED : DEVSAN_OUTSIDE);
  return BAD;
}

/* For a block's start, or a section's base: it may also belong to a block that it ends or lies in. */
INLINE ruling judge_first(frame frame) {
  bool is_base = OF(OWN)->from != OF(OWN)->start;
  bool is_before = frame[ADDRESS] < OF(OWN)->start;
  if (!is_base && !is_before)
    return BAD;
  if (!OF(LANDING)->reach)
    return is_before && OF(OWN)->flags & DEVSAN_FOLLOWS_UNKNOWN ? ALLOWED : BAD;
  if (is_unborn(frame, LANDING))
    return ALLOWED;
  if (is_freed(frame, LANDING) || !holds(frame, LANDING))
    return BAD;
  uint64_t offset = OF(OWN)->from - OF(LANDING)->start;
  if (offset == OF(LANDING)->size)
    return ALLOWED;
  return is_base && offset < OF(LANDING)->size && !is_pool(frame, LANDING) ? ALLOWED : BAD;
}

INLINE ruling judge_root(frame frame) {
  if (!OF(OWN)->reach)
    return OF_NO_BLOCK;
  frame[SOUGHT] = root_of(frame);
  bool is_first = OF(OWN)->from == frame[SOUGHT];
  if (is_unborn(frame, OWN) || (!is_first && frame[SOUGHT] - OF(OWN)->start > OF(OWN)->size))
    return ALLOWED;
  frame[VERDICT] = OF(OWN)->tag;
  if (IS_FOREIGN(OF(OWN)->owner))
    return set_verdict(frame, VERDICT, DEVSAN_FOREIGN), BAD;
  if (is_freed(frame, OWN))
    set_verdict(frame, VERDICT, DEVSAN_INNER_FREED);
  else if (holds(frame, OWN))
    return set_verdict(frame, VERDICT, DEVSAN_MISALIGNED), is_aligned(frame) ? ALLOWED : BAD;
  else if (is_first)
    return judge_first(frame);
  else if (STATE.control.strict_roots)
    return BAD;
  return judge_inner(frame);
}

/* Asks the table about a root or an inner pointer's tag. If the access is bad, VERDICT has its tag. */
INLINE ruling consult(frame frame, bool may_be_root) {
  /* The host may be using an entry or a node anew. It does so too seldom to fool two rounds. */
#pragma nounroll
  for (STEP = 0; STEP < 4; STEP = STEP + 1) {
    bool is_landing = STEP & 1;
    if (!is_landing && !(may_be_root && is_of_root(frame)))
      continue;
    frame[SOUGHT] = is_landing ? frame[ADDRESS] : root_of(frame);
    fetch(frame, is_landing ? DEVSAN_POOLED : DEVSAN_BASES, is_landing ? LANDING : OWN);
    if (!(STEP & 1))
      continue;
    frame[VERDICT] = frame[OBJECT];
    ruling ruling = may_be_root && is_of_root(frame) ? judge_root(frame) : judge_inner(frame);
    if (ruling != BAD)
      return ruling;
  }
  return FRESH(uint32_t, __builtin_offsetof(devsan_table, is_outgrown)) ? ALLOWED : BAD;
}

/* The same, unless the answer is remembered. If the access is bad, OBJECT has its tag. */
INLINE ruling judge_by_table(frame frame, bool may_be_root) {
  if (!HEAP.table)
    return may_be_root && is_of_root(frame) ? OF_NO_BLOCK : ALLOWED;
  choose_memo(frame, frame[ADDRESS] >> PAGE_BITS);
  frame[SOUGHT] = MEMO[1];
  frame[VERDICT] = MEMO[0] - SALT;
  if (fits(frame, frame[ADDRESS] - frame[VERDICT], &frame[SOUGHT]) && is_aligned(frame))
    return ALLOWED;
  /* In a flood, one bad access makes the next of its site, root and launch bad too. */
  KEY = KEY + LOW(SITE) * SPREAD + (HIGH(SITE) | 1);
  frame[VERDICT] = MEMO[1];
  frame[SOUGHT] = MEMO[0] - SALT;
  if (frame[SOUGHT] != frame[VERDICT] || HIGH(VERDICT) >> 16 != TAG_BITS) {
    ruling ruling = consult(frame, may_be_root);
    if (ruling == ALLOWED) {
      if (!OF(LANDING)->reach)
        OF(LANDING)->start = frame[ADDRESS] >> PAGE_BITS << PAGE_BITS, OF(LANDING)->size = 1 << PAGE_BITS;
      KEY = KEY - LOW(SITE) * SPREAD - (HIGH(SITE) | 1);
      MEMO[0] = OF(LANDING)->start + SALT;
      MEMO[1] = OF(LANDING)->size;
    }
    if (ruling != BAD)
      return ruling;
    if (__devsan_convictions < FLOOD)
      __devsan_convictions = __devsan_convictions + 1;
    else
      MEMO[0] = frame[VERDICT] + SALT, MEMO[1] = frame[VERDICT];
  }
  frame[OBJECT] = frame[VERDICT];
  return BAD;
}

/* Whether a pointer into a variable may stray so far: unless `strict_roots` is set, it may be a halo
 * or 1-based pointer of the variable that lies there. */
INLINE bool may_stray(frame frame) {
  if (STATE.control.strict_roots || !is_near(frame[ADDRESS]))
    return false;
  frame[SOUGHT] = FIXED(__devsan_pieces[find(frame[ADDRESS])].object_end);
  return fits(frame, frame[ADDRESS], &frame[SOUGHT]);
}

/* Whether the access may go ahead after all. If not, the frame says what it has missed. */
INLINE bool is_excused(frame frame, bool may_be_root) {
  if (frame[SIZE] == UNBOUNDED)
    return true;
  if (fits(frame, frame[OFFSET], &frame[SIZE])) {
    if (is_aligned(frame) || !is_of_heap(frame))
      return true;
    if (!(may_be_root && is_of_root(frame)))
      return set_verdict(frame, OBJECT, DEVSAN_MISALIGNED), false;
  }
  if (may_be_root && is_of_root(frame) && root_of(frame) < DEVSAN_NULL_LIMIT)
    frame[OBJECT] = (uint64_t)(TAG_BITS << 4 | DEVSAN_NULL) << 44;
  if (is_of_heap(frame)) {
    if (!(may_be_root && is_of_root(frame)) && verdict_in(frame, OBJECT) < DEVSAN_INNER)
      /* A null pointer with 4 GiB or more added is a way to write an address. */
      return verdict_in(frame, OBJECT) == DEVSAN_NULL && HIGH(ADDRESS) + 1 > 1;
    ruling ruling = judge_by_table(frame, may_be_root);
    if (!may_be_root || ruling != OF_NO_BLOCK)
      return ruling != BAD;
    frame[SOUGHT] = root_of(frame);
    if (!is_near(frame[SOUGHT]))
      return true;
    GLOBAL devsan_piece *piece = &__devsan_pieces[find(frame[SOUGHT])];
    frame[OBJECT] = LOOKED_UP;
    frame[SIZE] = FIXED(piece->size);
    frame[OFFSET] = frame[ADDRESS] - FIXED(piece->start);
    if (fits(frame, frame[OFFSET], &frame[SIZE]))
      return true;
  }
  return frame[OBJECT] == LOOKED_UP && may_stray(frame);
}
