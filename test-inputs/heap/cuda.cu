// Bugs in CUDA's memory, and correct uses that look like them. It links with the driver too.
#include <cuda.h>
#include <dlfcn.h>

#include <thread>

#include "model.h"

#define OK(call) EXPECT((call) == 0)

struct View {
  int count;
  float *items;
};

#include "large_kernel.h"

__global__ void poke(float *p, long i) { p[i] = 1; }
__global__ void poke_view(View view, long i) { view.items[i] = 1; }
__global__ void poke_loaded(float **p, long i) { (*p)[i] = 1; }
__global__ void poke_row(float *p, int row, int width) { p[row * width + (int)threadIdx.x] = 1; }
__global__ void poke_wide(float *p, int i) { *(float4 *)(p + i) = {1, 1, 1, 1}; }
__global__ void poke_member(float *p, int i) { ((float4 *)(p + i))->x = 1; }
__global__ void fill(float *p, long count) {
  for (long i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x) p[i] = 1;
}
__global__ void fill_each(float **all, int count) { all[blockIdx.x][threadIdx.x % count] = 1; }
__global__ void stall(long cycles) { for (long start = clock64(); clock64() - start < cycles;) {} }
__global__ void add(float *sum, const float *extra, bool has_extra) {
  for (int i = 0; i < 8; ++i) sum[i] += has_extra ? extra[i] : 1;
}
__global__ void dynamic(float *out, int i) {
  extern __shared__ float room[];
  room[i] = 3, __syncthreads(), *out = room[i];
}
template <class Body> __global__ void apply(Body body) { body(threadIdx.x); }
__noinline__ __device__ void put(float *p, long i) { p[i] = 1; }
__global__ void poke_by_call(float *p, long i) { put(p, i); }

static float *make(size_t count) {
  float *p;
  OK(cudaMalloc(&p, count * sizeof(float)));
  return p;
}

static float **holding(float *p) {
  float **slot;
  OK(cudaMalloc(&slot, sizeof p));
  OK(cudaMemcpy(slot, &p, sizeof p, cudaMemcpyDefault));
  return slot;
}

static float at(const float *p) {
  float value;
  OK(cudaMemcpy(&value, p, sizeof value, cudaMemcpyDefault));
  return value;
}

static cudaStream_t stream() {
  static cudaStream_t one;
  if (!one) OK(cudaStreamCreateWithFlags(&one, cudaStreamNonBlocking));
  return one;
}

// The driver's own function, as a library that is not watched would call it.
#define UNSEEN(name) ((decltype(&name))dlsym(dlopen("libcuda.so.1", RTLD_NOW), #name "_v2"))

#define OUTSIDE "out-of-bounds-access"
#define LAST_OF(p, count) poke<<<1, 1>>>((float *)p, count - 1 + bad); OK(cudaDeviceSynchronize())

CASE(device, OUTSIDE " on a block of device memory") { LAST_OF(make(100), 100); }
CASE(managed, OUTSIDE " on a block of managed memory") { void *p; OK(cudaMallocManaged(&p, 400)); LAST_OF(p, 100); }
CASE(pinned, OUTSIDE " on a block of pinned") { void *p; OK(cudaMallocHost(&p, 400)); LAST_OF(p, 100); OK(cudaFreeHost(p)); }
CASE(ordered, "by cudaMallocAsync") { void *p; OK(cudaMallocAsync(&p, 400, 0)); LAST_OF(p, 100); }
CASE(pitched, "by cudaMallocPitch") { void *p; size_t pitch; OK(cudaMallocPitch(&p, &pitch, 40, 3)); LAST_OF(p, 3 * pitch / 4); }
CASE(by_the_driver, "by cuMemAlloc") { CUdeviceptr p; cudaFree(0); OK(cuMemAlloc(&p, 400)); LAST_OF(p, 100); OK(cuMemFree(p)); }

CASE(into_a_neighbour, OUTSIDE) {
  float *a = make(256), *b = make(256);
  poke<<<1, 1>>>(a, bad ? b - a + 3 : 0);
}

