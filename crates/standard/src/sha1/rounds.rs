//! SHA-1's compression function, on plain words or on vectors of them.

use hashlanes_primitives::{Simd, Words, each, unroll};

use crate::tuning::rolled;

/// The constant of each stage of twenty rounds.
pub(super) const CONSTANTS: [u32; 4] = [0x5a82_7999, 0x6ed9_eba1, 0x8f1b_bcdc, 0xca62_c1d6];

/// One round of a stage, given its sum of schedule word and constant.
#[inline(always)]
pub(super) fn round<W: Words<Word = u32>, const STAGE: usize>(state: &mut [W; 5], sum: W) {
    sum.token().enter(
        #[inline(always)]
        || {
            let [a, b, c, d, e] = *state;
            let mixed = match STAGE {
                0 => (c ^ d) & b ^ d,
                2 => b.majority(c, d),
                _ => c ^ d ^ b,
            };
            // Only `a` comes from the round just before, so it is added last.
            let early = e.wrapping_add(sum).opaque().wrapping_add(mixed).opaque();
            *state = [early.wrapping_add(a.rotate_left(5)), a, b.rotate_left(30), c, d];
        },
    );
}

/// Makes schedule word `i + 16`.
#[inline(always)]
fn extend<W: Words<Word = u32>>(w: &mut [W; 80], i: usize) {
    w[i + 16] = (w[i] ^ w[i + 2] ^ w[i + 8] ^ w[i + 13]).rotate_left(1);
}

/// Compresses a block that was loaded little-endian. `w` is room for the schedule.
#[inline(always)]
pub(super) fn compress<W: Words<Word = u32>>(
    state: [W; 5],
    block: [W; 16],
    w: &mut [W; 80],
) -> [W; 5] {
    *w.first_chunk_mut::<16>().expect("a block") = each!(|i| block[i].swap_bytes());
    let mut working = state;
    unroll!(STAGE in [0, 1, 2, 3] {
        let constant = state[0].constant(CONSTANTS[STAGE]);
        if STAGE == 3 {
            unroll!(I in [60, 61, 62, 63] { extend(w, I) });
        }
        // After five rounds, each word of the state is back in its register.
        for pass in rolled(4) {
            unroll!(I in [0, 1, 2, 3, 4] {
                let i = 20 * STAGE + 5 * pass + I;
                round::<W, STAGE>(&mut working, w[i].wrapping_add(constant));
                if const { STAGE < 3 } {
                    extend(w, i);
                }
            });
        }
    });
    each!(|i| state[i].wrapping_add(working[i]))
}
