//! Names as `verify` and `inspect` show them.

use runtime_abi::names::{Region, source_name};

/// The name in the source, or the symbol itself if it is not mangled.
pub fn demangle(symbol: &str) -> String {
    match Region::of(symbol).filter(|region| region.is_kernel) {
        Some(Region { function, line, .. }) => {
            format!("target region in {} at line {line}", source_name(function))
        }
        None => source_name(symbol),
    }
}

/// `symbol`, followed by the name in the source if that differs.
pub fn with_source_name(symbol: &str) -> String {
    match demangle(symbol) {
        name if name == symbol => name,
        name => format!("{symbol} ({name})"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_kernel_of_a_region_is_called_after_it() {
        let kernel = "__omp_offloading_fe_51__Z4stepi_l19";
        assert_eq!(demangle(kernel), "target region in step(int) at line 19");
        let variable = format!("{kernel}_kernel_environment");
        assert_eq!(with_source_name(&variable), variable);
    }
}
