// Second half of planted.cpp.
#pragma omp begin declare target
int elsewhere[10];
__attribute__((noinline)) int fetch(const int *array, long i) { return array[i]; }
__attribute__((noinline)) int *advance(int *array, long i) { return array + i; }
#pragma omp end declare target
