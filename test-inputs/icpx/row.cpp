// One of many small units, each with a kernel that calls the device libraries. It does without SYCL's slow headers.
#include <sycl/detail/kernel_desc.hpp>

extern "C" {
SYCL_EXTERNAL float erfcf(float);
SYCL_EXTERNAL double lgamma(double);
SYCL_EXTERNAL float _Complex cexpf(float _Complex);
SYCL_EXTERNAL float __imf_cdfnormf(float);
SYCL_EXTERNAL void __assert_fail(const char *, const char *, unsigned, const char *);
}

template <class Name, class Body> [[clang::sycl_kernel]] void kernel(const Body &body) { body(); }

template <int Unit> void launch(float *p) {
  kernel<int (*)[Unit + 1]>([=] {
    float _Complex z = p[0];
    if (Unit % 2 && p[1] < 0)
      __assert_fail("p[1] >= 0", "row.cpp", Unit, "launch");
    p[0] = Unit % 3 == 0 ? erfcf(p[0]) + lgamma(p[1]) : Unit % 3 == 1 ? __real__ cexpf(z) : __imf_cdfnormf(p[0]);
  });
}
template void launch<UNIT>(float *);
