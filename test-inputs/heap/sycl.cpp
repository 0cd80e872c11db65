// Bugs in SYCL's memory that kinds.cpp lacks, and correct uses that look like them.
#include <sycl/sycl.hpp>

#include "model.h"

using namespace sycl;

static void poke(queue &q, int *p, long i) {
  q.single_task([=] { p[i] = 7; }).wait();
}

CASE(into_a_neighbour, "out-of-bounds-access on a block of device memory") {
  queue q;
  int *a = malloc_device<int>(16, q), *b = malloc_device<int>(16, q);
  poke(q, a, bad ? b - a : 0), free(a, q), free(b, q);
}

CASE(into_rounding, "out-of-bounds-access") {
  queue q;
  int *p = malloc_device<int>(5, q);
  poke(q, p + 2, 2 + bad), free(p, q);
}

CASE(in_a_structure, "out-of-bounds-access on a block of shared USM") {
  queue q;
  struct { long skipped; int *rows[2]; } view{1, {malloc_shared<int>(8, q), malloc_shared<int>(4, q)}};
  q.parallel_for(range<1>(2), [=](id<1> i) { view.rows[i][3 + bad] = view.skipped; }).wait();
  EXPECT(view.rows[1][3] == 1);
  free(view.rows[0], q), free(view.rows[1], q);
}

CASE(loaded_among_small_blocks, "a block of shared USM (12 bytes") {
  queue q;
  int **all = malloc_shared<int *>(200, q);
  for (int i = 0; i < 200; ++i) all[i] = malloc_shared<int>(i == 77 ? 3 : 4, q);
  q.parallel_for(range<1>(200), [=](id<1> i) { all[i][2 + bad] = 1; }).wait();
  for (int i = 0; i < 200; ++i) free(all[i], q);
  free(all, q);
}

CASE(sub_buffer, "out-of-bounds-access on a buffer") {
  queue q;
  buffer<int> whole{1024};
  buffer<int> part{whole, 256, 32};
  q.submit([&](handler &h) { accessor a{part, h, write_only}; h.single_task([=] { a[31 + bad] = 1; }); }).wait();
}

CASE(copy, "READ of size 68 by memcpy") {
  queue q;
  int *p = malloc_device<int>(16, q), data[17];
  q.memcpy(data, p, 64 + 4 * bad).wait(), free(p, q);
}

CASE(fill_after_free, "use-after-free") {
  queue q;
  int *p = malloc_device<int>(16, q);
  if (bad) free(p, q);
  q.memset(p, 0, 64).wait();
  if (!bad) free(p, q);
}

CASE(free_in_another_context, "bad-context") {
  queue q, other{context{q.get_device()}, q.get_device()};
  free(malloc_device<int>(16, q), bad ? other : q);
}

CASE(pool, "out-of-bounds-access on a block of a pool") {
  queue q;
  int *slab = malloc_device<int>(1024, q);
  devsan_pool_alloc(slab, 40), devsan_pool_alloc(slab + 10, 40);
  poke(q, slab, 9 + bad);
  devsan_pool_free(slab), devsan_pool_free(slab + 10), free(slab, q);
}

CASE(end_and_one_based_pointers, "clean") {
  queue q;
  int *a = malloc_device<int>(128, q), *b = malloc_device<int>(128, q);
  poke(q, a + 128, -1), poke(q, b - 1, 1), poke(q, b - 128, 128), free(a, q), free(b, q);
}

CASE(a_free_still_waits_for_its_kernel, "clean") {
  queue q;
  int *done = malloc_shared<int>(1, q), *scratch = malloc_device<int>(1, q);
  *done = 0;
  q.single_task([=] {
    for (volatile int i = 0; i < 50000000; i = i + 1) *scratch = 1;
    *done = 1;
  });
  free(scratch, q);
  EXPECT(*done);
  free(done, q);
}

class Named;

CASE(a_kernel_keeps_its_name, "clean") {
  queue q;
  int *p = malloc_shared<int>(1, q);
  auto bundle = get_kernel_bundle<bundle_state::executable>(q.get_context(), {get_kernel_id<Named>()});
  kernel named = bundle.get_kernel(get_kernel_id<Named>());
  EXPECT(named.get_info<info::kernel_device_specific::work_group_size>(q.get_device()) > 0);
  q.submit([&](handler &h) { h.use_kernel_bundle(bundle), h.single_task<Named>([=] { *p = 4; }); }).wait();
  EXPECT(*p == 4);
  free(p, q);
}

CASE(reductions_and_graphs, "clean") {
  namespace graphs = ext::oneapi::experimental;
  queue q{property::queue::in_order{}};
  int *sum = malloc_shared<int>(1, q);
  *sum = 0;
  q.parallel_for(range<1>(1000), reduction(sum, plus<>()), [=](id<1> i, auto &part) { part += 1; }).wait();
  graphs::command_graph graph{q};
  graph.begin_recording(q), q.single_task([=] { ++*sum; }), graph.end_recording();
  q.ext_oneapi_graph(graph.finalize()).wait();
  EXPECT(*sum == 1001);
  free(sum, q);
}

CASE(in_a_graph, "out-of-bounds-access on a block of device memory") {
  queue q;
  int *p = malloc_device<int>(4, q);
  ext::oneapi::experimental::command_graph graph{q};
  graph.begin_recording(q), q.single_task([=] { p[3 + bad] = 1; }), graph.end_recording();
  q.ext_oneapi_graph(graph.finalize()).wait();
  free(p, q);
}

static queue &ordered() {
  static queue one{property::queue::in_order{}};
  return one;
}

static char *make_filled(size_t size, bool is_shared) {
  char *start = is_shared ? malloc_shared<char>(size, ordered()) : malloc_device<char>(size, ordered());
  return ordered().memset(start, FILLING, size), start;
}

static void give_back(char *start, bool) { wait_for_reads(), free(start, ordered()); }
static void *make_common(size_t size) { return malloc_host(size, ordered()); }
static void wait_for_reads() { ordered().wait(); }

static void queue_read(char *root, char **place, long offset, char *result) {
  if (place) ordered().single_task([=] { *result = (*place)[offset]; });
  else ordered().single_task([=] { *result = root[offset]; });
}
