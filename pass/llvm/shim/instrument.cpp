// Queries and edits of IR that the C API lacks, for `src/instrument`.

#include "llvm/Analysis/Utils/Local.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"
#include "llvm/Transforms/Utils/SSAUpdater.h"

using namespace llvm;

namespace {

struct Text {
  const char *Start = nullptr;
  size_t Length = 0;
  Text() = default;
  Text(StringRef S) : Start(S.data()), Length(S.size()) {}
  operator StringRef() const { return {Start, Length}; }
};

struct Source {
  Text Name, Directory, File;
  unsigned Line = 0, Column = 0;
};

Text nameOf(const DISubprogram *Function) {
  return Function->getLinkageName().empty() ? Function->getName() : Function->getLinkageName();
}

Source sourceOf(const DIVariable *Variable) {
  return {Variable->getName(), Variable->getDirectory(), Variable->getFilename(), Variable->getLine(), 0};
}

} // namespace

extern "C" {

void dpl_instrument_source(Value *V, Source *Out) {
  if (auto *G = dyn_cast<GlobalVariable>(V)) {
    SmallVector<DIGlobalVariableExpression *, 1> Found;
    G->getDebugInfo(Found);
    if (!Found.empty())
      *Out = sourceOf(Found.front()->getVariable());
  } else if (auto *F = dyn_cast<Function>(V)) {
    if (DISubprogram *S = F->getSubprogram())
      *Out = {nameOf(S), S->getDirectory(), S->getFilename(), S->getLine(), 0};
  } else if (auto *I = dyn_cast<Instruction>(V)) {
    if (DILocation *L = I->getDebugLoc())
      *Out = {nameOf(L->getScope()->getSubprogram()), L->getDirectory(), L->getFilename(), L->getLine(),
              L->getColumn()};
  }
}

void dpl_instrument_declaration(Value *V, Source *Out) {
  for (DbgVariableRecord *Record : findDVRDeclares(V))
    *Out = sourceOf(Record->getVariable());
  if (auto *Slot = dyn_cast<AllocaInst>(V))
    for (DbgVariableRecord *Record : at::getDVRAssignmentMarkers(Slot))
      *Out = sourceOf(Record->getVariable());
}

bool dpl_instrument_attribute(Value *V, const Text *Name, Text *Out) {
  Attribute Found;
  if (auto *G = dyn_cast<GlobalVariable>(V))
    Found = G->getAttribute(*Name);
  else if (auto *F = dyn_cast<Function>(V)) {
    if (Attribute::AttrKind Kind = Attribute::getAttrKindFromName(*Name))
      return F->hasFnAttribute(Kind);
    Found = F->getFnAttribute(*Name);
  }
  *Out = Found.getValueAsString();
  return Found.isValid();
}

void dpl_instrument_add_attribute(Function *F, const Text *Name, const Text *Value) {
  if (Attribute::AttrKind Kind = Attribute::getAttrKindFromName(*Name))
    F->addFnAttr(Kind);
  else
    F->addFnAttr(*Name, *Value);
}

void dpl_instrument_limit_effects(Function *F, bool HiddenState) {
  F->setMemoryEffects(HiddenState ? MemoryEffects::inaccessibleMemOnly() : MemoryEffects::none());
}

// Removes an attribute from a function or call, its result and its parameters.
void dpl_instrument_remove_attribute(Value *V, const Text *Name) {
  Attribute::AttrKind Kind = Attribute::getAttrKindFromName(*Name);
  auto Remove = [&](auto *Holder) {
    AttributeList List = Holder->getAttributes();
    for (unsigned Index : List.indexes())
      List = Kind ? List.removeAttributeAtIndex(V->getContext(), Index, Kind)
                  : List.removeAttributeAtIndex(V->getContext(), Index, StringRef(*Name));
    Holder->setAttributes(List);
  };
  if (auto *F = dyn_cast<Function>(V))
    Remove(F);
  else if (auto *Call = dyn_cast<CallBase>(V))
    Remove(Call);
}

bool dpl_instrument_label(Value *V, const Text *Kind, Text *Out) {
  MDNode *Node = nullptr;
  if (auto *I = dyn_cast<Instruction>(V))
    Node = I->getMetadata(*Kind);
  else if (auto *G = dyn_cast<GlobalObject>(V))
    Node = G->getMetadata(*Kind);
  if (Node && Node->getNumOperands() == 1)
    if (auto *String = dyn_cast_or_null<MDString>(Node->getOperand(0)))
      *Out = String->getString();
  return Node;
}

static MDNode *nodeOf(LLVMContext &C, StringRef Bytes) {
  return Bytes.empty() ? MDNode::get(C, {}) : MDNode::get(C, MDString::get(C, Bytes));
}

void dpl_instrument_set_label(Value *V, const Text *Kind, const Text *Bytes) {
  if (auto *I = dyn_cast<Instruction>(V))
    I->setMetadata(*Kind, nodeOf(V->getContext(), *Bytes));
  else if (auto *G = dyn_cast<GlobalObject>(V))
    G->setMetadata(*Kind, nodeOf(V->getContext(), *Bytes));
}

void dpl_instrument_add_note(Module *M, const Text *Name, const Text *Bytes) {
  M->getOrInsertNamedMetadata(*Name)->addOperand(nodeOf(M->getContext(), *Bytes));
}

void dpl_instrument_take_notes(Module *M, const Text *Name, void (*Visit)(void *, const Text *), void *Data) {
  NamedMDNode *Notes = M->getNamedMetadata(*Name);
  if (!Notes)
    return;
  for (MDNode *Node : Notes->operands()) {
    auto *String = Node->getNumOperands() ? dyn_cast_or_null<MDString>(Node->getOperand(0)) : nullptr;
    Text Bytes = String ? String->getString() : "";
    Visit(Data, &Bytes);
  }
  Notes->eraseFromParent();
}

// The size of a type in memory; false if it has no fixed one.
bool dpl_instrument_size(Module *M, Type *T, bool Padded, uint64_t *Out) {
  if (!T->isSized() || T->isScalableTy())
    return false;
  *Out = Padded ? M->getDataLayout().getTypeAllocSize(T) : M->getDataLayout().getTypeStoreSize(T);
  return true;
}

Value *dpl_instrument_constant_base(Module *M, Value *Pointer, int64_t *Offset) {
  APInt Sum(M->getDataLayout().getIndexTypeSizeInBits(Pointer->getType()), 0);
  Value *Base = Pointer->stripAndAccumulateConstantOffsets(M->getDataLayout(), Sum, true);
  *Offset = Sum.sextOrTrunc(64).getSExtValue();
  return Base;
}

Value *dpl_instrument_element_offset(IRBuilder<> *B, Value *Element) {
  return emitGEPOffset(B, B->GetInsertBlock()->getDataLayout(), cast<User>(Element), true);
}

Type *dpl_instrument_by_value_type(Argument *A) { return A->getParamByValType(); }

unsigned dpl_instrument_parameter_index(Argument *A) { return A->getArgNo(); }

bool dpl_instrument_is_interposable(GlobalValue *G) { return G->isInterposable(); }

bool dpl_instrument_is_emitted(GlobalValue *G) {
  return !G->isDeclarationForLinker() && G->getSection() != "llvm.metadata";
}

bool dpl_instrument_is_must_tail(CallInst *Call) { return Call->isMustTailCall(); }

// Whether all threads must reach this very instruction, or it can have no copy for another reason.
bool dpl_instrument_must_stay_single(Instruction *I) {
  auto *Call = dyn_cast<CallBase>(I);
  return I->isEHPad() || I->getType()->isTokenTy() || isa<IndirectBrInst>(I) ||
         (Call && (Call->isConvergent() || Call->cannotDuplicate() || Call->isTerminator()));
}

bool dpl_instrument_is_promotable(AllocaInst *Slot) { return isAllocaPromotable(Slot); }

void dpl_instrument_promote(AllocaInst **Slots, size_t Count) {
  DominatorTree Tree(*Slots[0]->getFunction());
  PromoteMemToReg({Slots, Count}, Tree);
}

void dpl_instrument_move_before(Instruction *I, Instruction *Next) {
  if (I != Next)
    I->moveBefore(Next->getIterator());
}

BasicBlock *dpl_instrument_split_before(Instruction *I) { return I->getParent()->splitBasicBlock(I); }

// Makes an `invoke` return to a block of its own, where code can use its result.
void dpl_instrument_isolate_return(InvokeInst *Invoke) {
  BasicBlock *Next = Invoke->getNormalDest();
  if (!Next->getSinglePredecessor() || isa<PHINode>(Next->front()))
    SplitBlockPredecessors(Next, Invoke->getParent(), "");
}

// Folds branches on constants and drops the blocks that nothing reaches.
void dpl_instrument_prune(Function *F) { removeUnreachableBlocks(*F); }

void dpl_instrument_locate_like(IRBuilder<> *B, Instruction *I) { B->SetCurrentDebugLocation(I->getDebugLoc()); }

// Copies blocks that are entered through the first only, and joins what both versions compute.
BasicBlock *dpl_instrument_duplicate(BasicBlock **First, size_t Count) {
  ArrayRef<BasicBlock *> Blocks(First, Count);
  ValueToValueMapTy Map;
  SmallVector<BasicBlock *> Copies;
  for (BasicBlock *Block : Blocks)
    Map[Block] = Copies.emplace_back(CloneBasicBlock(Block, Map, ".checked", Block->getParent()));
  remapInstructionsInBlocks(Copies, Map);
  SmallPtrSet<BasicBlock *, 32> Inside(Blocks.begin(), Blocks.end());
  for (auto [Block, Copy] : zip(Blocks, Copies))
    for (BasicBlock *Next : successors(Block))
      if (!Inside.contains(Next))
        for (PHINode &Phi : Next->phis()) {
          Value *Incoming = Phi.getIncomingValueForBlock(Block);
          Value *Copied = Map.lookup(Incoming);
          Phi.addIncoming(Copied ? Copied : Incoming, Copy);
        }
  SmallVector<std::pair<Instruction *, SmallVector<Use *>>> Leaving;
  for (BasicBlock *Block : Blocks)
    for (Instruction &I : *Block) {
      SmallVector<Use *> Outside;
      for (Use &U : I.uses()) {
        auto *Phi = dyn_cast<PHINode>(U.getUser());
        if (!Inside.contains(Phi ? Phi->getIncomingBlock(U) : cast<Instruction>(U.getUser())->getParent()))
          Outside.push_back(&U);
      }
      if (!Outside.empty())
        Leaving.emplace_back(&I, Outside);
    }
  for (auto &[I, Outside] : Leaving) {
    SSAUpdater Updater;
    Updater.Initialize(I->getType(), I->getName());
    Updater.AddAvailableValue(I->getParent(), I);
    Updater.AddAvailableValue(cast<BasicBlock>(Map[I->getParent()]), Map[I]);
    for (Use *U : Outside)
      Updater.RewriteUse(*U);
  }
  return Copies.front();
}

// Moves the body of `F` to a new internal function with more parameters.
Function *dpl_instrument_widen(Function *F, Type **Extra, size_t Count, const Text *Name) {
  SmallVector<Type *> Parameters(F->getFunctionType()->params());
  Parameters.append(Extra, Extra + Count);
  Function *Wide = Function::Create(FunctionType::get(F->getReturnType(), Parameters, false), F->getLinkage(),
                                    F->getAddressSpace(), StringRef(*Name), F->getParent());
  Wide->copyAttributesFrom(F);
  Wide->setLinkage(GlobalValue::InternalLinkage);
  Wide->copyMetadata(F, 0);
  F->setSubprogram(nullptr);
  Wide->splice(Wide->begin(), F);
  for (auto [Old, New] : zip(F->args(), Wide->args())) {
    New.takeName(&Old);
    Old.replaceAllUsesWith(&New);
  }
  return Wide;
}

// Replaces a call by one of `Wide`, with poison for the arguments that it lacks.
CallBase *dpl_instrument_redirect(CallBase *Call, Function *Wide) {
  SmallVector<Value *> Arguments(Call->args());
  for (Argument &Extra : drop_begin(Wide->args(), Arguments.size()))
    Arguments.push_back(PoisonValue::get(Extra.getType()));
  SmallVector<OperandBundleDef> Bundles;
  Call->getOperandBundlesAsDefs(Bundles);
  CallBase *New;
  if (auto *Invoke = dyn_cast<InvokeInst>(Call))
    New = InvokeInst::Create(Wide, Invoke->getNormalDest(), Invoke->getUnwindDest(), Arguments, Bundles, "",
                             Call->getIterator());
  else
    New = CallInst::Create(Wide, Arguments, Bundles, "", Call->getIterator());
  New->setCallingConv(Call->getCallingConv());
  New->setAttributes(Call->getAttributes());
  New->copyMetadata(*Call);
  New->takeName(Call);
  Call->replaceAllUsesWith(New);
  Call->eraseFromParent();
  return New;
}

// Gives `F`, which has no body, one that calls `F`, ready to be redirected.
CallInst *dpl_instrument_forward(Function *F) {
  IRBuilder<> B(BasicBlock::Create(F->getContext(), "", F));
  CallInst *Call = B.CreateCall(F, SmallVector<Value *>(make_pointer_range(F->args())));
  Call->setCallingConv(F->getCallingConv());
  Call->setAttributes(F->getAttributes().removeFnAttributes(F->getContext()));
  F->getReturnType()->isVoidTy() ? B.CreateRetVoid() : B.CreateRet(Call);
  return Call;
}

void dpl_instrument_keep(GlobalValue *G) { appendToUsed(*G->getParent(), G); }

// Links IR text, which ends in a NUL, into `M`. On failure, passes the reason to `Fail`.
void dpl_instrument_link(Module *M, const Text *Code, void (*Fail)(void *, const Text *), void *Data) {
  LLVMContext &C = M->getContext();
  bool Discards = C.shouldDiscardValueNames();
  C.setDiscardValueNames(false);
  SMDiagnostic Problem;
  std::unique_ptr<Module> Parsed = parseAssemblyString(StringRef(*Code).drop_back(), Problem, C);
  C.setDiscardValueNames(Discards);
  Text Reason = Parsed ? "a name is taken" : Problem.getMessage();
  if (Parsed) {
    Parsed->setDataLayout(M->getDataLayout());
    Parsed->setTargetTriple(M->getTargetTriple());
  }
  if (!Parsed || Linker::linkModules(*M, std::move(Parsed)))
    Fail(Data, &Reason);
}

} // extern "C"
