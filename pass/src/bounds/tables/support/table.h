/* Reads the table of heap blocks. `table.rs` in `runtime-abi` describes it. */

#define HEAD(table) ((GLOBAL devsan_table *)(table))
#define ENTRY_AT(table, link) ((GLOBAL devsan_entry *)((table) + (link)))

/* The offset of the link for `address` in the node of `link`, whose digit starts at bit `shift`. */
INLINE uint32_t next_link(uint32_t link, uint64_t address, int shift) {
  return link - 1 + 4 * ((uint32_t)(address >> shift) & ((1 << DEVSAN_DIGIT_BITS) - 1));
}

/* Only SYCL has contexts that may not use each other's memory. */
#ifdef __SPIR__
#define IS_FOREIGN(its_owner) ((its_owner) && (its_owner) != FIXED(HEAP.owner))
#else
#define IS_FOREIGN(its_owner) false
#endif
