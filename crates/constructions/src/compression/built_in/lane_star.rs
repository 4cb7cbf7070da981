use digest::consts::{U32, U64};
use hashlanes_core::{Family, Info, Security};
use hashlanes_primitives::array::xor;
use hashlanes_primitives::cipher::{Rijndael256Key, rijndael256_fixed};
use hashlanes_primitives::{Blocks, Simd};

use crate::{Compression, derive};

/// LANE's message expansion and two layers, with fixed-key Rijndael-256 for its permutations.
pub struct LaneStar;

const KEYS: [Rijndael256Key; 8] = derive::rijndael256_keys(LaneStar::INFO.name);

impl Compression for LaneStar {
    const INFO: Info = Info::new("lane-star", Family::Construction, Security::Research)
        .source("Bos, Özen, Stam 2011, after LANE")
        .primitive("Rijndael-256 6E + 2E")
        .rate(1, 4)
        .note("reconstructed; no proof");
    type StateSize = U32;
    type BlockSize = U64;
    const WIDE_ROUNDS: bool = true;
    const INTERLEAVE: usize = 1;

    #[inline(always)]
    fn compress<B: Blocks>([h0, h1]: [B; 2], [m0, m1, m2, m3]: [B; 4]) -> [B; 2] {
        let [k1, k2, k3, k4, k5, k6, k7, k8] = &KEYS;
        let w1 = [h0 ^ m0 ^ m1 ^ m2 ^ m3, h1 ^ m0 ^ m2];
        let w2 = [h0 ^ h1 ^ m0 ^ m2 ^ m3, h0 ^ m1 ^ m2];
        let w3 = [h0 ^ h1 ^ m0 ^ m1 ^ m2, h0 ^ m0 ^ m3];
        let [y1, y2, y3, y4, y5, y6] = if const { B::Token::REGISTERS >= 32 && B::PARTS == 1 } {
            rijndael256_fixed([k1, k2, k3, k4, k5, k6], [w1, w2, w3, [h0, h1], [m0, m1], [m2, m3]])
        } else {
            // Six at once would spill. These two do not wait for the state.
            let [y5, y6] = rijndael256_fixed([k5, k6], [[m0, m1], [m2, m3]]);
            let [y1, y2, y3, y4] = rijndael256_fixed([k1, k2, k3, k4], [w1, w2, w3, [h0, h1]]);
            [y1, y2, y3, y4, y5, y6]
        };
        let [y7, y8] = rijndael256_fixed([k7, k8], [xor(xor(y1, y2), y3), xor(y4, xor(y5, y6))]);
        xor(y7, y8)
    }

    compile_here!();
}
