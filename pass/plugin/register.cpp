// Registers the passes, for which LLVM has no C API. The passes are in `src/lib.rs`.

#include "handover.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Transforms/IPO/AlwaysInliner.h"
#if LLVM_VERSION_MAJOR >= 22
#include "llvm/Plugins/PassPlugin.h"
#else
#include "llvm/Passes/PassPlugin.h"
#endif

using namespace llvm;

namespace {

// Mirrors `Step` in `src/ffi.rs`.
enum Step : unsigned { Redzones, Early, Inlined, Finish, FinishLinked };

cl::list<std::string> IgnoreLists("devsan-ignorelist", cl::value_desc("file"),
                                  cl::desc("Functions, files and variables that device-bounds leaves alone"));

cl::list<std::string> CacheKeys("devsan-cache-key", cl::value_desc("text"),
                                cl::desc("No effect; tells a compiler cache that an ignore list has changed"));

cl::opt<bool> LeavesLarge("devsan-leave-large-kernels", cl::desc("The PTX rewriter follows, and will check those"));

cl::opt<bool> LinesOnly("devsan-ptx-lines-only",
                        cl::desc("Once device-bounds has read it, cut debug info for NVPTX to line directives"));

} // namespace

extern "C" bool dpl_plugin_run(unsigned Step, Module *M, Function *F);

extern "C" const char *dpl_plugin_ignore_list(size_t Index) {
  return Index < IgnoreLists.size() ? IgnoreLists[Index].c_str() : nullptr;
}

extern "C" bool dpl_plugin_leaves_large_kernels() { return LeavesLarge; }

extern "C" void dpl_plugin_error(Module *M, const char *Message, size_t Length) {
  M->getContext().emitError(StringRef(Message, Length));
}

namespace {

// Runs a step and then, if it changed the module, `CleanUp`.
struct DeviceSanitizerPass : PassInfoMixin<DeviceSanitizerPass> {
  Step Which;
  ModulePassManager CleanUp;

  explicit DeviceSanitizerPass(Step Which) : Which(Which) {}

  static bool isRequired() { return true; }

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &Analyses) {
    if (!dpl_plugin_run(Which, &M, nullptr))
      return PreservedAnalyses::all();
    // The step may have erased functions, whose results must go too.
    Analyses.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager().clear();
    Analyses.invalidate(M, PreservedAnalyses::none());
    CleanUp.run(M, Analyses);
    return PreservedAnalyses::none();
  }
};

// ptxas optimises nothing that has full debug info, so clang gives optimised code only directives.
struct LineDirectivesPass : PassInfoMixin<LineDirectivesPass> {
  static bool isRequired() { return true; }

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    if (!LinesOnly || !M.getTargetTriple().isNVPTX() || !stripNonLineTableDebugInfo(M))
      return PreservedAnalyses::all();
    // Reports name functions by their symbols, which stripping has dropped.
    for (Function &F : M)
      if (DISubprogram *Own = F.getSubprogram(); Own && Own->isDistinct())
        Own->replaceLinkageName(MDString::get(M.getContext(), F.getName()));
    DebugInfoFinder Finder;
    Finder.processModule(M);
    NamedMDNode *Units = M.getOrInsertNamedMetadata("llvm.dbg.cu");
    Units->clearOperands();
    for (DICompileUnit *Old : Finder.compile_units()) {
      auto *New = DICompileUnit::getDistinct(
          M.getContext(), Old->getSourceLanguage(), Old->getFile(), Old->getProducer(), Old->isOptimized(),
          Old->getFlags(), Old->getRuntimeVersion(), Old->getSplitDebugFilename(), DICompileUnit::DebugDirectivesOnly,
          nullptr, nullptr, nullptr, nullptr, nullptr, Old->getDWOId(), Old->getSplitDebugInlining(),
          Old->getDebugInfoForProfiling(), Old->getNameTableKind(), Old->getRangesBaseAddress(), Old->getSysRoot(),
          Old->getSDK());
      Units->addOperand(New);
      for (DISubprogram *Function : Finder.subprograms())
        if (Function->getUnit() == Old)
          Function->replaceUnit(New);
    }
    return PreservedAnalyses::none();
  }
};

struct DeviceBoundsInlinedPass : PassInfoMixin<DeviceBoundsInlinedPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &) {
    return dpl_plugin_run(Inlined, F.getParent(), &F) ? PreservedAnalyses::none() : PreservedAnalyses::all();
  }
};

