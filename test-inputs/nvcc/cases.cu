// Bugs in what the PTX rewriter follows, and correct code that looks like them. With -rdc, link other.cu.
#include <cooperative_groups.h>
#include <cuda_fp16.h>
#include <cuda_pipeline.h>
#include <mma.h>

#include <cassert>

#include "../heap/cases.h"

#define OK(call) EXPECT((call) == 0)
#define OUTSIDE "out-of-bounds-access"
#define RUN(...) __VA_ARGS__; OK(cudaGetLastError()); OK(cudaDeviceSynchronize())

template <class T = float> static T *make(size_t count) {
  T *p;
  OK(cudaMalloc(&p, count * sizeof(T)));
  OK(cudaMemset(p, 0, count * sizeof(T)));
  return p;
}

template <class T> static T at(const T *p) {
  T value;
  OK(cudaMemcpy(&value, p, sizeof value, cudaMemcpyDefault));
  return value;
}

__device__ float table[64], beside[64];
__constant__ float weights[8];

__global__ void in_global(int i) { table[i] = beside[1]; }
CASE(global, "global variable 'table' (256 bytes)") { RUN(in_global<<<1, 1>>>(63 + bad)); }

__global__ void in_constant(float *out, int i) { *out = weights[i]; }
CASE(constant, "starts 4 bytes before constant variable 'weights'") { RUN(in_constant<<<1, 1>>>(make(1), -bad)); }

__global__ void window(float *out, int i) {
  __shared__ float tile[32];
  tile[threadIdx.x] = threadIdx.x, __syncthreads();
  *out = tile[i] + tile[i + 1] + tile[i + 3];
}
CASE(last_of_a_group, "at offset 128, starts 0 bytes after the end of shared variable") {
  float *out = make(1);
  RUN(window<<<1, 32>>>(out, 28 + bad));
  EXPECT(at(out) == 88);
}

__global__ void in_frame(float *out, int i) {
  float own[20];
  for (int k = 0; k < 20; ++k) own[k] = out[k];
  *out = own[i];
}
CASE(frame, "local variable (80 bytes)") { RUN(in_frame<<<1, 1>>>(make(20), 19 + bad)); }

__noinline__ __device__ void put(float *p, int i) { p[i] = 1; }
__noinline__ __device__ void put_deeper(int i, float *p) { put(p + 1, i - 1); }
__global__ void calling(float *out, int i, int j, int k) {
  __shared__ float row[32];
  put_deeper(i, row), put(table, j), put_deeper(k, out);
  *out = row[i % 32];
}
CASE(shared_through_calls, "::row' (128 bytes)") { RUN(calling<<<1, 1>>>(make(4), 31 + bad, 0, 1)); }
CASE(global_through_a_call, "'table'") { RUN(calling<<<1, 1>>>(make(4), 1, 63 + bad, 1)); }
CASE(block_through_calls, "(16 bytes") { RUN(calling<<<1, 1>>>(make(4), 1, 0, 3 + bad)); }

struct Writer {
  __device__ virtual int write(float *p, int i) { return p[0] = 0, 0; }
};
struct Indexed : Writer {
  __device__ int write(float *p, int i) override { return p[i] = 2, 7; }
};
__global__ void dispatching(float *out, int i, Writer **slot) {
  Writer plain;
  Indexed indexed;
  *(Writer *volatile *)slot = i ? &indexed : &plain;
  out[0] = (*(Writer *volatile *)slot)->write(out, i);
}
CASE(virtual_call, "(16 bytes") {
  float *out = make(4);
  RUN(dispatching<<<1, 1>>>(out, 3 + bad, make<Writer *>(1)));
  EXPECT(at(out) == 7 && at(out + 3) == 2);
}

__global__ void swapping(float *a, float *b, int steps, int i) {
#pragma unroll 1
  for (int step = 0; step < steps; ++step) {
    a[i] = b[0] + 1;
    float *other = a;
    a = b, b = other;
  }
}
CASE(swapped, "(40 bytes") { RUN(swapping<<<1, 1>>>(make(100), make(10), 1 + bad, 50)); }

