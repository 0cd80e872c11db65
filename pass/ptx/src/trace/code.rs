//! A function, with what every later stage asks of it.

use runtime_abi::sanitizer::Root;

use crate::flow::graph::Graph;
use crate::flow::values::{Definition, Value, Values};
use crate::read::syntax::{Atom, Body, Function, Instruction, Module, Space};

pub struct Code<'m, 'a> {
    pub module: &'m Module<'a>,
    pub function: &'m Function<'a>,
    pub body: &'m Body<'a>,
    pub graph: Graph,
    pub values: Values<'a>,
    /// For each value, an earlier one and the constant by which it differs from that.
    anchors: Vec<(Value, i64)>,
}

impl<'m, 'a> Code<'m, 'a> {
    /// Gives `None` for a declaration, and for a tangle of jumps.
    pub fn of(module: &'m Module<'a>, function: &'m Function<'a>) -> Option<Self> {
        let body = function.body.as_ref()?;
        let graph = Graph::of(body);
        let values = Values::of(body, &graph)?;
        let mut code = Self {
            module,
            function,
            body,
            graph,
            values,
            anchors: Vec::new(),
        };
        for value in 0..code.values.all.len() {
            let anchor = code.shifted(value).and_then(|(from, by)| {
                let (anchor, distance) = *code.anchors.get(from)?;
                Some((
                    anchor,
                    i32::try_from(distance.checked_add(by)?).ok()?.into(),
                ))
            });
            code.anchors.push(anchor.unwrap_or((value, 0)));
        }
        Some(code)
    }

    pub fn anchor(&self, value: Value) -> (Value, i64) {
        self.anchors[value]
    }

    /// The instruction that computes a value, with its position.
    pub fn source(&self, value: Value) -> Option<(usize, &'m Instruction<'a>)> {
        match self.values.all[value] {
            Definition::Result { instruction, .. } => {
                Some((instruction, &self.body.instructions[instruction]))
            }
            _ => None,
        }
    }

    /// What a plain operand of an instruction holds.
    pub fn operand(&self, instruction: usize, index: usize) -> Value {
        self.values.read(
            instruction,
            self.body.instructions[instruction].plain(index),
        )
    }

    /// The value of a constant, also if it went through registers.
    pub fn number(&self, value: Value) -> Option<i64> {
        let (anchor, distance) = *self.anchors.get(value)?;
        self.values
            .number(anchor)
            .map(|number| number.wrapping_add(distance))
    }

    /// In bytes. A predicate has none, and what is in no register has eight.
    pub fn size(&self, value: Value) -> usize {
        self.values
            .register(value)
            .map_or(8, |register| self.body.registers[register].1)
    }

    /// Where an address lies among the function's own parameters.
    pub fn parameter_at(&self, instruction: usize, base: Atom<'a>, offset: i64) -> Option<Root> {
        let (anchor, distance) = self.anchor(self.values.read(instruction, base));
        // A function, unlike a kernel, may change a parameter through its address.
        let is_fixed = self.function.is_kernel || matches!(base, Atom::Parameter(_));
        match self.values.all[anchor] {
            Definition::Given(Atom::Parameter(position)) if is_fixed => Some(Root {
                parameter: position.try_into().ok()?,
                offset: distance.checked_add(offset)?.try_into().ok()?,
            }),
            _ => None,
        }
    }

    /// If a value is loaded from a parameter: from where, and how many bytes.
    pub fn argument(&self, value: Value) -> Option<(Root, usize)> {
        let Definition::Result {
            instruction: position,
            lane,
            ..
        } = self.values.all[value]
        else {
            return None;
        };
        let instruction = Some(&self.body.instructions[position]).filter(|at| at.name == "ld")?;
        let (address, size) = (instruction.operands.get(1)?, instruction.integer_size()?);
        let root = self.parameter_at(
            position,
            address.only(),
            address.offset.checked_add((lane * size) as i64)?,
        )?;
        let room = self.function.prototype.parameters[root.parameter as usize].size?;
        (u64::from(root.offset) + size as u64 <= room).then_some((root, size))
    }

    /// The value and the constant that add up to `value`.
    fn shifted(&self, value: Value) -> Option<(Value, i64)> {
        let (position, instruction) = self
            .source(value)
            .filter(|(_, at)| at.results().len() == 1)?;
        let [first, second] = [1, 2].map(|index| self.operand(position, index));
        let is_in_register = self.values.register(first).is_some();
        let is_parameter = || {
            matches!(
                self.values.all[self.anchors.get(first)?.0],
                Definition::Given(Atom::Parameter(_))
            )
            .then_some(())
        };
        match (instruction.name, instruction.integer_size()?) {
            _ if instruction.plain(1) == Atom::Unknown => None,
            ("mov", 4 | 8) if is_in_register || self.values.number(first).is_some() => {
                Some((first, 0))
            }
            ("mov", 8) => is_parameter().map(|()| (first, 0)),
            ("cvta", 8) if instruction.space() == Space::Param => Some((first, 0)),
            ("add", 4 | 8) if is_in_register => Some((first, self.number(second)?)),
            _ => None,
        }
    }
}
