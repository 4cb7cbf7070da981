use digest::consts::{U16, U32};
use hashlanes_core::{Family, Info, Security};
use hashlanes_primitives::cipher::aes128;
use hashlanes_primitives::{Blocks, gf128};

use crate::{Compression, derive};

/// MJH keyed by the message alone, so later key schedules can run ahead of the chain.
pub struct Mjh;

const C: [u8; 16] = derive::constant(Mjh::INFO.name);

impl Compression for Mjh {
    const INFO: Info = Info::new("mjh", Family::Construction, Security::Research)
        .source("Bos, Özen, Stam 2011, after Lee, Stam 2011")
        .primitive("AES-128 1K2E")
        .rate(1, 2)
        .note("reconstructed; no proof; preimages cost about 2^131");
    type StateSize = U32;
    type BlockSize = U16;

    #[inline(always)]
    fn compress<B: Blocks>([v1, v2]: [B; 2], [m]: [B; 1]) -> [B; 2] {
        let inputs = inputs(v1 ^ v2, C);
        combine(v1, inputs, aes128(m, inputs))
    }

    compile_here!();
}

/// The two plaintexts of every MJH.
#[inline(always)]
pub(super) fn inputs<B: Blocks>(x: B, c: [u8; 16]) -> [B; 2] {
    [x, x ^ x.constant(c)]
}

/// The new state of every MJH: `D(X) ‖ (2·D(X ^ C) ^ V1)`.
#[inline(always)]
pub(super) fn combine<B: Blocks>(v1: B, inputs: [B; 2], encrypted: [B; 2]) -> [B; 2] {
    [encrypted[0] ^ inputs[0], gf128::double(encrypted[1] ^ inputs[1]) ^ v1]
}