__global__ void choosing(float *a, float *b, const int *i) { (threadIdx.x ? a : b)[*i + 9] = 1; }
CASE(chosen, "(40 bytes") {
  int i = bad, *given = make<int>(1);
  OK(cudaMemcpy(given, &i, sizeof i, cudaMemcpyDefault));
  RUN(choosing<<<1, 2>>>(make(10), make(100), given));
}

struct Link {
  Link *next;
  int value;
};
__global__ void chaining(Link *link, int *sum, int i) {
  for (Link *last = nullptr; link; last = link, link = link->next)
    if (last) *sum += last[link->next ? 0 : i].value;
}
CASE(linked_list, "(16 bytes") {
  Link last = {nullptr, 1}, *first = nullptr;
  for (int count = 0; count < 4; ++count) {
    last.next = first, first = make<Link>(1);
    OK(cudaMemcpy(first, &last, sizeof last, cudaMemcpyDefault));
  }
  int *sum = make<int>(1);
  RUN(chaining<<<1, 1>>>(first, sum, bad));
  EXPECT(at(sum) == 3);
}

__global__ void mirroring(char *from, char *to, char *cursor) { *(to + (cursor - from)) = *from + *cursor + 1; }
CASE(difference_of_pointers, "clean") {
  char *from = make<char>(10), *to = make<char>(10);
  RUN(mirroring<<<1, 1>>>(from, to, from + 5));
  EXPECT(at(to + 5) == 1);
}

__global__ void word_around(short *p, int i) { atomicAdd((unsigned *)((size_t)(p + i) & ~size_t{3}), 1); }
CASE(word_around_a_half, "clean") { RUN(word_around<<<1, 1>>>(make<short>(3), 2)); }

__global__ void from_null(char *null, size_t address) { null[address] = 1; }
CASE(address_added_to_null, "clean") {
  char *p = make<char>(1);
  RUN(from_null<<<1, 1>>>(nullptr, (size_t)p));
  EXPECT(at(p) == 1);
}

__global__ void leaving(float *p, const int *count) {
  if (threadIdx.x >= *count) return;
  p[threadIdx.x] = 1, __syncthreads();
  p[*count - 1 - threadIdx.x] += 1;
}
CASE(some_leave_before_a_barrier, "thread (40, 0, 0)") {
  int count = 40 + bad, *given = make<int>(1);
  OK(cudaMemcpy(given, &count, sizeof count, cudaMemcpyDefault));
  RUN(leaving<<<1, 128>>>(make(40), given));
}

__global__ void asserting(float *p, int i) { p[i] = 1, assert(i < 4); }
CASE(before_an_assertion, OUTSIDE) { RUN(asserting<<<1, 1>>>(make(4), 3 + bad)); }

__global__ void straying(float *inner, long far, float *p, int i) { inner[far] = 1, p[i] = 1; }
CASE(after_an_allowed_stray, "(16 bytes") {
  float *inner = make(8) + 1, *other = make(8);
  RUN(straying<<<1, 1>>>(inner, other - inner, make(4), 3 + bad));
  EXPECT(at(other) == 1);
}

__global__ void copying(float *p, int to, int from, int ignored) {
  __shared__ float stage[32];
  __pipeline_memcpy_async(&stage[threadIdx.x + to], p + threadIdx.x + from, 4, ignored);
  __pipeline_commit(), __pipeline_wait_prior(0), __syncthreads();
  p[threadIdx.x] = stage[31 - threadIdx.x];
}
CASE(copy_to_shared, "::stage'") { RUN(copying<<<1, 32>>>(make(32), bad, 0, 0)); }
CASE(copy_from_a_block, "READ of size 4") { RUN(copying<<<1, 32>>>(make(32), 0, 1000, bad ? 0 : 4)); }

