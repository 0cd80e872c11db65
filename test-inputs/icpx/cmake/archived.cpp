#include <sycl/sycl.hpp>

int squared(int start) {
  sycl::queue queue;
  int *value = sycl::malloc_shared<int>(1, queue);
  *value = start;
  queue.single_task([=] { *value *= *value; }).wait();
  const int result = *value;
  sycl::free(value, queue);
  return result;
}
