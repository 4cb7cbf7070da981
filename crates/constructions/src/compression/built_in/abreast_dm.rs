use digest::consts::{U16, U32};
use hashlanes_core::{Family, Info, Security};
use hashlanes_primitives::Blocks;
use hashlanes_primitives::cipher::aes256_multi;

use crate::Compression;

/// Abreast-DM: two Davies–Meyer steps side by side, each keyed by the other's state.
pub struct AbreastDm;

impl Compression for AbreastDm {
    const INFO: Info = Info::new("abreast-dm", Family::Construction, Security::Research)
        .source("Lai, Massey 1992")
        .primitive("AES-256 2K2E")
        .rate(1, 2)
        .note("collisions need 2^124.4 queries if the cipher is ideal");
    type StateSize = U32;
    type BlockSize = U16;

    #[inline(always)]
    fn compress<B: Blocks>([g, h]: [B; 2], [m]: [B; 1]) -> [B; 2] {
        let [left, right] = aes256_multi([[h, m], [m, g]], [0, 1], [g, !h]);
        [left ^ g, right ^ h]
    }

    compile_here!();
}