CASE(before_the_start, "starts 4 bytes before") { make(100), poke<<<1, 1>>>(make(100), -bad); }
CASE(into_rounding, OUTSIDE) { poke<<<1, 1>>>(make(100) + 50, 49 + bad); }
CASE(in_a_structure, OUTSIDE) { poke_view<<<1, 1>>>({100, make(100)}, 99 + bad); }
CASE(through_a_call, OUTSIDE) { poke_by_call<<<1, 1>>>(make(100), 99 + bad); }
CASE(in_a_large_kernel, "in kernel scatter") {
  int places[130] = {};
  places[77] = 99 + bad;
  float *p = make(100), *given = make(130);
  OK(cudaMemcpy(given, places, sizeof places, cudaMemcpyHostToDevice));
  scatter<<<1, 1>>>(p, (int *)given);
  EXPECT(at(p + 99) == 77);
}
CASE(loaded, OUTSIDE) { poke_loaded<<<1, 1>>>(holding(make(100)), 99 + bad); }
CASE(loaded_inner, OUTSIDE) { poke_loaded<<<1, 1>>>(holding(make(100) + 50), 49 + bad); }
CASE(null, "null-pointer-access") { poke<<<1, 1>>>(bad ? nullptr : make(100), 5); }
CASE(loaded_null, "null-pointer-access") { poke_loaded<<<1, 1>>>(holding(bad ? nullptr : make(100)), 5); }
CASE(misaligned, "misaligned-access") { poke_wide<<<1, 1>>>(make(100), 4 + bad); OK(cudaDeviceSynchronize()); }
CASE(dynamic_shared, "shared variable 'room' (40 bytes)") { dynamic<<<1, 1, 40>>>(make(1), 9 + bad); }
CASE(wrapped_index, "before a block of device memory") { poke_row<<<1, 32>>>(make((1l << 31) + (1 << 21)), 2047 + bad, 1 << 20); }
CASE(flood, OUTSIDE) { fill<<<1024, 256>>>(make(1 << 20), bad ? 1 << 28 : 1 << 20); }

CASE(in_a_lambda, OUTSIDE) {
  float *p = make(32);
  apply<<<1, 32 + bad>>>([=] __device__(int i) { p[i] = 1; });
}

CASE(among_many_blocks, "(28 bytes") {
  std::vector<float *> all(100000);
  for (size_t i = 0; i < all.size(); ++i) {
    all[i] = make(i == 77777 ? 8 - bad : 8);
    if (i % 20000 == 0) poke_loaded<<<1, 1>>>(holding(all[i]), 0);
  }
  float **list = (float **)make(2 * all.size());
  OK(cudaMemcpy(list, all.data(), all.size() * sizeof(float *), cudaMemcpyDefault));
  fill_each<<<all.size(), 32>>>(list, 8);
}

CASE(use_after_free, "use-after-free") {
  float *p = make(100);
  if (bad) OK(cudaFree(p));
  make(100), poke<<<1, 1>>>(p, 0);
}

CASE(loaded_after_free, "use-after-free") {
  float *p = make(100), **slot = holding(p);
  poke_loaded<<<1, 1>>>(slot, 0);
  if (bad) OK(cudaFree(p));
  poke_loaded<<<1, 1>>>(slot, 0);
}

CASE(too_large_to_hold, "use-after-free") {
  float *p = make(1 << 28);
  if (bad) OK(cudaFree(p));
  poke<<<1, 1>>>(p, 0);
}

CASE(freed_in_a_stream, "freed by cudaFreeAsync") {
  float *p, *next;
  OK(cudaMallocAsync(&p, 64, stream()));
  float **slot = (float **)make(2);
  OK(cudaMemcpyAsync(slot, &p, sizeof p, cudaMemcpyDefault, stream()));
  stall<<<1, 1, 0, stream()>>>(1 << 24), poke_loaded<<<1, 1, 0, stream()>>>(slot, 0);
  OK(cudaFreeAsync(p, stream()));
  OK(cudaMallocAsync(&next, 64, stream()));
  if (bad) poke_loaded<<<1, 1, 0, stream()>>>(slot, 1);
  poke<<<1, 1, 0, stream()>>>(next, 0);
}

CASE(double_free, "double-free") { float *p = make(100); OK(cudaFree(p)); if (bad) cudaFree(p); }
CASE(bad_free, "bad-free") { cudaFree(make(100) + bad); }
CASE(copy, "WRITE of size 404 by cudaMemcpy") { float data[101]; cudaMemcpy(make(100), data, 400 + 4 * bad, cudaMemcpyDefault); }
CASE(fill_rows, "by cudaMemset2DAsync") { cudaMemset2DAsync(make(100), 40, 0, 40, 10 + bad, stream()); }

CASE(copy_a_box, "by cudaMemcpy3D") {
  cudaMemcpy3DParms copy = {};
  OK(cudaMalloc3D(&copy.srcPtr, {40, 5, 4}));
  OK(cudaMalloc3D(&copy.dstPtr, {40, 5, 4}));
  copy.srcPos = {0, 1, 1}, copy.extent = {40, 4, 3u + bad}, copy.kind = cudaMemcpyDefault;
  OK(cudaMemcpy3D(&copy));
}

