// Takes out of an image what depends on the other units of its link: orders, suffixes and repeats.
#include "shim.h"

#include "llvm/ADT/SetVector.h"

// A name less the numbers by which a link tells equal ones apart.
static StringRef stemOf(StringRef Name) {
  for (;;) {
    auto [Stem, Suffix] = Name.rsplit('.');
    if (Suffix.empty() || !all_of(Suffix, isDigit))
      return Name;
    Name = Stem;
  }
}

// Gives each item its stem, with a number if an earlier item has that too.
template <class T> static void renumber(ArrayRef<std::pair<T *, std::string>> Items) {
  for (auto &[Item, Stem] : Items)
    Item->setName("");
  StringMap<unsigned> Seen;
  for (auto &[Item, Stem] : Items) {
    unsigned Number = Seen[Stem]++;
    Item->setName(Number ? Stem + "." + utostr(Number) : Stem);
  }
}

static void orderGlobals(Module &M) {
  std::vector<std::pair<GlobalValue *, std::string>> All, Locals;
  for (GlobalValue &G : M.global_values())
    All.emplace_back(&G, G.hasLocalLinkage() ? stemOf(G.getName()) : G.getName());
  stable_sort(All, less_second());
  for (auto &[G, Stem] : All) {
    // Properties name kernels, and variables that have an id.
    bool IsNamedElsewhere = false;
    if (auto *F = dyn_cast<Function>(G)) {
      M.getFunctionList().splice(M.end(), M.getFunctionList(), F->getIterator());
      F->removeFnAttr("sycl-module-id");
      IsNamedElsewhere = F->getCallingConv() == CallingConv::SPIR_KERNEL;
    } else if (auto *V = dyn_cast<GlobalVariable>(G)) {
      M.removeGlobalVariable(V);
      M.insertGlobalVariable(V);
      IsNamedElsewhere = V->hasAttribute("sycl-unique-id");
    }
    if (G->hasLocalLinkage() && !IsNamedElsewhere && !Stem.empty())
      Locals.emplace_back(G, Stem);
  }
  renumber<GlobalValue>(Locals);
}

// Structs of one shape share the name that the link met first. Back ends know a few by name.
static void nameStructs(Module &M) {
  std::vector<std::pair<StructType *, std::string>> All;
  for (StructType *T : M.getIdentifiedStructTypes()) {
    auto IsIn = [&](StringRef Part) { return T->getName().contains(Part); };
    bool IsKnown = any_of(ArrayRef<StringRef>{"half", "bfloat16", "spv", "spirv", "opencl", "intel", "ndrange"}, IsIn);
    if (T->hasName() && !T->isOpaque())
      All.emplace_back(T, IsKnown ? stemOf(T->getName()) : "struct.unnamed");
  }
  renumber<StructType>(All);
}

static void dropRepeats(Module &M) {
  for (NamedMDNode &List : M.named_metadata()) {
    SetVector<MDNode *> Nodes(List.op_begin(), List.op_end());
    List.clearOperands();
    for (MDNode *Node : Nodes)
      List.addOperand(Node);
  }
}

// icpx always records its command line, which has the checkout's path even under -ffile-prefix-map.
static void dropCommandLines(Module &M) {
  for (DICompileUnit *Unit : M.debug_compile_units())
    for (unsigned Index = 0; Index < Unit->getNumOperands() && Unit->getRawFlags(); ++Index)
      if (Unit->getOperand(Index) == Unit->getRawFlags())
        Unit->replaceOperandWith(Index, nullptr);
}

extern "C" Str dpl_encode(Module *M);

// A context of its own lets the image's types be renamed.
extern "C" Str dpl_encode_stable(Module *Image) {
  LLVMContext Context;
  auto M = expectedToOptional(parseBitcodeFile(MemoryBufferRef(dpl_encode(Image), ""), Context));
  if (!M)
    return {};
  orderGlobals(**M);
  nameStructs(**M);
  dropRepeats(**M);
  dropCommandLines(**M);
  return dpl_encode(M->get());
}
