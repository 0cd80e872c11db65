//! Turns symbol names into the names that a user wrote.

use cpp_demangle::{DemangleOptions, Symbol};

/// The readable form of a function's, kernel's or variable's symbol.
pub fn readable(symbol: &str) -> String {
    if let Some((function, line)) = target_region(symbol) {
        return format!("{} (target region at line {line})", readable(function));
    }
    // The device link numbers clashing local names, and CUDA hashes those of file-local ones.
    let base = symbol
        .split('.')
        .next()
        .filter(|_| symbol.starts_with("_Z"));
    let Some(name) = base.and_then(demangle) else {
        return symbol.to_owned();
    };
    // A SYCL kernel has the symbol of the name of its type.
    name.strip_prefix("typeinfo name for ")
        .map_or(name.clone(), str::to_owned)
}

fn demangle(symbol: &str) -> Option<String> {
    Symbol::new(symbol)
        .ok()?
        .demangle(&DemangleOptions::default())
        .ok()
}

/// The function and line in `__omp_offloading_<hex>_<hex>_<function>_l<line>[_<more>]`.
fn target_region(symbol: &str) -> Option<(&str, u32)> {
    let rest = symbol
        .strip_prefix("__omp_offloading_")?
        .splitn(3, '_')
        .nth(2)?;
    rest.rmatch_indices("_l").find_map(|(at, _)| {
        let line = rest[at + 2..].split(['_', '.']).next()?.parse().ok()?;
        Some((&rest[..at], line))
    })
}

#[cfg(test)]
mod tests {
    use super::readable;

    #[test]
    fn names_read_as_in_the_source() {
        for (symbol, expected) in [
            ("i", "i"),
            ("_Znot mangled", "_Znot mangled"),
            ("_ZN2ns5tableE", "ns::table"),
            ("_ZL5table.3", "table"),
            ("_Z5poke1l", "poke1(long)"),
            ("_ZTSZ4mainE5Scale", "main::Scale"),
            (
                "__omp_offloading_fd_1a_main_l18",
                "main (target region at line 18)",
            ),
            (
                "__omp_offloading_fd_1a_a_l2_l7_omp_outlined",
                "a_l2 (target region at line 7)",
            ),
            (
                "__omp_offloading_fd_1a__Z1fv_l3_1",
                "f() (target region at line 3)",
            ),
        ] {
            assert_eq!(readable(symbol), expected);
        }
    }
}
