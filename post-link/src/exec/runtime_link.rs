//! Links the loader into a program.
