use digest::consts::U32;
use hashlanes_core::{Family, Info, Security};
use hashlanes_primitives::Blocks;
use hashlanes_primitives::array::xor;
use hashlanes_primitives::cipher::{Rijndael256Key, rijndael256_fixed};

use crate::{Compression, derive};

/// Shrimpton and Stam's construction: three fixed permutations of 256 bits, joined by the matrix
/// `10000 01000 11110 → 10101`.
pub struct ShrimptonStam;

const KEYS: [Rijndael256Key; 3] = derive::rijndael256_keys(ShrimptonStam::INFO.name);

impl Compression for ShrimptonStam {
    const INFO: Info = Info::new("shrimpton-stam", Family::Construction, Security::Research)
        .source("Shrimpton, Stam 2008")
        .primitive("Rijndael-256 2E + 1E")
        .rate(1, 3)
        .note("collisions need about 2^120 queries if the permutations are ideal");
    type StateSize = U32;
    type BlockSize = U32;
    const WIDE_ROUNDS: bool = true;
    const INTERLEAVE: usize = 2;

    #[inline(always)]
    fn compress<B: Blocks>(v: [B; 2], m: [B; 2]) -> [B; 2] {
        let [k1, k2, k3] = &KEYS;
        let [y1, y2] = rijndael256_fixed([k1, k2], [v, m]);
        let left = xor(v, y1);
        let [y3] = rijndael256_fixed([k3], [xor(left, xor(m, y2))]);
        xor(left, y3)
    }

    compile_here!();
}
