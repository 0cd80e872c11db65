//! Links the LLVM libraries that the tool needs, statically.
//!
//! An executable that uses `device-llvm` says `use device_llvm_static as _;`. The pass plugin does
//! not, because it takes LLVM from the compiler that loads it.
