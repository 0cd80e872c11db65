// Three bad accesses in functions that are inlined.
#pragma omp declare target
int table[4];
static void set(int i) { table[i] = 1; }
static void set_next(int i) { set(i + 1); }
static void put(int *items, int i) { items[i] = 2; }
#pragma omp end declare target

int main(int argc, char **argv) {
  int items[4];
#pragma omp target map(from : items)
  {
    set_next(2 + argc);  // first
    set(4 + argc);  // second
    put(items, 3 + argc);  // third
  }
}
