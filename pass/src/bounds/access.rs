//! Recognises the instructions that touch memory.

use super::objects::{Objects, Size};
use super::{Context, notes};
use device_llvm::{Global, ModuleExt, Opcode, Value};
use runtime_abi::sanitizer::Access::{self as Direction, Read, Write};

/// LLVM's metadata for an access that no sanitizer is to check. If the optimiser drops it from a
/// checked access, the access gets a second check, which never fails.
const DONE: &str = "nosanitize";

/// How many bytes are touched.
#[derive(Clone, Copy)]
pub enum Width {
    Fixed(u64),
    /// As many as this operand says.
    Operand(u32),
    /// The lanes of `lane_size` bytes from the first to the last that operand `mask` selects.
    Masked {
        mask: u32,
        lane_size: u64,
    },
}

/// One run of bytes that an instruction touches.
#[derive(Clone, Copy)]
pub struct Span {
    /// The operand that points at it.
    pub operand: u32,
    pub width: Width,
    pub direction: Direction,
}

/// An instruction and what it touches. A copy lists its destination, then its source.
pub struct Access<'m> {
    pub instruction: Value<'m>,
    pub spans: Vec<Span>,
    /// Whether `spans` still holds all that needs a check.
    pub complete: bool,
}

impl<'m> Access<'m> {
    pub fn of(context: Context<'m>, instruction: Value<'m>) -> Option<Self> {
        let sized = |operand, like: Value<'m>, direction| {
            let width = Width::Fixed(context.unit.layout().store_size(like.ty())?);
            Some(vec![Span {
                operand,
                width,
                direction,
            }])
        };
        let spans = match instruction.opcode()? {
            Opcode::LLVMLoad => sized(0, instruction, Read),
            Opcode::LLVMStore => sized(1, instruction.operand(0), Write),
            Opcode::LLVMAtomicRMW | Opcode::LLVMAtomicCmpXchg => {
                sized(0, instruction.operand(1), Write)
            }
            Opcode::LLVMCall => {
                let callee = instruction
                    .callee()
                    .filter(|callee| callee.is_declaration())?;
                let arguments = instruction.arguments();
                match Builtin::named(&callee.label()).filter(|_| !instruction.is_must_tail())? {
                    Builtin::Returns(direction) => sized(0, instruction, direction),
                    Builtin::StoresLast => sized(0, *arguments.last()?, Write),
                    Builtin::Block(spans) => Some(spans.to_vec()),
                    Builtin::Masked(direction) => {
                        masked(context, instruction, direction).map(|span| vec![span])
                    }
                }
            }
            _ => None,
        }?;
        let is_sound = |span: &Span| {
            let operand = |index| instruction.get_operand(index).map(Value::ty);
            operand(span.operand).is_some_and(|ty| ty.is_pointer())
                && !matches!(span.width, Width::Operand(index) if operand(index).and_then(|ty| ty.bits()).is_none())
        };
        spans.iter().all(is_sound).then_some(Self {
            instruction,
            spans,
            complete: true,
        })
    }

    pub fn pointers(&self) -> impl Iterator<Item = Value<'m>> {
        self.spans
            .iter()
            .map(|span| self.instruction.operand(span.operand))
    }

    /// Leaves the spans whose pointer is not `wanted` to a later stage.
    pub fn retain(&mut self, wanted: impl Fn(Value<'m>) -> bool) {
        let before = self.spans.len();
        self.spans
            .retain(|span| wanted(self.instruction.operand(span.operand)));
        self.complete &= self.spans.len() == before;
    }
}

