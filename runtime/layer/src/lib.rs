//! The sanitizer and tracing layer.
