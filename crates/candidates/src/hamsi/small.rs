//! Hamsi-224 and Hamsi-256, with each row in one 128-bit vector.

use hashlanes_primitives::{Packed, Vector, Words};

use super::expansion::Code;
use super::generators;
use super::round::{RoundVectors, diffuse_vectors, round_vectors, substitute_vectors};

pub(super) static CODE: Code<4, 32> = Code::new(&generators::SMALL);
pub(super) static ORDINARY: [RoundVectors<4>; 3] = round_vectors(false);
pub(super) static LAST: [RoundVectors<4>; 6] = round_vectors(true);

#[inline(always)]
pub(super) fn compress<V: Vector>(
    token: V::Token,
    chain: &mut [u32; 8],
    expanded: &[[u8; 32]],
    last: bool,
) {
    let rounds = if last { &LAST[..] } else { &ORDINARY };
    let mut h: [V; 2] = each!(|i| Packed::<V, u32>::from_fn(token, |j| chain[4 * i + j]).vector());
    for block in expanded {
        let mut x: [V; 4] = each!(|row| {
            let (m, h) = (V::load(token, &block[row / 2 * 16..]), h[row / 2]);
            if row % 2 == 0 { m.unpack_low::<u64>(h) } else { h.unpack_high::<u64>(m) }
        });
        for constants in rounds {
            let [a, b, c, d] =
                substitute_vectors(each!(|i| x[i] ^ V::load(token, &constants.0[i])));
            // Row 2 stays in place, since it leaves the S-box late and is needed first.
            let [a, b, c, d] = diffuse_vectors([
                a.shuffle32::<2, 3, 0, 1>(),
                b.shuffle32::<3, 0, 1, 2>(),
                c,
                d.shuffle32::<1, 2, 3, 0>(),
            ]);
            x = [
                a.shuffle32::<2, 3, 0, 1>(),
                b.shuffle32::<1, 2, 3, 0>(),
                c,
                d.shuffle32::<3, 0, 1, 2>(),
            ];
        }
        h = [h[0] ^ x[0], h[1] ^ x[2]];
    }
    for i in 0..2 {
        Packed::<V, u32>::new(h[i]).for_each(|j, word| chain[4 * i + j] = word);
    }
}
