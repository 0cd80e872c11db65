/* Writes the record of a failed check. No thread ever waits for another. */

#define NO_SLOT (-1)
#define KERNEL_MASK ((1u << DEVSAN_KERNEL_BITS) - 1)

/* A hash that is never zero, of site, kernel, and the variable or the family of the block. */
INLINE uint32_t key_of(frame frame) {
  uint32_t variable = is_of_heap(frame) ? HIGH(OBJECT) : LOW(OBJECT) == LOOKED_UP ? LOW(ADDRESS) - LOW(OFFSET) : LOW(OBJECT);
  uint32_t hash = (LOW(SITE) + (LOW(LAUNCH) & KERNEL_MASK)) * SPREAD ^ variable;
  return hash == 0 ? 1 : hash;
}

/* Adds one to a counter, which stops long before it could wrap. */
INLINE void count(GLOBAL uint32_t *counter) {
  if (*(volatile GLOBAL uint32_t *)counter <= INT32_MAX)
    __atomic_fetch_add(counter, 1, __ATOMIC_RELAXED);
}

/* Counts a failure under `key`. Gives its slot if this thread is the first.
 *
 * The order of these branches matters: with others, ptxas gives some kernels four registers more. */
INLINE int claim(uint32_t key) {
  GLOBAL devsan_tally *tally = &STATE.tally;
#pragma nounroll
  for (int slot = 0;;) {
    uint32_t owner = *(volatile GLOBAL uint32_t *)&tally->keys[slot];
    if (owner == 0)
      __atomic_compare_exchange_n(&tally->keys[slot], &owner, key, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
    bool is_first = owner == 0;
    if (!(is_first | (owner == key))) {
      if (++slot < DEVSAN_RECORD_CAPACITY)
        continue;
    } else {
      count(&tally->counts[slot]);
      return is_first ? slot : NO_SLOT;
    }
    count(&tally->dropped);
    return NO_SLOT;
  }
}

INLINE void write_record(frame frame, int slot) {
  uint64_t sink = STATE.control.sink;
  GLOBAL devsan_record *records = sink ? (GLOBAL devsan_record *)sink : STATE.records;
  volatile GLOBAL devsan_record *record = &records[slot];
  int word = SITE;
#pragma nounroll
  do
    (&record->site)[word] = frame[word];
  while (++word < LAUNCH);
  uint32_t kernel = LOW(LAUNCH) & KERNEL_MASK;
  record->kernel = kernel == KERNEL_MASK ? UINT32_MAX : kernel;
  store_position(record);
  fence();
  record->ready = 1;
  /* The record must have left the device before the program can go on to fault. */
  fence();
}

/* Records the access, and gives a zero that no compiler sees. */
INLINE int32_t record(frame frame) {
  int slot = claim(key_of(frame));
  if (slot >= 0)
    write_record(frame, slot);
  return *(volatile GLOBAL uint32_t *)&STATE.tally.reserved;
}

/* ptxas compiles these anew for each kernel that calls them, so each has only what its callers need.
 * The last two give -1 if the access may go ahead. */
#define REPORT __attribute__((cold, noinline)) int32_t

REPORT __devsan_report(frame frame) { return record(frame); }
REPORT __devsan_report_granted(frame frame) { return is_excused(frame, false) ? -1 : record(frame); }
REPORT __devsan_report_any(frame frame) { return is_excused(frame, true) ? -1 : record(frame); }
