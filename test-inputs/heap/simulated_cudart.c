// A CUDA runtime over the fake driver, which runs a program's real, checked kernels on the CPU.
// It is linked with their IR, in which each kernel NAME has a function `run.NAME` that takes its arguments.
// Threads run one after another, when the program waits; so a kernel with a barrier must have one thread.
#define _GNU_SOURCE
#include <assert.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fake_cuda.h"

enum { SYMBOL_NOT_FOUND = 500, MOST_KERNELS = 512, MOST_VALUES = 32, VALUE_SIZE = 32 };
typedef struct { unsigned x, y, z; } dim3;

typedef struct kernel {
  fake_kernel base;
  const void *stub;
  void (*run)(void **values);
  const unsigned *sizes;  // of its parameters, and then zero
  int most_shared;
} kernel;

typedef struct launch {
  fake_kernel base;
  kernel *kernel;
  dim3 grid, block;
  unsigned shared;
  _Alignas(16) char values[MOST_VALUES][VALUE_SIZE];
  struct launch *next;  // in a graph
} launch;

extern fake_driver fake;
extern devsan_heap_state __devsan_state;
int cuMemAlloc_v2(void **, size_t), cuMemFree_v2(void *), cuMemGetInfo_v2(size_t *, size_t *);

static kernel kernels[MOST_KERNELS];
static int kernel_count;
static _Thread_local int last_error;
static _Thread_local launch configured;
static launch *captured, **captured_end;

static int kept(int status) { return status ? last_error = status : 0; }
int cudaPeekAtLastError(void) { return last_error; }

int cudaGetLastError(void) {
  int error = last_error;
  return last_error = 0, error;
}

// Kernels

static unsigned block_number, thread_number;
static long cycles;
#define RUNNING ((launch *)fake.running)
#define REGISTER(name, value)                                    \
  long read_##name(void) __asm__("simulated." #name);            \
  long read_##name(void) { return value; }
#define REGISTERS(name, x, y, z) REGISTER(name##_x, x) REGISTER(name##_y, y) REGISTER(name##_z, z)

REGISTERS(tid, thread_number % RUNNING->block.x, thread_number / RUNNING->block.x, 0)
REGISTERS(ctaid, block_number, 0, 0)
REGISTERS(ntid, RUNNING->block.x, RUNNING->block.y, 1)
REGISTERS(nctaid, RUNNING->grid.x, 1, 1)
REGISTER(dynamic_smem_size, RUNNING->shared)
REGISTER(is_shared, 0)
REGISTER(is_local, 0)
REGISTER(clock64, cycles += 1 << 20)
REGISTER(barrier, (assert(RUNNING->block.x == 1), 0))

static void run_once(void) {
  void *values[MOST_VALUES];
  for (int i = 0; i < MOST_VALUES; ++i) values[i] = RUNNING->values[i];
  for (block_number = 0; block_number < RUNNING->grid.x; ++block_number)
    for (thread_number = 0; thread_number < RUNNING->block.x * RUNNING->block.y; ++thread_number)
      RUNNING->kernel->run(values);
  free(RUNNING);
}

static launch *copy_of(const launch *one) { return memcpy(malloc(sizeof *one), one, sizeof *one); }

static void *symbol(const char *prefix, const char *name) {
  char whole[512];
  return snprintf(whole, sizeof whole, "%s.%s", prefix, name), dlsym(RTLD_DEFAULT, whole);
}

void **__cudaRegisterFatBinary(void *wrapper) { return wrapper; }
void __cudaRegisterFatBinaryEnd() {}
void __cudaRegisterVar() {}
char __cudaInitModule() { return 1; }
void __cudaUnregisterFatBinary() {}

void __cudaRegisterFunction(void **fatbin, const void *stub, const char *name) {
  assert(kernel_count < MOST_KERNELS);
  kernel one = {{name, &__devsan_state.state}, stub, symbol("run", name), symbol("sizes", name), 48 << 10};
  if (one.run) kernels[kernel_count++] = one;
}

int cudaGetFuncBySymbol(kernel **out, const void *stub) {
  fake.start();
  for (*out = kernels; *out < kernels + kernel_count; ++*out)
    if ((*out)->stub == stub) return 0;
  return kept(SYMBOL_NOT_FOUND);
}

int cudaFuncGetAttributes(int *fields, const void *stub) {
  kernel *one;
  if (cudaGetFuncBySymbol(&one, stub)) return last_error;
  return fields[6] = 1024, fields[7] = 32, fields[11] = one->most_shared, 0;
}

int cudaFuncSetAttribute(const void *stub, int id, int value) {
  kernel *one;
  return cudaGetFuncBySymbol(&one, stub) ? last_error : (assert(id == 8), one->most_shared = value, 0);
}

int __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared, void *stream) {
  return configured.grid = grid, configured.block = block, configured.shared = shared, 0;
}

