//! Luffa with its chains transposed: a byte for each bit position, and a bit for each word.
//!
//! Words 0 to 3 and words 4 to 7 then make a vector of nibbles each. An S-box is one lookup, one mix
//! serves all four pairs of words, and rotations move whole bytes. Even positions fill the first
//! lane and odd ones the second, so only the rotation by 1 crosses lanes.

use hashlanes_primitives::{Packed, Simd, Vector, Words, unroll};

use super::constants::STEP_CONSTANTS;
use super::injection::{Elements, inject};
use super::{BLOCK_LEN, Chain};
use crate::halves::{join, swap_lanes};

pub(super) const SBOX: [u8; 16] = [13, 14, 0, 1, 5, 10, 7, 6, 11, 3, 9, 12, 15, 8, 2, 4];

/// The S-box on words 5, 6, 7 and 4, in that order.
pub(super) const TURNED_SBOX: [u8; 16] = {
    let mut table = [0; 16];
    let mut i = 0;
    while i < 16 {
        table[(i << 1 | i >> 3) & 15] = (SBOX[i] << 1 | SBOX[i] >> 3) & 15;
        i += 1;
    }
    table
};

/// One step's constants, for both vectors of each chain.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct StepVectors([[[u8; 32]; 2]; 5]);

static STEPS: [StepVectors; 8] = {
    let mut steps = [StepVectors([[[0; 32]; 2]; 5]); 8];
    let mut n = 0;
    while n < 5 * 8 * 64 {
        let (chain, step, side, p) = (n / 512, n / 64 % 8, n / 32 % 2, n % 32);
        steps[step].0[chain][side][p % 2 * 16 + p / 2] =
            (STEP_CONSTANTS[side][chain][step] >> p) as u8 & 1;
        n += 1;
    }
    steps
};

/// A chain or a block, transposed.
#[derive(Clone, Copy)]
struct Transposed<V>(V);

impl<V: Vector> Elements for Transposed<V> {
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }

    #[inline(always)]
    fn double(self) -> Self {
        let x = self.0;
        Self(x.add::<u8>(x) ^ (x.byte_signs() & x.constant([0x1b; 16])))
    }
}

#[inline(always)]
pub(super) fn absorb<V: Vector, const CHAINS: usize>(
    token: V::Token,
    state: &mut [Chain; CHAINS],
    blocks: &[[u8; BLOCK_LEN]],
) {
    let mut h: [Transposed<V>; CHAINS] = each!(|j| {
        transpose(each!(
            |half| Packed::<_, u32>::from_fn(token, |i| state[j][4 * half + i]).vector()
        ))
    });
    for block in blocks {
        let message = each!(|half| V::Lane::load(token, &block[16 * half..]).swap_bytes::<u32>());
        h = token.enter(
            #[inline(always)]
            || inject(h, transpose(message)),
        );
        h = token.enter(
            #[inline(always)]
            || permute(h),
        );
    }
    for j in 0..CHAINS {
        for (half, words) in untranspose(h[j]).into_iter().enumerate() {
            Packed::<_, u32>::new(words).for_each(|i, word| state[j][4 * half + i] = word);
        }
    }
}

#[inline(always)]
fn permute<V: Vector, const CHAINS: usize>(h: [Transposed<V>; CHAINS]) -> [Transposed<V>; CHAINS] {
    let (token, low) = (h[0].0.token(), h[0].0.constant([15; 16]));
    let mut halves: [[V; 2]; CHAINS] = each!(|j| [h[j].0 & low, h[j].0.shr::<u16>(4) & low]);
    unroll!(J in [1, 2, 3, 4] {
        if let Some([_, y]) = halves.get_mut(J) {
            *y = rotate::<V, J>(*y);
        }
    });
    for constants in &STEPS {
        halves = each!(|j| step(halves[j], each!(|side| V::load(token, &constants.0[j][side]))));
    }
    each!(|j| Transposed(halves[j][0] | halves[j][1].shl::<u16>(4)))
}

#[inline(always)]
fn step<V: Vector>([x, y]: [V; 2], constants: [V; 2]) -> [V; 2] {
    let (x, y) = (x.constant(SBOX).lookup(x), y.constant(TURNED_SBOX).lookup(y));
    let y = y ^ x;
    let x = rotate::<V, 2>(x) ^ y;
    let y = rotate::<V, 14>(y) ^ x;
    [rotate::<V, 10>(x) ^ y ^ constants[0], rotate::<V, 1>(y) ^ constants[1]]
}

/// Rotates the words left.
#[inline(always)]
fn rotate<V: Vector, const COUNT: usize>(x: V) -> V {
    let pattern = const {
        let mut pattern = [0; 32];
        let mut i = 0;
        while i < 32 {
            pattern[i] = ((i + 16 - (COUNT + i / 16) / 2) % 16) as u8;
            i += 1;
        }
        pattern
    };
    let moved = x.lookup(V::load(x.token(), &pattern));
    if const { COUNT % 2 == 1 } { swap_lanes(moved) } else { moved }
}

/// Orders the bytes of four words by significance, and then as words 0, 2, 1 and 3.
const GROUP_BYTES: [u8; 16] = [0, 8, 4, 12, 1, 9, 5, 13, 2, 10, 6, 14, 3, 11, 7, 15];
const UNGROUP_BYTES: [u8; 16] = [0, 4, 8, 12, 2, 6, 10, 14, 1, 5, 9, 13, 3, 7, 11, 15];

/// Transposes words 0 to 3 and 4 to 7. Each stage exchanges two bits of every bit's index.
#[inline(always)]
fn transpose<V: Vector>(halves: [V::Lane; 2]) -> Transposed<V> {
    let [even, odd] = exchange_parity(halves);
    let x = join::<V>(even, odd).shuffle_bytes(GROUP_BYTES);
    Transposed(exchange(exchange(exchange(x, 3, 0x0a0a_0a0a), 6, 0x00cc_00cc), 15, 0x0000_aaaa))
}

#[inline(always)]
fn untranspose<V: Vector>(Transposed(x): Transposed<V>) -> [V::Lane; 2] {
    let x = exchange(exchange(exchange(x, 15, 0x0000_aaaa), 6, 0x00cc_00cc), 3, 0x0a0a_0a0a);
    let x = x.shuffle_bytes(UNGROUP_BYTES);
    exchange_parity([x.lane(0), x.lane(1)])
}

/// Exchanges the odd bits of `a` with the even bits of `b`.
#[inline(always)]
fn exchange_parity<V: Vector>([a, b]: [V; 2]) -> [V; 2] {
    let moved = (a.shr::<u32>(1) ^ b) & a.constant([0x55; 16]);
    [a ^ moved.shl::<u32>(1), b ^ moved]
}

/// Exchanges the bits of each word that `mask` marks with those `distance` above them.
#[inline(always)]
fn exchange<V: Vector>(x: V, distance: u32, mask: u32) -> V {
    let moved = (x.shr::<u32>(distance) ^ x) & V::splat_word(x.token(), mask);
    x ^ moved ^ moved.shl::<u32>(distance)
}
