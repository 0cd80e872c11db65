//! What the reader makes of a module.

use std::ops::Range;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::tokens::type_width;

/// Some bytes of the text.
pub type Span = Range<usize>;

/// A register's position in [`Body::registers`].
pub type Register = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Space {
    Generic,
    Global,
    Shared,
    Local,
    Const,
    Param,
    /// Shared memory that may be another block's.
    Cluster,
}

impl Space {
    /// From a qualifier without its dot.
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "global" => Self::Global,
            "shared" | "shared::cta" => Self::Shared,
            "shared::cluster" => Self::Cluster,
            "local" => Self::Local,
            "const" => Self::Const,
            "param" | "param::entry" | "param::func" => Self::Param,
            _ => return None,
        })
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Generic | Self::Global => "global",
            Self::Shared | Self::Cluster => "shared",
            Self::Local => "local",
            Self::Const => "const",
            Self::Param => "param",
        }
    }

    /// Whether its addresses are generic ones too.
    pub fn is_flat(self) -> bool {
        self <= Self::Global
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Linkage {
    #[default]
    Internal,
    Visible,
    Weak,
    Extern,
}

impl Linkage {
    /// What gives it to a definition.
    pub fn directive(self) -> &'static str {
        match self {
            Self::Visible => ".visible ",
            Self::Weak => ".weak ",
            Self::Internal | Self::Extern => "",
        }
    }
}

/// A variable, or a parameter.
#[derive(Clone, Debug)]
pub struct Variable<'a> {
    pub name: &'a str,
    pub space: Space,
    pub linkage: Linkage,
    /// In bytes, unless a dimension is left open.
    pub size: Option<u64>,
    pub alignment: u64,
    pub is_array: bool,
    /// It has the attribute `.ptr`.
    pub is_pointer: bool,
    pub is_managed: bool,
    /// It is declared in a function.
    pub is_inner: bool,
}

impl Variable<'_> {
    pub fn is_dynamic(&self) -> bool {
        self.space == Space::Shared && self.size.is_none()
    }

    /// Whether its size is known, at least when it is used. Triton's compiler lays out its one shared array itself.
    pub fn is_sized(&self) -> bool {
        self.size.is_some() || self.is_dynamic() && self.name != "global_smem"
    }

    /// Whether it is one number that has room for a pointer.
    pub fn is_word(&self) -> bool {
        self.size == Some(8) && !self.is_array
    }
}

/// A name or a number among an instruction's operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Atom<'a> {
    Register(Register),
    /// A predicate after `!`.
    Negated(Register),
    Number(i64),
    /// By its position in [`Module::variables`].
    Variable(usize),
    /// One of the function's own, by its position.
    Parameter(usize),
    /// A function, a label or a special register.
    Name(&'a str),
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Plain,
    /// In square brackets.
    Address,
    /// In braces or parentheses, or joined by `|`.
    List,
}

#[derive(Clone, Debug)]
pub struct Operand<'a> {
    pub form: Form,
    pub atoms: Vec<Atom<'a>>,
    /// What is added to its one atom.
    pub offset: i64,
    pub span: Span,
}

impl<'a> Operand<'a> {
    /// Its atom, unless it has several.
    pub fn only(&self) -> Atom<'a> {
        match self.atoms[..] {
            [atom] => atom,
            _ => Atom::Unknown,
        }
    }
}

/// What a `.loc` says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Place<'a> {
    pub file: u64,
    pub line: u32,
    pub column: u32,
    /// For inlined code, the label of its function's name.
    pub function: Option<&'a str>,
    /// For inlined code, the position of its call in [`Body::calls`].
    pub call: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct Instruction<'a> {
    pub span: Span,
    /// Where its opcode starts.
    pub start: usize,
    /// [`Atom::Register`] or [`Atom::Negated`].
    pub guard: Option<Atom<'a>>,
    /// The opcode, up to its first dot.
    pub name: &'a str,
    /// The rest, without dots.
    pub qualifiers: Vec<&'a str>,
    pub operands: Vec<Operand<'a>>,
    pub place: Place<'a>,
    /// The instructions that it may jump to.
    pub targets: Vec<usize>,
}

impl<'a> Instruction<'a> {
    pub fn has(&self, qualifier: &str) -> bool {
        self.qualifiers.contains(&qualifier)
    }

