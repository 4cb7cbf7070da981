//! The function G, which BLAKE2b and BLAKE3 share.

use hashlanes_primitives::{Simd, Words};

/// The four columns of the working matrix, then its four diagonals.
pub(crate) const QUARTETS: [[usize; 4]; 8] = [
    [0, 4, 8, 12],
    [1, 5, 9, 13],
    [2, 6, 10, 14],
    [3, 7, 11, 15],
    [0, 5, 10, 15],
    [1, 6, 11, 12],
    [2, 7, 8, 13],
    [3, 4, 9, 14],
];

/// Half of the function G, which rotates by `FIRST` and `SECOND`. `pattern` is for
/// [`Words::rotate_right_16`].
#[inline(always)]
pub(crate) fn mix<W: Words, const FIRST: u32, const SECOND: u32>(
    [a, b, c, d]: [W; 4],
    word: W,
    pattern: W,
) -> [W; 4] {
    word.token().enter(
        #[inline(always)]
        move || {
            // `b` is the last to be ready, so `opaque` keeps it the last to be added.
            let a = a.wrapping_add(word).opaque().wrapping_add(b);
            let d = if const { FIRST == 16 } {
                (d ^ a).rotate_right_16(pattern)
            } else {
                (d ^ a).rotate_right(FIRST)
            };
            // Without `opaque`, the optimiser merges byte shuffles and so runs some of them twice.
            let d = d.opaque();
            let c = c.wrapping_add(d);
            let b = (b ^ c).rotate_right(SECOND);
            [a, if const { SECOND.is_multiple_of(8) } { b.opaque() } else { b }, c, d]
        },
    )
}
