// Two target regions, a mapped variable and a device function, for Intel's OpenMP offloading.
#pragma omp declare target
int table[4] = {1, 2, 3, 4};
int twice(int x) { return 2 * x; }
#pragma omp end declare target

int main() {
  int first = 0, second = 0;
#pragma omp target map(from : first)
  first = twice(table[1]);
#pragma omp target map(from : second)
  second = table[3];
  return first != second;
}
