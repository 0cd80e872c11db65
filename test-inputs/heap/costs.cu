// Times launches and allocations on the host, in microseconds, with few and with many live blocks.
// With an argument, it also tells how much the process grows over a million allocations and frees.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <utility>
#include <vector>

__global__ void add(float *sum, const float *a, const float *b) { sum[threadIdx.x] = a[threadIdx.x] + b[threadIdx.x]; }
// No proof covers the index that this loads.
__global__ void gather(float *out, const float *in, const float *at) { out[1] = in[(int)*at]; }

constexpr int STEPS = 200;

// The median of some rounds, each of which is too short to fill the device's queue. `before` is not timed.
template <class Step, class Before> static double each(Step step, Before before) {
  using Clock = std::chrono::steady_clock;
  std::vector<double> times;
  for (int round = 0, turn = 0; round < 101; ++round) {
    for (int i = 0; i < STEPS; ++i) before(turn + i);
    cudaDeviceSynchronize();
    auto start = Clock::now();
    for (int i = 0; i < STEPS; ++i) step(turn++);
    times.push_back(std::chrono::duration<double, std::micro>(Clock::now() - start).count() / STEPS);
  }
  std::sort(times.begin(), times.end());
  return times[times.size() / 2];
}

static long resident_kib() {
  long pages = 0;
  if (FILE *file = std::fopen("/proc/self/statm", "r")) (void)!std::fscanf(file, "%*d %ld", &pages), std::fclose(file);
  return 4 * pages;
}

int main(int count, char **) {
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  std::vector<float *> live;
  float *p;
  auto pair = [&](int) { cudaMalloc(&p, 1024), cudaFree(p); };
  auto ordered_pair = [&](int) { cudaMallocAsync(&p, 1024, stream), cudaFreeAsync(p, stream); };
  for (int i = 0; i < 80000; ++i) pair(i), ordered_pair(i);
  for (size_t blocks : {10, 100000}) {
    while (live.size() < blocks) cudaMalloc(&p, 1024), live.push_back(p);
    auto any = [&](long turn) { return live[turn * 7919 % blocks]; };
    for (int i = 0; i < 3 * STEPS * 101; ++i) cudaMemsetAsync(any(i), 0, 4, stream);
    auto show = [&](const char *name, double time) { std::printf("%s %zu %.2f\n", name, blocks, time); };
    auto nothing = [](int) {};
    for (auto kernel : {add, gather}) {
      auto same = [&](int) { kernel<<<1, 32, 0, stream>>>(any(0), any(1), any(2)); };
      auto scattered = [&](int i) { kernel<<<1, 32, 0, stream>>>(any(3 * i), any(3 * i + 1), any(3 * i + 2)); };
      show(kernel == add ? "launch" : "launch-unproved", each(same, nothing));
      show(kernel == add ? "launch-scattered" : "scattered-unproved", each(scattered, nothing));
    }
    for (bool is_ordered : {false, true}) {
      float *made[STEPS] = {};
      auto make = [&](int i) { is_ordered ? cudaMallocAsync(&made[i % STEPS], 1024, stream) : cudaMalloc(&made[i % STEPS], 1024); };
      auto release = [&](int i) {
        if (float *old = std::exchange(made[i % STEPS], nullptr)) is_ordered ? cudaFreeAsync(old, stream) : cudaFree(old);
      };
      show(is_ordered ? "free-async" : "free", each(release, make));
      show(is_ordered ? "malloc-async" : "malloc", each(make, release));
      for (int i = 0; i < STEPS; ++i) release(i);
    }
  }
  if (count > 1) {
    long before = resident_kib();
    for (int i = 0; i < 1000000; ++i) i % 2 ? pair(i) : ordered_pair(i);
    std::printf("growth-kib 1000000 %ld\n", resident_kib() - before);
  }
  return cudaDeviceSynchronize();
}
