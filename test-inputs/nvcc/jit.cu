extern "C" __global__ void poke(float *p, long i) { p[i] = 1; }

extern "C" __global__ void stage(float *p, long i) {
  extern __shared__ float room[];
  room[i] = 1, __syncthreads(), *p = room[0];
}
