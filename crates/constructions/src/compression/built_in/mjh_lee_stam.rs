use digest::consts::U32;
use hashlanes_core::{Family, Info, Security};
use hashlanes_primitives::Blocks;
use hashlanes_primitives::cipher::aes256;

use super::mjh::{combine, inputs};
use crate::{Compression, derive};

/// MJH-Double as its designers key it, which is the form that their proof covers.
pub struct MjhLeeStam;

const C: [u8; 16] = derive::constant(MjhLeeStam::INFO.name);

impl Compression for MjhLeeStam {
    const INFO: Info = Info::new("mjh-lee-stam", Family::Construction, Security::Research)
        .source("Lee, Stam 2011")
        .primitive("AES-256 1K2E")
        .rate(1, 1)
        .note("collisions in the iteration need 2^78 queries if the cipher is ideal");
    type StateSize = U32;
    type BlockSize = U32;

    #[inline(always)]
    fn compress<B: Blocks>([v1, v2]: [B; 2], [m1, m2]: [B; 2]) -> [B; 2] {
        let inputs = inputs(v1 ^ m1, C);
        combine(v1, inputs, aes256([v2, m2], inputs))
    }

    compile_here!();
}
