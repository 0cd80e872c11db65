// The fake driver's memory and events. Like the real one, it lays blocks of a round size end to end,
// and hands out a freed address again at once. What it takes back, it clears.
#include <assert.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "fake_cuda.h"

enum { INVALID_VALUE = 1, OUT_OF_MEMORY = 2, NOT_READY = 600, UNIT = 512, TOUCHED = 8192, ROOM = 1 << 20 };
#define TOTAL (UINT64_C(12) << 30)

// A run of the arena, in the order of addresses. A vacant one has the number zero.
typedef struct run {
  uint64_t start, room, size, number;
} run;

extern fake_driver fake;
int fake_lock(pthread_mutex_t *lock);
static run runs[ROOM];
static size_t run_count, first_vacant;
static uint64_t last_number, used;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void unlock(int *unused) { pthread_mutex_unlock(&lock); }
#define LOCKED __attribute__((cleanup(unlock))) int locked = fake_lock(&lock)

static size_t least(size_t a, size_t b) { return a < b ? a : b; }

static run *run_at(uint64_t address) {
  size_t low = 0;
  for (size_t left = run_count; left > 1; left -= left / 2)
    if (runs[low + left / 2].start <= address) low += left / 2;
  return runs[low].number && address - runs[low].start < runs[low].size ? &runs[low] : NULL;
}

static void merge_with_next(size_t at) {
  if (at + 1 >= run_count || runs[at].number || runs[at + 1].number) return;
  runs[at].room += runs[at + 1].room;
  memmove(&runs[at + 1], &runs[at + 2], (--run_count - at - 1) * sizeof *runs);
}

int cuMemAlloc_v2(uint64_t *out, size_t size) {
  LOCKED;
  if (!run_count) {
    void *arena = mmap(NULL, 2 * TOTAL, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    assert(arena != MAP_FAILED);
    runs[run_count++] = (run){(uint64_t)arena, 2 * TOTAL};
  }
  uint64_t room = (size + UNIT - 1) / UNIT * UNIT;
  if (used + room > TOTAL) return OUT_OF_MEMORY;
  while (runs[first_vacant].number) ++first_vacant;
  run *one = &runs[first_vacant];
  while (one->number || one->room < room) ++one;
  if (one->room > room) {
    assert(run_count < ROOM);
    memmove(one + 1, one, (runs + run_count++ - one) * sizeof *runs);
    one[1].start += room, one[1].room -= room;
  }
  *one = (run){one->start, room, size, ++last_number};
  memset((char *)one->start + size, 0xee, room - size);
  return used += room, *out = one->start, 0;
}

int cuMemAllocHost_v2(uint64_t *out, size_t size) { return cuMemAlloc_v2(out, size); }
int cuMemAllocManaged(uint64_t *out, size_t size, unsigned flags) { return cuMemAlloc_v2(out, size); }

// Work that is still queued then reads zeros, which a test sees.
int cuMemFreeAsync(uint64_t start, void *stream) {
  LOCKED;
  run *one = run_at(start);
  if (!one || one->start != start) return INVALID_VALUE;
  memset((void *)start, 0, least(one->room, TOUCHED));
  size_t at = one - runs;
  one->number = 0, used -= one->room;
  merge_with_next(at);
  if (at) merge_with_next(--at);
  return first_vacant = least(first_vacant, at), 0;
}

int cuMemFree_v2(uint64_t start) { return fake.synchronize(), cuMemFreeAsync(start, NULL); }
int cuMemFreeHost(uint64_t start) { return cuMemFree_v2(start); }

int cuMemGetInfo_v2(size_t *left, size_t *total) {
  LOCKED;
  return *left = TOTAL - used, *total = TOTAL, 0;
}

int cuPointerGetAttribute(uint64_t *number, int attribute, uint64_t address) {
  LOCKED;
  run *one = run_at(address);
  return one ? *number = one->number, 0 : INVALID_VALUE;
}

int cuMemGetAddressRange_v2(uint64_t *start, size_t *size, uint64_t address) {
  LOCKED;
  run *one = run_at(address);
  return one ? *start = one->start, *size = one->size, 0 : INVALID_VALUE;
}

// All of the program's streams are one here, and an event holds a place in that.
int cuStreamIsCapturing(void *stream, int *status) { return *status = fake.capturing && stream != &fake, 0; }
int cuEventCreate(uint64_t **event, unsigned flags) { return *event = calloc(1, sizeof **event), 0; }
int cuEventRecord(uint64_t *event, void *stream) { return *event = stream == &fake ? 0 : fake.launched, 0; }
int cuEventQuery(uint64_t *event) { return *event > fake.finished ? NOT_READY : 0; }
int cuEventSynchronize(uint64_t *event) { return cuEventQuery(event) ? fake.synchronize() : 0; }
int cuStreamWaitEvent(void *stream, uint64_t *event, unsigned flags) { return cuEventSynchronize(event); }
int cuEventDestroy_v2(uint64_t *event) { return free(event), 0; }
