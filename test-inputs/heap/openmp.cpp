// Bugs in OpenMP's device memory, and correct uses that look like them.
#include <omp.h>

#include <thread>

#include "model.h"

static int device() { return omp_get_default_device(); }
static int *make(size_t count) { return (int *)omp_target_alloc(count * sizeof(int), device()); }
static void release(void *block) { omp_target_free(block, device()); }

static void poke(int *p, long i) {
#pragma omp target is_device_ptr(p)
  p[i] = 7;
}

CASE(allocated, "out-of-bounds-access on a block of device memory") {
  int *p = make(16);
  poke(p, 15 + bad), release(p);
}

CASE(into_a_neighbour, "out-of-bounds-access") {
  int *a = make(16), *b = make(16), *c = make(16);
  poke(a, bad ? c - a : 0), release(a), release(b), release(c);
}

CASE(into_rounding, "out-of-bounds-access") {
  int *p = make(5);
  poke(p + 2, 2 + bad), release(p);
}

CASE(mapped, "out-of-bounds-access on a block of mapped data") {
  std::vector<int> data(1000, 1);
  int *p = data.data(), sum = 0;
#pragma omp target teams distribute parallel for map(p[:1000]) reduction(+ : sum)
  for (int i = 0; i < 1000 + bad; ++i) sum += p[i]++;
  EXPECT(sum == 1000 && data[999] == 2);
}

CASE(mapped_earlier, "out-of-bounds-access on a block of mapped data") {
  int data[64] = {}, *p = data;
#pragma omp target enter data map(to : p[:32])
#pragma omp target
  p[31 + bad] = 5;
#pragma omp target exit data map(from : p[:32])
  EXPECT(data[31] == 5);
}

static void use_section(int index) {
  int data[64] = {}, *p = data;
#pragma omp target parallel for map(p[10:5])
  for (int i = 0; i < 1; ++i) p[index] = 3;
  EXPECT(data[index] == 3);
}

CASE(after_a_section, "starts 0 bytes after the end of a block of mapped data (20 bytes") { use_section(14 + bad); }
CASE(before_a_section, "starts 4 bytes before a block of mapped data (20 bytes") { use_section(10 - bad); }

// Some of these bases are other blocks' starts.
CASE(sections_at_every_distance, "clean") {
  std::vector<int> first(4, 1), second(400, 2);
  int *a = first.data(), *b = second.data(), own[4] = {1, 2, 3, 4};
  for (int from = 0; from < 396; ++from) {
#pragma omp target map(a[:4], b[from:4]) firstprivate(own)
    for (int i = 0; i < 4; ++i) b[from + i] = a[i] + own[(from + i) % 4];
    EXPECT(b[from] == 2 + from % 4);
  }
}

struct Span {
  int count, *items;
};

CASE(attached, "out-of-bounds-access on a block of mapped data") {
  int data[64] = {};
  Span span{5, data};
#pragma omp target map(span, span.items[10:5])
  span.items[14 + bad] = span.count;
  EXPECT(data[14] == 5 && span.items == data);
}

struct Owner {
  int count, *items;
};
#pragma omp declare mapper(Owner one) map(one, one.items[3:one.count])

CASE(by_a_mapper, "out-of-bounds-access on a block of mapped data") {
  int data[2][16] = {};
  Owner owners[2] = {{4, data[0]}, {6, data[1]}};
#pragma omp target map(owners[:2])
  for (int i = 0; i < 2; ++i) owners[i].items[2 + owners[i].count + bad] = 9;
  EXPECT(data[0][6] == 9 && data[1][8] == 9);
}

CASE(maps_keep_their_meaning, "clean") {
  int kept = 1, sent = 1, back = 0;
#pragma omp target data map(to : kept, sent)
  {
    kept = sent = 2;
#pragma omp target map(kept) map(always, to : sent) map(from : back)
    back = 10 * kept + sent, kept = 5;
  }
  EXPECT(back == 12 && kept == 2 && !omp_target_is_present(&back, device()));
}

CASE(without_waiting, "out-of-bounds-access on a block of mapped data") {
  int data[8][32] = {};
  for (int i = 0; i < 8; ++i) {
    int *p = data[i];
#pragma omp target nowait map(p[:32]) depend(out : data[i])
    p[31 + bad] = i;
  }
#pragma omp taskwait
  for (int i = 0; i < 8; ++i) EXPECT(data[i][31] == i);
}

CASE(several_threads, "clean") {
  std::vector<std::thread> threads;
  for (int t = 0; t < 4; ++t)
    threads.emplace_back([t] {
      for (int n = 1; n < 150; ++n) {
        std::vector<int> data(n + t);
        int *p = data.data(), *spare = make(n), last = n + t - 1;
#pragma omp target map(p[t:n]) is_device_ptr(spare)
        p[last] = spare[n - 1] = n;
        EXPECT(p[last] == n);
        release(spare);
      }
    });
  for (auto &thread : threads) thread.join();
}

CASE(end_and_one_based_pointers, "clean") {
  int *a = make(128), *b = make(128);
  poke(a + 128, -1), poke(b + 128, -128), poke(b - 1, 1), poke(b - 100, 100), release(a), release(b);
}

CASE(use_after_free, "use-after-free") {
  int *p = make(16);
  if (bad) release(p);
  int *next = make(16);
  poke(p, 8), release(next);
  if (!bad) release(p);
}

CASE(double_free, "double-free") {
  int *p = make(16);
  release(p);
  if (bad) release(p);
}

CASE(bad_free, "bad-free") { release(make(16) + bad); }

CASE(null, "null-pointer-access") {
  int *p = make(16);
  poke(bad ? nullptr : p, 3), release(p);
}

CASE(misaligned, "misaligned-access") {
  char *p = (char *)make(16);
#pragma omp target is_device_ptr(p)
  *(int *)(p + 4 + bad) = 1;
  release(p);
}

CASE(leak, "memory-leak of 192 bytes in 3 blocks") {
#pragma nounroll
  for (int i = 0; i < 3; ++i) {
    int *p = make(16);
    if (!bad) release(p);
  }
}

CASE(copy, "WRITE of size 64 by omp_target_memcpy") {
  int *p = make(16), data[16] = {};
  omp_target_memcpy(p, data, sizeof data, 4 * bad, 0, device(), omp_get_initial_device()), release(p);
}

CASE(pool, "out-of-bounds-access on a block of a pool") {
  int *slab = make(1024);
  devsan_pool_alloc(slab, 40), devsan_pool_alloc(slab + 10, 40);
  poke(slab, 9 + bad);
  devsan_pool_free(slab), devsan_pool_free(slab + 10), release(slab);
}

CASE(freed_in_a_pool, "use-after-free on a block of a pool") {
  int *slab = make(1024);
  devsan_pool_alloc(slab + 64, 40);
  if (bad) devsan_pool_free(slab + 64);
  poke(slab + 64, 0), release(slab);
}

// The model runs only on the host target, where the host can use a device's memory.

static char *make_filled(size_t size, bool) { return (char *)std::memset(omp_target_alloc(size, device()), FILLING, size); }
static void give_back(char *start, bool) { release(start); }
static void *make_common(size_t size) { return omp_target_alloc(size, device()); }
static void wait_for_reads() {}

static void queue_read(char *root, char **place, long offset, char *result) {
#pragma omp target is_device_ptr(root, place, result)
  *result = (place ? *place : root)[offset];
}
