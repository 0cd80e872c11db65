//! The device's support code, which `cargo xtask support` compiles from the LLVM pass's sources.

pub const CODE: &str = include_str!("support.ptx");

/// Takes a root and the launch's word, and gives the root's offset in its bounds and their size.
pub const LOOK_UP: &str = "__devsan_ptx_look_up";

/// These judge the members of a group, and report the bad ones. Only the first takes a looked-up root.
pub const SETTLE: &str = "__devsan_ptx_settle";
pub const SETTLE_GRANTED: &str = "__devsan_ptx_settle_granted";

pub const MEMBER_SIZE: usize = 16;

/// One access of a group, as `rewriter.c` reads it. A width of zero stands for one that the check passes.
pub fn member(site: u64, distance: i64, width: u64, is_last: bool) -> [u64; 2] {
    [
        site,
        u64::from(distance as u32) | width << 33 | u64::from(is_last) << 32,
    ]
}
