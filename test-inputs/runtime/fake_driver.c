// A libcuda.so.1 with one device. It aborts where a real driver would hurt the program.
#include <assert.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "fake_cuda.h"

enum { NOT_INITIALIZED = 3, DEINITIALIZED = 4, NOT_FOUND = 500, ILLEGAL_ADDRESS = 700, RELAXED = 2, ROOM = 64 };

extern fake_driver fake;
static int active, shut_down;
static uint64_t context_id = 1, pinned[ROOM];
static int pinned_count, pending_count, loaded_count;
static const fake_kernel *pending[ROOM];
static devsan_state *loaded[ROOM];
static pthread_mutex_t loaded_lock = PTHREAD_MUTEX_INITIALIZER;  // any thread may unload a module
static _Thread_local int capture_mode;

static void observe(const char *function, const fake_kernel *kernel) {
  if (fake.observer) fake.observer(function, kernel);
}

static int status(void) {
  return shut_down ? DEINITIALIZED : !active ? NOT_INITIALIZED : fake.faulted ? ILLEGAL_ADDRESS : 0;
}

// For calls that would invalidate a capture.
static int unsafe_call(const char *function) {
  assert(!fake.capturing || capture_mode == RELAXED);
  observe(function, NULL);
  return status();
}

static void shut(void) { shut_down = 1; }

static void start(void) {
  static int started;
  if (!started++) {
    atexit(shut);
    observe("cuInit", NULL);
  }
  active = 1;
}

int cuCtxSynchronize(void) {
  for (int i = 0; i < pending_count && !status(); ++i) pending[i]->body();
  pending_count = 0;
  return unsafe_call(__func__);
}

static void launch(const fake_kernel *kernel) {
  if (pending_count == ROOM) cuCtxSynchronize();
  pending[pending_count++] = kernel;
  observe("cuLaunchKernel", kernel);
}

// A module's memory is its library's here, so a reset must not touch it once that has gone.
static void unload(const devsan_state *module) {
  pthread_mutex_lock(&loaded_lock);
  for (int i = loaded_count; i--;)
    if (loaded[i] == module) loaded[i] = loaded[--loaded_count];
  pthread_mutex_unlock(&loaded_lock);
}

static void reset(void) {
  pthread_mutex_lock(&loaded_lock);
  while (loaded_count) {
    devsan_state *state = loaded[--loaded_count];
    *state = (devsan_state){.header = state->header};
  }
  pthread_mutex_unlock(&loaded_lock);
  active = pinned_count = pending_count = fake.faulted = 0;
  ++context_id;
}

static int is_pinned(uint64_t address) {
  for (int i = 0; i < pinned_count; ++i)
    if (pinned[i] == address) return 1;
  return 0;
}

fake_driver fake = {start, launch, cuCtxSynchronize, reset, is_pinned, unload};

int cuGetErrorName(int error, const char **name) { return *name = "CUDA_ERROR_FAKE", 0; }
int cuDriverGetVersion(int *version) { return *version = 13000, 0; }
int cuDeviceGetCount(int *count) { return *count = !shut_down, 0; }
int cuDevicePrimaryCtxGetState(int device, unsigned *flags, int *out) { return *out = active, 0; }
int cuDevicePrimaryCtxRetain(void **context, int device) { return *context = &fake, 0; }
int cuDevicePrimaryCtxRelease_v2(int device) { return 0; }
int cuCtxGetCurrent(void **context) { return *context = active ? &fake : NULL, 0; }
int cuCtxGetId(void *context, uint64_t *id) { return *id = context_id, 0; }
int cuCtxGetDevice(int *device) { return *device = 0, 0; }
int cuCtxPushCurrent_v2(void *context) { return 0; }
int cuCtxPopCurrent_v2(void **context) { return 0; }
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
  pthread_mutex_lock(&loaded_lock);
  *address = loaded[loaded_count++] = module;
  pthread_mutex_unlock(&loaded_lock);
  *size = sizeof *module;
  return unsafe_call(__func__);
}

int cuMemHostRegister_v2(uint64_t address, size_t size, unsigned flags) {
  if (getenv("FAKE_DRIVER_CANNOT_PIN")) return 2;
  assert(size >= sizeof(devsan_record) * DEVSAN_RECORD_CAPACITY);
  pinned[pinned_count++] = address;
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