// Runs one of the functions of `handover.h`. None of them changes a function's body.
struct HandoverPass : PassInfoMixin<HandoverPass> {
  void (*Work)(Module &);

  explicit HandoverPass(void (*Work)(Module &)) : Work(Work) {}

  static bool isRequired() { return true; }

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    Work(M);
    return PreservedAnalyses::all();
  }
};

// The IR is saved where link-time optimisation would take over: simplified, but not yet vectorised.
void registerKeeping(PassBuilder &Builder) {
  Builder.registerPipelineStartEPCallback(
      [](ModulePassManager &Passes, OptimizationLevel) { Passes.addPass(HandoverPass(devsan::attachDeviceIR)); });
  Builder.registerOptimizerEarlyEPCallback([](ModulePassManager &Passes, OptimizationLevel, ThinOrFullLTOPhase Phase) {
    if (Phase == ThinOrFullLTOPhase::None)
      Passes.addPass(HandoverPass(devsan::saveDeviceIR));
  });
}

bool addByName(StringRef Name, ModulePassManager &Passes, ArrayRef<PassBuilder::PipelineElement>) {
  bool IsEarly = Name == "device-bounds" || Name == "device-bounds<early>";
  bool IsFinish = Name == "device-bounds" || Name == "device-bounds<finish>";
  bool IsRedzones = Name == "device-redzones";
  if (IsEarly)
    Passes.addPass(DeviceSanitizerPass(Early));
  if (IsFinish)
    Passes.addPass(DeviceSanitizerPass(FinishLinked));
  if (IsRedzones)
    Passes.addPass(DeviceSanitizerPass(Redzones));
  return IsEarly || IsFinish || IsRedzones;
}

void registerPasses(PassBuilder &Builder) {
  if (devsan::keepsIR())
    return registerKeeping(Builder);
  Builder.registerPipelineParsingCallback(addByName);
  Builder.registerPipelineStartEPCallback(
      [](ModulePassManager &Passes, OptimizationLevel) {
        Passes.addPass(DeviceSanitizerPass(Early));
        Passes.addPass(LineDirectivesPass());
        Passes.addPass(HandoverPass(devsan::requireLoader));
      });
  // This point lies between the inliner and the passes that would delete a bad access.
  Builder.registerCGSCCOptimizerLateEPCallback([](CGSCCPassManager &Passes, OptimizationLevel) {
    Passes.addPass(createCGSCCToFunctionPassAdaptor(DeviceBoundsInlinedPass()));
  });
  // Without a device link to come, the unit is the image.
  Builder.registerOptimizerEarlyEPCallback(
      [&Builder](ModulePassManager &Passes, OptimizationLevel Level, ThinOrFullLTOPhase Phase) {
        if (Phase == ThinOrFullLTOPhase::FullLTOPreLink)
          Passes.addPass(HandoverPass(devsan::holdLoopsBack));
        if (Phase != ThinOrFullLTOPhase::None)
          return;
        DeviceSanitizerPass Pass(Finish);
        Pass.CleanUp.addPass(AlwaysInlinerPass());
        if (Level != OptimizationLevel::O0)
          Pass.CleanUp.addPass(
              createModuleToFunctionPassAdaptor(Builder.buildFunctionSimplificationPipeline(Level, Phase)));
        Passes.addPass(std::move(Pass));
      });
  Builder.registerOptimizerLastEPCallback([](ModulePassManager &Passes, OptimizationLevel, ThinOrFullLTOPhase Phase) {
    if (Phase != ThinOrFullLTOPhase::FullLTOPreLink)
      return;
    Passes.addPass(HandoverPass(devsan::releaseLoops));
    Passes.addPass(HandoverPass(devsan::recordLinkOptions));
    Passes.addPass(HandoverPass(devsan::requireFinishing));
  });
  Builder.registerFullLinkTimeOptimizationEarlyEPCallback(
      [](ModulePassManager &Passes, OptimizationLevel) { Passes.addPass(DeviceSanitizerPass(FinishLinked)); });
}

} // namespace

extern "C" void dpl_plugin_describe(PassPluginLibraryInfo *Info, const char *Version) {
  *Info = {LLVM_PLUGIN_API_VERSION, "DeviceSanitizer", Version, registerPasses};
}
