//! The passes as a plugin for `opt` and `clang`.
