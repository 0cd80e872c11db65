// Launches generated kernels on blocks that just fit, or lack one element at either end.
//
// A kernel's BODY also runs on the host, which tells what it touches. A launch that is proved by mistake
// would write outside its block. The program prints how many launches fitted, and how many of those were proved.
#include <algorithm>
#include <random>

#include "cases.h"
#include "device_sanitizer.h"

extern "C" const char *simulated_last_kernel;

struct Place {
  int t, b, nt, nb, ty, nty;
};

struct Tracer {
  std::vector<long> &touched;
  long &steps;
  void operator()(long index) const { touched.push_back(index); }
  bool tick() const { return ++steps < 20000; }
};

struct Writer {
  int *items;
  long shift;
  __device__ void operator()(long index) const { items[index + shift] = 1; }
  __device__ bool tick() const { return true; }
};

struct Subject {
  void (*kernel)(int *, long, int, int, int);
  void (*body)(Place, int, int, int, Tracer);
};
static std::vector<Subject> subjects;

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) < (b) ? (b) : (a))

#define KERNEL(name, ...)                                                                            \
  template <class At> __host__ __device__ void name##_body(Place place, int a, int b, int c, At at) { \
    auto [t, g, nt, ng, y, ny] = place;                                                              \
    __VA_ARGS__                                                                                      \
  }                                                                                                  \
  __global__ void name(int *items, long shift, int a, int b, int c) {                                \
    Place place{(int)threadIdx.x, (int)blockIdx.x, (int)blockDim.x, (int)gridDim.x, (int)threadIdx.y, (int)blockDim.y}; \
    name##_body(place, a, b, c, Writer{items, shift});                                               \
  }                                                                                                  \
  static int name##_is_listed = (subjects.push_back({name, name##_body<Tracer>}), 0);

// In PTX, a bad access is skipped together with its neighbours at fixed distances.
#ifdef __NVCC__
constexpr bool SKIPS_NEIGHBOURS = true;
#else
constexpr bool SKIPS_NEIGHBOURS = false;
#endif

constexpr long ROOM = 1 << 16;

struct Launch {
  size_t which;
  int ng, nt, ny, a, b, c;

  // Empty if the kernel would run too long.
  std::vector<long> touched() const {
    std::vector<long> all;
    long steps = 0;
    for (int n = 0; n < ng * nt * ny; ++n)
      subjects[which].body({n % nt, n / nt % ng, nt, ng, n / nt / ng, ny}, a, b, c, {all, steps});
    std::sort(all.begin(), all.end());
    return steps < 20000 ? all : std::vector<long>();
  }

  // Gives whether it was proved.
  bool run(int *items, long size, long shift) const {
    std::vector<long> all = touched();
    auto is_in_slab = [&](long index) { return -ROOM <= index + shift && index + shift < 2 * ROOM; };
    for (long index : all)
      if (is_in_slab(index)) items[index + shift] = 0;
    devsan_pool_alloc(items, size * sizeof(int));
    subjects[which].kernel<<<ng, dim3(nt, ny)>>>(items, shift, a, b, c);
    cudaDeviceSynchronize();
    devsan_pool_free(items);
    bool is_proved = !std::strstr(simulated_last_kernel, "bounded"), is_right = true;
    auto fits = [&](long index) { return 0 <= index + shift && index + shift < size; };
    bool is_bad = !std::all_of(all.begin(), all.end(), fits);
    for (long index : all)
      if (fits(index)) is_right &= items[index + shift] || (is_bad && SKIPS_NEIGHBOURS);
      else is_right &= is_in_slab(index) ? !items[index + shift] : !is_proved;
    if (!is_right) std::printf("k%zu<<<%d, (%d, %d)>>>(%ld items, %ld, %d, %d, %d)\n", which, ng, nt, ny, size, shift, a, b, c);
    return is_proved;
  }
};

// The argument is the seed.
UNLISTED(proofs) {
  std::mt19937 random(bad);
  auto below = [&](int limit) { return (int)(random() % limit); };
  auto number = [&] { return below(3) ? below(45) - 4 : 1 << below(7); };
  int *slab, fitted = 0, proved = 0;
  EXPECT(cudaMalloc(&slab, 3 * ROOM * sizeof(int)) == 0);
  for (size_t which = 0; which < subjects.size(); ++which)
    for (int round = 0; round < 25; ++round) {
      Launch launch{which, 1 + below(4), below(2) ? 1 + below(20) : 1 << below(6), 1 + below(2), number(), number(), number()};
      std::vector<long> touched = launch.touched();
      long count = touched.empty() ? 0 : touched.back() - touched[0] + 1;
      if (count < 2 || count > ROOM) continue;
      ++fitted, proved += launch.run(slab + ROOM, count, -touched[0]);
      for (int lack : {0, 1}) launch.run(slab + ROOM, count - 1, -touched[0] - lack);
      // A sweep that passes through this launch, and may leave the block beyond it.
      Launch next = launch;
      int by_a = below(3) - 1, by_b = below(3) - 1, by_ng = below(4) == 0;
      for (int step = -6; step < 9 && round % 8 == 0; ++step) {
        next.a = launch.a + step * by_a, next.b = launch.b + step * by_b, next.ng = launch.ng + (step + 6) * by_ng;
        if (!next.touched().empty()) next.run(slab + ROOM, count, -touched[0]);
      }
    }
  std::printf("%d %d\n", fitted, proved);
}
