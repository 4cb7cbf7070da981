use digest::consts::U32;
use hashlanes_core::{Family, Info, Security};
use hashlanes_primitives::Blocks;
use hashlanes_primitives::array::xor;
use hashlanes_primitives::cipher::{Rijndael256Key, rijndael256_fixed};
use hashlanes_primitives::gf256::double;

use crate::{Compression, derive};

/// LP231: three fixed permutations of 256 bits, joined by the matrix
/// `10000 01000 12110 → 11242`.
pub struct Lp231;

const KEYS: [Rijndael256Key; 3] = derive::rijndael256_keys(Lp231::INFO.name);

impl Compression for Lp231 {
    const INFO: Info = Info::new("lp231", Family::Construction, Security::Research)
        .source("Rogaway, Steinberger 2008")
        .primitive("Rijndael-256 2E + 1E")
        .rate(1, 3)
        .note("collisions near 2^128 are proven for suitable matrices and ideal permutations");
    type StateSize = U32;
    type BlockSize = U32;
    const WIDE_ROUNDS: bool = true;
    const INTERLEAVE: usize = 2;

    #[inline(always)]
    fn compress<B: Blocks>(v: [B; 2], m: [B; 2]) -> [B; 2] {
        let [k1, k2, k3] = &KEYS;
        let [y1, y2] = rijndael256_fixed([k1, k2], [v, m]);
        let [y3] = rijndael256_fixed([k3], [xor(xor(xor(v, double(m)), y2), y1)]);
        xor(xor(v, m), double(xor(xor(y1, double(y2)), y3)))
    }

    compile_here!();
}
