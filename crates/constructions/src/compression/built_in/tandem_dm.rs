use digest::consts::{U16, U32};
use hashlanes_core::{Family, Info, Security};
use hashlanes_primitives::Blocks;
use hashlanes_primitives::cipher::aes256;

use crate::Compression;

/// Tandem-DM: two Davies–Meyer steps in turn, the second keyed by the first's output.
pub struct TandemDm;

impl Compression for TandemDm {
    const INFO: Info = Info::new("tandem-dm", Family::Construction, Security::Research)
        .source("Lai, Massey 1992")
        .primitive("AES-256 1K1E twice")
        .rate(1, 2)
        .note("collisions need 2^120.9 queries if the cipher is ideal");
    type StateSize = U32;
    type BlockSize = U16;

    #[inline(always)]
    fn compress<B: Blocks>([g, h]: [B; 2], [m]: [B; 1]) -> [B; 2] {
        let [w] = aes256([h, m], [g]);
        let [right] = aes256([m, w], [h]);
        [w ^ g, right ^ h]
    }

    compile_here!();
}
