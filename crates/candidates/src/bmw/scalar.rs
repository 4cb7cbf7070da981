//! The compression function on plain words.

use hashlanes_primitives::{Portable, unroll};

use super::constants::{BmwWord, DISTANCES, Q_SHIFTS, Y_SHIFTS, Z_SHIFTS, subtracts};

#[inline(always)]
pub(super) fn s<W: BmwWord>(which: usize, x: W) -> W {
    let [right, left, first, second] = W::S[which];
    x >> right ^ x << left ^ x.rotate_left(first) ^ x.rotate_left(second)
}

#[inline(always)]
fn shift<W: BmwWord>(x: W, count: i32) -> W {
    if count < 0 { x >> count.unsigned_abs() } else { x << count.unsigned_abs() }
}

/// Q\[16\] to Q\[31\], the one part that is serial. `early(j)` is what Q\[16 + j\] takes from the
/// block, the chaining value and Q\[0\] to Q\[15\].
#[inline(always)]
pub(super) fn expand<W: BmwWord>(early: impl Fn(usize) -> W) -> [W; 16] {
    let mut q = [early(0); 16];
    q[1] = early(1).wrapping_add(s(0, q[0]));
    // The terms that are not rotated, for even and for odd j.
    let mut plain = [W::default(); 2];
    unroll!(J in [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15] {
        let mut sum = early(J);
        if let Some(i) = J.checked_sub(4) {
            plain[J % 2] = plain[J % 2].wrapping_add(q[i]);
            sum = sum.wrapping_add(plain[J % 2]);
        }
        for term in 0..7 {
            if let Some(i) = (J + 2 * term).checked_sub(15) {
                sum = sum.wrapping_add(q[i].rotate_left(W::R[term]));
            }
        }
        let (second_last, last) = (q[J - 2], q[J - 1]);
        q[J] = sum.wrapping_add(second_last ^ second_last >> 1).opaque().wrapping_add(last ^ last >> 2);
    });
    q
}

/// The words Y and Z of the last stage.
#[inline(always)]
pub(super) fn parities<W: BmwWord>(q: &[W; 16]) -> (W, W) {
    let y = q[0] ^ q[1] ^ q[2] ^ q[3] ^ q[4] ^ q[5] ^ q[6] ^ q[7];
    (y, y ^ q[8] ^ q[9] ^ q[10] ^ q[11] ^ q[12] ^ q[13] ^ q[14] ^ q[15])
}

/// Q\[j\], for `j` below 16.
#[inline(always)]
fn first_stage<W: BmwWord>(h: &[W; 16], m: &[W; 16], j: usize) -> W {
    let mut sum = W::default();
    for term in 0..5 {
        let i = (j + DISTANCES[term]) % 16;
        let x = h[i] ^ m[i];
        sum = if subtracts(j, term) { sum.wrapping_sub(x) } else { sum.wrapping_add(x) };
    }
    s(j % 5, sum).wrapping_add(h[(j + 1) % 16])
}

/// The argument of [`expand`].
#[inline(always)]
fn early_terms<W: BmwWord>(h: &[W; 16], m: &[W; 16], q: &[W; 16], j: usize) -> W {
    let [a, b, c] = each!(|n| {
        let i = (j + [0, 3, 10][n]) % 16;
        m[i].rotate_left(i as u32 + 1)
    });
    let mut sum =
        a.wrapping_add(b).wrapping_sub(c).wrapping_add(W::expansion_constant(j)) ^ h[(j + 7) % 16];
    for term in 0..16 - j {
        let x = q[j + term];
        sum = sum.wrapping_add(match (j, term % 2) {
            (0 | 1, _) => s((term + 1) % 4, x),
            (_, 0) => x,
            _ => x.rotate_left(W::R[term / 2]),
        });
    }
    sum
}

#[inline(never)]
pub(super) fn compress<W: BmwWord>(h: &mut [W; 16], blocks: &[u8]) {
    for block in blocks.chunks_exact(16 * W::BYTES) {
        let m: [W; 16] = W::load_transposed(Portable, |_| block);
        let mut old = m;
        unroll!(J in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15] {
            old[J] = first_stage(h, &m, J);
        });
        let new = expand(
            #[inline(always)]
            |j| early_terms(h, &m, &old, j),
        );
        let (y, z) = parities(&new);
        for i in 0..8 {
            h[i] = (shift(z, Z_SHIFTS[i]) ^ shift(new[i], Q_SHIFTS[i]) ^ m[i])
                .wrapping_add(y ^ new[8 + i] ^ old[i]);
        }
        for i in 0..8 {
            h[8 + i] = h[(i + 4) % 8]
                .rotate_left(9 + i as u32)
                .wrapping_add(z ^ new[8 + i] ^ m[8 + i])
                .wrapping_add(shift(y, Y_SHIFTS[i]) ^ new[(i + 7) % 8] ^ old[8 + i]);
        }
    }
}