int __cudaPopCallConfiguration(dim3 *grid, dim3 *block, size_t *shared, void **stream) {
  return *grid = configured.grid, *block = configured.block, *shared = configured.shared, *stream = NULL, 0;
}

const char *simulated_last_kernel;

static int enqueue(kernel *kernel, dim3 grid, dim3 block, void **values, size_t shared) {
  assert(shared <= kernel->most_shared);
  simulated_last_kernel = kernel->base.name;
  launch *one = copy_of(&(launch){{kernel->base.name, kernel->base.state, run_once}, kernel, grid, block, shared});
  for (int i = 0; kernel->sizes[i]; ++i) {
    assert(i < MOST_VALUES && kernel->sizes[i] <= VALUE_SIZE);
    memcpy(one->values[i], values[i], kernel->sizes[i]);
  }
  if (fake.capturing) *captured_end = one, captured_end = &one->next;
  else fake.launch(&one->base);
  return 0;
}

int cudaLaunchKernel(const void *stub, dim3 grid, dim3 block, void **values, size_t shared, void *stream) {
  kernel *one;
  return cudaGetFuncBySymbol(&one, stub) ? last_error : enqueue(one, grid, block, values, shared);
}

int cuLaunchKernel(kernel *one, unsigned blocks, int y, int z, unsigned threads, int ty, int tz, unsigned shared,
                   void *stream, void **values) {
  return enqueue(one, (dim3){blocks}, (dim3){threads, 1}, values, shared);
}

// Devices, streams and graphs

int cudaGetDevice(int *device) { return *device = 0; }
int cudaSetDevice(int device) { return fake.start(), 0; }
int cudaDeviceGetAttribute(int *value, int id, int device) { return *value = 1, 0; }
int cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks) { return *blocks = 1, 0; }
int cudaDeviceSynchronize(void) { return fake.start(), fake.synchronize(); }
int cudaStreamCreateWithFlags(void **stream, unsigned flags) { return *stream = kernels, 0; }
int cudaStreamQuery(void *stream) { return fake.launched == fake.finished ? 0 : 600; }
int cudaStreamBeginCapture() { return cudaDeviceSynchronize(), captured_end = &captured, fake.capturing = 1, 0; }
int cudaStreamEndCapture(void *stream, launch **graph) { return *graph = captured, fake.capturing = 0; }
int cudaGraphInstantiate(launch **program, launch *graph) { return *program = graph, 0; }

int cudaGraphLaunch(launch *program, void *stream) {
  for (; program; program = program->next) fake.launch(&copy_of(program)->base);
  return 0;
}

int cudaDeviceReset(void) {
  fake.reset();
  return __devsan_state.control = (devsan_heap_control){0}, 0;
}

// Memory

int cudaMemGetInfo(size_t *left, size_t *total) { return fake.start(), cuMemGetInfo_v2(left, total); }
int cudaMalloc(void **out, size_t size) { return fake.start(), kept(cuMemAlloc_v2(out, size)); }
int cudaMallocHost(void **out, size_t size) { return cudaMalloc(out, size); }
int cudaHostAlloc(void **out, size_t size, unsigned flags) { return cudaMalloc(out, size); }
int cudaMallocManaged(void **out, size_t size, unsigned flags) { return cudaMalloc(out, size); }
int cudaMallocAsync(void **out, size_t size, void *stream) { return cudaMalloc(out, size); }

int cudaMallocPitch(void **out, size_t *pitch, size_t width, size_t height) {
  return cudaMalloc(out, (*pitch = (width + 511) / 512 * 512) * height);
}

int cudaFree(void *start) {
  fake.start();
  return start && !fake.capturing ? kept(cuMemFree_v2(start)) : 0;
}

int cudaFreeHost(void *start) { return cudaFree(start); }
int cudaFreeAsync(void *start, void *stream) { return cudaFree(start); }
int cudaMemcpy(void *to, const void *from, size_t size) { return cudaDeviceSynchronize(), memcpy(to, from, size), 0; }
int cudaMemcpyAsync(void *to, const void *from, size_t size) { return cudaMemcpy(to, from, size); }

// It runs ahead of the queue, so it is only for new blocks.
int cudaMemset(void *to, int value, size_t size) { return memset(to, value, size), 0; }

int cudaMemset2DAsync(char *to, size_t pitch, int value, size_t width, size_t height) {
  while (height--) memset(to + height * pitch, value, width);
  return 0;
}

// What only the cases for a real GPU call

#define LACKING(name) void name(void) { abort(); }
LACKING(cudaMalloc3D)
LACKING(cudaMemcpy3D)
LACKING(cudaGraphCreate)
LACKING(cudaGraphAddKernelNode)
LACKING(cudaGraphKernelNodeGetParams)
LACKING(cudaGraphExecKernelNodeSetParams)
