// One way to reach an array for each case, on the OpenMP host target. Usage: planted CASE INDEX
// Every array has 10 ints. Prints what the case computed.
#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <omp.h>

constexpr int N = 10;
typedef int Quad __attribute__((vector_size(16), aligned(4)));
struct Pair { int first, second; };

#pragma omp begin declare target
int before[N], global[N], after[N];
const int constants[N] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10};
Pair pairs[N / 2];
int *kept;
namespace grid { int cells[N]; }

// In planted_other.cpp.
extern int elsewhere[];
int fetch(const int *array, long i);
int *advance(int *array, long i);

__attribute__((noinline)) static int relay(const int *array, long i) { return fetch(array, i); }
__attribute__((noinline)) static void descend(int *array, long depth) {
  if (depth == 0) *array = 1;
  else descend(array + 1, depth - 1);
}
static void put(int *array, long i) { array[i] = 1; }
void (*volatile put_indirectly)(int *, long);

static int sum(const int *array) {
  int total = 0;
  for (int j = 0; j < N; ++j) total += array[j];
  return total;
}
inline void fill(int *array, int last) {
  for (int j = 0; j <= last; ++j) array[j] = j;
}
#pragma omp end declare target

#define CASE(name, ...) \
  if (!strcmp(argv[1], name)) { \
    _Pragma("omp target map(tofrom : result)") { __VA_ARGS__; } \
  }

int main(int argc, char **argv) {
  if (argc != 3) return 2;
  long i = atol(argv[2]);
  int result = 0;

  CASE("load", result = global[i])
  CASE("store", global[i] = 1; result = sum(before) + sum(after))
  CASE("constant", result = constants[i])
  CASE("namespace", grid::cells[i] = 1)
  CASE("extern", elsewhere[i] = 1)
  CASE("local", int local[N] = {}; local[i] = 1; result = sum(local))
  CASE("unread", int unread[N]; unread[i] = 1)
  CASE("variable-length", int sized[N + result]; ((volatile int *)sized)[i] = 1)
  CASE("std-array", std::array<int, N> boxed{}; boxed.data()[i] = 1; result = sum(boxed.data()))
  CASE("atomic", result = __atomic_fetch_add(&global[i], 1, __ATOMIC_RELAXED))
  CASE("exchange", int seen = 7; while (!__atomic_compare_exchange_n(&global[i], &seen, 1, false, 0, 0)) {})
  CASE("vector", *(Quad *)&global[i] = Quad{1, 2, 3, 4}; result = sum(global))
  CASE("memset", memset(global, 1, i * sizeof(int)); result = global[0] != 0)
  CASE("memcpy", int copy[2 * N] = {5}; memcpy(copy, constants, i * sizeof(int)); result = copy[0])
  CASE("struct", Pair pair = pairs[i]; result = pair.first + pair.second)
  CASE("select", int other[3 * N] = {}; int *either = result ? other : global; either[i] = 1)
  CASE("walk", for (int *at = global; at <= global + i; ++at) *(volatile int *)at = 1; result = sum(global))
  CASE("loop", for (long j = 0; j <= i; ++j) global[j] = 1; result = sum(global))
  CASE("countdown", for (long j = N - 1; j >= i; --j) global[j] = 1; result = sum(global))
  CASE("null", global[0] = 5; int *row[1] = {global}; result = row[i] ? *row[i] : -1)
  CASE("call", int passed[N] = {}; result = relay(passed, i))
  CASE("return", int returned[N] = {}; *advance(returned, i) = 1; result = sum(returned))
  CASE("recursion", int deep[N] = {}; descend(deep, i); result = sum(deep))
  CASE("indirect", put_indirectly = put; put_indirectly(global, i))
  CASE("parallel", int common[N] = {}; _Pragma("omp parallel num_threads(4)") if (omp_get_thread_num() == 3) common[i] = 1;
       result = sum(common))
  CASE("crowd", _Pragma("omp parallel for num_threads(4)") for (int j = 0; j < 1000000; ++j) ((volatile int *)global)[i] = 1)

  // Constant trip counts: the optimiser knows that these are wrong, and may delete the last trip.
  CASE("trips-local", int counted[N]; for (int j = 0; j <= N; ++j) counted[j] = j; result = sum(counted))
  CASE("trips-global", for (int j = 0; j <= N; ++j) global[j] = j; result = sum(global))
  CASE("trips-constant", for (int j = 0; j <= N; ++j) result += constants[j])
  CASE("trips-inlined", int filled[N]; fill(filled, N); result = sum(filled))

  // Pointers outside their array, at which real code indexes back into it.
  CASE("end", int *end = global + N; end[i - N] = 1; result = fetch(end, i - N))
  CASE("one-based", int based[N] = {}; int *shifted = based - 1; shifted[i + 1] = 1; result = fetch(shifted, i + 1))

  // A pointer that one kernel leaves in memory, at `shift` elements from the start, for another.
  long shift = 0;
  if (sscanf(argv[1], "kept%ld", &shift) == 1) {
#pragma omp target
    kept = global + shift;
#pragma omp target
    kept[i - shift] = 1;
  }
  // An address that the host passes; "other" goes on from there to `after`.
  if (!strcmp(argv[1], "argument") || !strcmp(argv[1], "other")) {
    int *address = (int *)omp_get_mapped_ptr(global, omp_get_default_device());
    if (argv[1][0] == 'o') i += (int *)omp_get_mapped_ptr(after, omp_get_default_device()) - address;
#pragma omp target is_device_ptr(address)
    address[i] = 1;
  }
  if (!strcmp(argv[1], "update")) {
    global[N - 1] = 41;
#pragma omp target update to(global)
#pragma omp target
    global[i] = 42;
#pragma omp target update from(global)
    result = global[N - 1];
  }
  printf("%d\n", result);
}
