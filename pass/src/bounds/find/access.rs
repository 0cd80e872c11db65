//! Recognises the instructions that touch memory.

use super::span::{Shape, Span};
use super::{assembly, builtins};
use crate::bounds::base::context::Context;
use crate::bounds::base::target::Target;
use crate::ir::prelude::*;
use device_llvm::{Opcode, Value};
use runtime_abi::sanitizer::Access::{Read, Write};

/// An instruction and what it touches. A copy lists its destination, then its source.
#[derive(Clone)]
pub struct Access<'m> {
    pub instruction: Value<'m>,
    pub spans: Vec<Span>,
    /// Whether `spans` still holds all that needs a check.
    pub complete: bool,
}

impl<'m> Access<'m> {
    pub fn of(context: Context<'m>, instruction: Value<'m>) -> Option<Self> {
        let layout = context.unit.layout();
        let sized = |operand, like: Value<'m>, direction| {
            let shape = Shape::fixed(layout.store_size(like.ty())?);
            Some(vec![Span::new(operand, shape, direction)])
        };
        let spans = match instruction.opcode()? {
            Opcode::Load => sized(0, instruction, Read),
            Opcode::Store => sized(1, instruction.operand(0), Write),
            Opcode::AtomicRMW | Opcode::AtomicCmpXchg => sized(0, instruction.operand(1), Write),
            Opcode::Call if !instruction.is_must_tail() => match instruction.assembly() {
                Some((text, constraints)) if context.target == Target::Nvptx => {
                    assembly::spans(&text, &constraints)
                }
                _ => {
                    let callee = instruction.callee().filter(|at| at.is_declaration())?;
                    builtins::spans(layout, instruction, &callee.label())
                }
            },
            _ => None,
        }?;
        let suits = spans.iter().all(|span| span.suits(instruction));
        suits.then_some(Self {
            instruction,
            spans,
            complete: true,
        })
    }

    pub fn pointers(&self) -> impl Iterator<Item = Value<'m>> {
        self.spans.iter().map(|span| span.pointer(self.instruction))
    }

    /// Leaves the spans whose pointer is not `wanted` to a later stage.
    pub fn retain(&mut self, wanted: impl Fn(Value<'m>) -> bool) {
        let before = self.spans.len();
        self.spans
            .retain(|span| wanted(span.pointer(self.instruction)));
        self.complete &= self.spans.len() == before;
    }
}
