// Metadata, without the C API's detour through values.
#include "shim.h"

// `RawPlace` mirrors this.
struct Source {
  Str Name, Directory, File;
  unsigned Line, Column;
};

template <class Node> static Source sourceOf(StringRef Name, Node *N, unsigned Column = 0) {
  return {str(Name), str(N->getDirectory()), str(N->getFilename()), N->getLine(), Column};
}

static StringRef nameOf(DISubprogram *F) { return F->getLinkageName().empty() ? F->getName() : F->getLinkageName(); }

bool sharesContext(Metadata *M, LLVMContext &Context) {
  if (auto *Text = dyn_cast<MDString>(M))
    return MDString::get(Context, Text->getString()) == Text;
  return &(isa<MDNode>(M) ? cast<MDNode>(M)->getContext() : cast<ValueAsMetadata>(M)->getContext()) == &Context;
}

static Metadata *operandOf(Metadata *M, size_t Index) {
  auto *Node = dyn_cast<MDNode>(M);
  return Node && Index < Node->getNumOperands() ? Node->getOperand(Index).get() : nullptr;
}

// Whether this is a constant that is freed with a module, and not with the context.
static bool isMention(Metadata *M) {
  auto *Wrapper = dyn_cast_or_null<ConstantAsMetadata>(M);
  bool Found = false;
  if (SmallPtrSet<Constant *, 8> Seen; Wrapper && !isa<ConstantData>(Wrapper->getValue()))
    eachGlobal(Wrapper->getValue(), Seen, [&](GlobalValue *) { Found = true; });
  return Found;
}

// An operand that was changed without uniquing the node again, which could merge it with another.
// LLVM has no public way to do that, so the shim is compiled with `-fno-access-control`.
struct Patch {
  MDNode *Node;
  unsigned Index, Storage;
  TrackingMDRef Operand;

  void apply() {
    Node->Storage = Storage;
    Node->setOperand(Index, Operand.get());
  }
};

