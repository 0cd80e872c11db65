//! Opens the sanitizer layer on demand.
