// The driver's calls on modules and launches, over simulated_cudart.c, for programs that load their own code.
// A module is the translated code if its image has checks. Any other has the kernels' plain forms.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "simulated_cudart.c"

static kernel found[MOST_KERNELS];
static int found_count;

int cuInit(unsigned flags) { return fake.start(), 0; }

int cuModuleLoadData(void **module, const char *image) {
  size_t size = image[0] == 0x7f ? *(const uint64_t *)(image + 40) : strlen(image);
  int is_checked = memmem(image, size, DEVSAN_STATE_SYMBOL, strlen(DEVSAN_STATE_SYMBOL)) != NULL;
  if (is_checked && getenv("FAKE_DRIVER_IS_OLD")) return 222;
  return *module = is_checked ? &__devsan_state : NULL, 0;
}

int cuModuleLoad(void **module, const char *path) {
  static char image[1 << 20];
  FILE *file = fopen(path, "r");
  return image[fread(image, 1, sizeof image - 1, file)] = 0, fclose(file), cuModuleLoadData(module, image);
}

int cuModuleUnload(void *module) { return fake.synchronize(); }

int cuModuleGetFunction(kernel **out, void *module, const char *name) {
  *out = &found[found_count++];
  **out = (kernel){{strdup(name), module}, NULL, symbol("run", name), symbol("sizes", name), 48 << 10};
  return (*out)->run ? 0 : SYMBOL_NOT_FOUND;
}

int cuKernelGetFunction() { return 400; }
int cuFuncGetName(const char **name, kernel *one) { return *name = one->base.name, 0; }
int cuFuncSetAttribute(kernel *one, int id, int value) { return assert(id == 8), one->most_shared = value, 0; }
int cuFuncGetAttribute(int *value, int id, kernel *one) { return *value = id == 0 ? 1024 : id == 8 ? one->most_shared : 0, 0; }

int cuGetProcAddress_v2(const char *name, void **out) {
  void *driver = dlopen("libcuda.so.1", RTLD_NOW);
  // Past any `dlsym` that is preloaded, as a real driver knows its own functions.
  void *(*find)(void *, const char *) = dlvsym(RTLD_DEFAULT, "dlsym", "GLIBC_2.2.5");
  return *out = find(driver, name), 0;
}
