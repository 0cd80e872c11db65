// The second file of cases.cu, for a build with -rdc.
__device__ float far_table[16];
__device__ void far_put(float *p, int i) { p[i] = 1; }
__device__ float far_get(int i) { return far_table[i]; }
