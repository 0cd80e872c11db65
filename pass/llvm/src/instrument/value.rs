//! Values: constants, variables, parameters and instructions. Functions are in `function.rs`.

use super::shim::*;
use super::{Block, Opcode, Type};
use inkwell::llvm_sys::LLVMLinkage::{LLVMInternalLinkage, LLVMPrivateLinkage};
use inkwell::llvm_sys::LLVMValueKind::*;
use inkwell::llvm_sys::core::*;
use inkwell::llvm_sys::prelude::{LLVMUseRef, LLVMValueRef};
use std::iter::successors;
use std::marker::PhantomData;
use std::path::Path;

/// Any value of a module.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Value<'m>(pub(super) LLVMValueRef, PhantomData<&'m ()>);

/// What a [`Value`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A function.
    Function,
    /// A global variable.
    Variable,
    /// Another name for a global.
    Alias,
    /// A function's parameter.
    Parameter,
    /// An instruction.
    Instruction,
    /// A constant that has an opcode and operands.
    Expression,
    /// Inline assembly.
    Assembly,
    /// Any other constant, a block, or metadata.
    Other,
}

/// What debug information says of a value.
#[derive(Clone, Debug, Default)]
pub struct Source {
    /// The variable's name, or the mangled name of the function that the code was written in.
    pub name: String,
    /// The file.
    pub file: String,
    /// The line.
    pub line: u32,
    /// The column, or zero.
    pub column: u32,
}

impl Source {
    fn read(fill: impl FnOnce(&mut RawSource)) -> Option<Self> {
        let mut raw = RawSource::default();
        fill(&mut raw);
        let RawSource {
            name,
            directory,
            file,
            line,
            column,
        } = raw;
        (file.length != 0).then(|| Self {
            name: name.to_lossy(),
            file: Path::new(&directory.to_lossy())
                .join(file.to_lossy())
                .display()
                .to_string(),
            line,
            column,
        })
    }
}

impl<'m> Value<'m> {
    pub(super) fn new(raw: LLVMValueRef) -> Self {
        Self::optional(raw).expect("a value")
    }

    pub(super) fn optional(raw: LLVMValueRef) -> Option<Self> {
        (!raw.is_null()).then_some(Self(raw, PhantomData))
    }

    pub(super) fn raw(values: &[Self]) -> Vec<LLVMValueRef> {
        values.iter().map(|value| value.0).collect()
    }

    /// The pointer, after asserting the kind.
    pub(super) fn expect(self, kind: Kind) -> LLVMValueRef {
        assert_eq!(self.kind(), kind);
        self.0
    }

    /// What it is.
    pub fn kind(self) -> Kind {
        match ffi!(LLVMGetValueKind(self.0)) {
            LLVMFunctionValueKind => Kind::Function,
            LLVMGlobalVariableValueKind => Kind::Variable,
            LLVMGlobalAliasValueKind => Kind::Alias,
            LLVMArgumentValueKind => Kind::Parameter,
            LLVMInstructionValueKind => Kind::Instruction,
            LLVMConstantExprValueKind => Kind::Expression,
            LLVMInlineAsmValueKind => Kind::Assembly,
            _ => Kind::Other,
        }
    }

    /// The opcode of an instruction or constant expression.
    pub fn opcode(self) -> Option<Opcode> {
        match self.kind() {
            Kind::Instruction => Some(ffi!(LLVMGetInstructionOpcode(self.0))),
            Kind::Expression => Some(ffi!(LLVMGetConstOpcode(self.0))),
            _ => None,
        }
    }

    /// Whether it has this opcode.
    pub fn is(self, opcode: Opcode) -> bool {
        self.opcode() == Some(opcode)
    }

