//! SIMD on plain words: the portable kernel, and the source of the initial states.

use super::Rows;
use super::constants::{ORDER, POWERS, SPREADERS, centered, exchange, rotations};

/// Compresses the first `16 * WIDTH` bytes of `block`.
pub(super) const fn compress<const WIDTH: usize>(rows: &mut Rows<WIDTH>, block: &[u8], last: bool) {
    let y = evaluate::<WIDTH>(block, last);
    let mut added = [[0; WIDTH]; 36];
    let mut n = 0;
    while n < 8 * WIDTH {
        let (i, j, low, high) = (n / WIDTH, n % WIDTH, 2 * n, 2 * n + 16 * WIDTH);
        added[i][j] = pack(y[low], y[low + 1], SPREADERS[0]);
        added[8 + i][j] = pack(y[high], y[high + 1], SPREADERS[0]);
        added[16 + i][j] = pack(y[low], y[high], SPREADERS[1]);
        added[24 + i][j] = pack(y[low + 1], y[high + 1], SPREADERS[1]);
        if i < 4 {
            added[32 + i][j] = rows[i][j];
            rows[i][j] ^= u32::from_le_bytes(block.as_chunks().0[n]);
        }
        n += 1;
    }
    let mut t = 0;
    while t < 36 {
        *rows = step(rows, &added[ORDER[t]], t);
        t += 1;
    }
}

const fn pack(low: i16, high: i16, factor: i16) -> u32 {
    (low.wrapping_mul(factor) as u16 as u32) | (high.wrapping_mul(factor) as u32) << 16
}

#[inline(always)]
const fn step<const WIDTH: usize>(
    [a, b, c, d]: &Rows<WIDTH>,
    added: &[u32; WIDTH],
    t: usize,
) -> Rows<WIDTH> {
    let (r, s) = rotations(t);
    let mut new = [[0; WIDTH], [0; WIDTH], *b, *c];
    let mut j = 0;
    while j < WIDTH {
        let choice = if t % 8 < 4 { a[j] } else { !(a[j] ^ b[j]) };
        let sum = d[j].wrapping_add(added[j]).wrapping_add((choice & b[j]) | (!choice & c[j]));
        let other = a[(j ^ exchange(WIDTH, t)) % WIDTH];
        new[0][j] = sum.rotate_left(s).wrapping_add(other.rotate_left(r));
        new[1][j] = a[j].rotate_left(r);
        j += 1;
    }
    new
}

/// The block's polynomial at the `32 * WIDTH` roots of unity, by a radix-2 transform.
const fn evaluate<const WIDTH: usize>(block: &[u8], last: bool) -> [i16; 256] {
    let points = 32 * WIDTH;
    let mut y = [0; 256];
    let mut i = 0;
    while i < points {
        let j = (i as u8).reverse_bits() as usize / (256 / points);
        let marked = j == points - 1 || (last && j == points - 3);
        y[i] = if j < points / 2 { block[j] as i16 } else { marked as i16 };
        i += 1;
    }
    let mut half = 1;
    while half < points {
        let mut n = 0;
        while n < points / 2 {
            let k = n & (half - 1);
            let i = (2 * n - k) % 256;
            let product =
                centered(y[(i + half) % 256] as i32 * POWERS[k * (128 / half) % 256] as i32);
            (y[i], y[(i + half) % 256]) = (y[i] + product, y[i] - product);
            n += 1;
        }
        half *= 2;
    }
    let mut i = 0;
    while i < points {
        y[i] = centered(y[i] as i32);
        i += 1;
    }
    y
}