__global__ void tensor(const half *a, float *c, int stride) {
  using namespace nvcuda::wmma;
  fragment<matrix_a, 16, 16, 16, half, row_major> left;
  fragment<matrix_b, 16, 16, 16, half, col_major> right;
  fragment<accumulator, 16, 16, 16, float> sum;
  load_matrix_sync(left, a, stride), load_matrix_sync(right, a, 16), fill_fragment(sum, 1);
  mma_sync(sum, left, right, sum), store_matrix_sync(c, sum, 16, mem_row_major);
}
CASE(matrix, "READ of size 992") { RUN(tensor<<<1, 32>>>(make<half>(256), make(256), 16 << bad)); }

__global__ void staged_tensor(float *c, int first) {
  using namespace nvcuda::wmma;
  extern __shared__ __align__(32) half tiles[];
  for (int i = threadIdx.x; i < 256; i += 32) tiles[i] = 1;
  __syncthreads();
  fragment<matrix_a, 16, 16, 16, half, row_major> left;
  fragment<matrix_b, 16, 16, 16, half, col_major> right;
  fragment<accumulator, 16, 16, 16, float> sum;
  load_matrix_sync(left, tiles + first, 16), load_matrix_sync(right, tiles + first + 2048, 16), fill_fragment(sum, 1);
  mma_sync(sum, left, right, sum), store_matrix_sync(c, sum, 16, mem_row_major);
}
CASE(shared_matrix, "shared variable 'tiles' (4608 bytes)") { RUN(staged_tensor<<<1, 32, 4608>>>(make(256), 4096 * bad)); }
CASE(no_room_for_a_matrix, "shared variable 'tiles' (512 bytes)") {
  staged_tensor<<<1, 32, bad ? 512 : 4608>>>(make(256), 0);
  OK(cudaDeviceSynchronize());
}

__global__ void rows(unsigned *out, int first) {
  __shared__ uint4 lines[8];
  unsigned part, address = __cvta_generic_to_shared(lines + first + threadIdx.x);
  lines[threadIdx.x % 8] = {}, __syncthreads();
  asm volatile("ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%0}, [%1];" : "=r"(part) : "r"(address) : "memory");
  out[threadIdx.x] = part;
}
CASE(rows_of_a_matrix, "thread (7, 0, 0)") { RUN(rows<<<1, 32>>>(make<unsigned>(32), bad)); }

// It has nearly all the registers that its block allows.
__global__ void crowded(float *p, const int *order) {
  float kept[48];
  for (int k = 0; k < 48; ++k) kept[k] = ((volatile float *)p)[order[k] + threadIdx.x];
  for (int k = 0; k < 48; ++k) ((volatile float *)p)[threadIdx.x] = kept[47 - k];
}
CASE(full_block, OUTSIDE) { RUN(crowded<<<1, 1024>>>(make(1024 - bad), make<int>(48))); }

__global__ void together(float *p, const int *shift) { p[blockIdx.x + *shift] = 1, cooperative_groups::this_grid().sync(); }
CASE(full_grid, OUTSIDE) {
  int each, count, *shift = make<int>(1);
  OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, together, 256, 0));
  OK(cudaDeviceGetAttribute(&count, cudaDevAttrMultiProcessorCount, 0));
  float *p = make(each * count - bad);
  void *values[] = {&p, &shift};
  RUN(OK(cudaLaunchCooperativeKernel((void *)together, each * count, 256, values)));
}

#ifdef __CUDACC_RDC__
__device__ void far_put(float *p, int i);
__device__ float far_get(int i);
static __global__ void crossing(float *out, int i, int j) {
  __shared__ float near[8];
  far_put(near, i), *out = near[i % 8] + far_get(j);
}
CASE(shared_in_another_file, "::near' (32 bytes)") { RUN(crossing<<<1, 1>>>(make(1), 7 + bad, 0)); }
CASE(global_of_another_file, "in kernel crossing") { RUN(crossing<<<1, 1>>>(make(1), 0, 15 + bad)); }
#endif
