// Reading, checking, linking and writing modules, and what they list.
#include "shim.h"

// Otherwise the reader would verify every module that has debug info, and abort on a broken one.
static void leaveDebugInfoAlone() {
  static const char *Args[] = {"device-post-link", "-disable-auto-upgrade-debug-info"};
  [[maybe_unused]] static bool IsSet = cl::ParseCommandLineOptions(2, Args);
}

// Reads only the functions that the linker asks for.
static bool linkLazily(Linker &Into, LLVMContext &Context, Str Code, unsigned Flags) {
  auto Source = expectedToOptional(getLazyBitcodeModule(MemoryBufferRef(Code, ""), Context));
  if (!Source || errorToBool((*Source)->materializeMetadata()))
    return false;
  // Even where there is none, this leaves a trace in the table of metadata kinds.
  if (getDebugMetadataVersionFromModule(**Source) != DEBUG_METADATA_VERSION)
    StripDebugInfo(**Source);
  return !Into.linkInModule(std::move(*Source), Flags);
}

static Module *parse(LLVMContext *Context, Str Bytes, Str Name, Str *Error) {
  auto *Begin = reinterpret_cast<const unsigned char *>(Bytes.Data);
  // The text parser needs a NUL after the input, which a copy supplies.
  auto Buffer = isBitcode(Begin, Begin + Bytes.Size) && Bytes.Size >= 4
                    ? MemoryBuffer::getMemBuffer(Bytes, Name, false)
                    : MemoryBuffer::getMemBufferCopy(Bytes, StringRef(Name));
  SMDiagnostic Problem;
  if (std::unique_ptr<Module> M = parseIR(*Buffer, Problem, *Context))
    return M.release();
  std::string Place = formatv("line {0}, column {1}: ", Problem.getLineNo(), Problem.getColumnNo() + 1);
  *Error = keepText((Problem.getLineNo() > 0 ? Place : "") + Problem.getMessage().str());
  return nullptr;
}

