//! The functions that the back end, the driver or Intel's device libraries supply, by their names.

pub mod devicelib;

/// The rest of a name that starts with `_Z` and digits.
pub fn after_mangling_prefix(name: &[u8]) -> Option<&[u8]> {
    let rest = name.strip_prefix(b"_Z")?;
    Some(&rest[rest.iter().take_while(|byte| byte.is_ascii_digit()).count()..])
}

/// Whether the name is that of a SPIR-V, SYCL or ESIMD built-in.
pub fn is_mangled_builtin(name: &[u8]) -> bool {
    let prefixes = [&b"__spirv_"[..], b"__sycl_", b"__esimd_"];
    after_mangling_prefix(name)
        .is_some_and(|rest| prefixes.iter().any(|prefix| rest.starts_with(prefix)))
}

/// Whether the back end or the driver supplies the function of this name.
pub fn is_builtin(name: &[u8]) -> bool {
    name.starts_with(b"llvm.") || name.starts_with(b"__") || is_mangled_builtin(name)
}
