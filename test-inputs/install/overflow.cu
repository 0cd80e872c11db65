// Writes one element past a device global.
__device__ int table[4];

__global__ void overflow(int index) { table[index] = 1; }

int main(int argc, char **) {
  overflow<<<1, 1>>>(3 + argc);
  return cudaDeviceSynchronize();
}
