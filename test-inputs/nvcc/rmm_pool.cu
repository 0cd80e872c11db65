// Bugs inside an RMM pool.
#include <device_sanitizer_rmm.hpp>
#include <rmm/device_buffer.hpp>
#include <rmm/mr/cuda_memory_resource.hpp>
#include <rmm/mr/per_device_resource.hpp>
#include <rmm/mr/pool_memory_resource.hpp>

#include "../heap/cases.h"

__global__ void poke(float *p, long i) { p[i] = 1; }

// The blocks stay until the end, as RMM's own objects must not outlive the CUDA runtime.
static rmm::device_buffer &buffer(size_t count) {
  static bool is_set = [] {
    rmm::mr::pool_memory_resource pool{rmm::mr::cuda_memory_resource{}, 1 << 20};
    new auto(pool);
    return rmm::mr::set_current_device_resource(devsan::checked_resource{pool}), true;
  }();
  return *new rmm::device_buffer(count * sizeof(float), cuda::stream_ref{cudaStream_t{}});
}

static void touch(void *start, long index) {
  poke<<<1, 1>>>((float *)start, index);
  EXPECT(cudaDeviceSynchronize() == 0);
}

CASE(into_the_next_block, "out-of-bounds-access on a block of a pool") {
  void *first = buffer(64).data(), *second = buffer(64).data();
  EXPECT(second == (float *)first + 64);
  touch(first, 63 + bad);
}

CASE(into_the_rounding, "(40 bytes") { touch(buffer(10).data(), 9 + bad); }

CASE(after_its_free, "use-after-free") {
  rmm::device_buffer &one = buffer(10);
  void *start = one.data();
  if (bad) delete &one;
  touch(start, 0);
}
