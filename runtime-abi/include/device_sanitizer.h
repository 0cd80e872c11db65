/* The device sanitizer's binary interface: the records that checked device code writes, and the
 * interface between a program's loaders and libdevice_sanitizer_layer.so.
 *
 * The Rust crate `runtime-abi` declares the same types and documents every field; a test keeps the
 * two in step. All numbers are little-endian. */
#ifndef DEVICE_SANITIZER_H
#define DEVICE_SANITIZER_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Records, in device memory ---- */

/* The variable that holds an image's devsan_state. Its name marks an image as sanitized. */
#define DEVSAN_STATE_SYMBOL "__devsan_state"
#define DEVSAN_STATE_MAGIC UINT64_C(0x74734e4153564544) /* "DEVSANst" */
#define DEVSAN_STATE_VERSION 1
#define DEVSAN_RECORD_CAPACITY 64

/* Written by the compiler: the device addresses of the image's tables. */
typedef struct devsan_header {
  uint64_t magic;
  uint32_t version;
  uint32_t placement_count;
  uint64_t catalog;
  uint64_t catalog_size;
  uint64_t placements;
  uint64_t pieces;
} devsan_header;

/* Written by the layer, before the image's first launch. */
typedef struct devsan_control {
  uint64_t lowest;
  uint64_t extent;
  uint64_t sink; /* zero, or host memory for DEVSAN_RECORD_CAPACITY records */
  uint32_t piece_count;
  uint32_t strict_roots;
} devsan_control;

/* Written by the device: who owns each record slot, and how often it failed. */
typedef struct devsan_tally {
  uint32_t keys[DEVSAN_RECORD_CAPACITY];
  uint32_t counts[DEVSAN_RECORD_CAPACITY];
  uint32_t dropped;
  uint32_t reserved;
} devsan_tally;

/* The first bad access of one combination of site, object and kernel. */
typedef struct devsan_record {
  uint32_t ready; /* set to 1 last */
  uint32_t kernel;
  uint64_t site;
  uint64_t object;
  int64_t offset;
  uint64_t size;
  uint64_t width;
  uint64_t address;
  uint32_t block[3];
  uint32_t thread[3];
} devsan_record;

typedef struct devsan_state {
  devsan_header header;
  devsan_control control;
  devsan_tally tally;
  devsan_record records[DEVSAN_RECORD_CAPACITY];
} devsan_state;

/* Where one variable was loaded. */
typedef struct devsan_placement {
  uint64_t address;
  uint64_t size;
  uint64_t object;
} devsan_placement;

/* A run of addresses whose pointers share their bounds. */
typedef struct devsan_piece {
  uint64_t from;
  uint64_t start;
  uint64_t size;
  uint64_t object_end;
} devsan_piece;

/* ---- The layer's interface ---- */

#define DEVSAN_INTERFACE_VERSION 1
#define DEVSAN_LAYER_FILE "libdevice_sanitizer_layer.so"
#define DEVSAN_ENTRY_POINT "devsan_layer_get_interface"
#define DEVSAN_LOADER_SECTION ".devsan_loader"
#define DEVSAN_LOADER_MAGIC "DEVSAN loader 1"
#define DEVSAN_PATH_CAPACITY 4096

/* The contents of DEVSAN_LOADER_SECTION, filled in when the program is linked. */
typedef struct devsan_link_record {
  char magic[16];
  uint32_t sanitized;
  char layer_path[DEVSAN_PATH_CAPACITY];
} devsan_link_record;

/* What a loader is linked to. A runtime that is absent has null pointers. */
typedef struct devsan_runtimes {
  const void *openmp; /* any address in libomptarget */
  const void *sycl;   /* any address in libsycl */
  int (*cuda_get_func_by_symbol)(void **function, const void *kernel);
  int (*cuda_peek_at_last_error)(void);
  int (*cuda_get_last_error)(void);
} devsan_runtimes;

/* One call of __tgt_target_kernel. */
typedef struct devsan_openmp_launch {
  int (*run)(const void *location, int64_t device, int32_t teams, int32_t threads,
             const void *region, void *arguments);
  const void *location;
  int64_t device;
  int32_t teams;
  int32_t threads;
  const void *region;
  void *arguments;
  const void *caller;
} devsan_openmp_launch;

/* What a loader calls when the program calls its runtime. */
typedef struct devsan_hooks {
  void (*synchronized)(void);
  void *(*openmp_register)(void *descriptor);
  void *(*openmp_unregister)(void *descriptor);
  int (*openmp_launch)(const devsan_openmp_launch *launch);
  void (*cuda_register)(const devsan_runtimes *runtimes, const void *kernel);
  void (*cuda_prepare)(const devsan_runtimes *runtimes, const void *kernel);
  void (*cuda_reset)(void);
} devsan_hooks;

/* One loader's table. The loader fills in `runtimes`; the layer's init fills in `hooks`. */
typedef struct devsan_dispatch {
  devsan_runtimes runtimes;
  devsan_hooks hooks;
} devsan_dispatch;

typedef struct devsan_interface {
  void (*init)(devsan_dispatch *dispatch);
  void (*tear_down)(devsan_dispatch *dispatch);
} devsan_interface;

/* The layer's only export. Returns the layer's own version, and fills `out` only if that is
 * `version`. */
uint32_t devsan_layer_get_interface(uint32_t version, devsan_interface *out);

#ifdef __cplusplus
}
#endif

#endif
