//! Walks this thread's stack, fast enough to do so for every allocation.
//!
//! The system's unwinder reads a function's call frame information anew for each frame. Here the rule
//! for each return address is read once, and kept in one word.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::ffi::c_int;
use std::mem::MaybeUninit;
use std::ops::{Deref, Range};
use std::sync::atomic::{AtomicU64, Ordering};

use gimli::{
    BaseAddresses, CfaRule, EhFrame, EhFrameOffset, LittleEndian, RegisterRule, UnwindContext,
    UnwindSection, X86_64,
};

/// The most frames that are kept.
const DEPTH: usize = 32;

/// Return addresses, innermost first.
pub struct Callers {
    addresses: [usize; DEPTH],
    count: usize,
}

impl Deref for Callers {
    type Target = [usize];

    fn deref(&self) -> &[usize] {
        &self.addresses[..self.count]
    }
}

/// Those on this thread's stack.
#[inline(never)]
pub fn callers() -> Callers {
    let (mut place, mut top, mut base): (usize, usize, usize);
    // SAFETY: this only copies three registers.
    unsafe {
        std::arch::asm!(
            "mov rcx, rsp", "mov rdx, rbp", "lea rax, [rip]", "nop",
            out("rax") place, out("rcx") top, out("rdx") base, options(nomem, preserves_flags),
        );
    }
    let mut callers = Callers {
        addresses: [0; DEPTH],
        count: 0,
    };
    let stack = own_stack();
    if !stack.contains(&top) {
        // SAFETY: the array has the room that is named.
        let count =
            unsafe { libc::backtrace(callers.addresses.as_mut_ptr().cast(), DEPTH as c_int) };
        callers.count = count.max(0) as usize;
        return callers;
    }
    // A rule may be that of a library which has gone, so nothing is read outside the stack in use.
    let used = top..stack.end - size_of::<usize>();
    let read = |at: usize| {
        used.contains(&at)
            // SAFETY: that part of the stack is mapped.
            .then(|| unsafe { (at as *const usize).read_unaligned() })
    };
    while callers.count < DEPTH
        && let Some(rule) = Rule::at(place)
    {
        let frame = (if rule.uses_base { base } else { top }).wrapping_add(rule.distance);
        let Some(caller) = read(frame.wrapping_sub(8)).filter(|&caller| caller != 0 && frame > top)
        else {
            break;
        };
        if rule.base_below != 0 {
            base = read(frame.wrapping_sub(rule.base_below)).unwrap_or(0);
        }
        callers.addresses[callers.count] = caller;
        (callers.count, place, top) = (callers.count + 1, caller - 1, frame);
    }
    callers
}

/// The addresses of the stack that the system gave this thread. A fiber runs on another.
fn own_stack() -> Range<usize> {
    thread_local! {
        static KNOWN: Cell<Option<(usize, usize)>> = const { Cell::new(None) };
    }
    let ask = || {
        let (mut attributes, mut start, mut size) =
            (MaybeUninit::uninit(), std::ptr::null_mut(), 0);
        // SAFETY: the attributes are read and destroyed only if the first call has made them.
        unsafe {
            if libc::pthread_getattr_np(libc::pthread_self(), attributes.as_mut_ptr()) == 0 {
                libc::pthread_attr_getstack(attributes.as_ptr(), &mut start, &mut size);
                libc::pthread_attr_destroy(attributes.as_mut_ptr());
            }
        }
        (start.addr(), start.addr() + size)
    };
    let (start, end) = KNOWN.get().unwrap_or_else(ask);
    KNOWN.set(Some((start, end)));
    start..end
}

/// How to get from one instruction's registers to its caller's.
#[derive(Clone, Copy)]
struct Rule {
    /// Whether the frame lies at `distance` from `rbp`, and not from `rsp`.
    uses_base: bool,
    distance: usize,
    /// How far below the frame the caller's `rbp` lies; zero if it is unchanged.
    base_below: usize,
}

