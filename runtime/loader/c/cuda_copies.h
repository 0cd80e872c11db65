/* Part of loader.c: the copies and fills of the CUDA runtime and driver. */

#define TOUCHES(name, written, read, then, parameters, arguments)                 \
  HEAP_WRAPPER(int, name, parameters) {                                           \
    int status = may_copy(CALL(name), written, read) ? REAL(name) arguments : 0;  \
    then;                                                                         \
    return status;                                                                \
  }

/* A call that waits, and its form that takes a stream; each also for -fgpu-default-stream=per-thread. */
#define IN_ALL_FORMS(now, later, written, read, parameters, arguments)                                      \
  TOUCHES(now, written, read, synchronized(), parameters, arguments)                                        \
  TOUCHES(now##_ptds, written, read, synchronized(), parameters, arguments)                                 \
  TOUCHES(later, written, read, , (UNPACK parameters, void *stream), (UNPACK arguments, stream))            \
  TOUCHES(later##_ptsz, written, read, , (UNPACK parameters, void *stream), (UNPACK arguments, stream))

/* With an array on either side, the width is in its elements, whose size is not known here. */
static run side_of(const copy_3d *copy, bool is_target) {
  if (!copy || copy->from.array || copy->to.array || !copy->size.y || !copy->size.z) return NO_RUN;
  const copy_side *side = is_target ? &copy->to : &copy->from;
  size_t pitch = side->memory.pitch, height = side->memory.height;
  const char *start = (char *)side->memory.start + (side->at.z * height + side->at.y) * pitch + side->at.x;
  return rows(start, pitch, copy->size.x, (copy->size.z - 1) * height + copy->size.y);
}

IN_ALL_FORMS(cudaMemcpy, cudaMemcpyAsync, RUN(to, size), RUN(from, size),
             (void *to, const void *from, size_t size, int kind), (to, from, size, kind))
IN_ALL_FORMS(cudaMemcpyToSymbol, cudaMemcpyToSymbolAsync, NO_RUN, RUN(from, size),
             (void *to, const void *from, size_t size, size_t offset, int kind), (to, from, size, offset, kind))
IN_ALL_FORMS(cudaMemcpyFromSymbol, cudaMemcpyFromSymbolAsync, RUN(to, size), NO_RUN,
             (void *to, const void *from, size_t size, size_t offset, int kind), (to, from, size, offset, kind))
IN_ALL_FORMS(cudaMemcpy2D, cudaMemcpy2DAsync, rows(to, to_pitch, width, height), rows(from, from_pitch, width, height),
             (void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width, size_t height, int kind),
             (to, to_pitch, from, from_pitch, width, height, kind))
IN_ALL_FORMS(cudaMemcpy3D, cudaMemcpy3DAsync, side_of(copy, true), side_of(copy, false), (const copy_3d *copy), (copy))
IN_ALL_FORMS(cudaMemset, cudaMemsetAsync, RUN(to, size), NO_RUN, (void *to, int value, size_t size), (to, value, size))
IN_ALL_FORMS(cudaMemset2D, cudaMemset2DAsync, rows(to, pitch, width, height), NO_RUN,
             (void *to, size_t pitch, int value, size_t width, size_t height), (to, pitch, value, width, height))
IN_ALL_FORMS(cudaMemset3D, cudaMemset3DAsync, side_of(&(copy_3d){.to.memory = to, .size = size}, true), NO_RUN,
             (pitched to, int value, extent size), (to, value, size))
TOUCHES(cudaMemcpyPeer, RUN(to, size), RUN(from, size), ,
        (void *to, int target, const void *from, int source, size_t size), (to, target, from, source, size))
TOUCHES(cudaMemcpyPeerAsync, RUN(to, size), RUN(from, size), ,
        (void *to, int target, const void *from, int source, size_t size, void *stream),
        (to, target, from, source, size, stream))

#define DRIVER_COPIES(now, later) \
  IN_ALL_FORMS(now, later, RUN(to, size), RUN(from, size), (void *to, const void *from, size_t size), (to, from, size))
#define DRIVER_FILLS(now, later, type)                              \
  IN_ALL_FORMS(now, later, RUN(to, times(count, sizeof(type))), NO_RUN, (void *to, type value, size_t count), \
               (to, value, count))

DRIVER_COPIES(cuMemcpy, cuMemcpyAsync)
DRIVER_COPIES(cuMemcpyHtoD_v2, cuMemcpyHtoDAsync_v2)
DRIVER_COPIES(cuMemcpyDtoH_v2, cuMemcpyDtoHAsync_v2)
DRIVER_COPIES(cuMemcpyDtoD_v2, cuMemcpyDtoDAsync_v2)
DRIVER_FILLS(cuMemsetD8_v2, cuMemsetD8Async, uint8_t)
DRIVER_FILLS(cuMemsetD16_v2, cuMemsetD16Async, uint16_t)
DRIVER_FILLS(cuMemsetD32_v2, cuMemsetD32Async, uint32_t)
