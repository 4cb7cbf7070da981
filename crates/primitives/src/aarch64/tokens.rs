//! The Arm tokens. `new` is the only way to make one.

use super::vectors::Q;
use crate::cpu::Features;
use crate::sealed::Sealed;
use crate::token::enter_with;
use crate::{Aes, Cpu, Simd, X};

macro_rules! token {
    ($name:ident, needs: $need:ident, enable: $features:literal) => {
        #[derive(Clone, Copy)]
        pub struct $name(());

        impl $name {
            #[inline(always)]
            pub(crate) fn new(cpu: Cpu) -> Option<Self> {
                cpu.has(Features::$need).then_some(Self(()))
            }
        }

        impl Sealed for $name {}

        impl Simd for $name {
            const REGISTERS: usize = 32;
            const TERNARY: bool = Features::$need.has(Features::SHA3);
            type V128 = Q<Self>;
            type V256 = X<Q<Self>, 2>;
            type V512 = X<Q<Self>, 4>;
            type Wide = Q<Self>;

            enter_with!($features);
        }
    };
}

token!(Neon, needs: VECTOR128, enable: "neon");
token!(NeonAes, needs: AES, enable: "aes");
token!(NeonSha, needs: SHA, enable: "sha2");
token!(NeonSha3, needs: SHA3, enable: "sha3");

impl Aes for NeonAes {}
