// A kernel and a variable, with the few declarations that stand in for the HIP headers.
struct dim3 {
  unsigned x, y, z;
};
extern "C" int hipLaunchKernel(const void *, dim3, dim3, void **, unsigned long, void *);

__attribute__((device)) int table[16];
__attribute__((global)) void fill(int i) { table[i] = i; }
