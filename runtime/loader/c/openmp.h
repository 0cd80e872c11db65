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

/* A program waits for its `nowait` regions with these. */

WRAPPER(int32_t, __kmpc_omp_taskwait, (void *location, int32_t thread)) {
  int32_t result = REAL(__kmpc_omp_taskwait)(location, thread);
  synchronized();
  return result;
}

WRAPPER(void, __kmpc_end_taskgroup, (void *location, int32_t thread)) {
  REAL(__kmpc_end_taskgroup)(location, thread);
  synchronized();
}
