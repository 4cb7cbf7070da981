use digest::consts::U32;
use hashlanes_core::{Family, Info, Security};
use hashlanes_primitives::Blocks;
use hashlanes_primitives::cipher::aes256_multi;

use super::peyrin1::{combine, numbered};
use crate::Compression;

/// The second construction of Peyrin et al.: five Davies–Meyer functions of three inputs each.
pub struct Peyrin2;

impl Compression for Peyrin2 {
    const INFO: Info = Info::new("peyrin2", Family::Construction, Security::Research)
        .source("Peyrin, Gilbert, Muller, Robshaw 2006")
        .primitive("AES-256 3K5E")
        .rate(2, 5)
        .note("reconstructed; no proof");
    type StateSize = U32;
    type BlockSize = U32;
    const INTERLEAVE: usize = 2;

    #[inline(always)]
    fn compress<B: Blocks>([v1, v2]: [B; 2], [m1, m2]: [B; 2]) -> [B; 2] {
        let inputs = numbered([v2, v1, v1, v2, v2]);
        combine(inputs, aes256_multi([[v1, m1], [v2, m2], [m1, m2]], [0, 1, 2, 0, 2], inputs))
    }

    compile_here!();
}
