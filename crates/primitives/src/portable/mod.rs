//! The portable back end, and the software model of 512-bit vectors.
//!
//! No branch and no address depends on the data.

mod aes;
pub(crate) mod fallback;
mod soft;

pub(crate) use aes::SHIFT_ROWS;
pub use aes::sbox;
pub(crate) use soft::Soft;

use crate::sealed::Sealed;
use crate::{Aes, Portable, Simd};

macro_rules! software_token {
    ($name:ident, registers: $registers:literal, wide: $lanes:literal, gfni: $gfni:literal) => {
        impl Sealed for $name {}

        impl Simd for $name {
            const REGISTERS: usize = $registers;
            const GFNI: bool = $gfni;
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

software_token!(Portable, registers: 0, wide: 1, gfni: false);

#[cfg(feature = "model")]
pub(crate) mod models {
    use super::*;
    use crate::Cpu;
    use crate::cpu::Features;

    /// Takes the paths that AVX-512 takes, on any CPU.
    #[derive(Clone, Copy)]
    pub struct Model;
    software_token!(Model, registers: 32, wide: 4, gfni: false);

    impl Model {
        pub(crate) fn new(cpu: Cpu) -> Option<Self> {
            cpu.has(Features::MODEL).then_some(Self)
        }
    }

    /// Takes the paths that AVX-512 with VAES and GFNI takes, on any CPU.
    #[derive(Clone, Copy)]
    pub struct ModelGfni;
    software_token!(ModelGfni, registers: 32, wide: 4, gfni: true);

    impl ModelGfni {
        pub(crate) fn new(cpu: Cpu) -> Option<Self> {
            cpu.has(Features::MODEL_GFNI).then_some(Self)
        }
    }
}
