//! SMIX, and the layout that it works in.
//!
//! A lane holds four words *skewed*: row `r` is rotated right by `r` columns, so that ShiftRows
//! straightens them.

use hashlanes_primitives::{Blocks, Simd, Vector};

use crate::aes_family::{
    SBOX_CONSTANT, ScaledSbox, ZERO, bytes, double_with_offset, multiply, shifted_from, shifted_to,
    xor3,
};

/// In a list of four words, one that is zero.
pub(super) const NONE: usize = 4;

/// The word that byte `i` of a skewed lane belongs to.
const fn word_of(i: usize) -> usize {
    shifted_to(i) / 4
}

/// Byte `i` of the given words, as an index into straight words.
const fn source(words: [usize; 4], i: usize) -> usize {
    if words[i / 4] == NONE { ZERO } else { 4 * words[i / 4] + i % 4 }
}

const fn skewed(index: usize) -> usize {
    if index == ZERO { ZERO } else { shifted_from(index) }
}

/// The shuffle that takes these straight words, and skews them.
pub(super) const fn skew(words: [usize; 4]) -> [u8; 16] {
    bytes!(|i| source(words, shifted_to(i)))
}

/// The shuffle that takes these skewed words, and straightens them.
pub(super) const fn straighten(words: [usize; 4]) -> [u8; 16] {
    bytes!(|i| skewed(source(words, i)))
}

/// These words of a skewed lane, still skewed.
#[inline(always)]
pub(super) fn pick<V: Vector, const A: usize, const B: usize, const C: usize, const D: usize>(
    words: V,
) -> V {
    words.shuffle_bytes(const { bytes!(|i| skewed(source([A, B, C, D], shifted_to(i)))) })
}

/// A skewed lane with its word `WORD` taken from `other`.
#[inline(always)]
pub(super) fn replace<V: Vector, const WORD: usize>(words: V, other: V) -> V {
    let mask = words.constant(const { bytes!(|i| if word_of(i) == WORD { 0xff } else { 0 }) });
    mask.select(other, words)
}

/// The shuffle that fills column `r`, as an AES round will see it, with bytes of row `r`: those
/// that many places to the right of the diagonal.
const fn off_diagonal(distances: [usize; 4]) -> [u8; 16] {
    bytes!(|i| match (word_of(i), distances[i % 4]) {
        (_, NONE) => ZERO,
        (row, distance) => shifted_from(4 * ((row + distance) % 4) + row),
    })
}

/// The shuffle that gives each output byte the byte `below` rows under its own, in its column.
const fn from_column(below: usize) -> [u8; 16] {
    bytes!(|i| 4 * ((i / 4 + 1) % 4) + (i + below) % 4)
}

/// The shuffle that gives row `r` of each output word that entry of column `r`.
const fn from_sums(entries: [usize; 4]) -> [u8; 16] {
    bytes!(|i| match entries[(word_of(i) + 1) % 4] {
        NONE => ZERO,
        entry => 4 * (i % 4) + entry,
    })
}

/// SMIX of four words, XORed with `addend`. The result has the new words in the order 1, 2, 3, 0,
/// which is how the next step takes them.
///
/// The matrix needs two doublings, and MixColumns does the first:
/// - With X the substituted bytes and E their MixColumns, row `r` of a column's product is
///   `2 E[r+1] + X[r+1] + E[r+3] + X[r+3]`.
/// - For a row's bytes a, b and c off the diagonal, with sum D, MixColumns of `(a + c, b, 0, b)`
///   begins with 2D and ends with 3D. The four words need D, D, 7D and 4D.
#[inline(always)]
pub(super) fn smix<B: Blocks>(words: B, addend: B) -> B {
    if const { B::Token::GFNI } {
        return smix_on_gfni(words, addend);
    }
    // The keys cancel constants: the S-box of zero, and the offset of the doubling.
    let (zero, sums_key) = (words.number(0), B::splat_word(words.token(), 0xa500_00c6u32));
    let a_and_b = words.shuffle_bytes(const { off_diagonal([1, 2, NONE, 2]) });
    let c = words.shuffle_bytes(const { off_diagonal([3, NONE, NONE, NONE]) });
    let (x, e) = (words.aes_last_round(zero), words.aes_round(words.constant([0x09; 16])));
    let sums = a_and_b.aes_round(sums_key) ^ c.aes_round(zero);

    let near = x.shuffle_bytes(const { from_column(1) }) ^ addend;
    let far = (e ^ x).shuffle_bytes(const { from_column(3) });
    let to_double = (e.shuffle_bytes(const { from_column(1) })
        ^ sums.shuffle_bytes(const { from_sums([NONE, NONE, 0, 0]) }))
    .opaque();
    let once = (near ^ far).opaque()
        ^ sums.shuffle_bytes(const { from_sums([0, 0, NONE, NONE]) })
        ^ sums.shuffle_bytes(const { from_sums([3, 3, 3, NONE]) });
    once.opaque() ^ double_with_offset(to_double)
}

/// For each output byte, the factor of its row's sum.
const ROW_FACTORS: [u8; 16] = bytes!(|i| [1, 1, 7, 4][(word_of(i) + 1) % 4]);

/// The shuffle that gives each output byte the byte of its row `distance` right of the diagonal.
const fn from_row(distance: usize) -> [u8; 16] {
    bytes!(|i| shifted_from(4 * ((i + distance) % 4) + i % 4))
}

/// [`from_column`] on bytes that are still skewed.
const fn from_skewed_column(below: usize) -> [u8; 16] {
    bytes!(|i| shifted_from(from_column(below)[i] as usize))
}

/// [`smix`] term by term: a column is multiplied by (1, 4, 7, 1), and a row's sum by its factor.
#[inline(always)]
fn smix_on_gfni<V: Vector>(words: V, addend: V) -> V {
    let sboxes = const { ScaledSbox::row([1, 4, 7]) };
    let [once, four_times, seven_times] = each!(|i| sboxes[i].apply(words).opaque());
    let in_row = const { [from_row(1), from_row(2), from_row(3)] };
    let [a, b, c] = each!(|i| once.shuffle_bytes(in_row[i]).opaque());
    let rows = xor3(a, b, c).gf_mul(words.constant(ROW_FACTORS));

    let constants = const { bytes!(|i| multiply(SBOX_CONSTANT, 3 ^ ROW_FACTORS[i])) };
    let ones = xor3(
        once.shuffle_bytes(const { from_skewed_column(0) }),
        once.shuffle_bytes(const { from_skewed_column(3) }),
        addend ^ words.constant(constants),
    );
    let others = four_times.shuffle_bytes(const { from_skewed_column(1) })
        ^ seven_times.shuffle_bytes(const { from_skewed_column(2) });
    xor3(rows, ones, others)
}
