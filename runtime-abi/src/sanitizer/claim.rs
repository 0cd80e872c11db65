//! What must hold of a launch for some of a kernel's checks never to fail.
//!
//! A claim is the integer arithmetic and the control flow that lead to those checks, as a small program.
//! If the layer can prove it for all threads of a launch, [`Spare::Proved`](super::Spare::Proved) runs.
//!
//! Encoded, it is `u32`s: each structure's fields in order, and each list after its length.

/// The position of a [`Step`] in its claim, and so the name of its result.
pub type Slot = u32;

/// As an operand, a value of which nothing is known. As an edge's target, the end.
pub const NONE: u32 = u32::MAX;

macro_rules! operations {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        /// What a step computes from its operands `a`, `b` and `c`.
        ///
        /// A number stands for its lowest [`Step::bits`]. An *exact* operand is taken as it is, and so
        /// must be the result of [`Self::Signed`], [`Self::Unsigned`] or [`Self::Power`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Operation {
            $($(#[$doc])* $name,)*
        }

        const OPERATIONS: &[Operation] = &[$(Operation::$name),*];
    };
}

operations! {
    /// The `i64` whose halves are `a` and `b`, which are no slots. With one bit, a truth.
    Constant,
    /// The claim's input number `a`, which is no slot.
    Input,
    /// Each number below `a`: a thread's or a block's own.
    Below,
    /// What the edge into the block has passed. These come first in their block.
    Merge,
    /// `a`, read with a sign.
    Signed,
    /// `a`, read without one.
    Unsigned,
    /// `a + b`.
    Add,
    /// `a - b`.
    Subtract,
    /// `a * b`.
    Multiply,
    /// 2 to the exact `a`.
    Power,
    /// The exact `a / b`, rounded down.
    Floor,
    /// The exact `a / b`, rounded towards zero.
    Quotient,
    /// What that leaves.
    Remainder,
    /// `a & b`.
    And,
    /// `a | b`.
    Or,
    /// `a ^ b`.
    Xor,
    /// How many bits the exact `a` needs.
    Length,
    /// The exact `a < b`.
    Less,
    /// `a < b` without signs.
    LessUnsigned,
    /// `a == b`.
    Equal,
    /// The truth `!a`.
    Not,
    /// The truth `a && b`.
    Both,
    /// `a ? b : c`.
    Select,
    /// What is claimed: `b` bytes at the offset `a` fit into `c`, and `a` is a multiple of `bits`.
    Check,
}

/// One computation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    /// What it does.
    pub operation: Operation,
    /// The width of its numbers, from 1 to 64.
    pub bits: u32,
    /// Those that it does not use are [`NONE`].
    pub operands: [Slot; 3],
}

/// A number that a launch fixes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Input {
    /// The position of a size: the grid's three, the block's three, and that of dynamic shared memory.
    Size(u32),
    /// Up to eight bytes of an argument. A twin's further parameters follow the kernel's own.
    Argument {
        /// The position of the parameter.
        parameter: u32,
        /// The bytes before them.
        offset: u32,
        /// How many they are.
        length: u32,
    },
}

impl Input {
    /// Where the grid's sizes start.
    pub const GRID: u32 = 0;
    /// Where the block's do.
    pub const BLOCK: u32 = 3;
    /// The position of the last size.
    pub const SHARED: u32 = 6;
}

/// A way out of a block.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edge {
    /// A later block, the head of a loop around this one, or [`NONE`].
    pub to: u32,
    /// A value for each [`Operation::Merge`] there.
    pub values: Vec<Slot>,
}

/// Steps that run one after another.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Block {
    /// The slot after its last step. It starts where the block before it ends.
    pub end: Slot,
    /// A truth that takes the first of two edges, or [`NONE`] if any may be taken.
    pub condition: Slot,
    /// Where a thread may go next.
    pub edges: Vec<Edge>,
    /// If it is the head of a loop, how many blocks that has, from this one on; or else zero.
    pub span: u32,
    /// Whether that loop multiplies or divides a number on each trip, and so has few trips.
    pub is_short: bool,
    /// The results in that loop that are used after it.
    pub escapes: Vec<Slot>,
}

/// That none of some checks fails.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Claim {
    /// All that it depends on.
    pub inputs: Vec<Input>,
    /// Those of all blocks.
    pub steps: Vec<Step>,
    /// Every thread starts in the first.
    pub blocks: Vec<Block>,
}

impl Claim {
    /// The words for a [`Signature`](super::Signature).
    pub fn encode(all: &[Self]) -> Vec<u32> {
        let mut out = Vec::new();
        all.iter().for_each(|claim| claim.write(&mut out));
        out
    }

    /// Reads what [`Claim::encode`] wrote for a kernel of so many `parameters`, unless it is damaged.
    pub fn decode(mut words: &[u32], parameters: u32) -> Option<Vec<Self>> {
        let mut all = Vec::new();
        while !words.is_empty() {
            all.push(Self::read(&mut words).filter(|claim| claim.is_sound(parameters))?);
        }
        Some(all)
    }

