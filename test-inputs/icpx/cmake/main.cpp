#include <cstdio>

int squared(int start);
int incremented(int start);

int main() {
  const bool good = incremented(squared(6)) == 37;
  std::puts(good ? "ok" : "FAIL");
  return !good;
}
