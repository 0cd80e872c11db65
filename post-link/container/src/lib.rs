//! Finds and reads device images inside host files.