    /// The slots of a block.
    pub fn slots(&self, block: usize) -> std::ops::Range<usize> {
        let before = block.checked_sub(1).map(|before| self.blocks[before].end);
        before.unwrap_or(0) as usize..self.blocks[block].end as usize
    }

    /// Whether every position in it can be used as an index. One that is no slot reads as [`NONE`].
    fn is_sound(&self, parameters: u32) -> bool {
        let has_input = |input: &Input| match *input {
            Input::Size(position) => position <= Input::SHARED,
            Input::Argument {
                parameter, length, ..
            } => parameter < parameters && length <= 8,
        };
        let has_block = |(index, block): (usize, &Block)| {
            self.steps.get(self.slots(index)).is_some()
                && index + block.span as usize <= self.blocks.len()
                && (block.edges.iter())
                    .all(|at| at.to == NONE || (at.to as usize) < self.blocks.len())
                && (block.escapes.iter()).all(|&slot| (slot as usize) < self.steps.len())
        };
        self.inputs.iter().all(has_input)
            && self.steps.iter().all(|step| (1..=64).contains(&step.bits))
            && !self.blocks.is_empty()
            && self.blocks.iter().enumerate().all(has_block)
    }
}

trait Words: Sized {
    fn write(&self, out: &mut Vec<u32>);
    fn read(words: &mut &[u32]) -> Option<Self>;
}

macro_rules! fields {
    ($name:ident: $($field:ident),*) => {
        impl Words for $name {
            fn write(&self, out: &mut Vec<u32>) {
                $(self.$field.write(out);)*
            }

            fn read(words: &mut &[u32]) -> Option<Self> {
                Some(Self { $($field: Words::read(words)?),* })
            }
        }
    };
}

fields!(Step: operation, bits, operands);
fields!(Edge: to, values);
fields!(Block: end, condition, edges, span, is_short, escapes);
fields!(Claim: inputs, steps, blocks);

impl Words for u32 {
    fn write(&self, out: &mut Vec<u32>) {
        out.push(*self);
    }

    fn read(words: &mut &[u32]) -> Option<Self> {
        words.split_off_first().copied()
    }
}

impl Words for [u32; 3] {
    fn write(&self, out: &mut Vec<u32>) {
        out.extend(self);
    }

    fn read(words: &mut &[u32]) -> Option<Self> {
        words.split_off(..3)?.try_into().ok()
    }
}

impl Words for bool {
    fn write(&self, out: &mut Vec<u32>) {
        out.push((*self).into());
    }

    fn read(words: &mut &[u32]) -> Option<Self> {
        Some(u32::read(words)? != 0)
    }
}

impl Words for Operation {
    fn write(&self, out: &mut Vec<u32>) {
        out.push(*self as u32);
    }

    fn read(words: &mut &[u32]) -> Option<Self> {
        OPERATIONS.get(u32::read(words)? as usize).copied()
    }
}

/// A size is written as an argument of no bytes.
impl Words for Input {
    fn write(&self, out: &mut Vec<u32>) {
        out.extend(match *self {
            Self::Size(position) => [position, 0, 0],
            Self::Argument {
                parameter,
                offset,
                length,
            } => [parameter, offset, length],
        });
    }

    fn read(words: &mut &[u32]) -> Option<Self> {
        Some(match <[u32; 3]>::read(words)? {
            [position, _, 0] => Self::Size(position),
            [parameter, offset, length] => Self::Argument {
                parameter,
                offset,
                length,
            },
        })
    }
}

impl<T: Words> Words for Vec<T> {
    fn write(&self, out: &mut Vec<u32>) {
        out.push(self.len() as u32);
        self.iter().for_each(|item| item.write(out));
    }

    fn read(words: &mut &[u32]) -> Option<Self> {
        (0..u32::read(words)?).map(|_| T::read(words)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn round_trips_and_refuses_what_cannot_be_followed() {
        let argument = Input::Argument {
            parameter: 2,
            offset: 8,
            length: 4,
        };
        let step = Step {
            operation: Operation::Check,
            bits: 4,
            operands: [0, 0, NONE],
        };
        let edges = vec![Edge {
            to: 0,
            values: vec![NONE],
        }];
        let mut all = vec![Claim {
            inputs: vec![Input::Size(Input::SHARED), argument],
            steps: vec![step],
            blocks: vec![Block {
                end: 1,
                edges,
                span: 1,
                is_short: true,
                ..Block::default()
            }],
        }];
        let words = Claim::encode(&all);
        assert_eq!(Claim::decode(&words, 3).as_ref(), Some(&all));
        assert_eq!(Claim::decode(&words, 2), None);
        assert_eq!(Claim::decode(&words[..words.len() - 1], 3), None);
        all[0].blocks[0].span = 2;
        assert_eq!(Claim::decode(&Claim::encode(&all), 3), None);
    }
}
