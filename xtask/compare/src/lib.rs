//! Compares this tool with the reference.