/// An intrinsic or library function that stands for an access.
enum Builtin {
    /// Touches a value like its result, through its first argument.
    Returns(Direction),
    /// Stores its last argument through its first.
    StoresLast,
    Block(&'static [Span]),
    Masked(Direction),
}

impl Builtin {
    fn named(name: &str) -> Option<Self> {
        const fn span(operand: u32, length: u32, direction: Direction) -> Span {
            Span {
                operand,
                width: Width::Operand(length),
                direction,
            }
        }
        const COPY: &[Span] = &[span(0, 2, Write), span(1, 2, Read)];
        const FILL: &[Span] = &[span(0, 2, Write)];
        let name = unmangled(name);
        let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| name.starts_with(prefix));
        Some(match name {
            "memcpy" | "memmove" => Self::Block(COPY),
            "memset" => Self::Block(FILL),
            "__spirv_AtomicLoad" => Self::Returns(Read),
            "__spirv_AtomicStore" => Self::StoresLast,
            _ if starts(&["llvm.memcpy.", "llvm.memmove."]) => Self::Block(COPY),
            _ if starts(&["llvm.memset."]) => Self::Block(FILL),
            _ if starts(&["llvm.masked.load."]) => Self::Masked(Read),
            _ if starts(&["llvm.masked.store."]) => Self::Masked(Write),
            _ if starts(&["llvm.nvvm.ldg.", "llvm.nvvm.ldu."]) => Self::Returns(Read),
            _ if starts(&["__spirv_AtomicFlag"]) => return None,
            _ if starts(&[
                "__spirv_Atomic",
                "llvm.nvvm.atomic.",
                "llvm.amdgcn.global.atomic.",
                "llvm.amdgcn.flat.atomic.",
            ]) =>
            {
                Self::Returns(Write)
            }
            _ => return None,
        })
    }
}

/// The bare name of a mangled function outside any namespace; other names as they are.
pub fn unmangled(name: &str) -> &str {
    let bare = name.strip_prefix("_Z").and_then(|rest| {
        let (length, rest) = rest.split_at(rest.find(|letter: char| !letter.is_ascii_digit())?);
        rest.get(..length.parse().ok()?)
    });
    bare.unwrap_or(name)
}

/// LLVM versions differ in whether an alignment follows the pointer, so count from the end.
fn masked<'m>(context: Context<'m>, call: Value<'m>, direction: Direction) -> Option<Span> {
    let count = call.operand_count() - 1;
    let (operand, mask, data) = match direction {
        Read => (0, count.checked_sub(2)?, call),
        Write => (1, count.checked_sub(1)?, call.operand(0)),
    };
    call.operand(mask).ty().lanes()?;
    let lane_size = context.unit.layout().store_size(data.ty().lanes()?.0)?;
    Some(Span {
        operand,
        width: Width::Masked { mask, lane_size },
        direction,
    })
}

pub fn mark_done(instruction: Value<'_>) {
    notes::attach(instruction, DONE, &[]);
}

/// The accesses of `function` that are not done, ignored, or plainly inside their variable.
pub fn in_doubt<'m>(
    context: Context<'m>,
    function: Global<'m>,
    objects: &Objects<'m>,
) -> Vec<Access<'m>> {
    let is_ignored = |instruction: Value<'m>| {
        !context.ignore.is_empty()
            && instruction
                .source()
                .is_some_and(|source| context.ignore.has_code(&source.name, &source.file))
    };
    let mut accesses = Vec::new();
    for instruction in function.instructions() {
        let Some(mut access) = Access::of(context, instruction) else {
            continue;
        };
        access
            .spans
            .retain(|span| !is_plainly_safe(context, instruction, span, objects));
        if access.spans.is_empty() || instruction.attachment(DONE).is_some() {
            continue;
        }
        if is_ignored(instruction) {
            mark_done(instruction);
        } else {
            accesses.push(access);
        }
    }
    accesses
}

fn is_plainly_safe<'m>(
    context: Context<'m>,
    instruction: Value<'m>,
    span: &Span,
    objects: &Objects<'m>,
) -> bool {
    let width = match span.width {
        Width::Fixed(width) => Some(width),
        Width::Operand(index) => instruction
            .operand(index)
            .signed_integer()
            .and_then(|width| width.try_into().ok()),
        Width::Masked { .. } => None,
    };
    let (base, offset) = context
        .unit
        .layout()
        .constant_base(instruction.operand(span.operand));
    let end = width
        .zip(u64::try_from(offset).ok())
        .map(|(width, offset)| width.saturating_add(offset));
    width == Some(0)
        || matches!((end, objects.size(base)), (Some(end), Some(Size::Fixed(size))) if end <= size)
}