    pub fn space(&self) -> Space {
        let mut named = self.qualifiers.iter().filter_map(|name| Space::named(name));
        named.next().unwrap_or(Space::Generic)
    }

    /// Its types, each as its first letter and its size in bytes.
    pub fn types(&self) -> impl Iterator<Item = (u8, usize)> {
        self.qualifiers.iter().filter_map(|name| {
            let is_packed = name.ends_with("x2") || name.starts_with("bf");
            let size = type_width(name.as_bytes())?;
            Some((if is_packed { b'f' } else { name.as_bytes()[0] }, size))
        })
    }

    /// The size of its type, if it works on whole integers and does not clamp them.
    pub fn integer_size(&self) -> Option<usize> {
        let is_plain =
            !self.has("sat") && !self.has("relu") && self.types().all(|(kind, _)| kind != b'f');
        self.types()
            .next()
            .filter(|_| is_plain)
            .map(|(_, size)| size)
    }

    /// How many elements its vector has.
    pub fn lanes(&self) -> usize {
        let lanes = |name: &&str| name.strip_prefix('v')?.parse::<u8>().ok();
        self.qualifiers.iter().find_map(lanes).unwrap_or(1).into()
    }

    /// The operand at `index`, if it is one name or number.
    pub fn plain(&self, index: usize) -> Atom<'a> {
        let operand = self.operands.get(index);
        operand
            .filter(|at| at.form == Form::Plain && at.offset == 0)
            .map_or(Atom::Unknown, Operand::only)
    }

    /// What it may write. To take an operand that is only read for one just loses knowledge.
    pub fn results(&self) -> &[Atom<'a>] {
        const READ_FIRST: [&str; 5] = ["bra", "brx", "nanosleep", "pmevent", "stackrestore"];
        let only_reads = |first: &&Operand| match self.name {
            "bar" | "barrier" => !self.has("red"),
            "call" => first.form != Form::List,
            name => first.form == Form::Address || READ_FIRST.contains(&name),
        };
        let first = self.operands.first().filter(|first| !only_reads(first));
        first.map_or(&[], |first| &first.atoms)
    }

    /// Whether the thread leaves the function here, if the guard holds.
    pub fn leaves(&self) -> bool {
        matches!(self.name, "ret" | "exit" | "trap")
    }
}

#[derive(Clone, Debug, Default)]
pub struct Body<'a> {
    /// Between its braces.
    pub span: Span,
    pub instructions: Vec<Instruction<'a>>,
    /// The name of each that is used, and its size in bytes. A predicate has none.
    pub registers: Vec<(&'a str, usize)>,
    /// The end of each definition and use of a label of code.
    pub labels: Vec<usize>,
    /// Where the first label, instruction or inner scope starts.
    pub start: usize,
    /// The places of inlined calls. Each comes after the one that it lies in.
    pub calls: IndexSet<Place<'a>, FxBuildHasher>,
    /// Those that calls through pointers name, by the positions of those calls.
    pub prototypes: FxHashMap<usize, Prototype<'a>>,
}

#[derive(Clone, Debug, Default)]
pub struct Prototype<'a> {
    pub results: Vec<Variable<'a>>,
    pub parameters: Vec<Variable<'a>>,
    /// What is in the parentheses of each.
    pub results_text: &'a str,
    pub parameters_text: &'a str,
    /// Some are registers, or opaque.
    pub is_odd: bool,
}

#[derive(Clone, Debug)]
pub struct Function<'a> {
    pub name: &'a str,
    pub is_kernel: bool,
    pub linkage: Linkage,
    pub prototype: Prototype<'a>,
    /// Those between its parameters and its body, each with its operands.
    pub directives: Vec<&'a str>,
    pub body: Option<Body<'a>>,
}

#[derive(Default)]
pub struct Module<'a> {
    pub text: &'a str,
    /// The end of the directives that must come first.
    pub header_end: usize,
    /// With those that are declared in functions.
    pub variables: Vec<Variable<'a>>,
    pub functions: Vec<Function<'a>>,
    /// The position of each by its name, or by an alias.
    pub named: FxHashMap<&'a str, usize>,
    /// The names that initializers mention.
    pub mentioned: FxHashSet<&'a str>,
    pub files: FxHashMap<u64, String>,
    /// Those of the debug information, by their labels.
    pub strings: FxHashMap<&'a str, String>,
}
