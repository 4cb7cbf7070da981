//! Algorithms with their types erased. This is no stable API.
//!
//! Generics stop here. Each algorithm instantiates only its table of [`Kernels`], each type of
//! state the short methods of [`Bank`] and `Stream`, and everything above them is compiled once.

mod bank;
#[cfg(feature = "alloc")]
mod entry;
mod kernels;
#[cfg(feature = "alloc")]
mod stream;

#[cfg(feature = "alloc")]
pub use bank::OwnedBank;
pub use bank::{Bank, States, WINDOW};
#[cfg(feature = "alloc")]
pub use entry::{Blocks, Entry, Oneshot};
pub use kernels::{Kernels, Shape};
#[cfg(feature = "alloc")]
pub use stream::{Stream, Whole};
