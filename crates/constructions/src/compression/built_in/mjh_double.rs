use digest::consts::U32;
use hashlanes_core::{Family, Info, Security};
use hashlanes_primitives::Blocks;
use hashlanes_primitives::cipher::aes256;

use super::mjh::{combine, inputs};
use crate::{Compression, derive};

/// MJH-Double keyed by the message alone, so later key schedules can run ahead of the chain.
pub struct MjhDouble;

const C: [u8; 16] = derive::constant(MjhDouble::INFO.name);

impl Compression for MjhDouble {
    const INFO: Info = Info::new("mjh-double", Family::Construction, Security::Research)
        .source("Bos, Özen, Stam 2011, after Lee, Stam 2011")
        .primitive("AES-256 1K2E")
        .rate(1, 1)
        .note("reconstructed; no proof; the message is the whole AES-256 key");
    type StateSize = U32;
    type BlockSize = U32;

    #[inline(always)]
    fn compress<B: Blocks>([v1, v2]: [B; 2], m: [B; 2]) -> [B; 2] {
        let inputs = inputs(v1 ^ v2, C);
        combine(v1, inputs, aes256(m, inputs))
    }

    compile_here!();
}
