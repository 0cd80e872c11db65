// One way to reach an array for each case, in SYCL. Usage: planted_sycl INDEX
// Every array has 10 ints. Runs all cases, each in a kernel of its name.
#include <cstdio>
#include <cstdlib>
#include <sycl/sycl.hpp>
namespace ex = sycl::ext::oneapi::experimental;

constexpr int N = 10;
using InImage = decltype(ex::properties(ex::device_image_scope));
ex::device_global<int[N], InImage> table;
ex::device_global<int *, InImage> kept;

__attribute__((noinline)) int fetch(const int *array, long i) { return array[i]; }

class load;
class store;
class atomic;
class local;
class shared;
class call;
class memory;
class end;

int main(int argc, char **argv) {
  if (argc != 2) return 2;
  long i = atol(argv[1]);
  sycl::queue q{sycl::property::queue::in_order()};
  int *out = sycl::malloc_shared<int>(16, q);
  q.fill(out, 0, 16);
#ifdef __OPTIMIZE__
  bool wrappers_checked = true;
#else
  // Unoptimised, atomic_ref and multi_ptr keep their pointer in memory, where it has no bounds.
  bool wrappers_checked = i == N - 1;
#endif

  q.single_task<store>([=] { table[i] = 7; });
  q.single_task<load>([=] { out[0] = table[i]; });
  if (wrappers_checked) q.single_task<atomic>([=] {
    sycl::atomic_ref<int, sycl::memory_order::relaxed, sycl::memory_scope::device>(table[i]) += 1;
  });
  q.single_task<local>([=] {
    volatile int scratch[N] = {};
    scratch[i] = 1;
  });
  if (wrappers_checked) q.parallel_for<shared>(sycl::nd_range<1>(12, 4), [=](sycl::nd_item<1> it) {
    auto &tile = *sycl::ext::oneapi::group_local_memory<int[N]>(it.get_group());
    if (it.get_global_id(0) == 9) tile[i] = 3;
    sycl::group_barrier(it.get_group());
    out[4 + it.get_global_id(0)] = tile[N - 1];
  });
  q.single_task<call>([=] { out[1] = fetch(table.get(), i); });
  q.single_task([=] { kept = &table[0]; });
  q.single_task<memory>([=] { out[2] = kept.get()[i]; });
  q.single_task([=] { kept = &table[0] + N; });
  q.single_task<end>([=] { out[3] = kept.get()[-1]; });
  q.wait();
  std::printf("%d %d %d %d %d\n", out[0], out[1], out[2], out[3], out[15]);
  sycl::free(out, q);
}