extern "C" {

Metadata *dpl_context_tuple(LLVMContext *Context, Slice<Metadata *> Operands) {
  bool Fit = all_of(Operands, [&](Metadata *M) { return sharesContext(M, *Context); });
  return Fit ? MDNode::get(*Context, Operands.items()) : nullptr;
}

Metadata *dpl_context_string(LLVMContext *Context, Str Text) { return MDString::get(*Context, Text); }
Metadata *dpl_context_node(LLVMContext *Context, Metadata *M) { return isa<MDNode>(M) && sharesContext(M, *Context) ? M : nullptr; }
Metadata *dpl_annotated_as_metadata(Value *V) { return isa<Constant>(V) ? ValueAsMetadata::get(V) : nullptr; }

bool dpl_metadata_is_node(Metadata *M) { return isa<MDNode>(M); }
bool dpl_metadata_is_compile_unit(Metadata *M) { return isa<DICompileUnit>(M); }
size_t dpl_metadata_operand_count(Metadata *M) { return isa<MDNode>(M) ? cast<MDNode>(M)->getNumOperands() : 0; }
Metadata *dpl_metadata_operand(Metadata *M, size_t Index) { return isMention(operandOf(M, Index)) ? nullptr : operandOf(M, Index); }
Str dpl_metadata_string(Metadata *M) { return isa<MDString>(M) ? str(cast<MDString>(M)->getString()) : Str(); }
Value *dpl_metadata_constant(Metadata *M) { return mdconst::dyn_extract_or_null<Constant>(M); }

Value *dpl_module_mention(Module *M, Metadata *Node, size_t Index) {
  Value *Found = dpl_metadata_constant(operandOf(Node, Index));
  return Found && belongs(Found, M) ? Found : nullptr;
}

// Leaves Index at the first operand from there on that is a node or mentions a global, or at the end.
Metadata *dpl_metadata_seek(Metadata *M, size_t *Index) {
  for (size_t Count = dpl_metadata_operand_count(M); *Index < Count; ++*Index)
    if (Metadata *Operand = operandOf(M, *Index); isa_and_nonnull<MDNode>(Operand) || isMention(Operand))
      return dyn_cast<MDNode>(Operand);
  *Index = SIZE_MAX;
  return nullptr;
}

bool dpl_metadata_describes_constant(Metadata *M) {
  auto *Variable = dyn_cast<DIGlobalVariableExpression>(M);
  auto *Expression = Variable ? dyn_cast_or_null<DIExpression>(Variable->getRawExpression()) : nullptr;
  return Expression && Expression->isConstant();
}

bool dpl_metadata_clear(Metadata *M, size_t Index) {
  auto *Unit = dyn_cast<DICompileUnit>(M);
  return !Unit || (Index < Unit->getNumOperands() && (Unit->replaceOperandWith(Index, nullptr), true));
}

std::vector<Patch> *dpl_patches_create() { return new std::vector<Patch>; }

bool dpl_metadata_patch(Metadata *M, size_t Index, Metadata *New, std::vector<Patch> *Undo) {
  auto *Node = dyn_cast<MDNode>(M);
  if (Index >= dpl_metadata_operand_count(M) || (New && !sharesContext(New, Node->getContext())))
    return false;
  if (Node->getOperand(Index) != New) {
    Undo->push_back({Node, unsigned(Index), Node->Storage, TrackingMDRef(Node->getOperand(Index))});
    Patch{Node, unsigned(Index), New ? Node->Storage : unsigned(Metadata::Distinct), TrackingMDRef(New)}.apply();
  }
  return true;
}

void dpl_patches_undo(std::vector<Patch> *Undo) {
  for (Patch &Original : reverse(*Undo))
    Original.apply();
  delete Undo;
}

MDNode *dpl_annotated_attachment(Value *V, Str Kind) {
  if (auto *I = dyn_cast<Instruction>(V))
    return I->getMetadata(Kind);
  return isa<GlobalObject>(V) ? cast<GlobalObject>(V)->getMetadata(Kind) : nullptr;
}

bool dpl_annotated_attach(Value *V, Str Kind, Metadata *Node) {
  if (!isa<Instruction, GlobalObject>(V) || !dpl_context_node(&V->getContext(), Node))
    return false;
  if (auto *I = dyn_cast<Instruction>(V))
    I->setMetadata(Kind, cast<MDNode>(Node));
  else
    cast<GlobalObject>(V)->setMetadata(Kind, cast<MDNode>(Node));
  return true;
}

Source dpl_metadata_place(Metadata *M) {
  auto *At = dyn_cast_or_null<DILocation>(M);
  return At ? sourceOf(nameOf(At->getScope()->getSubprogram()), At, At->getColumn()) : Source();
}

Metadata *dpl_metadata_inlined_at(Metadata *M) { return isa<DILocation>(M) ? cast<DILocation>(M)->getInlinedAt() : nullptr; }

Source dpl_annotated_place(Value *V) {
  SmallVector<DIGlobalVariableExpression *, 1> Found;
  if (auto *G = dyn_cast<GlobalVariable>(V); G && (G->getDebugInfo(Found), !Found.empty()))
    return sourceOf(Found[0]->getVariable()->getName(), Found[0]->getVariable());
  if (auto *F = dyn_cast<Function>(V); F && F->getSubprogram())
    return sourceOf(nameOf(F->getSubprogram()), F->getSubprogram());
  return dpl_metadata_place(isa<Instruction>(V) ? cast<Instruction>(V)->getDebugLoc().get() : nullptr);
}

Source dpl_annotated_declared_place(Value *V) {
  SmallVector<DbgVariableRecord *> Records = to_vector(findDVRDeclares(V));
  if (auto *Slot = dyn_cast<AllocaInst>(V))
    append_range(Records, at::getDVRAssignmentMarkers(Slot));
  return Records.empty() ? Source() : sourceOf(Records.back()->getVariable()->getName(), Records.back()->getVariable());
}

List dpl_global_debug_records(GlobalValue *G) {
  SmallVector<MDNode *, 1> Nodes;
  if (auto *V = dyn_cast<GlobalVariable>(G))
    V->getMetadata(LLVMContext::MD_dbg, Nodes);
  return listOf(Nodes);
}

// Locations are replaced by their scopes, and immediate repeats of a scope are left out.
List dpl_metadata_roots(GlobalValue *G) {
  NewList Roots;
  auto Visit = [&](const Metadata *M) { M ? Roots.add(M) : void(); };
  SmallVector<std::pair<unsigned, MDNode *>, 8> Attachments;
  auto VisitAttachments = [&] { for_each(make_second_range(Attachments), Visit), Attachments.clear(); };
  SmallPtrSet<const DILocation *, 32> SeenCallSites;
  const Metadata *LastScope = nullptr;
  auto VisitLocation = [&](const DILocation *At) {
    for (bool IsOwn = true; At && (IsOwn || SeenCallSites.insert(At).second); At = At->getInlinedAt(), IsOwn = false)
      if (At->getRawScope() != LastScope)
        Visit(LastScope = At->getRawScope());
  };
  auto VisitValue = [&](const Metadata *M) { Visit(isa_and_nonnull<LocalAsMetadata>(M) ? nullptr : M); };
  auto VisitValues = [&](const Metadata *M) {
    isa_and_nonnull<DIArgList>(M) ? void(for_each(cast<DIArgList>(M)->getArgs(), VisitValue)) : VisitValue(M);
  };
  if (auto *Object = dyn_cast<GlobalObject>(G))
    Object->getAllMetadata(Attachments);
  VisitAttachments();
  auto *F = dyn_cast<Function>(G);
  if (!F)
    return Roots;
  for (const Instruction &I : instructions(F)) {
    VisitLocation(I.getDebugLoc().get());
    if (I.hasMetadataOtherThanDebugLoc()) {
      I.getAllMetadataOtherThanDebugLoc(Attachments);
      VisitAttachments();
    }
    if (isa<CallBase>(I))
      for (const Value *V : I.operand_values())
        if (auto *Wrapper = dyn_cast<MetadataAsValue>(V))
          VisitValues(Wrapper->getMetadata());
    for (const DbgRecord &Record : I.getDbgRecordRange()) {
      VisitLocation(Record.getDebugLoc().get());
      if (auto *Variable = dyn_cast<DbgVariableRecord>(&Record)) {
        Visit(Variable->getRawVariable());
        VisitValues(Variable->getRawLocation());
        if (Variable->isDbgAssign())
          VisitValues(Variable->getRawAddress());
      } else {
        Visit(cast<DbgLabelRecord>(Record).getRawLabel());
      }
    }
  }
  return Roots;
}
}
