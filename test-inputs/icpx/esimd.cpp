// An ESIMD kernel, which needs Intel's lowering, beside a plain one. The CPU device runs only the latter.
#include <cstdio>
#include <sycl/ext/intel/esimd.hpp>
#include <sycl/sycl.hpp>

int main() {
  sycl::queue queue;
  int *values = sycl::aligned_alloc_shared<int>(64, 16, queue);
  if (queue.get_device().has(sycl::aspect::ext_intel_esimd))
    queue.single_task([=]() SYCL_ESIMD_KERNEL {
      sycl::ext::intel::esimd::simd<int, 16>(0, 1).copy_to(values);
    }).wait();
  queue.single_task([=] { values[0] = 7; }).wait();
  const bool good = values[0] == 7;
  sycl::free(values, queue);
  std::puts(good ? "ok" : "FAIL");
  return !good;
}
