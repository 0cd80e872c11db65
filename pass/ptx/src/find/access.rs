//! Tells what an instruction does to memory.

use runtime_abi::sanitizer::Access as Direction;

use crate::read::syntax::{Atom, Form, Instruction, Space};

/// How many bytes an access has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Width<'a> {
    Fixed(u64),
    /// So many times a register of 32 bits, and so many more. With none, there is no access.
    Scaled {
        factor: u64,
        register: Atom<'a>,
        more: u64,
    },
}

/// One run of bytes that an instruction touches.
#[derive(Clone, Copy, Debug)]
pub struct Access<'a> {
    pub instruction: usize,
    /// The position of its address among the operands.
    pub operand: usize,
    pub base: Atom<'a>,
    pub offset: i64,
    pub space: Space,
    pub direction: Direction,
    pub width: Width<'a>,
    /// What the device needs of the address.
    pub alignment: u64,
    /// A predicate under which these bytes are left alone, though the instruction runs.
    pub unless: Option<Atom<'a>>,
    /// If a whole warp must carry it out together: how many lanes give an address.
    pub lanes: Option<u32>,
}

/// What an instruction does.
pub enum Effect<'a> {
    None,
    Accesses(Vec<Access<'a>>),
    /// It touches memory in a way that is not known.
    Unknown,
}

pub fn effect<'a>(position: usize, instruction: &Instruction<'a>) -> Effect<'a> {
    let is_hint = matches!(
        instruction.name,
        "prefetch" | "prefetchu" | "fence" | "createpolicy" | "applypriority"
    ) || instruction.name == "cp" && instruction.has("prefetch");
    let has_address = instruction
        .operands
        .iter()
        .any(|operand| operand.form == Form::Address);
    if instruction.name == "wgmma" && instruction.has("mma_async") {
        Effect::Unknown
    } else if is_hint || !has_address {
        Effect::None
    } else {
        accesses(position, instruction).map_or(Effect::Unknown, Effect::Accesses)
    }
}

fn accesses<'a>(position: usize, instruction: &Instruction<'a>) -> Option<Vec<Access<'a>>> {
    use Direction::{Read, Write};
    let at = |operand: usize, direction, width: u64| {
        let address = instruction
            .operands
            .get(operand)
            .filter(|at| at.form == Form::Address)?;
        Some(Access {
            instruction: position,
            operand,
            base: address.only(),
            offset: i32::try_from(address.offset).ok()?.into(),
            space: instruction.space(),
            direction,
            width: Width::Fixed(width),
            alignment: 1 << width.trailing_zeros().min(4),
            unless: None,
            lanes: None,
        })
    };
    let is_plain = !["async", "bulk"].iter().any(|name| instruction.has(name));
    let whole = || {
        Some((instruction.types().next()?.1 * instruction.lanes()) as u64)
            .filter(|&width| is_plain && width != 0)
    };
    let one = match (instruction.name, &instruction.qualifiers[..]) {
        ("ld" | "ldu", _) => at(1, Read, whole()?)?,
        ("atom", _) => at(1, Write, whole()?)?,
        ("st" | "red", _) => at(0, Write, whole()?)?,
        ("ldmatrix", _) => Access {
            lanes: Some(rows_of_matrices(instruction)?),
            ..at(1, Read, 16)?
        },
        ("stmatrix", _) => Access {
            lanes: Some(rows_of_matrices(instruction)?),
            ..at(0, Write, 16)?
        },
        ("wmma", ["load", ..]) => Access {
            width: tile(instruction)?,
            ..at(1, Read, 1)?
        },
        ("wmma", ["store", ..]) => Access {
            width: tile(instruction)?,
            ..at(0, Write, 1)?
        },
        ("cp", ["async", "ca" | "cg", ..]) => {
            let Atom::Number(size @ (4 | 8 | 16)) = instruction.plain(2) else {
                return None;
            };
            let to = Access {
                space: Space::Shared,
                ..at(0, Write, size as u64)?
            };
            let from = Access {
                space: Space::Global,
                ..at(1, Read, size as u64)?
            };
            let is_partial =
                instruction.operands.len() > 3 + usize::from(instruction.has("L2::cache_hint"));
            let width = match instruction.plain(3) {
                _ if !is_partial => from.width,
                Atom::Number(0) => return Some(vec![to]),
                Atom::Number(read @ 1..=16) => Width::Fixed(read as u64),
                register @ (Atom::Register(_) | Atom::Negated(_)) => Width::Scaled {
                    factor: 1,
                    register,
                    more: 0,
                },
                _ => return None,
            };
            return Some(vec![to, Access { width, ..from }]);
        }
        _ => return None,
    };
    Some(vec![one])
}

impl<'a> Access<'a> {
    /// The operand that limits a `cp.async` may be a predicate, which only its declaration tells.
    pub fn with_sizes(mut self, registers: &[(&str, usize)]) -> Self {
        if let Width::Scaled {
            register: atom @ (Atom::Register(at) | Atom::Negated(at)),
            ..
        } = self.width
            && registers[at].1 == 0
        {
            (self.width, self.unless) = (Width::Fixed(self.alignment), Some(atom));
        }
        self
    }

    /// The register that scales its width may hold a constant, as a matrix's stride mostly does.
    pub fn with_constant(mut self, number: impl Fn(Atom<'a>) -> Option<i64>) -> Self {
        if let Width::Scaled {
            factor,
            register,
            more,
        } = self.width
            && let Some(count @ 1..0x8000) = number(register)
        {
            self.width = Width::Fixed(factor * count as u64 + more);
        }
        self
    }
}

fn rows_of_matrices(instruction: &Instruction<'_>) -> Option<u32> {
    let count = [("x1", 8), ("x2", 16), ("x4", 32)]
        .into_iter()
        .find(|(name, _)| instruction.has(name));
    count
        .filter(|_| instruction.has("m8n8") && instruction.has("b16"))
        .map(|(_, rows)| rows)
}

/// From the first to the last byte of the matrix of a `wmma` load or store.
fn tile<'a>(instruction: &Instruction<'a>) -> Option<Width<'a>> {
    let shape = |name: &&str| {
        let sizes = name
            .strip_prefix('m')?
            .split(['n', 'k'])
            .map(|size| size.parse::<u8>().ok().map(u64::from));
        <[u64; 3]>::try_from(sizes.collect::<Option<Vec<_>>>()?).ok()
    };
    let [m, n, k] = instruction.qualifiers.iter().find_map(shape)?;
    let (rows, columns) = match *instruction.qualifiers.get(1)? {
        "a" => (m, k),
        "b" => (k, n),
        _ => (m, n),
    };
    let (lines, length) = if instruction.has("row") {
        (rows, columns)
    } else {
        (columns, rows)
    };
    let element = if instruction.has("tf32") {
        4
    } else {
        instruction.types().next()?.1 as u64
    };
    let (factor, more) = (lines.checked_sub(1)? * element, length * element);
    match instruction.plain(2) {
        _ if instruction.operands.len() == 2 => Some(Width::Fixed(lines * more)),
        Atom::Number(stride @ 0..0x8000) => Some(Width::Fixed(factor * stride as u64 + more)),
        register @ Atom::Register(_) => Some(Width::Scaled {
            factor,
            register,
            more,
        }),
        _ => None,
    }
    .filter(|_| more != 0)
}