CASE(pool, OUTSIDE " on a block of a pool") {
  float *slab = make(1024);
  stall<<<1, 1>>>(1 << 24);
  for (int count : {10, 5, 20}) {
    devsan_pool_alloc(slab, count * sizeof(float));
    poke<<<1, 1>>>(slab, count - 1 + (bad && count == 5));
    devsan_pool_free(slab);
  }
}

CASE(captured, OUTSIDE) {
  float *p, *other = make(100), **slot = holding(other), *unused = make(1);
  cudaGraph_t graph;
  cudaGraphExec_t program;
  OK(cudaStreamBeginCapture(stream(), cudaStreamCaptureModeRelaxed));
  OK(cudaMallocAsync(&p, 64, stream()));
  poke<<<1, 1, 0, stream()>>>(p, 15 + bad), poke_loaded<<<1, 1, 0, stream()>>>(slot, 99);
  OK(cudaFreeAsync(p, stream()));
  OK(cudaFree(unused));
  OK(cudaStreamEndCapture(stream(), &graph));
  OK(cudaGraphInstantiate(&program, graph));
  for (int round = 0; round < 2; ++round) OK(cudaGraphLaunch(program, stream()));
  OK(cudaDeviceSynchronize());
}

CASE(first_used_in_a_capture, OUTSIDE) {
  float **slot = holding(make(100));
  cudaGraph_t graph;
  cudaGraphExec_t program;
  OK(cudaStreamBeginCapture(stream(), cudaStreamCaptureModeGlobal));
  poke_loaded<<<1, 1, 0, stream()>>>(slot, 99 + bad);
  OK(cudaStreamEndCapture(stream(), &graph));
  OK(cudaGraphInstantiate(&program, graph));
  OK(cudaGraphLaunch(program, stream()));
}

CASE(edited_node, OUTSIDE) {
  float *p = make(10);
  long index = 9;
  void *values[] = {&p, &index};
  cudaKernelNodeParams given = {(void *)poke, 1, 1, 0, values}, read;
  cudaGraph_t graph;
  cudaGraphNode_t node;
  cudaGraphExec_t program;
  OK(cudaGraphCreate(&graph, 0));
  OK(cudaGraphAddKernelNode(&node, graph, nullptr, 0, &given));
  OK(cudaGraphInstantiate(&program, graph));
  OK(cudaGraphKernelNodeGetParams(node, &read));
  EXPECT(read.func == (void *)poke && *(long *)read.kernelParams[1] == 9);
  p = make(100), index = 99 + bad, read.kernelParams = values;
  OK(cudaGraphExecKernelNodeSetParams(program, node, &read));
  OK(cudaGraphLaunch(program, 0));
  EXPECT(at(p + 99) == 1);
}

CASE(launched_by_the_driver, "warning: kernel poke(float*, long) has run without checks") {
  float *p = make(10);
  long index = 9;
  void *values[] = {&p, &index};
  cudaFunction_t function;
  OK(cudaGetFuncBySymbol(&function, (void *)poke));
  for (int round = 0; round < 2 * bad; ++round) OK(cuLaunchKernel(function, 1, 1, 1, 1, 1, 1, 0, 0, values, nullptr));
}

CASE(end_and_one_based_pointers, "clean") {
  float *a = make(256), *b = make(256), *c = make(255), *d = make(256);
  EXPECT(b == a + 256);
  poke<<<1, 1>>>(b, -1), poke<<<1, 1>>>(b - 1, 1), poke<<<1, 1>>>(d - 1, 1), poke<<<1, 1>>>(a + 1, d - a);
  poke_loaded<<<1, 1>>>(holding(b), -2), poke_loaded<<<1, 1>>>(holding(d - 2), 4);
  OK(cudaFree(c));
  poke<<<1, 1>>>(d - 3, 6), poke_loaded<<<1, 1>>>(holding(d - 3), 7);
  for (float *p : {b - 2, b - 1, b, d, d + 1, d + 2, d + 3, d + 4}) EXPECT(at(p) == 1);
}

CASE(one_member_of_a_vector, "clean") { poke_member<<<1, 1>>>(make(8), 1); OK(cudaDeviceSynchronize()); }
CASE(unused_null, "clean") { add<<<1, 1>>>(make(8), nullptr, false); OK(cudaDeviceSynchronize()); }

CASE(much_dynamic_shared, "clean") {
  float *p = make(1);
  OK(cudaFuncSetAttribute(dynamic, cudaFuncAttributeMaxDynamicSharedMemorySize, 60000));
  dynamic<<<1, 1, 60000>>>(p, 14999);
  OK(cudaGetLastError());
  EXPECT(at(p) == 3);
}

