// Constants, instructions and their types.
#include "shim.h"

#include "llvm/Analysis/Utils/Local.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

extern "C" {

bool dpl_has_fixed_size(const Type *T) { return T->isSized() && !T->isScalableTy(); }

Value *dpl_strip_pointer_casts(Value *V) { return V->stripPointerCasts(); }

Value *dpl_constant_base(const DataLayout *Layout, Value *Pointer, int64_t *Offset) {
  APInt Sum(Layout->getIndexTypeSizeInBits(Pointer->getType()), 0);
  Value *Base = Pointer->stripAndAccumulateConstantOffsets(*Layout, Sum, true);
  *Offset = Sum.sextOrTrunc(64).getSExtValue();
  return Base;
}

// The bits of an integer or floating-point constant, in 64-bit words from the lowest.
uint64_t dpl_constant_word(const Constant *C, unsigned Index) {
  auto *Integer = dyn_cast<ConstantInt>(C);
  auto *Float = dyn_cast<ConstantFP>(C);
  APInt Bits = Integer ? Integer->getValue() : Float ? Float->getValueAPF().bitcastToAPInt() : APInt();
  return Index < Bits.getNumWords() ? Bits.getRawData()[Index] : 0;
}

Type *dpl_struct_return_type(const CallBase *Call) {
  return Call->arg_size() > 0 && Call->paramHasAttr(0, Attribute::StructRet) ? Call->getParamStructRetType(0) : nullptr;
}

Type *dpl_result_element_type(const GetElementPtrInst *Gep) { return Gep->getResultElementType(); }

// Whether all threads must reach this very instruction, or it can have no copy for another reason.
bool dpl_must_stay_single(Instruction *I) {
  auto *Call = dyn_cast<CallBase>(I);
  return I->isEHPad() || I->getType()->isTokenTy() || isa<IndirectBrInst>(I) ||
         (Call && (Call->isConvergent() || Call->cannotDuplicate() || Call->isTerminator()));
}

void dpl_move_before(Instruction *I, Instruction *Next) {
  if (I != Next)
    I->moveBefore(Next->getIterator());
}

BasicBlock *dpl_split_before(Instruction *I) { return I->getParent()->splitBasicBlock(I); }

// Makes an `invoke` return to a block of its own, where code can use its result.
void dpl_isolate_return(InvokeInst *Invoke) {
  BasicBlock *Next = Invoke->getNormalDest();
  if (!Next->getSinglePredecessor() || isa<PHINode>(Next->front()))
    SplitBlockPredecessors(Next, Invoke->getParent(), "");
}

Value *dpl_element_offset(IRBuilder<> *B, Value *Element) {
  return emitGEPOffset(B, B->GetInsertBlock()->getDataLayout(), cast<User>(Element), true);
}

// Unlike the C API's builder, these two never fold.
Instruction *dpl_truncate_or_bitcast(IRBuilder<> *B, Value *V, Type *Ty) {
  return B->Insert(CastInst::CreateTruncOrBitCast(V, Ty));
}

Instruction *dpl_gep(IRBuilder<> *B, Type *Ty, Value *Pointer, Value *const *Indices, size_t Count, bool InBounds) {
  auto *Gep = GetElementPtrInst::Create(Ty, Pointer, ArrayRef(Indices, Count));
  Gep->setIsInBounds(InBounds);
  return B->Insert(Gep);
}
}
