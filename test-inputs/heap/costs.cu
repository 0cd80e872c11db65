// Times launches and allocations on the host, in microseconds, with few and with many live blocks.
// With an argument, it also tells how much the process grows over a million allocations and frees.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <vector>

__global__ void add(float *sum, const float *a, const float *b) { sum[threadIdx.x] = a[threadIdx.x] + b[threadIdx.x]; }

// The median of some rounds, each of which is too short to fill the device's queue.
template <class Step> static double each(Step step) {
  using Clock = std::chrono::steady_clock;
  std::vector<double> times;
  for (int round = 0, turn = 0; round < 101; ++round) {
    cudaDeviceSynchronize();
    auto start = Clock::now();
    for (int i = 0; i < 200; ++i) step(turn++);
    times.push_back(std::chrono::duration<double, std::micro>(Clock::now() - start).count() / 200);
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
    std::printf("launch %zu %.2f\n", blocks, each([&](int) { add<<<1, 32, 0, stream>>>(any(1), any(2), any(3)); }));
    std::printf("launch-scattered %zu %.2f\n", blocks,
                each([&](int i) { add<<<1, 32, 0, stream>>>(any(3 * i), any(3 * i + 1), any(3 * i + 2)); }));
    std::printf("malloc-and-free %zu %.2f\n", blocks, each(pair));
    std::printf("async-malloc-and-free %zu %.2f\n", blocks, each(ordered_pair));
  }
  if (count > 1) {
    long before = resident_kib();
    for (int i = 0; i < 1000000; ++i) i % 2 ? pair(i) : ordered_pair(i);
    std::printf("growth-kib 1000000 %ld\n", resident_kib() - before);
  }
  return cudaDeviceSynchronize();
}
