/* Takes ocloc's arguments, and writes the input and the version of the compiler that it finds. With
 * VERSION, this is that compiler. */
#ifdef VERSION
int version(void) { return VERSION; }
#else
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

int main(int count, char **words) {
  FILE *in = 0, *out = 0;
  for (int at = 1; at + 1 < count; ++at) {
    in = strcmp(words[at], "-file") ? in : fopen(words[at + 1], "r");
    out = strcmp(words[at], "-output") ? out : fopen(words[at + 1], "w");
  }
  int (*version)(void) = dlsym(dlopen("libigc.so.1", RTLD_NOW), "version");
  if (!in || !out || !version)
    return 1;
  for (int byte; (byte = getc(in)) != EOF;)
    putc(byte, out);
  fprintf(out, "compiler %d", version());
  return puts("Build succeeded.") < 0;
}
#endif
