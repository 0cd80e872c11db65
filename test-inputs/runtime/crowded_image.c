// An image with spare kernels, for crowded_cudart.c, and its registration.
// spares.inc defines the prefixes REGS64, REGS32, UNCHECKED and INDEPENDENT, and the symbol LONG_NAME.
#include <stdlib.h>
#include <string.h>

#include "crowded.h"
#include "spares.inc"

void **__cudaRegisterFatBinary(void *);
void __cudaRegisterFunction(void **, const void *, const char *, const char *, int, void *, void *, void *, void *, int *);
void __cudaUnregisterFatBinary(void **);

static void nothing(void) {}

#define KERNEL(name, registers) {{name, NULL, nothing}, registers}
static crowded_function image[] = {
    KERNEL("_Z4slimv", 40),  KERNEL(REGS64 "_Z4slimv", 40), KERNEL(INDEPENDENT "_Z4slimv", 4),
    KERNEL("_Z4tilev", 128), KERNEL(REGS64 "_Z4tilev", 64), KERNEL(INDEPENDENT "_Z4tilev", 4),
    KERNEL("_Z4waitv", 128), KERNEL(REGS64 "_Z4waitv", 64), KERNEL(REGS32 "_Z4waitv", 32),
    KERNEL("_Z4widev", 128), KERNEL(UNCHECKED "_Z4widev", 64), KERNEL(INDEPENDENT "_Z4widev", 4),
    KERNEL("_Z4nearv", 52),  KERNEL(REGS64 "_Z4nearv", 40),
    KERNEL("_Z4barev", 128), {0}};

// Stubs lie as close together as they can.
enum { COUNT = 7 };
static const char *const symbols[COUNT] = {"_Z4slimv", "_Z4tilev", "_Z4waitv", "_Z4widev",
                                           "_Z4nearv", "_Z4barev", LONG_NAME};
static const char stubs[COUNT][8];

const void *crowded_stub(const char *symbol) {
  for (int i = 0; i < COUNT; ++i)
    if (!strcmp(symbols[i], symbol)) return stubs[i];
  abort();
}

const char *crowded_symbol(const void *stub) {
  for (int i = 0; i < COUNT; ++i)
    if (stubs[i] == stub) return symbols[i];
  return "no stub";
}

static crowded_wrapper wrapper = {0x466243b1, 1, NULL, image};
static void **handle;

static void unregister_image(void) { __cudaUnregisterFatBinary(handle); }

__attribute__((constructor)) static void register_image(void) {
  handle = __cudaRegisterFatBinary(&wrapper);
  for (int i = 0; i < COUNT; ++i) __cudaRegisterFunction(handle, stubs[i], symbols[i], symbols[i], -1, 0, 0, 0, 0, 0);
  atexit(unregister_image);
}
