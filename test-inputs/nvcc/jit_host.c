// Loads jit.cu as programs do that were never built with the sanitizer. Usage: jit_host ROUTE SOURCE KERNEL INDEX
//
// ROUTE is how it gets the driver's functions. SOURCE is a file to load, one to read first, or one to compile.
#define _GNU_SOURCE
#include <assert.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "device_sanitizer.h"

typedef int function();
function cuInit, cuModuleLoad, cuModuleLoadData, cuModuleGetFunction, cuModuleUnload, cuFuncSetAttribute, cuMemAlloc_v2,
    cuMemFree_v2, cuLaunchKernel, cuCtxSynchronize;
static const char *route;

static function *find(const char *name, function *linked) {
  void *driver = dlopen(strcmp(route, "path") ? "libcuda.so.1" : "./libcuda.so.1", RTLD_NOW);
  function *found = dlsym(driver, name);
  if (!strcmp(route, "asked")) ((function *)dlsym(driver, "cuGetProcAddress_v2"))(name, &found, 13000, 0l, NULL);
  return strcmp(route, "linked") ? found : linked;
}

#define CALL(name, ...) assert(!find(#name, name)(__VA_ARGS__))
#define NVRTC(name, ...) assert(!((function *)dlsym(dlopen("libnvrtc.so.13", RTLD_NOW), #name))(__VA_ARGS__))

int main(int count, char **words) {
  static char text[1 << 20], cubin[1 << 20];
  void *module, *kernel, *program;
  route = words[1];
  CALL(cuInit, 0);
  assert(fread(text, 1, sizeof text, fopen(words[2], "r")));
  if (strstr(words[2], ".cubin")) {
    CALL(cuModuleLoad, &module, words[2]);
  } else if (strstr(words[2], ".cu")) {
    NVRTC(nvrtcCreateProgram, &program, text, "jit.cu", 0, NULL, NULL);
    // NVRTC's cache is part of the real driver.
    NVRTC(nvrtcCompileProgram, program, 2, (const char *[]){"-arch=sm_90", "--no-cache"});
    NVRTC(nvrtcGetCUBIN, program, cubin);
    assert(!memmem(cubin, sizeof cubin, "__devsan", 8));
    CALL(cuModuleLoadData, &module, cubin);
  } else {
    CALL(cuModuleLoadData, &module, text);
  }

  float *block;
  long index = atol(words[4]);
  CALL(cuModuleGetFunction, &kernel, module, words[3]);
  CALL(cuFuncSetAttribute, kernel, 8, 60000);
  CALL(cuMemAlloc_v2, &block, 400l);
  if (getenv("POOLED")) devsan_pool_alloc(block, 40);
  if (getenv("FREED")) CALL(cuMemFree_v2, block);
  CALL(cuLaunchKernel, kernel, 1, 1, 1, 1, 1, 1, 60000, NULL, (void *[]){&block, &index}, NULL);
  CALL(cuCtxSynchronize);
  CALL(cuModuleUnload, module);
  printf("%g\n", block[index < 100 ? index : 0]);
}
