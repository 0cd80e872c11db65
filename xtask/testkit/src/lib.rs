//! Finds the tools and artifacts that tests use.
