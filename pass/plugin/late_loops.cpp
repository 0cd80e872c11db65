// Puts off the vectorising and unrolling of a large function's loops until the link.
//
// Each copy of an access that those make would get a check of its own there, and the link's time
// grows with the square of a function's checks.

#include "handover.h"

using namespace llvm;

namespace {

constexpr char Mark[] = "devsan-late-loops";

// The fewest blocks that make a function large.
constexpr size_t Blocks = 128;

} // namespace

void devsan::holdLoopsBack(Module &M) {
  if (!isDeviceModule(M) || !M.getTargetTriple().isX86())
    return;
  for (Function &F : M)
    if (F.size() >= Blocks && !F.hasOptSize() && !F.hasOptNone()) {
      F.addFnAttr(Attribute::OptimizeForSize);
      F.addFnAttr(Mark);
    }
}

void devsan::releaseLoops(Module &M) {
  for (Function &F : M)
    if (F.hasFnAttribute(Mark)) {
      F.removeFnAttr(Attribute::OptimizeForSize);
      F.removeFnAttr(Mark);
    }
}
