// The frame of a program of cases. Usage: PROGRAM NAME 0|1, where 1 plants the case's bug.
// Without arguments it lists each name with what the bug's report must say, or "clean" if it has none.
#pragma once
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

struct Case {
  const char *name, *report;
  void (*run)(int bad);
};

static std::vector<Case> cases;

#define CASE(name, report)                                                 \
  static void name(int bad);                                               \
  static int name##_is_listed = (cases.push_back({#name, report, name}), 0); \
  static void name([[maybe_unused]] int bad)

// One that takes any number, and that its test asks for by name.
#define UNLISTED(name) CASE(name, nullptr)

#define EXPECT(condition) \
  if (!(condition)) std::printf("line %d: not so: %s\n", __LINE__, #condition), std::exit(2)

int main(int count, char **words) {
  for (const Case &one : cases) {
    if (count < 3 && one.report) std::printf("%s %s\n", one.name, one.report);
    if (count >= 3 && !std::strcmp(one.name, words[1])) return one.run(std::atoi(words[2])), 0;
  }
  return count < 3 ? 0 : 2;
}
