// Writes one element past a device global.
#pragma omp declare target
int table[4];
#pragma omp end declare target

int main(int argc, char **argv) {
#pragma omp target
  table[3 + argc] = 1;
}