CASE(other_libraries, "clean") {
  CUdeviceptr first, second;
  cudaFree(0);
  OK(UNSEEN(cuMemAlloc)(&first, 512));
  float *ours = make(10);
  EXPECT(ours == (float *)first + 128);
  poke<<<1, 1>>>(ours, -1), poke_loaded<<<1, 1>>>(holding(ours), -2);
  EXPECT(at(ours - 1) == 1 && at(ours - 2) == 1);
  for (int is_loaded = 0; is_loaded < 2; ++is_loaded) {
    float *p = make(10), **slot = holding(p);
    OK(UNSEEN(cuMemFree)((CUdeviceptr)p));
    OK(UNSEEN(cuMemAlloc)(&second, 400));
    EXPECT((float *)second == p);
    is_loaded ? poke_loaded<<<1, 1>>>(slot, 99) : poke<<<1, 1>>>(p, 99);
    EXPECT(at(p + 99) == 1);
  }
  OK(cudaFree((void *)second));
}

CASE(a_free_still_waits, "clean") {
  float *p = make(10);
  stall<<<1, 1, 0, stream()>>>(1 << 26);
  OK(cudaFree(p));
  OK(cudaStreamQuery(stream()));
}

CASE(nearly_all_memory, "clean") {
  size_t left, total;
  OK(cudaMemGetInfo(&left, &total));
  for (int i = 0; i < 20; ++i) OK(cudaFree(make(2 << 20)));
  OK(cudaFree(make((left - (64 << 20)) / 4)));
  OK(cudaGetLastError());
}

CASE(several_threads, "clean") {
  std::vector<std::thread> threads;
  for (int t = 0; t < 6; ++t)
    threads.emplace_back([t] {
      for (int n = 1; n < 1500; ++n) {
        float *p, **slot;
        size_t count = n * 97 % 1000 + 1 + (n % 3 ? 0 : 1 << 18);
        OK(t % 2 ? cudaMallocAsync(&p, 4 * count, cudaStreamPerThread) : cudaMalloc(&p, 4 * count));
        OK(cudaMallocAsync(&slot, sizeof p, cudaStreamPerThread));
        OK(cudaMemcpyAsync(slot, &p, sizeof p, cudaMemcpyDefault, cudaStreamPerThread));
        poke_loaded<<<1, 1, 0, cudaStreamPerThread>>>(slot, count - 1), poke<<<1, 1, 0, cudaStreamPerThread>>>(p + count, -1);
        OK(t % 2 ? cudaFreeAsync(p, cudaStreamPerThread) : cudaFree(p));
        OK(cudaFreeAsync(slot, cudaStreamPerThread));
      }
    });
  for (auto &thread : threads) thread.join();
  OK(cudaDeviceSynchronize());
}

CASE(after_a_reset, OUTSIDE) {
  OK(cudaFree(make(10)));
  poke_loaded<<<1, 1>>>(holding(make(10)), 9);
  OK(cudaDeviceReset());
  poke_loaded<<<1, 1>>>(holding(make(100)), 99 + bad);
}

CASE(leak, "memory-leak of 400 bytes in 1 block") { float *p = make(100); if (!bad) OK(cudaFree(p)); }

// The growth of the process over a million allocations and frees, once the quarantine is full.
UNLISTED(growth) {
  auto resident_kib = [] {
    long pages = 0;
    FILE *file = std::fopen("/proc/self/statm", "r");
    return (void)!std::fscanf(file, "%*d %ld", &pages), std::fclose(file), 4 * pages;
  };
  long before = 0;
  for (int i = -20000; i < bad; ++i) {
    if (i == 0) before = resident_kib();
    give_back(make_filled(100 + i % 7 * 10, i % 2), i % 2);
  }
  std::printf("%ld\n", resident_kib() - before);
}

__global__ void read_one(char *root, long offset, char *result) { *result = root[offset]; }
__global__ void read_loaded(char **place, long offset, char *result) { *result = (*place)[offset]; }

static char *make_filled(size_t size, bool is_ordered) {
  char *start;
  OK(is_ordered ? cudaMallocAsync(&start, size, 0) : cudaMalloc(&start, size));
  OK(cudaMemset(start, FILLING, size));
  return start;
}

static void give_back(char *start, bool is_ordered) { OK(is_ordered ? cudaFreeAsync(start, 0) : cudaFree(start)); }
static void wait_for_reads() { OK(cudaDeviceSynchronize()); }

static void queue_read(char *root, char **place, long offset, char *result) {
  place ? read_loaded<<<1, 1>>>(place, offset, result) : read_one<<<1, 1>>>(root, offset, result);
}

static void *make_common(size_t size) {
  void *start;
  OK(cudaMallocHost(&start, size));
  return start;
}
