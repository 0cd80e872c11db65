// Metadata, without the C API's detour through values.
#include "shim.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/DebugProgramInstruction.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;

enum MetadataTag : unsigned { Node, Unit, String, Constant_, Other };

// Reaches MDNode's protected members. No object of this type exists.
struct NodeAccess : MDNode {
  static void set(MDNode *N, unsigned Index, Metadata *New) { (N->*&NodeAccess::setOperand)(Index, New); }
  static void setDistinct(MDNode *N, bool IsDistinct) {
    static_cast<NodeAccess *>(N)->Storage = IsDistinct ? Distinct : Uniqued;
  }
};

// `ffi::RawSource` mirrors this.
struct Source {
  Str Name, Directory, File;
  unsigned Line, Column;
};

static Str nameOf(const DISubprogram *Function) {
  return Str::of(Function->getLinkageName().empty() ? Function->getName() : Function->getLinkageName());
}

static Source sourceOf(const DIVariable *V) {
  return {Str::of(V->getName()), Str::of(V->getDirectory()), Str::of(V->getFilename()), V->getLine(), 0};
}

extern "C" {

unsigned dpl_metadata_tag(const Metadata *M) {
  if (isa<MDNode>(M))
    return isa<DICompileUnit>(M) ? Unit : Node;
  return isa<MDString>(M) ? String : isa<ConstantAsMetadata>(M) ? Constant_ : Other;
}

const MDOperand *dpl_node_operands(const MDNode *N, size_t *Count) {
  static_assert(sizeof(MDOperand) == sizeof(Metadata *), "Rust reads the operands as pointers");
  *Count = N->getNumOperands();
  return N->op_begin();
}

Str dpl_metadata_string(const MDString *S) { return Str::of(S->getString()); }

Constant *dpl_metadata_constant(const ConstantAsMetadata *C) { return C->getValue(); }

bool dpl_node_is_distinct(const MDNode *N) { return N->isDistinct(); }

// Changes an operand without uniquing the node again, which could merge it with another.
void dpl_node_patch(MDNode *N, unsigned Index, Metadata *New, bool IsDistinct) {
  NodeAccess::setDistinct(N, IsDistinct);
  NodeAccess::set(N, Index, New);
}

MDNode *dpl_attachment(const Value *V, Str Kind) {
  if (auto *I = dyn_cast<Instruction>(V))
    return I->getMetadata(Kind);
  auto *Object = dyn_cast<GlobalObject>(V);
  return Object && Object->hasMetadata() ? Object->getMetadata(Kind) : nullptr;
}

void dpl_set_attachment(Value *V, Str Kind, MDNode *Node) {
  if (auto *I = dyn_cast<Instruction>(V))
    I->setMetadata(Kind, Node);
  else
    cast<GlobalObject>(V)->setMetadata(Kind, Node);
}

void dpl_clear_attachments(GlobalObject *G) { G->clearMetadata(); }

void dpl_source(Value *V, Source *Out) {
  if (auto *G = dyn_cast<GlobalVariable>(V)) {
    SmallVector<DIGlobalVariableExpression *, 1> Found;
    G->getDebugInfo(Found);
    if (!Found.empty())
      *Out = sourceOf(Found.front()->getVariable());
  } else if (auto *F = dyn_cast<Function>(V)) {
    if (DISubprogram *S = F->getSubprogram())
      *Out = {nameOf(S), Str::of(S->getDirectory()), Str::of(S->getFilename()), S->getLine(), 0};
  } else if (auto *I = dyn_cast<Instruction>(V)) {
    if (DILocation *L = I->getDebugLoc())
      *Out = {nameOf(L->getScope()->getSubprogram()), Str::of(L->getDirectory()), Str::of(L->getFilename()),
              L->getLine(), L->getColumn()};
  }
}

void dpl_declaration(Value *V, Source *Out) {
  for (DbgVariableRecord *Record : findDVRDeclares(V))
    *Out = sourceOf(Record->getVariable());
  if (auto *Slot = dyn_cast<AllocaInst>(V))
    for (DbgVariableRecord *Record : at::getDVRAssignmentMarkers(Slot))
      *Out = sourceOf(Record->getVariable());
}

bool dpl_describes_constant(const Metadata *M) {
  auto *Variable = dyn_cast<DIGlobalVariableExpression>(M);
  return Variable && Variable->getExpression() && Variable->getExpression()->isConstant();
}

void dpl_each_debug_attachment(const GlobalVariable *V, Visitor Visit) {
  SmallVector<MDNode *, 1> Nodes;
  V->getMetadata(LLVMContext::MD_dbg, Nodes);
  for (MDNode *N : Nodes)
    Visit(0, N);
}

// Visits the metadata that a global and its instructions point at. Locations are replaced by
// their scopes, since they hold nothing else, and immediate repeats of a scope are left out.
void dpl_each_metadata_root(const GlobalValue *G, Visitor Visit) {
  auto *Object = dyn_cast<GlobalObject>(G);
  if (!Object)
    return;
  SmallVector<std::pair<unsigned, MDNode *>, 8> Attachments;
  auto VisitAttachments = [&] {
    for (auto &Attachment : Attachments)
      Visit(0, Attachment.second);
    Attachments.clear();
  };
  SmallPtrSet<const DILocation *, 32> SeenCallSites;
  const Metadata *LastScope = nullptr;
  auto VisitLocation = [&](const DILocation *At) {
    while (At) {
      if (At->getRawScope() != LastScope)
        Visit(0, LastScope = At->getRawScope());
      At = At->getInlinedAt();
      if (At && !SeenCallSites.insert(At).second)
        break;
    }
  };
  auto VisitValues = [&](const Metadata *M) {
    if (auto *List = dyn_cast_or_null<DIArgList>(M)) {
      for (const ValueAsMetadata *Argument : List->getArgs())
        if (!isa<LocalAsMetadata>(Argument))
          Visit(0, Argument);
    } else if (M && !isa<LocalAsMetadata>(M)) {
      Visit(0, M);
    }
  };

  Object->getAllMetadata(Attachments);
  VisitAttachments();
  auto *F = dyn_cast<Function>(G);
  if (!F)
    return;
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
        Visit(0, Variable->getRawVariable());
        VisitValues(Variable->getRawLocation());
        if (Variable->isDbgAssign())
          VisitValues(Variable->getRawAddress());
      } else {
        Visit(0, cast<DbgLabelRecord>(Record).getRawLabel());
      }
    }
  }
}
}
