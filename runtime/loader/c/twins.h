/* Part of loader.c: has a kernel's twin run in its place, with the bounds of its arguments. */

/* The stream of a graph's node. */
#define NO_STREAM ((void *)-1)

static char *symbol_behind(const void *address) { return symbol_of(original_of(address)); }

/* Arms the kernel's module, and chooses the variant to run. If that takes more arguments, they go to
 * `room`, and `values` is pointed at them. */
static choice bind(demand demand, void ***values, void *stream, devsan_arguments *room) {
  const void *kernel = demand.kernel;
  demand.lead = lead_of(kernel);
  const void *lead = stand_in(kernel, demand.lead);
  bool is_bound = false;
  if (watches_heap && kernel)
    is_bound = HEAP.cuda_launch(&(devsan_cuda_launch){&dispatch.runtimes, lead, symbol_behind, *values, stream}, room);
  else
    prepare(kernel);
  /* A twin's spares have its parameters too. */
  if (demand.lead == BOUNDED && !is_bound) return prepare(kernel), (choice){kernel, false};

  choice chosen = choose_to_run(&demand);
  if (demand.lead == BOUNDED && chosen.kernel != kernel) *values = room->values;
  /* A kernel that several images define may have its spare in another. */
  if (chosen.kernel != lead) prepare(chosen.kernel);
  if (chosen.kernel == stand_in(kernel, BOUNDED) && (demand.has_clusters || lacks_shared(kernel, demand.shared)))
    copy_settings(kernel, lead);
  return chosen;
}

/* A launch asks nothing about a twin, so that gets each setting along with its kernel. */

WRAPPER(int, cudaFuncSetAttribute, (const void *kernel, int id, int value)) {
  int status = REAL(cudaFuncSetAttribute)(kernel, id, value);
  if (status || lead_of(kernel) != BOUNDED) return status;
  int pending = cudaPeekAtLastError();
  if (REAL(cudaFuncSetAttribute)(stand_in(kernel, BOUNDED), id, value)) forget_error(pending);
  forget_limits(kernel, BOUNDED);
  return 0;
}

WRAPPER(int, cudaFuncSetCacheConfig, (const void *kernel, int preference)) {
  int status = REAL(cudaFuncSetCacheConfig)(kernel, preference);
  if (status || lead_of(kernel) != BOUNDED) return status;
  return REAL(cudaFuncSetCacheConfig)(stand_in(kernel, BOUNDED), preference);
}

/* Programs call this to load a kernel ahead of time, when to load it at its launch could deadlock. */
WRAPPER(int, cudaFuncGetAttributes, (function_attributes *out, const void *kernel)) {
  int status = REAL(cudaFuncGetAttributes)(out, kernel);
  if (!status) lead_of(kernel);
  return status;
}
