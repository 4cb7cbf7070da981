use digest::consts::{U16, U32};
use hashlanes_core::{Family, Info, Security};
use hashlanes_primitives::Blocks;
use hashlanes_primitives::cipher::aes256;

use crate::{Compression, derive};

/// Hirose's construction: two encryptions under one key schedule.
pub struct Hirose;

const C: [u8; 16] = derive::constant(Hirose::INFO.name);

impl Compression for Hirose {
    const INFO: Info = Info::new("hirose", Family::Construction, Security::Research)
        .source("Hirose 2006")
        .primitive("AES-256 1K2E")
        .rate(1, 2)
        .note("its paper has a collision bound for an ideal cipher");
    type StateSize = U32;
    type BlockSize = U16;

    #[inline(always)]
    fn compress<B: Blocks>([g, h]: [B; 2], [m]: [B; 1]) -> [B; 2] {
        let flipped = g ^ g.constant(C);
        let [left, right] = aes256([h, m], [g, flipped]);
        [left ^ g, right ^ flipped]
    }

    compile_here!();
}
