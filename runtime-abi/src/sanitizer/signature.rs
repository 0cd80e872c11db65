//! What the layer must know of each kernel to launch it with the bounds of the heap.
//!
//! Encoded, a signature is `u32`s: its flags, its parameters, its roots, the words of its claims, two
//! for each root, and those words.
//! They come in the order of [`Catalog::kernels`](super::Catalog::kernels).

use super::Plain;

/// The variable that holds an image's encoded [`Signature`]s. On SPIR a suffix follows.
pub const SIGNATURES_SYMBOL: &str = "__devsan_signatures";

/// The most parameters of a kernel that has a twin.
pub const MOST_PARAMETERS: usize = 256;

/// The most roots that a twin is given bounds for. Further ones are looked up.
pub const MOST_ROOTS: usize = 32;

const HAS_TWIN: u32 = 1;
const LOOKS_UP: u32 = 2;
const CLAIMS_ALL_ROOTS: u32 = 4;
const IS_PLAIN: u32 = 8;
const PROVED_IS_PLAIN: u32 = 16;

/// Where a pointer lies among a kernel's arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Root {
    /// The position of the parameter.
    pub parameter: u32,
    /// The bytes before it in that parameter.
    pub offset: u32,
}

/// That of one kernel.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Signature {
    /// Whether it has a [`Spare::Bounded`](super::Spare::Bounded). That takes the kernel's parameters,
    /// the word of [`Epoch::launch`](super::Epoch::launch), and a [`Grant`](super::Grant) for each root.
    pub has_twin: bool,
    /// Whether it has pointers that are looked up in the table.
    pub looks_up: bool,
    /// How many parameters it has.
    pub parameters: u32,
    /// Its roots.
    pub roots: Vec<Root>,
    /// Its encoded [claims](super::claim). With any, it has a [`Spare::Proved`](super::Spare::Proved).
    pub claims: Vec<u32>,
    /// Whether that has no use for the bounds of its roots.
    pub claims_all_roots: bool,
    /// Whether only its twin has checks.
    pub is_plain: bool,
    /// Whether its claims cover all its checks, so that it serves as its own copy for proved launches.
    pub proved_is_plain: bool,
}

impl Signature {
    /// The bytes to put in an image.
    pub fn encode(all: &[Self]) -> Vec<u8> {
        let mut out = Vec::new();
        for one in all {
            let flags = u32::from(one.has_twin) * HAS_TWIN
                + u32::from(one.looks_up) * LOOKS_UP
                + u32::from(one.claims_all_roots) * CLAIMS_ALL_ROOTS
                + u32::from(one.is_plain) * IS_PLAIN
                + u32::from(one.proved_is_plain) * PROVED_IS_PLAIN;
            [
                flags,
                one.parameters,
                one.roots.len() as u32,
                one.claims.len() as u32,
            ]
            .write(&mut out);
            for root in &one.roots {
                [root.parameter, root.offset].write(&mut out);
            }
            one.claims.iter().for_each(|word| word.write(&mut out));
        }
        out
    }

    /// Reads what [`Signature::encode`] wrote, or gives `None` if the bytes are damaged.
    pub fn decode(mut rest: &[u8]) -> Option<Vec<Self>> {
        let mut all = Vec::new();
        while !rest.is_empty() {
            let [flags, parameters, count, words] = <[u32; 4]>::read(rest.split_off(..16)?)?;
            let roots = <[u32; 2]>::read_all(rest.split_off(..8 * count as usize)?);
            let one = Self {
                has_twin: flags & HAS_TWIN != 0,
                looks_up: flags & LOOKS_UP != 0,
                claims_all_roots: flags & CLAIMS_ALL_ROOTS != 0,
                is_plain: flags & IS_PLAIN != 0,
                proved_is_plain: flags & PROVED_IS_PLAIN != 0,
                parameters,
                roots: (roots.into_iter())
                    .map(|[parameter, offset]| Root { parameter, offset })
                    .collect(),
                claims: u32::read_all(rest.split_off(..4 * words as usize)?),
            };
            all.push(one.is_sound().then_some(one)?);
        }
        Some(all)
    }

    /// How many parameters its twin has, or it itself if it has none.
    pub fn all_parameters(&self) -> u32 {
        self.parameters + u32::from(self.has_twin) * (1 + 3 * self.roots.len() as u32)
    }

    fn is_sound(&self) -> bool {
        self.roots.len() <= MOST_ROOTS
            && (!self.has_twin || self.parameters as usize <= MOST_PARAMETERS)
            && (self.roots.iter()).all(|root| root.parameter < self.parameters)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn round_trips_and_refuses_a_root_outside_the_parameters() {
        let mut all = vec![
            Signature::default(),
            Signature {
                has_twin: true,
                looks_up: true,
                parameters: 2,
                claims: vec![7, 8],
                claims_all_roots: true,
                is_plain: false,
                proved_is_plain: true,
                roots: vec![Root {
                    parameter: 1,
                    offset: 8,
                }],
            },
        ];
        let bytes = Signature::encode(&all);
        assert_eq!(Signature::decode(&bytes).as_ref(), Some(&all));
        assert_eq!(Signature::decode(&bytes[..bytes.len() - 1]), None);
        all[1].parameters = 1;
        assert_eq!(Signature::decode(&Signature::encode(&all)), None);
    }
}
