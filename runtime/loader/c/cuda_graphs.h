/* Part of loader.c: the kernel nodes of CUDA graphs that a program builds, edits or reads.
 *
 * A node holds the variant that fits, and the program sees only its own kernel. Its module is armed
 * at once, on the device that the node is for. */

extern int __real_cudaGraphKernelNodeSetAttribute(void *node, int id, const attribute_value *value)
    __attribute__((weak));

/* Which node gets the parameters. */
typedef enum node_place { NEW_NODE, IN_GRAPH, IN_EXECUTABLE } node_place;

static launch_mode mode_of_node(void *node, node_place place) {
  if (place == NEW_NODE || !cudaGraphKernelNodeGetAttribute) return ORDINARY;
  attribute_value value = {0};
  int pending = cudaPeekAtLastError();
  if (cudaGraphKernelNodeGetAttribute(node, ATTRIBUTE_COOPERATIVE, &value)) forget_error(pending);
  if (!value.cooperative) return ORDINARY;
  return place == IN_GRAPH ? COOPERATIVE : ALWAYS_COOPERATIVE;
}

/* Room for a node's parameters with another variant. */
typedef struct fitted_node {
  any_node node;
  devsan_arguments arguments;
} fitted_node;

#define ROOM (&(fitted_node){0})

/* Changes the kernel of the parameters in `room`, and their arguments. Gives whether it has. */
static bool fit_node(void *node, node_place place, fitted_node *room) {
  kernel_node *wanted = &room->node.kernel;
  const void *kernel = wanted->kernel;
  if (!kernel) return false;
  launch_mode mode = uses_spares() ? mode_of_node(node, place) : ORDINARY;
  choice chosen = bind(demand_of(kernel, wanted->grid, wanted->block, wanted->shared, mode), &wanted->values,
                       NO_STREAM, &room->arguments);
  if (chosen.is_made_ordinary)
    REAL(cudaGraphKernelNodeSetAttribute)(node, ATTRIBUTE_COOPERATIVE, &(attribute_value){0});
  return (wanted->kernel = chosen.kernel) != kernel;
}

/* These two give the parameters to pass on: the program's own, or those in `room`. */

static const kernel_node *fitted(void *node, node_place place, const kernel_node *wanted, fitted_node *room) {
  if (!wanted) return wanted;
  room->node.kernel = *wanted;
  return fit_node(node, place, room) ? &room->node.kernel : wanted;
}

static any_node *fitted_any(void *node, node_place place, any_node *wanted, fitted_node *room) {
  if (!wanted || wanted->type != NODE_TYPE_KERNEL) return wanted;
  room->node = *wanted;
  return fit_node(node, place, room) ? &room->node : wanted;
}

WRAPPER(int, cudaGraphAddKernelNode,
        (void **out, void *graph, const void *after, size_t count, const kernel_node *wanted)) {
  return REAL(cudaGraphAddKernelNode)(out, graph, after, count,
                                      fitted(NULL, NEW_NODE, wanted, ROOM));
}

WRAPPER(int, cudaGraphKernelNodeSetParams, (void *node, const kernel_node *wanted)) {
  return REAL(cudaGraphKernelNodeSetParams)(node, fitted(node, IN_GRAPH, wanted, ROOM));
}

WRAPPER(int, cudaGraphExecKernelNodeSetParams, (void *graph, void *node, const kernel_node *wanted)) {
  return REAL(cudaGraphExecKernelNodeSetParams)(
      graph, node, fitted(node, IN_EXECUTABLE, wanted, ROOM));
}

/* CUDA 12 has (..., after, count, parameters), and CUDA 13 (..., after, edges, count, parameters).
 * All six travel in registers, so the last is harmless where it is not one. */
WRAPPER(int, cudaGraphAddNode,
        (void **out, void *graph, const void *after, void *fourth, void *fifth, void *sixth)) {
  fitted_node copy;
  int version;
  if (uses_spares() && cudaRuntimeGetVersion && !cudaRuntimeGetVersion(&version)) {
    void **wanted = version < 13000 ? &fifth : &sixth;
    *wanted = fitted_any(NULL, NEW_NODE, *wanted, &copy);
  }
  return REAL(cudaGraphAddNode)(out, graph, after, fourth, fifth, sixth);
}

