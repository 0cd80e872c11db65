// A libcuda.so.1 with two devices. It aborts where a real driver would hurt the program.
#define _GNU_SOURCE
#include <assert.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "fake_cuda.h"

enum { NOT_INITIALIZED = 3, DEINITIALIZED = 4, NOT_FOUND = 500, ILLEGAL_ADDRESS = 700, RELAXED = 2, ROOM = 64 };

typedef struct context {
  int device, active;
  _Atomic int retained;
  uint64_t id;
  int pinned_count, pending_count, loaded_count;
  uint64_t pinned[ROOM];
  const fake_kernel *pending[ROOM];
  devsan_state *loaded[ROOM];
} context;

extern fake_driver fake;
static int shut_down, started_by;
static _Atomic uint64_t last_id;
static context contexts[] = {{0}, {1}, {0}}, *const created = &contexts[FAKE_DEVICES];
static pthread_mutex_t lists_lock = PTHREAD_MUTEX_INITIALIZER;  // any thread may close a library
static pthread_mutex_t queue_lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static _Thread_local context *stack[4];
static _Thread_local int depth, capture_mode;
#define current stack[depth]

static void observe(const char *function, const fake_kernel *kernel) {
  if (fake.observer) fake.observer(function, kernel);
}

static int is_forked_child(void) { return started_by && started_by != getpid(); }

// In a forked child, a real driver's locks may be taken for good.
static void enter(void) { assert(!is_forked_child()); }

// So may these, though seldom: a child that takes one must fail every time.
int fake_lock(pthread_mutex_t *lock) { return enter(), pthread_mutex_lock(lock); }

static int status(void) {
  enter();
  if (shut_down) return DEINITIALIZED;
  return !current || !current->active ? NOT_INITIALIZED : fake.faulted ? ILLEGAL_ADDRESS : 0;
}

// For calls that would invalidate a capture.
static int unsafe_call(const char *function) {
  assert(!fake.capturing || capture_mode == RELAXED);
  observe(function, NULL);
  return status();
}

static void shut(void) { shut_down = 1; }

static void start(void) {
  if (!started_by) {
    started_by = getpid();
    atexit(shut);
    observe("cuInit", NULL);
  }
  if (!current) current = contexts;
  fake_lock(&lists_lock);
  if (!current->active) current->id = ++last_id, current->active = 1;
  pthread_mutex_unlock(&lists_lock);
}

int cuCtxSynchronize(void) {
  fake_lock(&queue_lock);
  fake.running_on = current->device;
  for (int i = 0; i < current->pending_count && !status(); ++i) (fake.running = current->pending[i])->body();
  fake.finished += current->pending_count;
  current->pending_count = 0;
  pthread_mutex_unlock(&queue_lock);
  return unsafe_call(__func__);
}

static void launch(const fake_kernel *kernel) {
  fake_lock(&queue_lock);
  if (current->pending_count == ROOM) cuCtxSynchronize();
  current->pending[current->pending_count++] = kernel, ++fake.launched;
  pthread_mutex_unlock(&queue_lock);
  observe("cuLaunchKernel", kernel);
}

// A module's memory is its library's here, so a reset must not touch it once that has gone.
static void unload(const devsan_state *module) {
  if (is_forked_child()) return;  // it runs the program's destructors, but the modules are its parent's
  fake_lock(&lists_lock);
  for (context *one = contexts; one <= created; ++one)
    for (int i = one->loaded_count; i--;)
      if (one->loaded[i] == module + one->device) one->loaded[i] = one->loaded[--one->loaded_count];
  pthread_mutex_unlock(&lists_lock);
}

static void reset(void) {
  fake_lock(&lists_lock);
  while (current->loaded_count) {
    devsan_state *state = current->loaded[--current->loaded_count];
    *state = (devsan_state){.header = state->header};
  }
  current->active = current->pinned_count = current->pending_count = fake.faulted = 0;
  pthread_mutex_unlock(&lists_lock);
}

