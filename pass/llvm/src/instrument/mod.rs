//! IR edits that the bounds checks need.
