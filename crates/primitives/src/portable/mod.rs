//! The portable back end, and the software model of 512-bit vectors.
//!
//! No branch and no address depends on the data.

mod aes;
mod soft;

pub(crate) use aes::SHIFT_ROWS;
pub use aes::sbox;
pub(crate) use soft::Soft;

use crate::sealed::Sealed;
use crate::{Aes, Portable, Simd};

macro_rules! software_token {
    ($name:ident, registers: $registers:literal, wide: $lanes:literal) => {
        impl Sealed for $name {}

        impl Simd for $name {
            const REGISTERS: usize = $registers;
            type V128 = Soft<Self, 1>;
            type V256 = Soft<Self, 2>;
            type V512 = Soft<Self, 4>;
            type Wide = Soft<Self, $lanes>;

            #[inline]
            fn enter<R>(self, f: impl FnOnce() -> R) -> R {
                f()
            }
        }

        impl Aes for $name {}
    };
}

software_token!(Portable, registers: 0, wide: 1);

/// Takes the paths that AVX-512 with VAES takes, on any CPU.
#[cfg(feature = "model")]
#[derive(Clone, Copy)]
pub struct Model;

#[cfg(feature = "model")]
software_token!(Model, registers: 32, wide: 4);

#[cfg(feature = "model")]
impl Model {
    pub(crate) fn new(cpu: crate::Cpu) -> Option<Self> {
        cpu.has(crate::cpu::Features::MODEL).then_some(Self)
    }
}
