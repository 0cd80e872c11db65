// Functions, variables and aliases: their attributes, their state and what they refer to.
#include "shim.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

// What internalizing a global may change.
struct GlobalState {
  Comdat *Group;
  AttributeList Attributes;
  unsigned Linkage, Visibility, Storage, Selection;
  bool Local;
};
static_assert(sizeof(GlobalState) == 40, "ffi::GlobalState mirrors this size");

enum ReferenceTag : unsigned { Operand, CallArgument, Callee, IndirectCall };

static Str valueOf(Attribute A) { return A.isValid() ? Str::of(A.getValueAsString()) : Str::absent(); }

extern "C" {

Str dpl_attribute(const GlobalValue *G, Str Name) {
  if (auto *F = dyn_cast<Function>(G))
    return valueOf(F->getFnAttribute(Name));
  if (auto *V = dyn_cast<GlobalVariable>(G))
    return valueOf(V->getAttribute(Name));
  return Str::absent();
}

void dpl_set_attribute(GlobalValue *G, Str Name, Str Value) {
  if (auto *F = dyn_cast<Function>(G))
    F->addFnAttr(Name, Value);
  else if (auto *V = dyn_cast<GlobalVariable>(G))
    V->addAttribute(Name, Value);
}

bool dpl_is_discardable(const GlobalValue *G) { return G->isDiscardableIfUnused(); }

bool dpl_is_interposable(GlobalValue *G) { return G->isInterposable(); }

bool dpl_is_emitted(GlobalValue *G) {
  return !G->isDeclarationForLinker() && G->getSection() != "llvm.metadata";
}

void dpl_keep(GlobalValue *G) { appendToUsed(*G->getParent(), G); }

void dpl_save_state(GlobalValue *G, GlobalState *State) {
  auto *Object = dyn_cast<GlobalObject>(G);
  auto *F = dyn_cast<Function>(G);
  Comdat *Group = Object ? Object->getComdat() : nullptr;
  *State = {Group,           F ? F->getAttributes() : AttributeList(),
            G->getLinkage(), G->getVisibility(),
            G->getDLLStorageClass(), Group ? unsigned(Group->getSelectionKind()) : 0,
            G->isDSOLocal()};
}

void dpl_restore_state(GlobalValue *G, const GlobalState *State) {
  G->setLinkage(GlobalValue::LinkageTypes(State->Linkage));
  G->setVisibility(GlobalValue::VisibilityTypes(State->Visibility));
  G->setDLLStorageClass(GlobalValue::DLLStorageClassTypes(State->Storage));
  G->setDSOLocal(State->Local);
  if (auto *Object = dyn_cast<GlobalObject>(G); Object && Object->getComdat() != State->Group)
    Object->setComdat(State->Group);
  if (State->Group)
    State->Group->setSelectionKind(Comdat::SelectionKind(State->Selection));
  if (auto *F = dyn_cast<Function>(G))
    F->setAttributes(State->Attributes);
}

// Moves G to the end of its list in M.
void dpl_move_global(GlobalValue *G, Module *M) {
  G->removeFromParent();
  if (auto *F = dyn_cast<Function>(G))
    M->getFunctionList().push_back(F);
  else if (auto *V = dyn_cast<GlobalVariable>(G))
    M->insertGlobalVariable(V);
  else if (auto *A = dyn_cast<GlobalAlias>(G))
    M->insertAlias(A);
  else
    M->insertIFunc(cast<GlobalIFunc>(G));
}

// Gives Old's place, name, attributes, metadata and uses to a variable with a new initializer.
GlobalVariable *dpl_replace_variable(GlobalVariable *Old, Constant *Initializer) {
  auto *New = new GlobalVariable(*Old->getParent(), Initializer->getType(), Old->isConstant(), Old->getLinkage(),
                                 Initializer, "", Old, Old->getThreadLocalMode(), Old->getAddressSpace());
  New->copyAttributesFrom(Old);
  New->setComdat(Old->getComdat());
  New->copyMetadata(Old, 0);
  New->takeName(Old);
  Old->replaceAllUsesWith(New);
  Old->eraseFromParent();
  return New;
}

void dpl_drop_content(GlobalValue *G) {
  if (auto *F = dyn_cast<Function>(G))
    F->dropAllReferences();
  else if (auto *V = dyn_cast<GlobalVariable>(G))
    V->setInitializer(nullptr);
  else
    G->setOperand(0, nullptr);
}

bool dpl_is_used(GlobalValue *G) {
  G->removeDeadConstantUsers();
  return !G->use_empty();
}

void dpl_erase_global(GlobalValue *G) { G->eraseFromParent(); }

// Visits each constant operand that could hold a global, and the type of each indirect call.
void dpl_each_reference(const GlobalValue *G, Visitor Visit) {
  auto MayHoldGlobal = [](const Value *V) { return V && isa<Constant>(V) && !isa<ConstantData>(V); };
  for (const Value *V : G->operand_values())
    if (MayHoldGlobal(V))
      Visit(Operand, V);
  auto *F = dyn_cast<Function>(G);
  if (!F)
    return;
  for (const Instruction &I : instructions(F)) {
    auto *Call = dyn_cast<CallBase>(&I);
    for (const Use &U : I.operands())
      if (MayHoldGlobal(U))
        Visit(!Call ? Operand : Call->isCallee(&U) ? Callee : CallArgument, U.get());
    if (Call && Call->isIndirectCall())
      Visit(IndirectCall, Call->getFunctionType());
  }
}

bool dpl_is_mentioned_by_metadata(const Constant *C) {
  return C->isUsedByMetadata() || any_of(C->users(), [](const User *U) {
           return isa<Constant>(U) && !isa<GlobalValue>(U) && dpl_is_mentioned_by_metadata(cast<Constant>(U));
         });
}
}
