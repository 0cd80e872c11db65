/* Part of loader.c: the calls into libomptarget and libomp. */

typedef struct openmp_image {
  const void *begin, *end, *entries_begin, *entries_end;
} openmp_image;

/* The start of `__tgt_bin_desc`. */
typedef struct openmp_descriptor {
  int32_t count;
  const openmp_image *images;
} openmp_descriptor;

WRAPPER(void, __tgt_register_lib, (openmp_descriptor *descriptor)) {
  for (int32_t index = 0; index < descriptor->count; ++index)
    note_image(descriptor->images[index].begin, descriptor->images[index].end);
  start();
  REAL(__tgt_register_lib)(hooked ? dispatch.hooks.openmp_register(descriptor) : descriptor);
}

WRAPPER(void, __tgt_unregister_lib, (void *descriptor)) {
  REAL(__tgt_unregister_lib)(hooked ? dispatch.hooks.openmp_unregister(descriptor) : descriptor);
}

WRAPPER(int, __tgt_target_kernel,
        (const void *location, int64_t device, int32_t teams, int32_t threads, const void *region,
         void *arguments)) {
  devsan_openmp_launch launch = {REAL(__tgt_target_kernel), location, device, teams, threads,
                                 region, arguments, __builtin_return_address(0)};
  return hooked ? dispatch.hooks.openmp_launch(&launch)
                : launch.run(location, device, teams, threads, region, arguments);
}

static int run_nothing(const void *location, int64_t device, int32_t teams, int32_t threads,
                       const void *region, void *arguments) {
  (void)location, (void)device, (void)teams, (void)threads, (void)region, (void)arguments;
  return 0;
}

/* Any use of a device loads the images and runs their constructors. The layer hears of that as a
 * launch with no region. */
static void used_device(int64_t device) {
  if (sanitized && hooked)
    dispatch.hooks.openmp_launch(&(devsan_openmp_launch){.run = run_nothing, .device = device});
}

#define MAP_PARAMETERS                                                                             \
  void *location, int64_t device, int32_t count, void *bases, void *starts, void *sizes, void *types, \
      void *names, void *mappers
#define MAP_ARGUMENTS location, device, count, bases, starts, sizes, types, names, mappers

enum { BEGINS, ENDS, UPDATES };

/* The layer makes the call that waits, also for `nowait`. The construct is still a task of its own. */
#define MAPS(name, what, parameters, arguments)                                                     \
  WRAPPER(void, name, parameters) {                                                                 \
    if (watches_heap && what != UPDATES)                                                            \
      HEAP.openmp_map(CALL(a map clause), &(devsan_openmp_maps){MAP_ARGUMENTS}, what == ENDS);      \
    else                                                                                            \
      REAL(name) arguments;                                                                         \
    if (what != ENDS) used_device(device);                                                          \
  }
#define MAPS_NOW_OR_LATER(start, what)                                                                         \
  MAPS(start##_mapper, what, (MAP_PARAMETERS), (MAP_ARGUMENTS))                                                \
  MAPS(start##_nowait_mapper, what, (MAP_PARAMETERS, int32_t waits, void *on, int32_t more_waits, void *more_on), \
       (MAP_ARGUMENTS, waits, on, more_waits, more_on))

MAPS_NOW_OR_LATER(__tgt_target_data_begin, BEGINS)
MAPS_NOW_OR_LATER(__tgt_target_data_end, ENDS)
MAPS_NOW_OR_LATER(__tgt_target_data_update, UPDATES)

WRAPPER(void, __tgt_push_mapper_component,
        (void *mapper, uint64_t base, uint64_t start, uint64_t size, uint64_t type, void *name)) {
  if (watches_heap) HEAP.openmp_component(base, start, size, type);
  REAL(__tgt_push_mapper_component)(mapper, base, start, size, type, name);
}

WRAPPER(void *, omp_target_alloc, (size_t size, int device)) {
  void *block = REAL(omp_target_alloc)(size, device);
  if (!block && size && release_held()) block = REAL(omp_target_alloc)(size, device);
  if (!block || device < 0) return block;
  used_device(device);
  if (watches_heap) HEAP.openmp_made(CALL(omp_target_alloc), (uint64_t)block, size, device);
  return block;
}

HEAP_WRAPPER(void, omp_target_free, (void *block, int device)) {
  if (!(watches_heap && block && HEAP.openmp_free(CALL(omp_target_free), (uint64_t)block)))
    REAL(omp_target_free)(block, device);
}

HEAP_WRAPPER(int, omp_target_memcpy,
             (char *to, const char *from, size_t size, size_t to_offset, size_t from_offset, int target, int source)) {
  if (!may_copy(CALL(omp_target_memcpy), RUN(to + to_offset, size), RUN(from + from_offset, size))) return 0;
  return REAL(omp_target_memcpy)(to, from, size, to_offset, from_offset, target, source);
}

HEAP_WRAPPER(void *, omp_target_memset, (void *to, int value, size_t size, int device)) {
  if (!may_copy(CALL(omp_target_memset), RUN(to, size), NO_RUN)) return to;
  return REAL(omp_target_memset)(to, value, size, device);
}

/* A program waits for its `nowait` regions with these. */

WRAPPER(int32_t, __kmpc_omp_taskwait, (void *location, int32_t thread)) {
  int32_t result = REAL(__kmpc_omp_taskwait)(location, thread);
  synchronized();
  return result;
}

/* `taskwait depend`, and an undeferred task with dependences, from LLVM 16 and before it. */
WRAPPER(void, __kmpc_omp_taskwait_deps_51,
        (void *location, int32_t thread, int32_t count, void *list, int32_t more_count,
         void *more_list, int32_t is_nowait)) {
  REAL(__kmpc_omp_taskwait_deps_51)(location, thread, count, list, more_count, more_list, is_nowait);
  synchronized();
}

WRAPPER(void, __kmpc_omp_wait_deps,
        (void *location, int32_t thread, int32_t count, void *list, int32_t more_count,
         void *more_list)) {
  REAL(__kmpc_omp_wait_deps)(location, thread, count, list, more_count, more_list);
  synchronized();
}

WRAPPER(void, __kmpc_end_taskgroup, (void *location, int32_t thread)) {
  REAL(__kmpc_end_taskgroup)(location, thread);
  synchronized();
}
