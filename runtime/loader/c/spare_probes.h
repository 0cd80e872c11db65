/* Part of loader.c: asks the CUDA runtime about a kernel's variants, and leaves the program's last
 * error as it was. Nothing here uses a stream, so a capture is not disturbed. */

/* A question for the limits of a variant, and the answer. */
typedef struct probe {
  const void *kernel;
  variant which;
  int device, status;
  limits limits;
} probe;

static void ask(probe *probe) {
  const void *address = stand_in(probe->kernel, probe->which);
  function_attributes attributes = {0};
  void *function;
  /* This call, unlike the next, is documented to take nothing but a registered address. */
  probe->status = probe->which == ORIGINAL ? 0 : __real_cudaGetFuncBySymbol(&function, address);
  if (!probe->status) probe->status = __real_cudaFuncGetAttributes(&attributes, address);
  if (!probe->status)
    probe->limits = (limits){(short)attributes.most_threads, (short)attributes.registers, attributes.settings[0]};
}

static void *ask_on_this_thread(void *argument) {
  probe *probe = argument;
  probe->status = cudaSetDevice(probe->device);
  if (!probe->status) ask(probe);
  return NULL;
}

/* Asking for a spare that is not there would replace a pending error, and no call puts one back.
 * Each thread has its own last error, so another thread asks then. */
static void ask_quietly(probe *probe) {
  int pending = cudaPeekAtLastError();
  pthread_t thread;
  if (pending && probe->which != ORIGINAL &&
      !pthread_create(&thread, NULL, ask_on_this_thread, probe)) {
    pthread_join(thread, NULL);
    return;
  }
  ask(probe);
  if (probe->status) forget_error(pending);
}

/* Whether an answer holds for good, unlike one such as "out of memory". */
static bool is_final(int status) {
  return !status || status == ERROR_SYMBOL_NOT_FOUND || status == ERROR_INVALID_DEVICE_FUNCTION ||
         status == ERROR_INVALID_SYMBOL || status == ERROR_INVALID_RESOURCE_HANDLE;
}

/* The limits of a variant on the current device.
 *
 * Answers are kept only for this file's kernels: another file may be closed at any time. */
static limits limits_of(const void *kernel, variant which, int device) {
  bool has_room = device < REMEMBERED_DEVICES;
  known_kernel *known = lock_kernel(kernel);
  limits remembered = known && has_room ? known->limits[device][which] : (limits){0};
  unlock_kernel();
  if (remembered.most_threads) return remembered;
  probe probe = {kernel, which, device, 0, {-1, 0, 0}};
  if (which != ORIGINAL && !is_stub(kernel)) return probe.limits;

  ask_quietly(&probe);
  known = lock_kernel(kernel);
  if (known && has_room && is_final(probe.status)) known->limits[device][which] = probe.limits;
  unlock_kernel();
  return probe.limits;
}

static void forget_limits(const void *kernel, variant which) {
  known_kernel *known = lock_kernel(kernel);
  for (int device = 0; known && device < REMEMBERED_DEVICES; ++device) known->limits[device][which] = (limits){0};
  unlock_kernel();
}

/* The current device, or -1. */
static int current_device(void) {
  int device, pending = cudaPeekAtLastError();
  if (!cudaGetDevice(&device)) return device;
  forget_error(pending);
  return -1;
}

/* How many blocks of a kernel that exists the device holds at once, or -1. */
static int64_t resident_blocks(const void *kernel, int threads, size_t shared, int device) {
  int each, multiprocessors, pending = cudaPeekAtLastError();
  if (!__real_cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(&each, kernel, threads, shared, 0) &&
      !cudaDeviceGetAttribute(&multiprocessors, DEVICE_MULTIPROCESSOR_COUNT, device))
    return (int64_t)each * multiprocessors;
  forget_error(pending);
  return -1;
}

/* Gives a spare that exists what the program has set for its kernel on the current device. */
static void copy_settings(const void *kernel, const void *spare) {
  /* Keeps one thread from writing older values over another's. Both kernels are loaded by now, so
   * the runtime has no need of the dynamic linker's lock. */
  static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
  function_attributes wanted = {0}, present = {0};
  int pending = cudaPeekAtLastError();
  pthread_mutex_lock(&mutex);
  bool failed = __real_cudaFuncGetAttributes(&wanted, kernel) || __real_cudaFuncGetAttributes(&present, spare);
  for (int field = 0, count = failed ? 0 : SETTING_COUNT; field < count; ++field)
    if (wanted.settings[field] != present.settings[field] &&
        setting_id(field) != SETTING_CLUSTER_REQUIRED) /* only a compiler sets that */
      failed |= __real_cudaFuncSetAttribute(spare, setting_id(field), wanted.settings[field]) != 0;
  pthread_mutex_unlock(&mutex);
  if (failed) forget_error(pending);
}
