//! Byte permutations and wider mixes, built around AES's own round.

use hashlanes_core::Rows;
use hashlanes_primitives::{Blocks, Simd, Vector, Word};

use super::{DOUBLING_OFFSET, SBOX_CONSTANT, ScaledSbox, double_with_offset, sum_of_nine};

/// The shuffle index that selects zero.
pub(crate) const ZERO: usize = 0x80;

/// Sixteen bytes from a formula in their index, which may be `const`.
macro_rules! bytes {
    (|$i:ident| $byte:expr) => {{
        let (mut bytes, mut $i) = ([0u8; 16], 0usize);
        while $i < 16 {
            bytes[$i] = ($byte) as u8;
            $i += 1;
        }
        bytes
    }};
}
pub(crate) use bytes;

/// Each lane's block of four bytes, repeated to fill the lane.
#[inline(always)]
pub(crate) fn four_bytes<V: Vector>(token: V::Token, rows: &Rows<'_>, offset: usize) -> V {
    V::from_lanes(
        #[inline(always)]
        |lane| V::Lane::splat_word(token, u32::read(rows.block(lane, offset))),
    )
}

/// The byte that ShiftRows moves to `index`.
pub(crate) const fn shifted_from(index: usize) -> usize {
    (index + 4 * (index % 4)) % 16
}

/// Where ShiftRows moves the byte at `index`.
pub(crate) const fn shifted_to(index: usize) -> usize {
    (index + 12 * (index % 4)) % 16
}

/// The product in the AES field, for constants.
pub(crate) const fn multiply(mut a: u8, mut b: u8) -> u8 {
    let mut product = 0;
    while b != 0 {
        product ^= a * (b & 1);
        (a, b) = ((a << 1) ^ ((a >> 7) * 0x1b), b >> 1);
    }
    product
}

/// The key byte that, added to every input of a circulant `row`, cancels `offsets` times
/// [`DOUBLING_OFFSET`] in every output.
pub(crate) const fn cancelling_key(row: [u8; 8], offsets: u8) -> u8 {
    let sum = row[0] ^ row[1] ^ row[2] ^ row[3] ^ row[4] ^ row[5] ^ row[6] ^ row[7];
    let mut key = 0;
    while multiply(key, sum) != multiply(offsets, DOUBLING_OFFSET) {
        key += 1;
    }
    key
}

/// The S-box on sixteen bytes, a circulant matrix on each half, and a byte permutation.
pub(crate) struct HalfMix {
    row: [u8; 8],
    /// For each entry of the row, where the bytes that it multiplies lie after ShiftRows.
    sources: [[u8; 16]; 8],
    key: u8,
    /// For GFNI: each entry's multiple of the S-box, its sources without ShiftRows, and the
    /// constant that the multiples leave out.
    sboxes: [ScaledSbox; 8],
    unshifted: [[u8; 16]; 8],
    constant: u8,
}

impl HalfMix {
    /// The entries of `row` are below 16. Output byte `i` is byte `order[i]` of the product.
    pub(crate) const fn new(row: [u8; 8], order: [u8; 16]) -> Self {
        let (mut sources, mut offsets, mut d) = ([[0; 16]; 8], 0, 0);
        let (mut unshifted, mut constant) = (sources, 0);
        while d < 8 {
            unshifted[d] = bytes!(|i| (order[i] as usize & 8) + (order[i] as usize + d) % 8);
            sources[d] = bytes!(|i| shifted_to(unshifted[d][i] as usize));
            constant ^= multiply(SBOX_CONSTANT, row[d]);
            // One, two and three doublings leave 1, 3 and 7 offsets.
            offsets ^= (row[d] >> 1) ^ (row[d] >> 2) ^ (row[d] >> 3);
            d += 1;
        }
        let (key, sboxes) = (cancelling_key(row, offsets), ScaledSbox::row(row));
        Self { row, sources, key, sboxes, unshifted, constant }
    }

    #[inline(always)]
    pub(crate) fn apply<B: Blocks>(&self, input: B) -> B {
        if const { B::Token::GFNI } {
            let terms = each!(|d| self.sboxes[d].apply(input).shuffle_bytes(self.unshifted[d]));
            return sum_of_nine(terms, input.constant([self.constant; 16]));
        }
        let once = input.aes_last_round(input.constant([self.key; 16]));
        let twice = double_with_offset(once).opaque();
        let four_times = double_with_offset(twice).opaque();
        let multiples = [once, twice, four_times, double_with_offset(four_times)];
        // The terms that wait for the third doubling are summed last.
        let mut sums = [input.number(0); 2];
        for d in 0..8 {
            let mut product = input.number(0);
            for bit in 0..4 {
                if self.row[d] >> bit & 1 == 1 {
                    product = product ^ multiples[bit];
                }
            }
            let sum = &mut sums[usize::from(self.row[d] >> 3)];
            *sum = *sum ^ product.shuffle_bytes(self.sources[d]);
        }
        sums[0].opaque() ^ sums[1]
    }
}
