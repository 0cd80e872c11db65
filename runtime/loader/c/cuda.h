/* Part of loader.c: the calls into the CUDA runtime, static or shared, that register, wait or
 * reset. Memory, launches and graph nodes have their own files.
 *
 * Names that end in _ptsz or _ptds are what -fgpu-default-stream=per-thread calls. */

/* `kernel` is about to be used; null stands for any kernel. */
static void prepare(const void *kernel) {
  if (sanitized && hooked) dispatch.hooks.cuda_prepare(&dispatch.runtimes, kernel);
}

typedef struct fatbin {
  uint32_t magic;
  uint16_t version, header_size;
  uint64_t size;
} fatbin;

/* The start of each image in a fat binary. */
typedef struct fatbin_entry {
  uint32_t kind_and_version, header_size;
  uint64_t size, unused[3], flags;
} fatbin_entry;

enum { ENTRY_DEBUG = 0x2, ENTRY_COMPRESSED = 0x2000 | 0x8000 };

typedef struct fatbin_wrapper {
  uint32_t magic, version;
  const fatbin *fatbin;
} fatbin_wrapper;

/* Tells a sanitized fat binary from a vendor's, by its first image. A compressed one hides its mark;
 * clang compresses those for debugging, and vendors ship none of that kind. */
static bool may_be_sanitized(const char *images, size_t size) {
  fatbin_entry first;
  if (size >= sizeof first) {
    memcpy(&first, images, sizeof first);
    if (first.flags & ENTRY_COMPRESSED) return first.flags & ENTRY_DEBUG;
    if (first.header_size < size && first.size < size - first.header_size)
      size = first.header_size + first.size;
  }
  return has_mark(images, size);
}

/* The fat binary that is being registered, until the layer has been given one of its kernels. */
static void **unnamed_fatbin;

WRAPPER(void **, __cudaRegisterFatBinary, (const fatbin_wrapper *wrapper)) {
  const fatbin *fatbin = wrapper->fatbin;
  bool is_readable = wrapper->magic == 0x466243b1 && fatbin && fatbin->magic == 0xba55ed50;
  const char *images = is_readable ? (const char *)fatbin + fatbin->header_size : NULL;
  if (images) note_image(images, images + fatbin->size);
  start();
  void **handle = REAL(__cudaRegisterFatBinary)(wrapper);
  bool is_wanted = sanitized && hooked && images && may_be_sanitized(images, fatbin->size);
  unnamed_fatbin = is_wanted ? handle : NULL;
  return handle;
}

/* A file unregisters all its fat binaries together. The first gives the layer its last look. */
WRAPPER(void, __cudaUnregisterFatBinary, (void **handle)) {
  static bool is_told;
  if (sanitized && hooked && !is_told) dispatch.hooks.cuda_register(&dispatch.runtimes, NULL);
  is_told = true;
  REAL(__cudaUnregisterFatBinary)(handle);
}

/* Registration runs in constructors, one at a time. */
WRAPPER(void, __cudaRegisterFunction,
        (void **fatbin, const void *kernel, char *device_name, const char *name, int limit,
         void *thread, void *block, void *block_size, void *grid_size, int *warp_size)) {
  REAL(__cudaRegisterFunction)(fatbin, kernel, device_name, name, limit, thread, block, block_size,
                               grid_size, warp_size);
  if (uses_spares()) {
    char *names[VARIANT_COUNT];
    add_kernel(kernel, name, names);
    for (variant which = REGISTERS_64; which < VARIANT_COUNT; ++which)
      REAL(__cudaRegisterFunction)(fatbin, stand_in(kernel, which), names[which], names[which], limit,
                                   thread, block, block_size, grid_size, warp_size);
  }
  if (fatbin && fatbin == unnamed_fatbin) dispatch.hooks.cuda_register(&dispatch.runtimes, kernel);
  unnamed_fatbin = NULL;
}

#define USES(kernel, name, parameters, arguments) \
  WRAPPER(int, name, parameters) {                \
    prepare(kernel);                              \
    return REAL(name) arguments;                  \
  }

#define LAUNCHES_GRAPH(name, named)                          \
  WRAPPER(int, name, (void *graph, void *stream)) {          \
    prepare(NULL);                                           \
    if (watches_heap) HEAP.cuda_graph_launch(named(stream)); \
    return REAL(name)(graph, stream);                        \
  }

LAUNCHES_GRAPH(cudaGraphLaunch, LEGACY)
LAUNCHES_GRAPH(cudaGraphLaunch_ptsz, PER_THREAD)
/* These two hand a kernel to the driver API, where no wrapper sees its launch. */
USES(kernel, cudaGetFuncBySymbol, (void **out, const void *kernel), (out, kernel))
USES(kernel, cudaGetKernel, (void **out, const void *kernel), (out, kernel))

#define WAITS(name, parameters, arguments) \
  WRAPPER(int, name, parameters) {         \
    int status = REAL(name) arguments;     \
    synchronized();                        \
    return status;                         \
  }

#define WAITS_FOR_HANDLE(name) WAITS(name, (void *handle), (handle))

WAITS(cudaDeviceSynchronize, (void), ())
WAITS_FOR_HANDLE(cudaStreamSynchronize)
WAITS_FOR_HANDLE(cudaStreamSynchronize_ptsz)
WAITS_FOR_HANDLE(cudaStreamQuery)
WAITS_FOR_HANDLE(cudaStreamQuery_ptsz)
WAITS_FOR_HANDLE(cudaEventSynchronize)
WAITS_FOR_HANDLE(cudaEventQuery)

WRAPPER(int, cudaDeviceReset, (void)) {
  if (hooked) dispatch.hooks.cuda_reset();
  return REAL(cudaDeviceReset)();
}

static void describe_cuda(devsan_runtimes *runtimes) {
  runtimes->cuda_get_func_by_symbol = __real_cudaGetFuncBySymbol;
  runtimes->cuda_peek_at_last_error = cudaPeekAtLastError;
  runtimes->cuda_get_last_error = cudaGetLastError;
}
