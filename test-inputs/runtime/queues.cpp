// SYCL kernels for the run-time tests. Usage: queues MODE INDEX   (0..15 is in bounds)
//   wait     three launches of Fill, then a write to table[INDEX], which the program waits for
//   forget   the same, never waited for       fault   the write, then one to unmapped memory
//   graph    the write in a command graph
// With -DLIBRARY it is a library that exports sycl_poke(index).
#include <cstdio>
#include <cstdlib>
#include <string>
#include <sycl/sycl.hpp>
#include <unistd.h>
namespace ex = sycl::ext::oneapi::experimental;

ex::device_global<int[16], decltype(ex::properties(ex::device_image_scope))> table;
class Fill;
class Poke;

// With a gate, the kernel waits for it to open, and then faults.
static void poke(sycl::queue &queue, long index, volatile int *gate = nullptr, volatile int *nowhere = (int *)(1L << 40)) {
  queue.single_task<Poke>([=] {  // POKE
    table[index] = 1;
    if (gate) {
      while (!*gate) {}
      *nowhere = 1;
    }
  });
}

#ifdef LIBRARY
extern "C" void sycl_poke(long index) {
  sycl::queue queue;
  poke(queue, index);
  queue.wait();
}
#else
int main(int, char **words) {
  std::string mode = words[1];
  long index = std::atol(words[2]);
  auto &queue = *new sycl::queue(sycl::property::queue::in_order());
  int *values = sycl::malloc_shared<int>(1024, queue);
  for (int round = 0; round < 3; ++round)
    queue.parallel_for<Fill>(sycl::nd_range<1>(1024, 64), [=](sycl::nd_item<1> item) {  // FILL
      values[item.get_global_id(0)] = round;
    });

  if (mode == "graph") {
    ex::command_graph graph(queue);
    graph.begin_recording(queue);
    poke(queue, index);
    graph.end_recording();
    auto ready = graph.finalize();
    queue.ext_oneapi_graph(ready).wait();
  } else if (mode == "fault") {
    // A thread that is in the run time when the fault is reported would halt the program ahead of the signal.
    volatile int *gate = sycl::malloc_shared<int>(1, queue);
    *gate = 0;
    poke(queue, index, gate);
    *gate = 1;
    sleep(300);
  } else {
    poke(queue, index);
  }
  if (mode != "forget") queue.wait();
  std::puts("done");
}
#endif
