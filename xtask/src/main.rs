//! Set-up, tests, benchmarks and packaging.

fn main() {}
