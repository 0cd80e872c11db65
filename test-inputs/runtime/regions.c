// OpenMP target regions for the run-time tests. Usage: regions MODE INDEX   (0..15 is in bounds)
//   plain    three launches of one region, then a write to table[INDEX]
//   nowait   the write in a deferred region      fault   the write, then one to unmapped memory
//   devices  the write on every device
// With -DLIBRARY=name it is a library that exports name(index). -DUNIFIED requires unified memory.
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef UNIFIED
#pragma omp requires unified_shared_memory
#endif

#ifdef LIBRARY
void LIBRARY(long index) {
#pragma omp target
  {
    volatile int scratch[16];
    scratch[index] = 1;
  }
}
#else
#pragma omp begin declare target
int table[16];
#pragma omp end declare target

int main(int count, char **words) {
  const char *mode = words[1];
  long index = atol(words[2]), nowhere = (count - 2L) << 40;
  if (!strcmp(mode, "plain"))
    for (int round = 0; round < 3; ++round) {
#pragma omp target teams distribute parallel for num_teams(2)  // FILL
      for (int i = 0; i < 16; ++i) table[i] = round;
    }

  if (!strcmp(mode, "nowait")) {
#pragma omp target nowait
    table[index] = 1;
#pragma omp taskwait
  } else {
    int faults = !strcmp(mode, "fault"), devices = strcmp(mode, "devices") ? 1 : omp_get_num_devices();
    for (int device = 0; device < devices; ++device) {
#pragma omp target device(device)  // POKE
      {
        table[index] = 1;
        if (faults) *(volatile int *)nowhere = 1;
      }
    }
  }
  puts("done");
}
#endif