static int is_pinned(uint64_t address) {
  for (int i = 0; i < current->pinned_count; ++i)
    if (current->pinned[i] == address) return 1;
  return 0;
}

static void set_device(int device) { current = &contexts[device]; }
static void create_context(void) { current = created, start(); }
static void destroy_context(void) { cuCtxSynchronize(), reset(), current = NULL; }

fake_driver fake = {start, launch, cuCtxSynchronize, reset, is_pinned, unload, set_device, create_context, destroy_context};

int cuGetErrorName(int error, const char **name) { return *name = "CUDA_ERROR_FAKE", 0; }
int cuDriverGetVersion(int *version) { return *version = 13000, 0; }
int cuDeviceGetCount(int *count) { return enter(), *count = shut_down ? 0 : FAKE_DEVICES, 0; }
int cuDevicePrimaryCtxGetState(int device, unsigned *flags, int *out) { return *out = contexts[device].active, 0; }
int cuDevicePrimaryCtxRetain(context **out, int device) { return ++(*out = &contexts[device])->retained, 0; }
int cuDevicePrimaryCtxRelease_v2(int device) { return assert(contexts[device].retained-- > 0), 0; }
int cuCtxGetCurrent(context **out) { return enter(), ++fake.questions, *out = current && current->active ? current : NULL, 0; }
int cuCtxGetId(context *of, uint64_t *id) { return assert(of->active || of != created), *id = of->id, 0; }
int cuCtxGetDevice(int *device) { return *device = current->device, 0; }
int cuCtxPushCurrent_v2(context *new) { return assert(new->active || new->retained), stack[++depth] = new, 0; }
int cuCtxPopCurrent_v2(context **out) { return assert(depth), *out = stack[depth--], 0; }
int cuStreamDestroy_v2(void *stream) { return 0; }
int cuStreamSynchronize(void *stream) { return unsafe_call(__func__); }

int cuThreadExchangeStreamCaptureMode(int *mode) {
  int before = capture_mode;
  capture_mode = *mode;
  *mode = before;
  return 0;
}

int cuFuncGetModule(void **module, const fake_kernel *kernel) {
  *module = kernel->state;
  return status();
}

int cuModuleGetGlobal_v2(void **address, size_t *size, devsan_state *module, const char *name) {
  if (!module || strcmp(name, DEVSAN_STATE_SYMBOL)) return NOT_FOUND;
  fake_lock(&lists_lock);
  assert(current->loaded_count < ROOM);
  *address = current->loaded[current->loaded_count++] = module + current->device;
  pthread_mutex_unlock(&lists_lock);
  *size = sizeof *module;
  return unsafe_call(__func__);
}

int cuMemHostRegister_v2(uint64_t address, size_t size, unsigned flags) {
  if (getenv("FAKE_DRIVER_CANNOT_PIN")) return 2;
  assert(size >= sizeof(devsan_record) * DEVSAN_RECORD_CAPACITY);
  fake_lock(&lists_lock);
  current->pinned[current->pinned_count++] = address;
  pthread_mutex_unlock(&lists_lock);
  return unsafe_call(__func__);
}

int cuMemHostGetDevicePointer_v2(uint64_t *out, uint64_t address, unsigned flags) {
  return *out = address, !is_pinned(address);
}

int cuStreamCreate(void **stream, unsigned flags) {
  assert(flags == 1);  // any other stream would wait for the program's default one
  return *stream = &fake, status();
}

static int copy(void *to, const void *from, size_t size, void *stream) {
  assert(stream);
  observe("cuMemcpyAsync", NULL);
  if (!status()) memcpy(to, from, size);
  return status();
}

int cuMemcpyDtoHAsync_v2(void *to, void *from, size_t size, void *stream) { return copy(to, from, size, stream); }
int cuMemcpyHtoDAsync_v2(void *to, void *from, size_t size, void *stream) { return copy(to, from, size, stream); }
