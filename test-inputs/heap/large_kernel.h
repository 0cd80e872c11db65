// So many accesses that clang's pass leaves them to the PTX rewriter.
__global__ void __launch_bounds__(32) scatter(float *p, const int *places) {
#pragma unroll
  for (int k = 0; k < 130; ++k) p[places[k]] = k;
}
