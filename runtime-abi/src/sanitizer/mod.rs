//! The records and tables of sanitized device code.
