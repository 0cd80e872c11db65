// Usage: call_libraries [LIBRARY FUNCTION INDEX]...   Opens each library and calls its function.
#include <assert.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

int main(int count, char **words) {
  for (int i = 1; i + 2 < count; i += 3) {
    void *library = dlopen(words[i], RTLD_NOW);
    if (!library) return puts(dlerror()), 2;
    ((void (*)(long))dlsym(library, words[i + 1]))(atol(words[i + 2]));
  }
  puts("done");
}