/// An address is known by its slot and the high bits of that slot's word. The low ones are its rule.
const SLOT_BITS: u32 = 14;
const RULE_BITS: u32 = 64 - 47 + SLOT_BITS;
static RULES: [AtomicU64; 1 << SLOT_BITS] = [const { AtomicU64::new(0) }; _];

impl Rule {
    /// Gives `None` for the outermost frame, and for one that is too odd.
    fn at(place: usize) -> Option<Self> {
        let (slot, key) = (&RULES[place % RULES.len()], (place >> SLOT_BITS) as u64);
        let mut word = slot.load(Ordering::Relaxed);
        if word >> RULE_BITS != key {
            word = key << RULE_BITS | Self::read(place).and_then(Self::pack).unwrap_or(0);
            slot.store(word, Ordering::Relaxed);
        }
        let bits = word as usize % (1 << RULE_BITS);
        (bits != 0).then_some(Self {
            uses_base: bits & 1 != 0,
            base_below: (bits >> 1 & 0x7f) * 8,
            distance: (bits >> 8) * 8,
        })
    }

    fn pack(self) -> Option<u64> {
        let bits = (self.distance / 8).checked_mul(1 << 8)?
            | (self.base_below / 8) << 1
            | usize::from(self.uses_base);
        (self.base_below / 8 <= 0x7f && bits >> RULE_BITS == 0).then_some(bits as u64)
    }

    fn read(place: usize) -> Option<Self> {
        unsafe extern "C" {
            fn _Unwind_Find_FDE(place: usize, bases: *mut [usize; 3]) -> *const u32;
        }
        // SAFETY: an entry starts with its length and the distance back to the entry that it builds on,
        // in the same section. That stays loaded, as its code is on this stack.
        let (bytes, offset) = unsafe {
            let entry = _Unwind_Find_FDE(place, &mut [0; 3]);
            let [length, back] =
                (!entry.is_null()).then(|| entry.cast::<[u32; 2]>().read_unaligned())?;
            let offset = (back as usize)
                .checked_sub(4)
                .filter(|_| length != u32::MAX)?;
            (
                std::slice::from_raw_parts(
                    entry.cast::<u8>().sub(offset),
                    offset + 4 + length as usize,
                ),
                offset,
            )
        };
        let section = EhFrame::new(bytes, LittleEndian);
        let bases = BaseAddresses::default().set_eh_frame(bytes.as_ptr().addr() as u64);
        let entry = section
            .fde_from_offset(&bases, EhFrameOffset(offset), EhFrame::cie_from_offset)
            .ok()?;
        let mut context = UnwindContext::new();
        let row = entry
            .unwind_info_for_address(&section, &bases, &mut context, place as u64)
            .ok()?;
        let CfaRule::RegisterAndOffset {
            register: from @ (X86_64::RSP | X86_64::RBP),
            offset,
        } = *row.cfa()
        else {
            return None;
        };
        let below = |register| match row.register(register) {
            Some(RegisterRule::Offset(offset)) => usize::try_from(-offset).unwrap_or(0),
            _ => 0,
        };
        (below(X86_64::RA) == 8).then_some(Self {
            uses_base: from == X86_64::RBP,
            distance: offset.try_into().ok()?,
            base_below: below(X86_64::RBP),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[inline(never)]
    fn both(depth: usize) -> (Vec<usize>, Vec<usize>) {
        if depth > 0 {
            return std::hint::black_box(both(depth - 1));
        }
        let mut theirs = [0_usize; DEPTH];
        // SAFETY: the array has the room that is named.
        let count = unsafe { libc::backtrace(theirs.as_mut_ptr().cast(), DEPTH as c_int) };
        (callers()[1..].to_vec(), theirs[1..count as usize].to_vec())
    }

    #[test]
    fn it_agrees_with_the_systems_unwinder_also_from_its_cache() {
        for depth in [0, 3, 3, 100] {
            let (ours, theirs) = both(depth);
            assert!(ours.len() > 3);
            assert_eq!(ours, theirs);
        }
    }
}
