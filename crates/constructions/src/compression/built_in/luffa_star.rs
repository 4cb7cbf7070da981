use digest::consts::{U32, U96};
use hashlanes_core::{Family, Info, Padding, Security};
use hashlanes_primitives::array::xor;
use hashlanes_primitives::cipher::{Rijndael256Key, rijndael256_fixed};
use hashlanes_primitives::{Blocks, Cpu, each};

use crate::{Compression, derive};

/// Luffa-256's message injection, with fixed-key Rijndael-256 for its permutations.
pub struct LuffaStar;

const KEYS: [Rijndael256Key; 3] = derive::rijndael256_keys(LuffaStar::INFO.name);

impl Compression for LuffaStar {
    const INFO: Info = Info::new("luffa-star", Family::Construction, Security::Research)
        .source("Bos, Özen, Stam 2011, after Luffa")
        .primitive("Rijndael-256 3E")
        .rate(1, 3)
        .note("reconstructed; no proof");
    type StateSize = U96;
    type BlockSize = U32;
    const WIDE_ROUNDS: bool = true;
    const INTERLEAVE: usize = 2;

    #[inline(always)]
    fn compress<B: Blocks>(state: [B; 6], m: [B; 2]) -> [B; 6] {
        let [k1, k2, k3] = &KEYS;
        let [v1, v2, v3] = each!(|i| [state[2 * i], state[2 * i + 1]]);
        let t = double(xor(xor(v1, v2), v3));
        let inputs = [xor(v1, m), xor(v2, double(m)), xor(v3, double(double(m)))];
        let outputs = rijndael256_fixed([k1, k2, k3], each!(|i| xor(inputs[i], t)));
        each!(|i| outputs[i / 2][i % 2])
    }

    fn pad(_: u64, last: &mut Padding) {
        last.one_zeros_and(&[]);
        last.push(&[0; 32]);
    }

    fn output(_: Cpu, state: &[u8; 96]) -> [u8; 32] {
        core::array::from_fn(|i| state[i] ^ state[32 + i] ^ state[64 + i])
    }

    compile_here!();
}

/// Maps the 32-bit words `a0 ... a7` to `a7, a0^a7, a1, a2^a7, a3^a7, a4, a5, a6`.
#[inline(always)]
fn double<B: Blocks>([low, high]: [B; 2]) -> [B; 2] {
    [
        high.window::<12>(low) ^ high.shuffle32::<4, 3, 4, 3>(),
        low.window::<12>(high) ^ high.shuffle32::<3, 4, 4, 4>(),
    ]
}
