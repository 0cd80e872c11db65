// A preload that hides the machine's own CUDA driver and CUPTI, so that tests see only their fakes.
// Such a library opens only if its path starts with $BENCH or $ALSO_VISIBLE.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int is_under(const char *path, const char *variable) {
  const char *folder = getenv(variable);
  return folder && !strncmp(path, folder, strlen(folder));
}

void *dlopen(const char *name, int flags) {
  void *(*real)(const char *, int) = dlsym(RTLD_NEXT, "dlopen");
  void *library = real(name, flags);
  struct link_map *map;
  if (!library || !name || !strstr(name, "libcu") || dlinfo(library, RTLD_DI_LINKMAP, &map)) return library;
  if (map->l_name[0] != '/' || is_under(map->l_name, "BENCH") || is_under(map->l_name, "ALSO_VISIBLE")) return library;
  dlclose(library);
  char hidden[4096];
  snprintf(hidden, sizeof hidden, "/hidden/%s", name);
  return real(hidden, flags);
}
