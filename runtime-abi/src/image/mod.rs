//! Image formats and the symbols that each runtime needs.
