// Usage: PROGRAM first|second extern|static INDEX
// Writes one element of an image-scope char[5]. Links with or without second.cpp.
#include "unit.h"

#include <cstdio>
#include <string>

FiveBytes first_global;

[[gnu::weak]] bool write_in_second_unit(sycl::queue &queue, bool is_static, int index);

int main(int, char **argv) {
  const bool is_first = argv[1] == std::string("first");
  const bool is_static = argv[2] == std::string("static");
  const int index = std::stoi(argv[3]);
  sycl::queue queue;
  bool good = true;
  if (!is_first)
    good = write_in_second_unit(queue, is_static, index);
  else if (is_static)
    good = write_file_local<class First>(queue, index);
  else
    queue.single_task([=] { first_global[index] = 42; }).wait();
  std::puts(good ? "ok" : "FAIL");
  return !good;
}
