/* Part of loader.c: what the wrappers of all runtimes' memory share, and the calls for pools. */

#define HEAP heap_dispatch.hooks
#define CALL(name) (&(devsan_call){#name, __builtin_return_address(0)})

/* A program may wrap its allocations itself. Its blocks are then unknown, which raises no alarm. */
#define HEAP_WRAPPER(result, name, parameters) \
  __attribute__((weak)) result __wrap_##name parameters; \
  WRAPPER(result, name, parameters)

/* The bytes that a copy or a fill touches on one side. */
typedef struct run {
  uint64_t start, size;
} run;

#define RUN(start, size) ((run){(uint64_t)(start), size})
#define NO_RUN RUN(0, 0)

/* A product that is too large stays too large. */
static uint64_t times(uint64_t a, uint64_t b) {
  uint64_t product;
  return __builtin_mul_overflow(a, b, &product) || product > INT64_MAX ? INT64_MAX : product;
}

/* From the first to the last of `height` rows. */
static run rows(const void *start, size_t pitch, size_t width, size_t height) {
  return RUN(start, width && height ? times(pitch, height - 1) + times(width, 1) : 0);
}

/* A copy that may not has been reported, and is left out. */
static bool may_copy(const devsan_call *call, run to, run from) {
  return !watches_heap || ((!to.size || HEAP.may_touch(call, to.start, to.size, true)) &&
                           (!from.size || HEAP.may_touch(call, from.start, from.size, false)));
}

static bool release_held(void) { return watches_heap && HEAP.release_held(); }

/* A pool may be in a library that is not checked, so these are visible to all. */

void __devsan_pool_alloc(const void *start, size_t size) {
  if (watches_heap) HEAP.pool_alloc(CALL(devsan_pool_alloc), (uint64_t)start, size);
}

void __devsan_pool_free(const void *start) {
  if (watches_heap) HEAP.pool_free(CALL(devsan_pool_free), (uint64_t)start);
}
