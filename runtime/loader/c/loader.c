/* The loader: opens the layer when a program needs it, and passes it the program's runtime calls.
 *
 * Every executable and shared library has its own copy, with its own dispatch table. It is one
 * translation unit, so that only the wrappers have names outside it. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <pthread.h>
#include <search.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "device_sanitizer.h"

/* Filled in after compilation, so the compiler must not see through `link_record`. */
__attribute__((section(DEVSAN_LOADER_SECTION), used))
static const devsan_link_record blank_link_record = {.magic = DEVSAN_LOADER_MAGIC};
static const devsan_link_record *volatile link_record = &blank_link_record;

/* Checked objects refer to this symbol, so a link without the loader fails and prints its name. */
#define ADVICE "\"checked device code: link through device-post-link exec --sanitize=bounds\""
__asm__(".pushsection .rodata\n.globl " ADVICE "\n.hidden " ADVICE "\n" ADVICE ":\n.byte 0\n.popsection");

/* The same for objects from nvcc. A library that lacks it still loads under `device-post-link run`. */
__attribute__((visibility("hidden")))
const char checked_device_code_must_be_linked_by_device_post_link_exec_or_started_by_device_post_link_run = 0;

/* Such an object defines this, since its fat binary may be compressed, and the link only for tracing. */
extern const char __devsan_checked_by_nvcc __attribute__((weak, visibility("hidden")));

static devsan_heap_dispatch heap_dispatch;
#define dispatch heap_dispatch.dispatch
static devsan_interface layer;
static atomic_bool hooked;    /* `dispatch.hooks` is filled in */
static atomic_bool watches_heap; /* and so is `heap_dispatch.hooks` */
static atomic_bool sanitized; /* a sanitized image was registered through this loader */

static void start(void);

static bool has_mark(const void *begin, size_t size) {
  return memmem(begin, size, DEVSAN_STATE_SYMBOL, strlen(DEVSAN_STATE_SYMBOL));
}

/* Looks for the mark in an image that is about to be registered. */
static void note_image(const void *begin, const void *end) {
  size_t size = (size_t)((const char *)end - (const char *)begin);
  if (!sanitized && !link_record->sanitized && has_mark(begin, size)) sanitized = true;
}

/* Ends the program before it can run unchecked. */
static _Noreturn void stop(const char *format, const char *detail) {
  fputs("DeviceSanitizer: error: ", stderr);
  fprintf(stderr, format, detail);
  fflush(stderr);
  _exit(1);
}

/* Declares the real function and opens the definition of its wrapper.
 *
 * The real one is weak, since a program has only some of the runtimes. The wrapper is protected, as
 * each library must call its own, and GNU ld refuses a hidden one if any library on the command
 * line calls the wrapped function. */
#define WRAPPER(result, name, parameters)                 \
  extern result __real_##name parameters __attribute__((weak)); \
  __attribute__((visibility("protected"))) result __wrap_##name parameters

/* The real function. Being weak, its absence was no link error. */
#define REAL(name)                                                                             \
  (__real_##name ? __real_##name                                                               \
                 : (stop("the program calls %s, but was not linked with its library\n", #name), \
                    __real_##name))

#define UNPACK(...) __VA_ARGS__

static void synchronized(void) {
  if (hooked) dispatch.hooks.synchronized();
}

/* Each of these builds on those before it. */
#include "heap.h"
#include "cuda_types.h"
#include "spare_names.h"
#include "spare_probes.h"
#include "spare_warning.h"
#include "spare_choice.h"
#include "cuda.h"
#include "cuda_memory.h"
#include "cuda_copies.h"
#include "twins.h"
#include "cuda_launches.h"
#include "cuda_graphs.h"

#include "openmp.h"
#include "sycl.h"

/* HIP kernels can be checked, but nothing would read their records. */
WRAPPER(void **, __hipRegisterFatBinary, (const void *wrapper)) {
  if (link_record->sanitized)
    stop("the layer cannot collect reports from %s; build without --sanitize=bounds\n", "HIP");
  return REAL(__hipRegisterFatBinary)(wrapper);
}

/* The layer's full path. DEVSAN_LAYER_PATH names the file or its folder. */
static void find_layer(char *path, size_t room) {
  const char *chosen = secure_getenv("DEVSAN_LAYER_PATH");
  if (!chosen || !*chosen) {
    snprintf(path, room, "%s", link_record->layer_path);
    return;
  }
  struct stat status;
  bool is_folder = stat(chosen, &status) == 0 && S_ISDIR(status.st_mode);
  snprintf(path, room, "%s%s%s", strchr(chosen, '/') ? "" : "./", chosen,
           is_folder ? "/" DEVSAN_LAYER_FILE : "");
}

/* Fills in `layer`, or says in `problem` why it cannot. */
static bool open_layer(char *problem, size_t room) {
  char path[DEVSAN_PATH_CAPACITY];
  find_layer(path, sizeof path);
  /* The layer's exit and signal handlers outlive every loader. */
  void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE);
  uint32_t (*get_interface)(uint32_t, devsan_interface *) =
      library ? dlsym(library, DEVSAN_ENTRY_POINT) : NULL;
  if (!get_interface) {
    snprintf(problem, room, "tried %s: %s", path, dlerror());
    return false;
  }
  uint32_t wanted = sanitized ? DEVSAN_HEAP_INTERFACE_VERSION : DEVSAN_INTERFACE_VERSION;
  uint32_t version = get_interface(wanted, &layer);
  snprintf(problem, room, "tried %s: it has interface version %u, and this program needs version %u",
           path, version, wanted);
  return version == wanted;
}

#define LAYER_ADVICE                                                                          \
  "\n  %s\n  Set DEVSAN_LAYER_PATH to the " DEVSAN_LAYER_FILE " of the device-post-link that " \
  "linked this program.\n"

/* Joins the layer, if a sanitized image or the user's options call for it. Only the file's
 * constructors get here, one at a time. */
static void start(void) {
  static bool warned;
  devsan_runtimes *runtimes = &dispatch.runtimes;
  if (!hooked) {
    describe_cuda(runtimes);
    runtimes->openmp = __real___tgt_register_lib;
    runtimes->sycl = __real___sycl_register_lib;
  }
  if (link_record->sanitized &&
      (runtimes->openmp || runtimes->sycl || runtimes->cuda_get_last_error))
    sanitized = true;
  if (&__devsan_checked_by_nvcc) sanitized = true;

  const char *options = secure_getenv("DEVSAN_OPTIONS");
  if (!hooked && (sanitized || (options && *options && !warned))) {
    char problem[3 * DEVSAN_PATH_CAPACITY];
    if (open_layer(problem, sizeof problem)) {
      layer.init(&dispatch);
      hooked = true;
      watches_heap = sanitized;
    } else if (sanitized) {
      stop("this program has sanitized device code, but its layer cannot be loaded" LAYER_ADVICE,
           problem);
    } else {
      fprintf(stderr, "DeviceSanitizer: warning: no trace, as the layer cannot be loaded" LAYER_ADVICE,
              problem);
      warned = true;
    }
  }
}

/* A file may have no image of its own and still wait for another's kernels, or be traced. */
__attribute__((constructor(101))) static void enter(void) { start(); }

/* Runs after the file's ordinary destructors, which may still use the device, and which unregister
 * its images. */
__attribute__((destructor(101))) static void leave(void) {
  if (hooked) layer.tear_down(&dispatch);
  forget_kernels();
  forget_warnings();
}
