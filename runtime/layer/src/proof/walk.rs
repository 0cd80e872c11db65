//! Runs the blocks of a claim. A function gives `None` if the proof has failed.

use runtime_abi::sanitizer::UNBOUNDED;
use runtime_abi::sanitizer::claim::{Claim, NONE, Operation, Slot, Step};

use super::arithmetic::{Numbers, limits};
use super::conditions::{Conditions, Truth};
use super::facts::Path;
use super::form::Form;
use super::merge::{Value, merge};

/// Some threads at the start of a block, with a value for each of its merges.
#[derive(Clone)]
pub struct Arrival {
    pub to: usize,
    pub path: Path,
    pub values: Vec<Value>,
}

pub struct Walk<'c> {
    pub claim: &'c Claim,
    inputs: Vec<Form>,
    pub numbers: Numbers,
    pub conditions: Conditions,
    pub values: Vec<Value>,
    /// At blocks that have not run yet.
    pub arrivals: Vec<Arrival>,
    /// While a loop's trips are worked out, its checks are taken to pass.
    pub is_probing: bool,
}

impl<'c> Walk<'c> {
    /// For the launch with `inputs`, and `further` ones, each of whose inputs are `steps` more.
    pub fn new(claim: &'c Claim, inputs: &[u64], steps: &[i32], further: u32, fuel: i64) -> Self {
        let mut numbers = Numbers::new(fuel);
        let launch = numbers
            .between(Path::default(), (0, further.into()))
            .unwrap_or_default();
        let input = |(&input, &step): (&u64, &i32)| {
            let moved = launch.times(step.into()).expect("both have 32 bits");
            moved.plus(input.cast_signed().into())
        };
        Self {
            claim,
            inputs: inputs.iter().zip(steps).map(input).collect(),
            numbers,
            conditions: Conditions::new(),
            values: vec![Value::Unknown; claim.steps.len()],
            arrivals: Vec::new(),
            is_probing: false,
        }
    }

    /// Takes all threads that have arrived at `block`, as one.
    pub fn gather(&mut self, block: usize) -> Option<Arrival> {
        let mut all = self.arrivals.extract_if(.., |arrival| arrival.to == block);
        let (first, others) = (all.next()?, Vec::from_iter(all));
        if others.is_empty() {
            return Some(first);
        }
        let all = [first]
            .into_iter()
            .chain(others)
            .map(|arrival| (arrival.path, arrival.values));
        let (path, values) = self.merge_all(&Vec::from_iter(all));
        Some(Arrival {
            to: block,
            path,
            values,
        })
    }

    /// Joins some paths, and merges their values position by position.
    pub fn merge_all(&mut self, all: &[(Path, Vec<Value>)]) -> (Path, Vec<Value>) {
        let paths = all.iter().map(|&(path, _)| path);
        let path = paths
            .reduce(|left, right| self.numbers.facts.join(left, right))
            .unwrap_or_default();
        let path = self.numbers.facts.mark(path);
        let count = all
            .iter()
            .map(|(_, values)| values.len())
            .min()
            .unwrap_or(0);
        let merged = |index: usize| {
            let arms = Vec::from_iter(all.iter().map(|(path, values)| (*path, values[index])));
            merge(&mut self.numbers, &mut self.conditions, path, &arms)
        };
        (path, (0..count).map(merged).collect())
    }

    /// Runs the steps of one block, and sends its threads on.
    pub fn run(&mut self, arrival: &Arrival) -> Option<()> {
        let (claim, path) = (self.claim, arrival.path);
        for (position, slot) in claim.slots(arrival.to).enumerate() {
            let step = claim.steps[slot];
            self.values[slot] = match step.operation {
                Operation::Check => self.check(path, step).map(|()| Value::Truth(Truth::TRUE))?,
                Operation::Merge => self.settled(path, step, arrival.values.get(position).copied()),
                _ => {
                    let result = self.compute(path, step);
                    self.settled(path, step, result)
                }
            };
            self.numbers.facts.spend();
        }
        let block = &claim.blocks[arrival.to];
        let truth = self.value(block.condition).truth();
        for (index, edge) in block
            .edges
            .iter()
            .enumerate()
            .filter(|(_, edge)| edge.to != NONE)
        {
            if let Some(path) =
                self.conditions
                    .assume(&mut self.numbers.facts, path, truth.is(index == 0))
            {
                let values = edge.values.iter().map(|&slot| *self.value(slot)).collect();
                self.arrivals.push(Arrival {
                    to: edge.to as usize,
                    path,
                    values,
                });
            }
        }
        (self.numbers.facts.spend() > 0).then_some(())
    }

    fn value(&self, slot: Slot) -> &Value {
        self.values.get(slot as usize).unwrap_or(&Value::Unknown)
    }

