use digest::consts::{U16, U32};
use hashlanes_core::{Family, Info, Security};
use hashlanes_primitives::Blocks;
use hashlanes_primitives::cipher::aes128_multi;

use crate::Compression;

/// MDC-2 on AES: the message under two keys from the state, with half of each result exchanged.
pub struct Mdc2Aes;

impl Compression for Mdc2Aes {
    const INFO: Info = Info::new("mdc2-aes", Family::Construction, Security::Research)
        .source("Brachtl et al. 1990")
        .primitive("AES-128 2K2E")
        .rate(1, 2)
        .note("for a collision bound with an ideal cipher, see Steinberger 2007");
    type StateSize = U32;
    type BlockSize = U16;

    #[inline(always)]
    fn compress<B: Blocks>([v1, v2]: [B; 2], [m]: [B; 1]) -> [B; 2] {
        // Two fixed bits keep the keys apart.
        let (free, low_half) = (m.number(!0x60), m.number(u64::MAX.into()));
        let keys = [v1 & free | m.number(0x40), v2 & free | m.number(0x20)];
        let [a, b] = aes128_multi(keys, [0, 1], [m, m]);
        [low_half.select(a, b) ^ m, low_half.select(b, a) ^ m]
    }

    compile_here!();
}
