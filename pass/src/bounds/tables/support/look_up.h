/* Gives bounds to a pointer that is known only at run time.
 *
 * They come from the hints, and may be wrong. An access outside them is then judged, so the worst
 * that wrong bounds do is to cost time, or to hide a bug. */

/* The offset and the size. A vector, as each target returns a structure in its own way. */
typedef uint64_t bounds __attribute__((ext_vector_type(2)));

/* In the middle, so that no distance leads out, and as aligned as the root. */
INLINE bounds no_bounds(uint64_t root) { return (bounds){UINT64_C(1) << 63 | (root & 0xff), UNBOUNDED}; }

/* The link of the entry that holds `address`, or zero. */
INLINE uint32_t find_hint(uint64_t hints, uint64_t address) {
#pragma nounroll
  for (uint32_t tree = DEVSAN_BASES; tree <= DEVSAN_ALLOCATED; ++tree) {
    uint32_t link = FIXED(HEAD(hints)->trees[tree]);
#pragma nounroll
    for (int shift = DEVSAN_ADDRESS_BITS; link & 1;) {
      shift -= DEVSAN_DIGIT_BITS;
      link = shift < 0 ? 0 : FIXED(*(GLOBAL uint32_t *)(hints + next_link(link, address, shift)));
    }
    if (link && address - FIXED(ENTRY_AT(hints, link)->from) < FIXED(ENTRY_AT(hints, link)->reach))
      return link;
  }
  return 0;
}

static __attribute__((noinline)) bounds __devsan_search(uint64_t root, uint64_t launch) {
  if (root < DEVSAN_NULL_LIMIT)
    return (bounds){root, 0};
  uint64_t hints = FIXED(HEAP.hints);
  uint32_t link = hints ? find_hint(hints, root) : 0;
  if (link) {
    GLOBAL devsan_entry *entry = ENTRY_AT(hints, link);
    uint64_t offset = root - FIXED(entry->start), size = FIXED(entry->size);
    bool is_in_rounding = offset > size && FIXED(entry->from) != root;
    if (!is_in_rounding && FIXED(entry->born) <= launch)
      return (bounds){offset, launch < FIXED(entry->died) && !IS_FOREIGN(FIXED(entry->owner)) ? size : 0};
  } else if (is_near(root)) {
    GLOBAL devsan_piece *piece = &__devsan_pieces[find_root(root)];
    if (FIXED(piece->size) != UNBOUNDED)
      return (bounds){root - FIXED(piece->start), FIXED(piece->size)};
  }
  return no_bounds(root);
}

/* Most such pointers are the start of a live block, which takes no search. */
ENTRY bounds __devsan_bounds(uint64_t root, uint64_t launch) {
  uint64_t hints = FIXED(HEAP.hints);
  if (!SELDOM(hints == 0)) {
    uint32_t slot = (uint32_t)(root >> 4) * SPREAD >> (32 - DEVSAN_START_BITS);
    GLOBAL devsan_entry *entry = ENTRY_AT(hints, FIXED(HEAD(hints)->starts[slot]));
    bounds found = {root - FIXED(entry->start), FIXED(entry->size)};
    bool is_own = FIXED(entry->from) == root, is_allowed = !IS_FOREIGN(FIXED(entry->owner));
    bool is_born = FIXED(entry->born) <= launch, is_kept = launch < FIXED(entry->died);
    if (!SELDOM(!(is_own & is_allowed & is_born & is_kept)))
      return found;
  }
  return is_on_chip(root) ? no_bounds(root) : __devsan_search(root, launch);
}
