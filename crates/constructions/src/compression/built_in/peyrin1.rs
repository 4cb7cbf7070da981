use digest::consts::{U16, U32};
use hashlanes_core::{Family, Info, Security};
use hashlanes_primitives::array::xor;
use hashlanes_primitives::cipher::aes128_multi;
use hashlanes_primitives::{Blocks, each};

use crate::Compression;

/// The first construction of Peyrin et al.: five Davies–Meyer functions of two inputs each.
pub struct Peyrin1;

impl Compression for Peyrin1 {
    const INFO: Info = Info::new("peyrin1", Family::Construction, Security::Research)
        .source("Peyrin, Gilbert, Muller, Robshaw 2006")
        .primitive("AES-128 3K5E")
        .rate(1, 5)
        .note("reconstructed; no proof");
    type StateSize = U32;
    type BlockSize = U16;
    const INTERLEAVE: usize = 2;

    #[inline(always)]
    fn compress<B: Blocks>([v1, v2]: [B; 2], [m]: [B; 1]) -> [B; 2] {
        let inputs = numbered([v2, v2, v1 ^ v2, m, v1]);
        combine(inputs, aes128_multi([v1, m, v2 ^ m], [0, 1, 1, 0, 2], inputs))
    }

    compile_here!();
}

/// Makes five functions of one cipher: the low three bits of input `i` become `i`, from 1.
#[inline(always)]
pub(super) fn numbered<B: Blocks>(x: [B; 5]) -> [B; 5] {
    each!(|i| x[i] & x[i].number(!7) | x[i].number(i as u128 + 1))
}

#[inline(always)]
pub(super) fn combine<B: Blocks>(inputs: [B; 5], encrypted: [B; 5]) -> [B; 2] {
    let [f1, f2, f3, f4, f5] = xor(encrypted, inputs);
    [f1 ^ f2 ^ f3, f3 ^ f4 ^ f5]
}
