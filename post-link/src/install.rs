//! Finds the other parts of this installation.