WRAPPER(int, cudaGraphAddNode_v2,
        (void **out, void *graph, const void *after, const void *edges, size_t count, any_node *wanted)) {
  return REAL(cudaGraphAddNode_v2)(out, graph, after, edges, count,
                                   fitted_any(NULL, NEW_NODE, wanted, ROOM));
}

WRAPPER(int, cudaGraphNodeSetParams, (void *node, any_node *wanted)) {
  return REAL(cudaGraphNodeSetParams)(node, fitted_any(node, IN_GRAPH, wanted, ROOM));
}

WRAPPER(int, cudaGraphExecNodeSetParams, (void *graph, void *node, any_node *wanted)) {
  return REAL(cudaGraphExecNodeSetParams)(graph, node,
                                          fitted_any(node, IN_EXECUTABLE, wanted, ROOM));
}

WRAPPER(int, cudaGraphKernelNodeGetParams, (void *node, kernel_node *out)) {
  int status = REAL(cudaGraphKernelNodeGetParams)(node, out);
  if (!status && uses_spares()) out->kernel = original_of(out->kernel);
  return status;
}

WRAPPER(int, cudaGraphNodeGetParams, (void *node, any_node *out)) {
  int status = REAL(cudaGraphNodeGetParams)(node, out);
  if (!status && uses_spares() && out->type == NODE_TYPE_KERNEL)
    out->kernel.kernel = original_of(out->kernel.kernel);
  return status;
}

/* The start of `CUDA_KERNEL_NODE_PARAMS_v2`. */
typedef struct driver_node {
  kernel_node node;
  void *kernel;
} driver_node;

extern int cuFuncGetName(const char **name, const void *function) __attribute__((weak)); /* 12.3 */
extern int cuFuncGetModule(void **module, const void *function) __attribute__((weak));
extern int cuModuleGetFunction(const void **function, void *module, const char *name) __attribute__((weak));

/* A program that edits a captured node through the driver passes only its own kernel's arguments. */
WRAPPER(int, cuGraphKernelNodeGetParams_v2, (void *node, driver_node *out)) {
  int status = REAL(cuGraphKernelNodeGetParams_v2)(node, out);
  const char *name;
  void *module;
  if (status || !cuFuncGetName || cuFuncGetName(&name, out->node.kernel) || cuFuncGetModule(&module, out->node.kernel))
    return status;
  for (variant which = REGISTERS_64; which < VARIANT_COUNT; ++which)
    if (!strncmp(name, prefixes[which], strlen(prefixes[which])) &&
        !cuModuleGetFunction(&out->node.kernel, module, name + strlen(prefixes[which])))
      out->kernel = NULL;
  return 0;
}

/* Fits a node that is about to become cooperative. Gives false if it must stay ordinary. */
static bool fit_cooperative_node(void *node) {
  kernel_node present;
  int pending = cudaPeekAtLastError();
  if (REAL(cudaGraphKernelNodeGetParams)(node, &present)) return forget_error(pending), true;
  const void *kernel = original_of(present.kernel);
  demand demand = demand_of(kernel, present.grid, present.block, present.shared, COOPERATIVE);
  demand.lead = lead_of(kernel);
  /* Such a node lacks the arguments that the twin and its spares need. */
  if (demand.lead == BOUNDED && present.kernel == kernel) return true;
  choice chosen = choose_to_run(&demand);
  if (chosen.kernel != kernel && chosen.kernel != present.kernel) {
    present.kernel = chosen.kernel;
    if (REAL(cudaGraphKernelNodeSetParams)(node, &present)) forget_error(pending);
  }
  return !chosen.is_made_ordinary;
}

WRAPPER(int, cudaGraphKernelNodeSetAttribute, (void *node, int id, const attribute_value *value)) {
  static const attribute_value ordinary;
  if (id == ATTRIBUTE_COOPERATIVE && value && value->cooperative && uses_spares() &&
      !fit_cooperative_node(node))
    value = &ordinary;
  return REAL(cudaGraphKernelNodeSetAttribute)(node, id, value);
}
