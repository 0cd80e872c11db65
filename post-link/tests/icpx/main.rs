//! Real programs, built by Intel's compiler through this tool and run on the CPU device.

#![cfg(feature = "llvm21")]

mod archives;
mod cache;
mod counts;
mod drivers;
mod esimd;
mod harness;
mod jobs;
mod programs;
mod redzones;
mod reports;
mod shortcuts;