    /// Its type.
    pub fn ty(self) -> Type<'m> {
        Type::new(ffi!(LLVMTypeOf(self.0)))
    }

    /// Its name; empty if it has none.
    pub fn name(self) -> String {
        let mut length = 0;
        let start = ffi!(LLVMGetValueName2(self.0, &mut length)).cast();
        Text { start, length }.to_lossy()
    }

    /// Whether it is a constant, as the address of a global is.
    pub fn is_constant(self) -> bool {
        ffi!(LLVMIsConstant(self.0)) != 0
    }

    /// The value of an integer constant of at most 64 bits, sign-extended.
    pub fn integer(self) -> Option<i64> {
        (!ffi!(LLVMIsAConstantInt(self.0)).is_null() && self.ty().bits()? <= 64)
            .then(|| ffi!(LLVMConstIntGetSExtValue(self.0)))
    }

    /// How many operands it has. A call's last is the callee.
    pub fn operand_count(self) -> u32 {
        if ffi!(LLVMIsAUser(self.0)).is_null() {
            return 0;
        }
        ffi!(LLVMGetNumOperands(self.0)).cast_unsigned()
    }

    /// One operand.
    pub fn operand(self, index: u32) -> Self {
        assert!(index < self.operand_count());
        Self::new(ffi!(LLVMGetOperand(self.0, index)))
    }

    /// All operands.
    pub fn operands(self) -> impl Iterator<Item = Self> {
        (0..self.operand_count()).map(move |index| self.operand(index))
    }

    /// Replaces an operand of an instruction by a value of the same type.
    pub fn set_operand(self, index: u32, value: Self) {
        assert_eq!(self.operand(index).ty(), value.ty());
        ffi!(LLVMSetOperand(
            self.expect(Kind::Instruction),
            index,
            value.0
        ));
    }

    /// Makes a load or store go through another pointer, in any address space.
    pub fn set_pointer(self, pointer: Self) {
        assert!(
            pointer.ty().is_pointer() && (self.is(Opcode::LLVMLoad) || self.is(Opcode::LLVMStore))
        );
        ffi!(LLVMSetOperand(self.0, self.operand_count() - 1, pointer.0));
    }

    /// What uses it, once for each use. Plain constants keep no such list.
    pub fn users(self) -> Vec<Self> {
        let present = |raw: LLVMUseRef| (!raw.is_null()).then_some(raw);
        successors(present(ffi!(LLVMGetFirstUse(self.0))), |&at| {
            present(ffi!(LLVMGetNextUse(at)))
        })
        .map(|at| Self::new(ffi!(LLVMGetUser(at))))
        .collect()
    }

    /// Makes every user of this instruction use `other`.
    pub fn replace_with(self, other: Self) {
        assert!(self != other && self.ty() == other.ty());
        ffi!(LLVMReplaceAllUsesWith(
            self.expect(Kind::Instruction),
            other.0
        ));
    }

    /// Erases an unused instruction or function.
    pub fn erase(self) {
        assert!(self.users().is_empty());
        match self.kind() {
            Kind::Function => ffi!(LLVMDeleteFunction(self.0)),
            _ => ffi!(LLVMInstructionEraseFromParent(
                self.expect(Kind::Instruction)
            )),
        }
    }

    /// Where debug information puts a variable, a function or an instruction.
    pub fn source(self) -> Option<Source> {
        Source::read(|raw| ffi!(dpl_instrument_source(self.0, raw)))
    }

    /// The local variable that debug information says lies at this address.
    pub fn declaration(self) -> Option<Source> {
        Source::read(|raw| ffi!(dpl_instrument_declaration(self.0, raw)))
    }

    /// The bytes in this kind of metadata of an instruction or global.
    pub fn label(self, kind: &str) -> Option<Vec<u8>> {
        let mut bytes = Text::default();
        ffi!(dpl_instrument_label(self.0, &Text::new(kind), &mut bytes)).then(|| bytes.to_vec())
    }

    /// Attaches metadata that holds `bytes`, or nothing if they are empty.
    pub fn set_label(self, kind: &str, bytes: &[u8]) {
        ffi!(dpl_instrument_set_label(
            self.0,
            &Text::new(kind),
            &Text::new(bytes)
        ));
    }

    /// The value of an attribute of a function or variable; empty if it has none.
    pub fn attribute(self, name: &str) -> Option<String> {
        let mut text = Text::default();
        ffi!(dpl_instrument_attribute(
            self.0,
            &Text::new(name),
            &mut text
        ))
        .then(|| text.to_lossy())
    }

    /// Removes an attribute from a function or call, its result and its parameters.
    pub fn remove_attribute(self, name: &str) {
        ffi!(dpl_instrument_remove_attribute(self.0, &Text::new(name)));
    }

    /// The type of what a variable, an `alloca` or a `byval` parameter holds.
    pub fn held_type(self) -> Option<Type<'m>> {
        let raw = match self.kind() {
            Kind::Variable => ffi!(LLVMGlobalGetValueType(self.0)),
            Kind::Parameter => ffi!(dpl_instrument_by_value_type(self.0)),
            _ if self.is(Opcode::LLVMAlloca) => ffi!(LLVMGetAllocatedType(self.0)),
            _ => return None,
        };
        (!raw.is_null()).then(|| Type::new(raw))
    }
}

