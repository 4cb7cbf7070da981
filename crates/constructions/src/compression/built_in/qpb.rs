use digest::consts::{U16, U32};
use hashlanes_core::{Family, Info, Security};
use hashlanes_primitives::Blocks;
use hashlanes_primitives::cipher::aes256;
use hashlanes_primitives::gf128::mul;

use crate::Compression;

/// Stam's quadratic-polynomial construction: one encryption and two field products.
pub struct Qpb;

impl Compression for Qpb {
    const INFO: Info = Info::new("qpb", Family::Construction, Security::Research)
        .source("Stam 2009")
        .primitive("AES-256 1K1E, 2 products")
        .rate(1, 1)
        .note("reconstructed; no proof; preimages cost about 2^128");
    type StateSize = U32;
    type BlockSize = U16;

    #[inline(always)]
    fn compress<B: Blocks>([v1, v2]: [B; 2], [m]: [B; 1]) -> [B; 2] {
        let [encrypted] = aes256([v1, m], [v2]);
        let z = encrypted ^ v2;
        [z, mul(z, mul(v2, z) ^ v1) ^ m]
    }

    compile_here!();
}
