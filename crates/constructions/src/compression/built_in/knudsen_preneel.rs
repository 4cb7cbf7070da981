use digest::Digest;
use digest::consts::{U32, U64};
use hashlanes_core::{Family, Info, Security};
use hashlanes_primitives::array::xor;
use hashlanes_primitives::cipher::aes256_multi;
use hashlanes_primitives::{Blocks, Cpu, each};

use crate::{Compression, derive};

/// Knudsen and Preneel's construction from the `[4, 2, 3]` code over GF(8), with generator rows
/// `(1 0 1 1)` and `(0 1 1 w)`.
pub struct KnudsenPreneel;

const C: [u8; 16] = derive::constant(KnudsenPreneel::INFO.name);

impl Compression for KnudsenPreneel {
    const INFO: Info = Info::new("knudsen-preneel", Family::Construction, Security::Research)
        .source("Knudsen, Preneel 1997")
        .primitive("AES-256 4K4E")
        .rate(1, 2)
        .note("reconstructed; no proof");
    type StateSize = U64;
    type BlockSize = U32;
    const INTERLEAVE: usize = 1;

    #[inline(always)]
    fn compress<B: Blocks>([v1, v2, v3, v4]: [B; 4], [m1, m2]: [B; 2]) -> [B; 4] {
        let (a, b) = ([v1, v2, m1], [v3, v4, m2]);
        // w·b, and C to keep the calls apart when b is zero.
        let scaled = [m2, v3 ^ m2, v4 ^ v4.constant(C)];
        let inputs = [a, b, xor(a, b), xor(a, scaled)];
        let keys: [_; 4] = each!(|i| [inputs[i][0], inputs[i][1]]);
        let plain = each!(|i| inputs[i][2]);
        xor(aes256_multi(keys, [0, 1, 2, 3], plain), plain)
    }

    fn output(cpu: Cpu, state: &[u8; 64]) -> [u8; 32] {
        crate::Hirose::with_cpu(cpu).chain_update(state).finalize().into()
    }

    compile_here!();
}
