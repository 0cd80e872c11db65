// Two units of one program. With EDITED, the first gains all that could change the second's images.
#include <sycl/sycl.hpp>

#include <cassert>
#include <cstdio>

using sycl::ext::oneapi::experimental::device_global;

#if UNIT == 1
#ifdef EDITED
device_global<int> added;
struct Twin {
  float first;
  long second;
};
#endif

void first(sycl::queue &queue, float *p) {
  queue.single_task([=] {
#ifdef EDITED
    assert(p[1] < 9);
    volatile Twin twins[2] = {};
    added = twins[(int)p[2]].second + sycl::cos(p[3]) + sycl::exp(p[3]);
#endif
    p[0] = 1;
  });
}
#else
static device_global<int> own;
device_global<int> only_for_the_host;
struct Pair {
  float first;
  long second;
};

void first(sycl::queue &queue, float *p);

int main() {
  sycl::queue queue{sycl::property::queue::in_order{}};
  float *p = sycl::malloc_shared<float>(4, queue);
  int seven = 7, back = 0;
  queue.fill(p, 0.f, 4), queue.copy(&seven, own), queue.copy(&seven, only_for_the_host);
  first(queue, p);
  queue.single_task([=] {
    assert(p[0] == 1);
    volatile Pair pairs[2] = {};
    p[1] = own + pairs[(int)p[2]].second + sycl::exp(p[3]) + sycl::cos(p[3]);
  });
  queue.copy(only_for_the_host, &back).wait();
  std::puts(p[1] > 8.9 && p[1] < 9.1 && back == 7 ? "ok" : "wrong");
}
#endif
