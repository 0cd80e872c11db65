// A kernel and its callee in two images, which SYCL links at run time. Usage: linked INDEX (0..15)
#include <cstdlib>
#include <sycl/sycl.hpp>

SYCL_EXTERNAL __attribute__((noinline)) int poke(long index) {
  volatile int scratch[16] = {};
  scratch[index] = 1;
  return scratch[0];
}

int main(int, char **words) {
  sycl::queue queue;
  long index = std::atol(words[1]);
  int *value = sycl::malloc_shared<int>(1, queue);
  queue.single_task([=] { *value = poke(index); }).wait();
}
