#include <sycl/sycl.hpp>

int incremented(int start) {
  sycl::queue queue;
  int *value = sycl::malloc_shared<int>(1, queue);
  *value = start;
  queue.single_task([=] { *value += 1; }).wait();
  const int result = *value;
  sycl::free(value, queue);
  return result;
}