    /// An unknown number gets its symbol at once, so that all its uses agree.
    fn settled(&mut self, path: Path, step: Step, value: Option<Value>) -> Value {
        match value {
            None | Some(Value::Unknown) if step.bits > 1 => {
                Value::Number(self.numbers.any(path, step.bits))
            }
            _ => value.unwrap_or(Value::Unknown),
        }
    }

    fn check(&mut self, path: Path, step: Step) -> Option<()> {
        let read = |slot| {
            self.numbers
                .try_read(path, self.value(slot).number()?, limits(64, true))
        };
        let [offset, width, size] = step.operands;
        if self.is_probing || read(size)?.as_constant() == Some(UNBOUNDED.cast_signed().into()) {
            return Some(());
        }
        let (offset, width, facts) = (read(offset)?, read(width)?, &self.numbers.facts);
        let fits = offset.is_multiple_of(step.bits.into())
            && facts.is_at_least(path, &offset, 0)
            && facts.is_at_least(path, &width, 0)
            && facts.is_at_most(path, &offset.add(&width)?.sub(&read(size)?)?, 0);
        fits.then_some(())
    }

    /// Gives `None` if nothing is known of the result.
    fn compute(&mut self, path: Path, step: Step) -> Option<Value> {
        let [a, b, c] = step.operands;
        let constant = |number: u64| match step.bits {
            1 => Value::Truth(Truth::TRUE.is(number & 1 != 0)),
            bits => Value::Number(
                i128::from((number << (64 - bits)).cast_signed() >> (64 - bits)).into(),
            ),
        };
        Some(match step.operation {
            Operation::Constant => constant(u64::from(a) | u64::from(b) << 32),
            Operation::Input => {
                let input = self.inputs.get(a as usize)?;
                match input.as_constant() {
                    Some(number) => constant(number as u64),
                    None => (step.bits > 1).then_some(Value::Number(*input))?,
                }
            }
            Operation::Not => Value::Truth(self.value(a).truth().not()),
            Operation::Both => Value::Truth(
                self.conditions
                    .both(self.value(a).truth(), self.value(b).truth()),
            ),
            Operation::Select => {
                let truth = self.value(a).truth();
                let arm = |(wanted, slot)| {
                    let path =
                        self.conditions
                            .assume(&mut self.numbers.facts, path, truth.is(wanted))?;
                    Some((path, *self.value(slot)))
                };
                let arms = Vec::from_iter([(true, b), (false, c)].into_iter().filter_map(arm));
                merge(&mut self.numbers, &mut self.conditions, path, &arms)
            }
            _ => {
                let left = self.number(path, a, step.bits);
                let is_unary = matches!(
                    step.operation,
                    Operation::Below
                        | Operation::Signed
                        | Operation::Unsigned
                        | Operation::Power
                        | Operation::Length
                );
                let right = if is_unary {
                    left
                } else {
                    self.number(path, b, step.bits)
                };
                return self.calculate(path, step, [&left, &right]);
            }
        })
    }

    fn number(&mut self, path: Path, slot: Slot, bits: u32) -> Form {
        (self.value(slot).number().copied()).unwrap_or_else(|| self.numbers.any(path, bits))
    }

    fn calculate(&mut self, path: Path, step: Step, both: [&Form; 2]) -> Option<Value> {
        let (numbers, conditions, bits) = (&mut self.numbers, &mut self.conditions, step.bits);
        let [left, right] = both;
        let number = match step.operation {
            Operation::Less => {
                return conditions
                    .less(left, right)
                    .map(Value::Truth)
                    .or(Some(UNKNOWN));
            }
            Operation::LessUnsigned => {
                return conditions
                    .less_unsigned(numbers, path, both, bits)
                    .map(Value::Truth)
                    .or(Some(UNKNOWN));
            }
            Operation::Equal => {
                return conditions
                    .equal(numbers, path, both, bits)
                    .map(Value::Truth)
                    .or(Some(UNKNOWN));
            }
            Operation::Below => numbers.below(path, left),
            Operation::Signed => numbers.read(path, left, limits(bits, true)),
            Operation::Unsigned => numbers.read(path, left, limits(bits, false)),
            Operation::Add => left.add(right),
            Operation::Subtract => left.sub(right),
            Operation::Multiply => numbers.multiply(path, left, right),
            Operation::Power => numbers.power(path, left, bits),
            Operation::Floor => numbers.floor(path, left, right),
            Operation::Quotient => numbers.quotient(path, left, right),
            Operation::Remainder => numbers.remainder(path, left, right),
            Operation::And => numbers.and(path, left, right, bits),
            Operation::Or => numbers.mix(path, both, bits, 1),
            Operation::Xor => numbers.mix(path, both, bits, 2),
            Operation::Length => numbers.length(path, left),
            _ => None,
        };
        number.map(Value::Number)
    }
}

const UNKNOWN: Value = Value::Truth(Truth::UNKNOWN);
