// Reading, checking, writing and copying modules.
#include "shim.h"

#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

extern "C" {

// The reader would verify every module that has debug info, and abort on a broken one.
void dpl_disable_verification_on_read() {
  const char *Args[] = {"device-post-link", "-disable-auto-upgrade-debug-info"};
  cl::ParseCommandLineOptions(2, Args);
}

Module *dpl_read(LLVMContext *Context, Str Bytes, Str Name, Sink Error) {
  auto *Begin = reinterpret_cast<const unsigned char *>(Bytes.Data);
  // The text parser needs a NUL after the input, which a copy supplies.
  auto Buffer = isBitcode(Begin, Begin + Bytes.Size) && Bytes.Size >= 4
                    ? MemoryBuffer::getMemBuffer(Bytes, Name, false)
                    : MemoryBuffer::getMemBufferCopy(Bytes, StringRef(Name));
  SMDiagnostic Problem;
  if (std::unique_ptr<Module> M = parseIR(*Buffer, Problem, *Context))
    return M.release();
  if (Problem.getLineNo() > 0)
    Error(("line " + Twine(Problem.getLineNo()) + ", column " + Twine(Problem.getColumnNo() + 1) + ": ").str());
  Error(Problem.getMessage());
  return nullptr;
}

void dpl_producer(Str Bytes, Sink Out) {
  Expected<std::string> Producer = getBitcodeProducerString(MemoryBufferRef(Bytes, ""));
  if (Producer)
    Out(*Producer);
  else
    consumeError(Producer.takeError());
}

bool dpl_is_broken(const Module *M, bool *BrokenDebugInfo, Sink Problems) {
  if (!verifyModule(*M, nullptr, BrokenDebugInfo) && !*BrokenDebugInfo)
    return false;
  std::string Text;
  raw_string_ostream Stream(Text);
  bool Broken = verifyModule(*M, &Stream, BrokenDebugInfo);
  Problems(Text);
  return Broken;
}

// No symbol table is written: it needs a registered target, and linkers rebuild it.
void dpl_write_bitcode(const Module *M, Sink Out) {
  static thread_local SmallVector<char, 0> Buffer;
  Buffer.clear();
  {
    BitcodeWriter Writer(Buffer);
    Writer.writeModule(*M);
    Writer.writeStrtab();
  }
  Out(StringRef(Buffer.data(), Buffer.size()));
}

void dpl_write_text(const Module *M, Sink Out) {
  std::string Text;
  raw_string_ostream Stream(Text);
  M->print(Stream, nullptr);
  Out(Text);
}

Module *dpl_empty_module_like(const Module *Source) {
  auto *M = new Module(Source->getModuleIdentifier(), Source->getContext());
  M->setSourceFileName(Source->getSourceFileName());
  M->setDataLayout(Source->getDataLayout());
  M->setTargetTriple(Source->getTargetTriple());
  M->setModuleInlineAsm(Source->getModuleInlineAsm());
  return M;
}

Str dpl_triple(const Module *M) { return Str::of(M->getTargetTriple().str()); }

GlobalValue *dpl_find_global(const Module *M, Str Name) { return M->getNamedValue(Name); }

void dpl_each_global(const Module *M, Visitor Visit) {
  for (const GlobalValue &G : M->global_values())
    Visit(0, &G);
}

void dpl_each_named_list(const Module *M, Visitor Visit) {
  for (const NamedMDNode &List : M->named_metadata())
    Visit(0, &List);
}

void dpl_each_list_node(const NamedMDNode *List, Visitor Visit) {
  for (const MDNode *Node : List->operands())
    Visit(0, Node);
}

void dpl_set_named_list(Module *M, Str Name, MDNode *const *Nodes, size_t Count) {
  NamedMDNode *List = M->getOrInsertNamedMetadata(Name);
  List->clearOperands();
  for (MDNode *Node : ArrayRef(Nodes, Count))
    List->addOperand(Node);
}

void dpl_remove_named_list(Module *M, Str Name) {
  if (NamedMDNode *List = M->getNamedMetadata(Name))
    M->eraseNamedMetadata(List);
}

// Copying. Metadata nodes are shared with the original, because a context never frees them.

static const RemapFlags CopyFlags = RF_NoModuleLevelChanges | RF_NullMapMissingGlobalValues;

ValueToValueMapTy *dpl_map_create() { return new ValueToValueMapTy; }
void dpl_map_dispose(ValueToValueMapTy *Map) { delete Map; }

Value *dpl_map_value(ValueToValueMapTy *Map, const Value *V) {
  auto Known = Map->find(V);
  if (Known != Map->end())
    return Known->second;
  return isa<Constant>(V) ? MapValue(V, *Map, CopyFlags) : nullptr;
}

// Adds a global like G to M, with no body, initializer or comdat. Only a variable gets its metadata.
GlobalValue *dpl_copy_header(ValueToValueMapTy *Map, Module *M, const GlobalValue *G) {
  GlobalValue *Copy;
  Type *Ty = G->getValueType();
  if (auto *F = dyn_cast<Function>(G)) {
    auto *New = Function::Create(F->getFunctionType(), G->getLinkage(), G->getAddressSpace(), G->getName(), M);
    New->copyAttributesFrom(F);
    New->setPersonalityFn(nullptr);
    New->setPrefixData(nullptr);
    New->setPrologueData(nullptr);
    Copy = New;
  } else if (auto *V = dyn_cast<GlobalVariable>(G)) {
    auto *New = new GlobalVariable(*M, Ty, V->isConstant(), G->getLinkage(), nullptr, G->getName(), nullptr,
                                   G->getThreadLocalMode(), G->getAddressSpace());
    New->copyAttributesFrom(V);
    New->copyMetadata(V, 0);
    Copy = New;
  } else if (auto *A = dyn_cast<GlobalAlias>(G)) {
    auto *New = GlobalAlias::create(Ty, G->getAddressSpace(), G->getLinkage(), G->getName(), M);
    New->copyAttributesFrom(A);
    Copy = New;
  } else {
    auto *New = GlobalIFunc::create(Ty, G->getAddressSpace(), G->getLinkage(), G->getName(), nullptr, M);
    New->setVisibility(G->getVisibility());
    New->setDSOLocal(G->isDSOLocal());
    Copy = New;
  }
  (*Map)[G] = Copy;
  return Copy;
}

// The mapper leaves `metadata ptr @g` arguments alone when it shares metadata.
static void remapMetadataArguments(Instruction &I, ValueToValueMapTy &Map) {
  for (Use &Operand : I.operands())
    if (auto *Wrapper = dyn_cast<MetadataAsValue>(Operand))
      if (auto *Old = dyn_cast<ConstantAsMetadata>(Wrapper->getMetadata())) {
        Value *New = MapValue(Old->getValue(), Map, CopyFlags);
        Metadata *Argument = New ? static_cast<Metadata *>(ValueAsMetadata::get(New)) : MDNode::get(I.getContext(), {});
        Operand = MetadataAsValue::get(I.getContext(), Argument);
      }
}

static void copyBody(const Function &F, Function &Copy, ValueToValueMapTy &Map) {
  for (auto [Old, New] : zip(F.args(), Copy.args())) {
    New.setName(Old.getName());
    Map[&Old] = &New;
  }
  for (const BasicBlock &Block : F) {
    BasicBlock *New = CloneBasicBlock(&Block, Map, "", &Copy);
    Map[&Block] = New;
    if (Block.hasAddressTaken())
      Map[BlockAddress::get(const_cast<BasicBlock *>(&Block))] = BlockAddress::get(New);
  }
  ValueMapper Mapper(Map, RemapFlags(CopyFlags | RF_DoNotRemapAtoms));
  for (BasicBlock &Block : Copy)
    for (Instruction &I : Block) {
      Mapper.remapInstruction(I);
      Mapper.remapDbgRecordRange(Copy.getParent(), I.getDbgRecordRange());
      remapMetadataArguments(I, Map);
    }
  if (F.hasPersonalityFn())
    Copy.setPersonalityFn(Mapper.mapConstant(*F.getPersonalityFn()));
  if (F.hasPrefixData())
    Copy.setPrefixData(Mapper.mapConstant(*F.getPrefixData()));
  if (F.hasPrologueData())
    Copy.setPrologueData(Mapper.mapConstant(*F.getPrologueData()));
}

// Fills in a header. Every global that G refers to must have a header by now.
void dpl_copy_content(ValueToValueMapTy *Map, const GlobalValue *G) {
  auto *Copy = cast<GlobalValue>((*Map)[G]);
  if (auto *F = dyn_cast<Function>(G))
    copyBody(*F, *cast<Function>(Copy), *Map);
  else if (auto *V = dyn_cast<GlobalVariable>(G))
    cast<GlobalVariable>(Copy)->setInitializer(V->hasInitializer() ? MapValue(V->getInitializer(), *Map, CopyFlags) : nullptr);
  else
    Copy->setOperand(0, MapValue(G->getOperand(0), *Map, CopyFlags));

  if (auto *Object = dyn_cast<GlobalObject>(G)) {
    if (!isa<GlobalVariable>(G))
      cast<GlobalObject>(Copy)->copyMetadata(Object, 0);
    if (const Comdat *Old = Object->getComdat()) {
      Comdat *New = Copy->getParent()->getOrInsertComdat(Old->getName());
      New->setSelectionKind(Old->getSelectionKind());
      cast<GlobalObject>(Copy)->setComdat(New);
    }
  }
}
}
