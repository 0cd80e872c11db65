// What the fake CUDA driver, runtime and CUPTI share. Device memory is host memory here.
#include <stddef.h>

#include "device_sanitizer.h"

enum { FAKE_DEVICES = 2 };

// A kernel; its address serves as both host stub and driver function.
typedef struct fake_kernel {
  const char *name;
  devsan_state *state;  // one for each device, or null if its module is not sanitized
  void (*body)(void);
} fake_kernel;

// The fake driver's own entry points, in one table so that the fake runtime can look them up.
typedef struct fake_driver {
  void (*start)(void);
  void (*launch)(const fake_kernel *kernel);  // it runs at the next synchronisation
  int (*synchronize)(void);
  void (*reset)(void);
  int (*is_pinned)(uint64_t address);
  void (*unload)(const devsan_state *module);
  void (*set_device)(int device);
  void (*create_context)(void);  // one that is not primary; it becomes current
  void (*destroy_context)(void);
  int running_on;  // the device of the kernel whose body runs
  int questions;   // how often the current context was asked for
  int capturing;
  int faulted;
  const fake_kernel *running;
  _Atomic uint64_t launched, finished;  // counts of kernels
  // Set by the fake CUPTI. `kernel` is null for a call that launches nothing.
  void (*observer)(const char *function, const fake_kernel *kernel);
} fake_driver;

fake_driver *fake_cudart_driver(void);
