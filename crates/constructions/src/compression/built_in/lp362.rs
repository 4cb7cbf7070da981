use digest::consts::{U16, U32};
use hashlanes_core::{Family, Info, Security};
use hashlanes_primitives::Blocks;
use hashlanes_primitives::cipher::{Aes128Key, aes128_fixed};
use hashlanes_primitives::gf128::double;

use crate::{Compression, derive};

/// LP362: six fixed permutations of 128 bits, with the output rows `111111101 124124010`.
///
/// **Broken with this matrix:** a block acts only through the 128 bits of `M ^ P3(M)`.
pub struct Lp362;

const KEYS: [Aes128Key; 6] = derive::aes128_keys(Lp362::INFO.name);

impl Compression for Lp362 {
    const INFO: Info = Info::new("lp362", Family::Construction, Security::Broken)
        .source("Rogaway, Steinberger 2008")
        .primitive("AES-128 3E + 2E + 1E")
        .rate(1, 6)
        .note("collisions cost 2^64");
    type StateSize = U32;
    type BlockSize = U16;

    #[inline(always)]
    fn compress<B: Blocks>([v1, v2]: [B; 2], [m]: [B; 1]) -> [B; 2] {
        let [k1, k2, k3, k4, k5, k6] = &KEYS;
        let [y1, y2, y3] = aes128_fixed([k1, k2, k3], [v1, v2, m]);
        let (d1, d2, d3) = (v1 ^ y1, v2 ^ y2, m ^ y3);
        let [y4, y5] = aes128_fixed([k4, k5], [d1, d2]);
        let [y6] = aes128_fixed([k6], [d3 ^ y4]);
        [d1 ^ d2 ^ d3 ^ y4 ^ y6, d1 ^ double(d2 ^ double(d3)) ^ y5]
    }

    compile_here!();
}
