#include "unit.h"

FiveBytes second_global;

bool write_in_second_unit(sycl::queue &queue, bool is_static, int index) {
  if (is_static)
    return write_file_local<class Second>(queue, index);
  queue.single_task([=] { second_global[index] = 42; }).wait();
  return true;
}
