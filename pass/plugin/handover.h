// What a compile through `exec` hands to the link that follows it.
#pragma once

#include "llvm/IR/Module.h"

namespace devsan {

// Whether the module is a device's half of an offloading compile.
inline bool isDeviceModule(const llvm::Module &M) {
  const llvm::Triple &Target = M.getTargetTriple();
  return Target.isNVPTX() || Target.isAMDGPU() || Target.isSPIROrSPIRV() || M.getModuleFlag("openmp-device");
}

// `kept_ir.cpp`
bool keepsIR();
void saveDeviceIR(llvm::Module &M);
void attachDeviceIR(llvm::Module &M);

// `late_loops.cpp`
void holdLoopsBack(llvm::Module &M);
void releaseLoops(llvm::Module &M);

// `link_options.cpp`
void recordLinkOptions(llvm::Module &M);
void forgetLinkOptions(llvm::Module &M);

// `link_guards.cpp`
void requireLoader(llvm::Module &M);
void requireFinishing(llvm::Module &M);

} // namespace devsan
