use digest::consts::U32;
use hashlanes_core::{Family, Info, Security};
use hashlanes_primitives::Blocks;
use hashlanes_primitives::array::xor;
use hashlanes_primitives::cipher::rijndael256;

use crate::Compression;

/// Plain Davies–Meyer, on a cipher whose block is as wide as the digest.
pub struct DmRijndael256;

impl Compression for DmRijndael256 {
    const INFO: Info = Info::new("dm-rijndael256", Family::Construction, Security::Research)
        .source("Davies–Meyer")
        .primitive("Rijndael-256 1K1E")
        .rate(1, 1)
        .note("collisions need 2^128 queries if the cipher is ideal");
    type StateSize = U32;
    type BlockSize = U32;
    const WIDE_ROUNDS: bool = true;

    #[inline(always)]
    fn compress<B: Blocks>(v: [B; 2], m: [B; 2]) -> [B; 2] {
        let [encrypted] = rijndael256(m, [v]);
        xor(encrypted, v)
    }

    compile_here!();
}
