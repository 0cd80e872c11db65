// Types that cross between the shim and Rust. `src/ffi/` mirrors them.
#pragma once

#include "llvm/ADT/StringRef.h"
#include <cstddef>

// Borrowed bytes. A null pointer means "absent", which differs from empty.
struct Str {
  const char *Data;
  size_t Size;

  static Str absent() { return {nullptr, 0}; }
  static Str of(llvm::StringRef S) { return {S.data() ? S.data() : "", S.size()}; }
  operator llvm::StringRef() const { return {Data, Size}; }
};

// Receives bytes, which are valid only during the call.
struct Sink {
  void *State;
  void (*Receive)(void *State, Str Bytes);

  void operator()(llvm::StringRef S) const { Receive(State, Str::of(S)); }
};

// Receives pointers, each with a tag that says what it is.
struct Visitor {
  void *State;
  void (*Visit)(void *State, unsigned Tag, const void *Pointer);

  void operator()(unsigned Tag, const void *Pointer) const { Visit(State, Tag, Pointer); }
};