/// Functions and variables.
impl Value<'_> {
    fn is_global(self) -> bool {
        matches!(self.kind(), Kind::Function | Kind::Variable | Kind::Alias)
    }

    /// Whether it is a global that is defined elsewhere.
    pub fn is_declaration(self) -> bool {
        self.is_global() && ffi!(LLVMIsDeclaration(self.0)) != 0
    }

    /// Whether it is a global that other modules cannot name.
    pub fn is_local(self) -> bool {
        self.is_global()
            && matches!(
                ffi!(LLVMGetLinkage(self.0)),
                LLVMInternalLinkage | LLVMPrivateLinkage
            )
    }

    /// Whether it is a global that the link may replace by a different definition.
    pub fn is_interposable(self) -> bool {
        self.is_global() && ffi!(dpl_instrument_is_interposable(self.0))
    }

    /// Whether it is a global that gets a place in this module's object file.
    pub fn is_emitted(self) -> bool {
        self.is_global() && ffi!(dpl_instrument_is_emitted(self.0))
    }

    /// Whether it is a variable that never changes.
    pub fn is_read_only(self) -> bool {
        self.kind() == Kind::Variable && ffi!(LLVMIsGlobalConstant(self.0)) != 0
    }

    /// Whether it is a variable of which each host thread has a copy.
    pub fn is_thread_local(self) -> bool {
        self.kind() == Kind::Variable && ffi!(LLVMIsThreadLocal(self.0)) != 0
    }

    /// Gives a defined global internal linkage.
    pub fn make_local(self) {
        assert!(self.is_global() && !self.is_declaration());
        ffi!(LLVMSetLinkage(self.0, LLVMInternalLinkage));
    }

    /// Adds a variable to `llvm.used`.
    pub fn keep(self) {
        ffi!(dpl_instrument_keep(self.expect(Kind::Variable)));
    }
}

/// Instructions.
impl<'m> Value<'m> {
    /// The block that it is in.
    pub fn block(self) -> Block<'m> {
        Block::new(ffi!(LLVMGetInstructionParent(
            self.expect(Kind::Instruction)
        )))
    }

    /// The next one in its block.
    pub fn next(self) -> Option<Self> {
        Self::optional(ffi!(LLVMGetNextInstruction(self.expect(Kind::Instruction))))
    }

    /// Moves it in front of another.
    pub fn move_before(self, next: Self) {
        ffi!(dpl_instrument_move_before(
            self.expect(Kind::Instruction),
            next.expect(Kind::Instruction)
        ));
    }

    /// Moves it and all that follows to a new block, to which the old one then branches.
    pub fn split_before(self) -> Block<'m> {
        assert!(!self.is(Opcode::LLVMPHI));
        Block::new(ffi!(dpl_instrument_split_before(
            self.expect(Kind::Instruction)
        )))
    }

    /// Whether it may have no copy, as a barrier may not.
    pub fn must_stay_single(self) -> bool {
        ffi!(dpl_instrument_must_stay_single(
            self.expect(Kind::Instruction)
        ))
    }

    /// Whether it is an `alloca` that can become SSA values.
    pub fn is_promotable(self) -> bool {
        self.is(Opcode::LLVMAlloca) && ffi!(dpl_instrument_is_promotable(self.0))
    }

    /// Clears `inbounds`, `nusw` and `nuw` if it is a `getelementptr` instruction.
    pub fn allow_wrapping(self) {
        if self.kind() == Kind::Instruction && self.is(Opcode::LLVMGetElementPtr) {
            ffi!(LLVMGEPSetNoWrapFlags(self.0, 0));
        }
    }

    /// Whether it is arithmetic that promises not to overflow, as signed or as unsigned numbers.
    pub fn never_wraps(self, signed: bool) -> bool {
        match self.opcode().filter(|_| self.kind() == Kind::Instruction) {
            Some(Opcode::LLVMAdd | Opcode::LLVMSub | Opcode::LLVMMul | Opcode::LLVMShl) => {
                0 != if signed {
                    ffi!(LLVMGetNSW(self.0))
                } else {
                    ffi!(LLVMGetNUW(self.0))
                }
            }
            Some(Opcode::LLVMOr) => ffi!(LLVMGetIsDisjoint(self.0)) != 0,
            _ => false,
        }
    }

    /// Whether it is a `zext` of a number that is not negative.
    pub fn extends_non_negative(self) -> bool {
        self.is(Opcode::LLVMZExt) && ffi!(LLVMGetNNeg(self.0)) != 0
    }

    /// The values of a `phi`, with the blocks that they come from.
    pub fn incoming(self) -> Vec<(Self, Block<'m>)> {
        assert!(self.is(Opcode::LLVMPHI));
        let from = |index| Block::new(ffi!(LLVMGetIncomingBlock(self.0, index)));
        (0..self.operand_count())
            .map(|index| (self.operand(index), from(index)))
            .collect()
    }

    /// Adds a value to a `phi`.
    pub fn add_incoming(self, mut value: Self, mut from: Block<'m>) {
        assert!(self.is(Opcode::LLVMPHI) && self.ty() == value.ty());
        ffi!(LLVMAddIncoming(self.0, &mut value.0, &mut from.0, 1));
    }
}
