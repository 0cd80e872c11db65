/* Part of loader.c: the calls of the CUDA runtime and driver that make and free blocks. */

enum { ERROR_OUT_OF_MEMORY = 2 }; /* in both */

static int pending_error(void) { return cudaPeekAtLastError ? cudaPeekAtLastError() : 1; }

/* Sets `status` by a call, which is made again if the quarantine had memory to give. */
#define WITH_ROOM(status, call)                          \
  int pending = watches_heap ? pending_error() : 1;      \
  int status = call;                                     \
  if (status == ERROR_OUT_OF_MEMORY && release_held()) { \
    forget_error(pending);                               \
    status = call;                                       \
  }

/* `start` and `size` are read after the call. */
#define MAKES(name, memory, start, size, stream, parameters, arguments)                          \
  HEAP_WRAPPER(int, name, parameters) {                                                          \
    WITH_ROOM(status, REAL(name) arguments)                                                      \
    if (!status && watches_heap && (start))                                                      \
      HEAP.cuda_made(CALL(name), (uint64_t)(start), size, DEVSAN_CUDA_##memory, stream);         \
    return status;                                                                               \
  }

#define MAKES_SIMPLY(name, memory) MAKES(name, memory, *out, size, NULL, (void **out, size_t size), (out, size))
#define MAKES_WITH_FLAGS(name, memory) \
  MAKES(name, memory, *out, size, NULL, (void **out, size_t size, unsigned flags), (out, size, flags))
#define MAKES_IN_STREAM(name, from_pool, named)                                                     \
  MAKES(name, ORDERED, *out, size, named(stream), (void **out, size_t size, void *stream),          \
        (out, size, stream))                                                                        \
  MAKES(from_pool, ORDERED, *out, size, named(stream), (void **out, size_t size, void *pool, void *stream), \
        (out, size, pool, stream))

MAKES_SIMPLY(cudaMalloc, DEVICE)
MAKES_SIMPLY(cuMemAlloc_v2, DEVICE)
MAKES_SIMPLY(cudaMallocHost, PINNED)
MAKES_SIMPLY(cuMemAllocHost_v2, PINNED)
MAKES_WITH_FLAGS(cudaMallocManaged, MANAGED)
MAKES_WITH_FLAGS(cuMemAllocManaged, MANAGED)
MAKES_WITH_FLAGS(cudaHostAlloc, PINNED)
MAKES_WITH_FLAGS(cuMemHostAlloc, PINNED)
MAKES_IN_STREAM(cudaMallocAsync, cudaMallocFromPoolAsync, LEGACY)
MAKES_IN_STREAM(cudaMallocAsync_ptsz, cudaMallocFromPoolAsync_ptsz, PER_THREAD)
MAKES_IN_STREAM(cuMemAllocAsync, cuMemAllocFromPoolAsync, LEGACY)
MAKES_IN_STREAM(cuMemAllocAsync_ptsz, cuMemAllocFromPoolAsync_ptsz, PER_THREAD)
MAKES(cudaMallocPitch, DEVICE, *out, *pitch * height, NULL,
      (void **out, size_t *pitch, size_t width, size_t height), (out, pitch, width, height))
MAKES(cuMemAllocPitch_v2, DEVICE, *out, *pitch * height, NULL,
      (void **out, size_t *pitch, size_t width, size_t height, unsigned each), (out, pitch, width, height, each))
MAKES(cudaMalloc3D, DEVICE, out->start, out->pitch * size.y * size.z, NULL, (pitched *out, extent size),
      (out, size))

/* Other memory, which is not checked. */
#define NEEDS_ROOM(name, parameters, arguments) \
  HEAP_WRAPPER(int, name, parameters) {         \
    WITH_ROOM(status, REAL(name) arguments)     \
    return status;                              \
  }

NEEDS_ROOM(cudaMallocArray, (void *out, const void *format, size_t width, size_t height, unsigned flags),
           (out, format, width, height, flags))
NEEDS_ROOM(cudaMalloc3DArray, (void *out, const void *format, extent size, unsigned flags),
           (out, format, size, flags))
NEEDS_ROOM(cudaMallocMipmappedArray, (void *out, const void *format, extent size, unsigned levels, unsigned flags),
           (out, format, size, levels, flags))
NEEDS_ROOM(cuMemCreate, (void *out, size_t size, const void *properties, uint64_t flags),
           (out, size, properties, flags))

/* These would show what the quarantine holds, or leave it behind. */
#define COUNTS_MEMORY(name, parameters, arguments) \
  HEAP_WRAPPER(int, name, parameters) {            \
    release_held();                                \
    return REAL(name) arguments;                   \
  }
#define COUNTS_IN(get_info, trim_pool, get_of_pool, destroy_pool)                             \
  COUNTS_MEMORY(get_info, (size_t *left, size_t *total), (left, total))                       \
  COUNTS_MEMORY(trim_pool, (void *pool, size_t kept), (pool, kept))                           \
  COUNTS_MEMORY(get_of_pool, (void *pool, int attribute, void *out), (pool, attribute, out))  \
  COUNTS_MEMORY(destroy_pool, (void *pool), (pool))

COUNTS_IN(cudaMemGetInfo, cudaMemPoolTrimTo, cudaMemPoolGetAttribute, cudaMemPoolDestroy)
COUNTS_IN(cuMemGetInfo_v2, cuMemPoolTrimTo, cuMemPoolGetAttribute, cuMemPoolDestroy)

#define IS_DEALT_WITH(name, memory, stream) \
  (watches_heap && start && HEAP.cuda_free(CALL(name), (uint64_t)start, DEVSAN_CUDA_##memory, stream))

#define FREES(name, memory)                                                   \
  HEAP_WRAPPER(int, name, (void *start)) {                                    \
    int status = IS_DEALT_WITH(name, memory, NULL) ? 0 : REAL(name)(start);   \
    synchronized();                                                           \
    return status;                                                            \
  }
#define FREES_IN_STREAM(name, named)                                                       \
  HEAP_WRAPPER(int, name, (void *start, void *stream)) {                                   \
    return IS_DEALT_WITH(name, ORDERED, named(stream)) ? 0 : REAL(name)(start, stream);    \
  }

FREES(cudaFree, DEVICE)
FREES(cuMemFree_v2, DEVICE)
FREES(cudaFreeHost, PINNED)
FREES(cuMemFreeHost, PINNED)
FREES_IN_STREAM(cudaFreeAsync, LEGACY)
FREES_IN_STREAM(cudaFreeAsync_ptsz, PER_THREAD)
FREES_IN_STREAM(cuMemFreeAsync, LEGACY)
FREES_IN_STREAM(cuMemFreeAsync_ptsz, PER_THREAD)
