//! CubeHash in four 256-bit vectors.
//!
//! The rotations of `a` are the longest chain, so no shuffle may join it. Exchanging words at
//! distance 8 renames two vectors. The exchange at distance 4 is left undone: every round reads
//! the whole state with that index bit flipped, so the sums move in place of `a`, by 4 towards `a`
//! and by 4 ^ 1 towards `b`. An even number of rounds flips the bit back.

use hashlanes_primitives::{Packed, Vector, Words};

use super::{BLOCK_LEN, ROUNDS, State};
use crate::halves::swap_lanes;

/// The word in each element: distances 4 and 2 stay inside a lane, and 5 exchanges the lanes.
const ORDER: [u32; 8] = [0, 4, 2, 6, 5, 1, 7, 3];

#[inline(always)]
pub(super) fn absorb<V: Vector>(token: V::Token, state: &mut State, blocks: &[[u8; BLOCK_LEN]]) {
    let [a0, a1, b0, b1] = each!(|i| Packed::<V, u32>::from_fn(token, |j| state[8 * i + j])
        .vector()
        .permute32(&ORDER));
    let (mut a, mut b) = ([a0, a1], [b0, b1]);
    for block in blocks {
        a[0] = a[0] ^ V::load(token, block).permute32(&ORDER);
        for _ in 0..ROUNDS {
            let sums: [V; 2] = each!(|i| a[i].add::<u32>(b[i]));
            a = each!(|i| a[i ^ 1].rotate_left::<u32>(7) ^ sums[i]);
            b = each!(|i| sums[i].shuffle32::<2, 3, 0, 1>());

            let sums: [V; 2] = each!(|i| a[i].add::<u32>(b[i]));
            a = each!(|i| a[i].rotate_left::<u32>(11) ^ sums[i].shuffle32::<1, 0, 3, 2>());
            b = each!(|i| swap_lanes(sums[i]));
        }
    }
    for (i, vector) in [a[0], a[1], b[0], b[1]].into_iter().enumerate() {
        Packed::<V, u32>::new(vector).for_each(|j, word| state[8 * i + ORDER[j] as usize] = word);
    }
}
