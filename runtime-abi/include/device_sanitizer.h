/* The device sanitizer's calls for memory pools, and its binary interface: the records that checked
 * device code writes, and the interface between a program's loaders and libdevice_sanitizer_layer.so.
 *
 * The Rust crate `runtime-abi` declares the same types and documents every field; a test keeps the
 * two in step. All numbers are little-endian. */
#ifndef DEVICE_SANITIZER_H
#define DEVICE_SANITIZER_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Pools ---- */

/* Only a checked program defines these. */
void __devsan_pool_alloc(const void *start, size_t size) __attribute__((weak, visibility("default")));
void __devsan_pool_free(const void *start) __attribute__((weak, visibility("default")));

/* Call this on the host when a pool hands out a block, with the size that was asked for. */
static __inline__ void devsan_pool_alloc(const void *start, size_t size) {
  if (__devsan_pool_alloc) __devsan_pool_alloc(start, size);
}

/* Call this before the pool can hand the block out again. Kernels that were launched earlier may
 * still use it. */
static __inline__ void devsan_pool_free(const void *start) {
  if (__devsan_pool_free) __devsan_pool_free(start);
}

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

/* ---- The heap, in device memory ---- */

/* The version in the header of a devsan_heap_state. */
#define DEVSAN_HEAP_STATE_VERSION 2
#define DEVSAN_NULL_LIMIT 4096
#define DEVSAN_KERNEL_BITS 24
#define DEVSAN_ALIGNMENT_MASK 7
#define DEVSAN_ROOT_TAG UINT64_C(0xfffe000000000000)

enum devsan_verdict {
  DEVSAN_OUTSIDE,
  DEVSAN_FREED,
  DEVSAN_NULL,
  DEVSAN_FOREIGN,
  DEVSAN_BUFFER,
  DEVSAN_LOCAL_ACCESSOR,
  DEVSAN_MISALIGNED,
  DEVSAN_INNER,
  DEVSAN_INNER_FREED
};

typedef struct devsan_heap_header {
  uint64_t signatures;
  uint64_t signatures_size;
  uint64_t marks;
} devsan_heap_header;

typedef struct devsan_heap_control {
  uint64_t table; /* zero, or a devsan_table in host memory */
  uint64_t hints; /* zero, or a copy of it */
  uint64_t owner;
} devsan_heap_control;

typedef struct devsan_heap_state {
  devsan_state state;
  devsan_heap_header header;
  devsan_heap_control control;
} devsan_heap_state;

#define DEVSAN_DIGIT_BITS 7
#define DEVSAN_ADDRESS_BITS 49
#define DEVSAN_START_BITS 12
#define DEVSAN_IS_POOL 1
#define DEVSAN_FOLLOWS_UNKNOWN 2

enum devsan_tree { DEVSAN_BASES, DEVSAN_POOLED, DEVSAN_ALLOCATED };

/* A run of addresses, and the block that a pointer into it belongs to. */
typedef struct devsan_entry {
  uint64_t from;
  uint64_t start;
  uint64_t size;
  uint64_t born;
  uint64_t died;
  uint64_t reach;
  uint64_t tag;
  uint32_t owner;
  uint32_t flags;
} devsan_entry;

/* The start of the table of blocks. */
typedef struct devsan_table {
  devsan_entry none;
  uint32_t trees[3];
  uint32_t is_outgrown;
  uint32_t version;
  uint32_t reserved[107];
  uint32_t starts[1 << DEVSAN_START_BITS];
} devsan_table;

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

/* With this version, the table that a loader passes is the start of a devsan_heap_dispatch. */
#define DEVSAN_HEAP_INTERFACE_VERSION 2
#define DEVSAN_MOST_PARAMETERS 256
#define DEVSAN_MOST_ROOTS 32

/* One call that the program makes. */
typedef struct devsan_call {
  const char *function;
  const void *caller;
} devsan_call;

enum devsan_cuda_memory { DEVSAN_CUDA_DEVICE, DEVSAN_CUDA_MANAGED, DEVSAN_CUDA_PINNED, DEVSAN_CUDA_ORDERED };

/* A launch of a CUDA kernel, or a graph's node for one. */
typedef struct devsan_cuda_launch {
  const devsan_runtimes *runtimes;
  const void *kernel;
  char *(*symbol_of)(const void *kernel);
  void **values;
  void *stream;
  uint64_t sizes[7];
  int takes_proof;
} devsan_cuda_launch;

/* The bits of the answer to that. */
enum { DEVSAN_BOUND = 1, DEVSAN_PROVED = 2, DEVSAN_PLAIN = 4 };

/* Room for the arguments of a kernel's twin. */
typedef struct devsan_arguments {
  void *values[DEVSAN_MOST_PARAMETERS + 1 + 3 * DEVSAN_MOST_ROOTS];
  uint64_t words[1 + 3 * DEVSAN_MOST_ROOTS];
} devsan_arguments;

/* The map clauses of one OpenMP construct. */
typedef struct devsan_openmp_maps {
  const void *location;
  int64_t device;
  int32_t count;
  const uint64_t *bases;
  const uint64_t *starts;
  const uint64_t *sizes;
  const uint64_t *types;
  const void *names;
  const void *const *mappers;
} devsan_openmp_maps;

typedef struct devsan_heap_hooks {
  void (*pool_alloc)(const devsan_call *call, uint64_t start, uint64_t size);
  void (*pool_free)(const devsan_call *call, uint64_t start);
  int (*may_touch)(const devsan_call *call, uint64_t start, uint64_t size, int is_write);
  int (*release_held)(void);
  void (*cuda_made)(const devsan_call *call, uint64_t start, uint64_t size, int memory, void *stream);
  int (*cuda_free)(const devsan_call *call, uint64_t start, int memory, void *stream);
  int (*cuda_launch)(const devsan_cuda_launch *launch, devsan_arguments *out);
  void (*cuda_graph_launch)(void *stream);
  void (*openmp_made)(const devsan_call *call, uint64_t start, uint64_t size, int device);
  int (*openmp_free)(const devsan_call *call, uint64_t start);
  void (*openmp_map)(const devsan_call *call, const devsan_openmp_maps *maps, int is_end);
  void (*openmp_component)(uint64_t base, uint64_t start, uint64_t size, uint64_t type);
} devsan_heap_hooks;

typedef struct devsan_heap_dispatch {
  devsan_dispatch dispatch;
  devsan_heap_hooks hooks;
} devsan_heap_dispatch;

/* The layer's export for loaders. If it serves `version`, it fills `out` and returns that. Otherwise it
 * returns the newest that it serves. */
uint32_t devsan_layer_get_interface(uint32_t version, devsan_interface *out);

#ifdef __cplusplus
}
#endif

#endif
