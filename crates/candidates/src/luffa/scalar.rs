//! Luffa on plain words, one chain after another.

use hashlanes_primitives::array;

use super::constants::STEP_CONSTANTS;
use super::injection::{Elements, inject};
use super::{BLOCK_LEN, Chain};

impl Elements for Chain {
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        array::xor(self, other)
    }

    #[inline(always)]
    fn double(self) -> Self {
        let a = self;
        [a[7], a[0] ^ a[7], a[1], a[2] ^ a[7], a[3] ^ a[7], a[4], a[5], a[6]]
    }
}

pub(super) fn absorb<const CHAINS: usize>(state: &mut [Chain; CHAINS], blocks: &[[u8; BLOCK_LEN]]) {
    for block in blocks {
        let h = inject(*state, each!(|i| u32::from_be_bytes(block.as_chunks().0[i])));
        *state = each!(|j| permute(h[j], j));
    }
}

fn permute(mut a: Chain, j: usize) -> Chain {
    for word in &mut a[4..] {
        *word = word.rotate_left(j as u32);
    }
    for step in 0..8 {
        [a[0], a[1], a[2], a[3]] = substitute([a[0], a[1], a[2], a[3]]);
        [a[5], a[6], a[7], a[4]] = substitute([a[5], a[6], a[7], a[4]]);
        for i in 0..4 {
            [a[i], a[i + 4]] = mix(a[i], a[i + 4]);
        }
        a[0] ^= STEP_CONSTANTS[0][j][step];
        a[4] ^= STEP_CONSTANTS[1][j][step];
    }
    a
}

#[inline(always)]
fn substitute([a, b, c, d]: [u32; 4]) -> [u32; 4] {
    let p = (a | b) ^ d;
    let q = !b ^ (a & d);
    let u = (a & d) ^ (c ^ d);
    let v = (p & (c ^ d)) ^ q;
    let z = q | u;
    [a ^ z, !p ^ z, v & z, u ^ v]
}

#[inline(always)]
fn mix(x: u32, y: u32) -> [u32; 2] {
    let y = y ^ x;
    let x = x.rotate_left(2) ^ y;
    let y = y.rotate_left(14) ^ x;
    [x.rotate_left(10) ^ y, y.rotate_left(1)]
}
