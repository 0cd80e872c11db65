//! Names as reports and traces show them.

use runtime_abi::names::{Region, source_name};

/// The readable form of a function's, kernel's or variable's symbol.
pub fn readable(symbol: &str) -> String {
    match Region::of(symbol) {
        Some(Region { function, line, .. }) => {
            format!("{} (target region at line {line})", source_name(function))
        }
        None => source_name(symbol),
    }
}

#[cfg(test)]
mod tests {
    use super::readable;

    #[test]
    fn each_part_of_a_region_is_called_after_it() {
        for tail in ["", "_1", "_omp_outlined"] {
            let symbol = format!("__omp_offloading_fd_1a__Z1fv_l3{tail}");
            assert_eq!(readable(&symbol), "f() (target region at line 3)");
        }
    }
}
