// What both units have: a static image-scope global, which the host copies.
#pragma once
#include <sycl/sycl.hpp>

namespace ex = sycl::ext::oneapi::experimental;
using FiveBytes = ex::device_global<char[5], decltype(ex::properties(ex::device_image_scope))>;

static FiveBytes file_local;

// Writes element `index` of the static global. Returns whether the host's copies of it held.
// Each unit passes its own `Name`, or the link would merge the two kernels.
template <class Name> static bool write_file_local(sycl::queue &queue, int index) {
  char bytes[5] = {1, 2, 3, 4, 5};
  queue.copy(bytes, file_local).wait();
  queue.single_task<Name>([=] { file_local[index] = file_local[0] + file_local[1]; }).wait();
  queue.copy(file_local, bytes).wait();
  return bytes[3] == 4 && bytes[4] == (index == 4 ? 3 : 5);
}
