//! The function G, which BLAKE2b and BLAKE3 share.

use core::convert::identity;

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

/// Half of the function G. `pattern` is for [`Words::rotate_right_16`].
#[inline(always)]
pub(crate) fn mix<W: Words>(
    [a, b, c, d]: [W; 4],
    word: W,
    rotations: [u32; 2],
    pattern: W,
) -> [W; 4] {
    let step = identity(
        #[inline(always)]
        || {
            // `b` is the last to be ready, so `opaque` keeps it the last to be added.
            let a = a.wrapping_add(word).opaque().wrapping_add(b);
            // Without `opaque`, the optimiser merges byte shuffles and so runs some of them twice.
            let d = if rotations[0] == 16 {
                (d ^ a).rotate_right_16(pattern)
            } else {
                (d ^ a).rotate_right(rotations[0])
            }
            .opaque();
            let c = c.wrapping_add(d);
            let b = (b ^ c).rotate_right(rotations[1]);
            [a, if rotations[1] % 8 == 0 { b.opaque() } else { b }, c, d]
        },
    );
    // Unoptimised, each step needs a stack frame of its own. Optimised for size, it would stay a call.
    if cfg!(debug_assertions) { word.token().enter(step) } else { step() }
}