extern "C" {

Module *dpl_read(LLVMContext *Context, Str Bytes, Str Name, Str *Error) {
  leaveDebugInfoAlone();
  return parse(Context, Bytes, Name, Error);
}

Module *dpl_read_with_libraries(LLVMContext *Context, Str Code, Slice<Str> Libraries) {
  struct Silent : DiagnosticHandler {
    bool handleDiagnostics(const DiagnosticInfo &) override { return true; }
  };
  leaveDebugInfoAlone();
  std::unique_ptr<DiagnosticHandler> Usual = Context->getDiagnosticHandler();
  Context->setDiagnosticHandler(std::make_unique<Silent>());
  Context->enableDebugTypeODRUniquing();
  // The code is moved to a new module too, since that decides the order of its globals. The name gets into images.
  auto M = std::make_unique<Module>("llvm-link", *Context);
  Linker Into(*M);
  auto AddNeeded = [&](Str Library) { return linkLazily(Into, *Context, Library, Linker::LinkOnlyNeeded); };
  bool IsLinked = linkLazily(Into, *Context, Code, Linker::None) && all_of(Libraries, AddNeeded);
  Context->disableDebugTypeODRUniquing();
  Context->setDiagnosticHandler(std::move(Usual));
  // A module that comes from a file has no such users.
  for (GlobalValue &G : M->global_values())
    G.removeDeadConstantUsers();
  return IsLinked ? M.release() : nullptr;
}

Str dpl_producer(Str Bytes) {
  return keepText(expectedToOptional(getBitcodeProducerString(MemoryBufferRef(Bytes, ""))).value_or(""));
}

Str dpl_problems(Module *M, bool *IsBroken) {
  bool InDebugInfo = false;
  if (!verifyModule(*M, nullptr, &InDebugInfo) && !InDebugInfo)
    return {};
  std::string Text;
  raw_string_ostream Stream(Text);
  *IsBroken = verifyModule(*M, &Stream, &InDebugInfo);
  return keepText(Text);
}

Str dpl_module_link(Module *M, Str Code) {
  LLVMContext &C = M->getContext();
  bool Discards = C.shouldDiscardValueNames();
  C.setDiscardValueNames(false);
  Str Error;
  std::unique_ptr<Module> Parsed(parse(&C, Code, str(""), &Error));
  C.setDiscardValueNames(Discards);
  if (!Parsed)
    return Error;
  // The linker frees what it replaces.
  SmallVector<GlobalValue *> Replaced;
  for (GlobalValue &New : Parsed->global_values())
    if (GlobalValue *Old = M->getNamedValue(New.getName()); Old && !New.isDeclaration() && !New.hasLocalLinkage())
      Replaced.push_back(Old);
  auto IsDefined = [](GlobalValue *G) { return !G->isDeclaration() && !G->hasAppendingLinkage(); };
  auto IsShared = [&](auto &Group) { return M->getComdatSymbolTable().contains(Group.getKey()); };
  if (any_of(Replaced, IsDefined) || any_of(Parsed->getComdatSymbolTable(), IsShared) || LiveAnalyses != 0)
    return str("a name is taken");
  for (GlobalValue *Old : Replaced)
    renew(Old);
  Parsed->setDataLayout(M->getDataLayout());
  Parsed->setTargetTriple(M->getTargetTriple());
  return Linker::linkModules(*M, std::move(Parsed)) ? str("a name is taken") : Str();
}

// No symbol table is written: it needs a registered target, and linkers rebuild it.
Str dpl_encode(Module *M) {
  static thread_local SmallVector<char, 0> Buffer;
  Buffer.clear();
  BitcodeWriter Writer(Buffer);
  Writer.writeModule(*M);
  Writer.writeStrtab();
  return str({Buffer.data(), Buffer.size()});
}

Module *dpl_empty_like(const Module *Source) {
  auto *M = new Module(Source->getModuleIdentifier(), Source->getContext());
  M->setSourceFileName(Source->getSourceFileName());
  M->setDataLayout(Source->getDataLayout());
  M->setTargetTriple(Source->getTargetTriple());
  M->setModuleInlineAsm(Source->getModuleInlineAsm());
  return M;
}

const DataLayout *dpl_module_layout(Module *M) { return &M->getDataLayout(); }
Value *dpl_module_find(Module *M, Str Name) { return M->getNamedValue(Name); }
List dpl_module_all_globals(Module *M) { return listOf(map_range(M->global_values(), [](auto &G) { return &G; })); }

List dpl_module_list_names(Module *M) {
  auto NameOf = [&](NamedMDNode &N) { return MDString::get(M->getContext(), N.getName()); };
  return listOf(map_range(M->named_metadata(), NameOf));
}

List dpl_module_named_list(Module *M, Str Name) {
  NamedMDNode *Nodes = M->getNamedMetadata(Name);
  return Nodes ? listOf(Nodes->operands()) : List();
}

bool dpl_module_extend_named_list(Module *M, Str Name, Slice<Metadata *> Nodes) {
  if (!all_of(Nodes, [&](Metadata *N) { return isa<MDNode>(N) && sharesContext(N, M->getContext()); }))
    return false;
  NamedMDNode *All = M->getOrInsertNamedMetadata(Name);
  for (Metadata *Node : Nodes)
    All->addOperand(cast<MDNode>(Node));
  return true;
}

bool dpl_module_set_named_list(Module *M, Str Name, Slice<Metadata *> Nodes) {
  M->getOrInsertNamedMetadata(Name)->clearOperands();
  return dpl_module_extend_named_list(M, Name, Nodes);
}

bool dpl_module_remove_named_list(Module *M, Str Name) {
  if (NamedMDNode *All = M->getNamedMetadata(Name))
    M->eraseNamedMetadata(All);
  return true;
}
}
