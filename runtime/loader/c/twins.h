/* Part of loader.c: has a kernel's twin run in its place, with the bounds of its arguments. */

/* The stream of a graph's node. */
#define NO_STREAM ((void *)-1)

static char *symbol_behind(const void *address) { return symbol_of(original_of(address)); }

/* Arms the kernel's module, and chooses the variant to run. If that takes more arguments, they go to
 * `room`, and `values` is pointed at them. */
static choice bind(demand demand, void ***values, void *stream, devsan_arguments *room) {
  const void *kernel = demand.kernel;
  int device = kernel && uses_spares() ? current_device() : -1;
  demand.lead = device >= 0 && limits_of(kernel, BOUNDED, device).most_threads > 0 ? BOUNDED : ORIGINAL;
  if (demand.mode == ORDINARY && demand.lead == BOUNDED && must_be_resident(&demand, device))
    demand.mode = ALWAYS_COOPERATIVE;
  const void *lead = stand_in(kernel, demand.lead);
  devsan_cuda_launch launch = {
      &dispatch.runtimes, lead, symbol_behind, *values, stream,
      {demand.grid.x, demand.grid.y, demand.grid.z, demand.block.x, demand.block.y, demand.block.z, demand.shared},
      device >= 0 && demand.threads <= LARGEST_BLOCK && fits(&demand, PROVED, demand.mode != ORDINARY, device)};
  int answer = watches_heap && kernel ? HEAP.cuda_launch(&launch, room) : (prepare(kernel), 0);
  if (answer & DEVSAN_PLAIN) return (choice){kernel, false};
  /* A twin's spares have its parameters too. */
  if (demand.lead == BOUNDED && !(answer & DEVSAN_BOUND)) return prepare(kernel), (choice){kernel, false};

  bool is_proved = launch.takes_proof && answer & DEVSAN_PROVED;
  choice chosen = is_proved ? (choice){stand_in(kernel, PROVED), false} : choose_to_run(&demand);
  if (demand.lead == BOUNDED && chosen.kernel != kernel) *values = room->values;
  /* A kernel that several images define may have its spare in another. */
  if (chosen.kernel != lead && !is_proved) prepare(chosen.kernel);
  variant which = is_proved ? PROVED : BOUNDED;
  if (chosen.kernel == stand_in(kernel, which) && (demand.has_clusters || lacks_shared(kernel, which, demand.shared)))
    copy_settings(kernel, chosen.kernel);
  return chosen;
}

/* A launch asks nothing about a twin or a proved copy, so those get each setting along with their kernel. */

WRAPPER(int, cudaFuncSetAttribute, (const void *kernel, int id, int value)) {
  int status = REAL(cudaFuncSetAttribute)(kernel, id, value);
  for (variant which = BOUNDED; which <= PROVED; ++which)
    if (!status && has_variant(kernel, which)) {
      int pending = cudaPeekAtLastError();
      if (REAL(cudaFuncSetAttribute)(stand_in(kernel, which), id, value)) forget_error(pending);
      forget_limits(kernel, which);
    }
  return status;
}

WRAPPER(int, cudaFuncSetCacheConfig, (const void *kernel, int preference)) {
  int status = REAL(cudaFuncSetCacheConfig)(kernel, preference);
  for (variant which = BOUNDED; which <= PROVED; ++which)
    if (!status && has_variant(kernel, which)) status = REAL(cudaFuncSetCacheConfig)(stand_in(kernel, which), preference);
  return status;
}

/* Programs call this to load a kernel ahead of time, when to load it at its launch could deadlock. */
WRAPPER(int, cudaFuncGetAttributes, (function_attributes *out, const void *kernel)) {
  int status = REAL(cudaFuncGetAttributes)(out, kernel);
  if (!status) lead_of(kernel), has_variant(kernel, PROVED);
  return status;
}
