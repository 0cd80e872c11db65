//! A misuse of the heap: by a kernel, by a call on the host, or by leaving blocks behind.

use std::fmt;

use runtime_abi::names::counted;
use serde_json::{Value, json};

use super::access::{Access, Origin};
use super::block::{HeapBlock, Memory};
use super::host_call::HostCall;
use super::location;
use super::out_of_bounds::distance;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    OutOfBounds,
    UseAfterFree,
    DoubleFree,
    BadFree,
    Null,
    Misaligned,
    BadContext,
    Leak,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::OutOfBounds => "out-of-bounds-access",
            Self::UseAfterFree => "use-after-free",
            Self::DoubleFree => "double-free",
            Self::BadFree => "bad-free",
            Self::Null => "null-pointer-access",
            Self::Misaligned => "misaligned-access",
            Self::BadContext => "bad-context",
            Self::Leak => "memory-leak",
        }
    }
}

/// What the program did.
#[derive(Clone, Debug)]
pub enum Deed {
    Kernel(Access),
    /// A copy or a fill of `width` bytes.
    Copy {
        call: HostCall,
        is_write: bool,
        width: u64,
    },
    Free(HostCall),
    /// It left so many blocks from one place, of so many bytes in all.
    Leak {
        blocks: u64,
        bytes: u64,
    },
}

#[derive(Clone, Debug)]
pub struct HeapError {
    pub kind: Kind,
    pub deed: Deed,
    /// A null pointer has none.
    pub block: Option<HeapBlock>,
    /// The bytes from the start of the block, or from null.
    pub offset: i64,
}

/// Errors that agree in this are repeats: the kind, the code at fault, and where the block was made.
pub type HeapIdentity = (Kind, Option<Origin>, Option<HostCall>, Option<HostCall>);

impl HeapError {
    pub fn identity(&self) -> HeapIdentity {
        let origin = self.access().map(|access| access.origin.clone());
        let made = self.block.as_ref().and_then(|block| block.made.clone());
        (self.kind, origin, self.call().cloned(), made)
    }

    pub fn title(&self) -> String {
        self.block
            .as_ref()
            .map_or("a null pointer", HeapBlock::name)
            .into()
    }

    fn access(&self) -> Option<&Access> {
        match &self.deed {
            Deed::Kernel(access) => Some(access),
            _ => None,
        }
    }

    fn call(&self) -> Option<&HostCall> {
        match &self.deed {
            Deed::Copy { call, .. } | Deed::Free(call) => Some(call),
            _ => None,
        }
    }

    /// It has the keys of a variable's report, so that a reader needs no second case.
    pub fn to_json(&self) -> Value {
        let mut fields = self.access().map_or_else(Access::no_json, Access::to_json);
        match self.deed {
            Deed::Copy {
                is_write, width, ..
            } => {
                fields["access"] = if is_write { "write" } else { "read" }.into();
                fields["size"] = width.into();
            }
            Deed::Leak { blocks, bytes } => {
                (fields["count"], fields["size"]) = (blocks.into(), bytes.into())
            }
            Deed::Kernel(_) | Deed::Free(_) => {}
        }
        if let Some(frame) = self.call().and_then(|call| call.stack.first()) {
            fields["function"] = (!frame.function.is_empty())
                .then_some(&*frame.function)
                .into();
            fields["location"] = location::json(&frame.location);
        }
        let is_local =
            (self.block.as_ref()).is_some_and(|block| block.memory == Memory::LocalAccessor);
        fields["offset"] = self.offset.into();
        fields["variable"] = json!({
            "name": "",
            "space": if is_local { "shared" } else { "global" },
            "size": self.block.as_ref().map_or(0, |block| block.size),
            "declared": location::json(&Default::default()),
        });
        fields["heap_block"] = self.block.as_ref().map(HeapBlock::to_json).into();
        fields["host_call"] = self.call().map(HostCall::to_json).into();
        fields
    }
}

impl fmt::Display for HeapError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (offset, name) = (self.offset, self.title());
        let width = match &self.deed {
            Deed::Kernel(access) if self.block.is_none() => {
                writeln!(f, "near address 0\n{access}").map(|()| access.width)
            }
            Deed::Kernel(access) => writeln!(f, "on {name}\n{access}").map(|()| access.width),
            Deed::Copy {
                call,
                is_write,
                width,
            } => {
                let direction = if *is_write { "WRITE" } else { "READ" };
                writeln!(f, "on {name}\n{direction} of size {width} by {call}").map(|()| *width)
            }
            Deed::Free(call) => writeln!(f, "of {name}\nFREE by {call}").map(|()| 0),
            &Deed::Leak { blocks, bytes } => writeln!(
                f,
                "of {} in {}",
                counted(bytes, "byte"),
                counted(blocks, "block")
            )
            .map(|()| 0),
        }?;
        let Some(block) = &self.block else {
            return write!(f, "The access is at address {offset:#x}.");
        };
        match (self.kind, &self.deed) {
            (Kind::Leak, _) => write!(f, "The first is "),
            (Kind::BadContext, Deed::Free(_)) => {
                write!(f, "Another context owns the block, which is ")
            }
            (Kind::BadContext, _) => {
                write!(f, "Another context owns the memory, at offset {offset} of ")
            }
            (Kind::OutOfBounds, _) => write!(
                f,
                "The access, at offset {offset}, {} ",
                distance(offset, width, block.size)
            ),
            (_, Deed::Free(_)) => write!(f, "The pointer is at offset {offset} of "),
            _ => write!(f, "The access is at offset {offset} of "),
        }?;
        write!(f, "{block}")?;
        self.access().map_or(Ok(()), |access| access.write_count(f))
    }
}
