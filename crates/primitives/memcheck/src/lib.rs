//! The `unsafe` code that the tests of hashlanes need, behind safe calls.

#[cfg(unix)]
mod fenced;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod remains;
#[cfg(all(unix, target_arch = "x86_64"))]
mod steps;
#[cfg(target_arch = "x86_64")]
pub mod valgrind;

#[cfg(unix)]
pub use fenced::Fenced;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
pub use remains::remains;
#[cfg(all(unix, target_arch = "x86_64"))]
pub use steps::instructions;
