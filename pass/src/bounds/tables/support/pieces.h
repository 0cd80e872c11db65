/* Finds the variable that an address lies in, among the layer's pieces. */

#define HINT_BITS 10

/* The piece that the last search for a similar address found. Any value is safe, as it is tested. */
static GLOBAL uint32_t __devsan_hints[1 << HINT_BITS];

/* Whether `address` lies between the first and the last variable. The heap seldom does. */
INLINE bool is_near(uint64_t address) {
  return address - FIXED(STATE.control.lowest) < FIXED(STATE.control.extent);
}

/* The piece that holds an address which is near, by binary search. */
INLINE uint32_t find(uint64_t address) {
  uint32_t low = 0, left = STATE.control.piece_count;
  do {
    uint32_t half = left / 2;
    left -= half;
    uint32_t middle = low + half;
    low = FIXED(__devsan_pieces[middle].from) <= address ? middle : low;
  } while (left > 1);
  return low;
}

/* The same for a root. Many threads ask for the same one, so its hint is nearly always right, and
 * the cost does not grow with the number of variables. */
INLINE uint32_t find_root(uint64_t root) {
  GLOBAL uint32_t *hint = &__devsan_hints[(uint32_t)root * SPREAD >> (32 - HINT_BITS)];
  uint32_t piece = *hint;
  GLOBAL devsan_piece *hinted = &__devsan_pieces[piece];
  if (root >= FIXED(hinted[0].from) && root < FIXED(hinted[1].from))
    return piece;
  return *hint = find(root);
}
