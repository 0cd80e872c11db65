// Every kind of OpenMP offload entry, and variables that have none. Exits with 0.
// -DDEVICE_ONLY_CHANGES makes the device compile disagree with the host's.
#ifdef UNIFIED
#pragma omp requires unified_shared_memory
#endif

#if defined(DEVICE_ONLY_CHANGES) && (defined(__AMDGPU__) || defined(__NVPTX__))
#define LENGTH 8
#else
#define LENGTH 4
#endif

struct Constructed {
  int value;
  Constructed() { value = 3; }
  ~Constructed() { value = 1; }
};

#pragma omp begin declare target
Constructed constructed;
namespace grid {
int cells[LENGTH];
}
static int file_local[3];
extern const int constant = 4;
int empty[0];
__attribute__((visibility("hidden"))) int hidden[2];
inline int merged = 3;
#pragma omp end declare target

int linked[100], host_only;
#pragma omp declare target link(linked)
#pragma omp declare target enter(host_only) device_type(host)

int called_indirectly(int x) { return x + 1; }
#pragma omp declare target enter(called_indirectly) indirect

template <class T> T add(T x) {
#pragma omp target map(x)
  x += file_local[1] + grid::cells[1] + linked[2] + constructed.value + hidden[1] + merged;
  return x;
}

int main() { return add(1) != 7; }
