/* Part of loader.c: what the loader knows of the CUDA runtime's API, from version 11 to 13. */

typedef struct dim3 {
  unsigned x, y, z;
} dim3;

enum {
  ERROR_INVALID_SYMBOL = 13,
  ERROR_INVALID_DEVICE_FUNCTION = 98,
  ERROR_INVALID_RESOURCE_HANDLE = 400,
  ERROR_SYMBOL_NOT_FOUND = 500,
  DEVICE_MULTIPROCESSOR_COUNT = 16,
  ATTRIBUTE_COOPERATIVE = 2, /* of a launch, and of a node */
  ATTRIBUTE_CLUSTER = 4,
  NODE_TYPE_KERNEL = 0,
};

/* A call's stream, as the driver names it for any thread's call. */
#define LEGACY(stream) (stream)
#define PER_THREAD(stream) ((stream) ? (stream) : (void *)2)

/* `cudaExtent` and `cudaPos`. */
typedef struct extent {
  size_t x, y, z;
} extent;

/* `cudaPitchedPtr`. */
typedef struct pitched {
  void *start;
  size_t pitch, width, height;
} pitched;

typedef struct copy_side {
  void *array;
  extent at;
  pitched memory;
} copy_side;

/* The start of `cudaMemcpy3DParms`. */
typedef struct copy_3d {
  copy_side from, to;
  extent size;
} copy_3d;

/* `cudaFuncAttribute`. Each is a field of `function_attributes`. */
enum { FIRST_SETTING = 8, SETTING_CLUSTER_REQUIRED = 10, SETTING_COUNT = 8 };

/* `cudaFuncAttributes`. CUDA 11 fills in only the first two settings. */
typedef struct function_attributes {
  size_t memory[3];
  int most_threads, registers, compiled[3];
  int settings[SETTING_COUNT];
  int reserved[48];
} function_attributes;

/* The `cudaFuncAttribute` that sets a field of `settings`. The last two are swapped. */
static int setting_id(int field) { return FIRST_SETTING + (field < 6 ? field : field ^ 1); }

/* `cudaLaunchAttributeValue` and `cudaKernelNodeAttrValue`. */
typedef union attribute_value {
  int cooperative;
  uint64_t room[8];
} attribute_value;

/* `cudaLaunchAttribute`. */
typedef struct launch_attribute {
  int id;
  attribute_value value;
} launch_attribute;

/* `cudaLaunchConfig_t`. */
typedef struct launch_config {
  dim3 grid, block;
  size_t shared;
  void *stream;
  launch_attribute *attributes;
  unsigned attribute_count;
} launch_config;

/* `cudaKernelNodeParams`, and the start of `cudaKernelNodeParamsV2`. */
typedef struct kernel_node {
  const void *kernel;
  dim3 grid, block;
  unsigned shared;
  void **values, **extra;
} kernel_node;

/* `cudaGraphNodeParams`. */
typedef struct any_node {
  int type, reserved[3];
  kernel_node kernel;
  uint64_t rest[23];
} any_node;
_Static_assert(sizeof(any_node) == 256, "a copy must hold all that the runtime reads");

/* The functions that the loader calls and does not wrap. A static runtime is one object, so a
 * program has all of its version's or none. */
extern int cudaPeekAtLastError(void) __attribute__((weak));
extern int cudaGetLastError(void) __attribute__((weak));
extern int cudaRuntimeGetVersion(int *version) __attribute__((weak));
extern int cudaGetDevice(int *device) __attribute__((weak));
extern int cudaSetDevice(int device) __attribute__((weak));
extern int cudaDeviceGetAttribute(int *value, int id, int device) __attribute__((weak));
extern int cudaFuncGetName(const char **name, const void *kernel) __attribute__((weak)); /* 12.3 */
extern int cudaGraphKernelNodeGetAttribute(void *node, int id, attribute_value *value)
    __attribute__((weak));

/* Those that it calls ahead of their wrappers. */
extern int __real_cudaFuncGetAttributes(function_attributes *out, const void *kernel) __attribute__((weak));
extern int __real_cudaFuncSetAttribute(const void *kernel, int id, int value) __attribute__((weak));
extern int __real_cudaGetFuncBySymbol(void **out, const void *kernel) __attribute__((weak));
extern int __real_cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
    int *blocks, const void *kernel, int threads, size_t shared, unsigned flags)
    __attribute__((weak));

/* Takes back the error of a call that the program did not make, if it had none of its own. */
static void forget_error(int pending) {
  if (!pending) cudaGetLastError();
}
