//! The parts of Hamsi's round that all sizes and kernels share.

use hashlanes_primitives::array::map;
use hashlanes_primitives::{Packed, Vector, Words};

/// The constant matrix; each letter stands for 16 bits.
const LETTERS: [&[u8; 23]; 4] = [
    b"PQ RS QR PS RS QP SR QP",
    b"QR SP RP SQ SQ PR RQ PS",
    b"RS PQ PS QR QP RS QP SR",
    b"SP QR SQ RP PR SQ PS RQ",
];

/// P, Q, R and S, for ordinary blocks and for the last.
const HALVES: [[u32; 4]; 2] = [[0xff00, 0xf0f0, 0xcccc, 0xaaaa], [0xcaf9, 0x639c, 0x0ff0, 0xf9c0]];

/// The columns that the large sizes diffuse within each row.
pub(super) const WITHIN_ROWS: [[usize; 4]; 4] =
    [[0, 2, 5, 7], [1, 3, 4, 6], [0, 3, 5, 6], [1, 2, 4, 7]];

/// What `round` adds to one word of the matrix.
#[inline]
pub(super) const fn constant(last: bool, round: usize, row: usize, column: usize) -> u32 {
    let halves = &HALVES[last as usize];
    let (high, low) = (LETTERS[row][3 * column] - b'P', LETTERS[row][3 * column + 1] - b'P');
    let counter = if row == 0 && column == 1 { round as u32 } else { 0 };
    (halves[high as usize] << 16 | halves[low as usize]) ^ counter
}

/// Where the vector kernels keep word `i` of a row, a chaining value or an expanded block. With
/// `words` of chaining value, rows of eight have their even columns first.
#[inline(always)]
pub(super) const fn place(words: usize, i: usize) -> usize {
    if words == 8 { i } else { (i & 8) + i % 2 * 4 + i % 8 / 2 }
}

/// One round's constants, as `N` vectors.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub(super) struct RoundVectors<const N: usize>(pub(super) [[u8; 16]; N]);

pub(super) const fn round_vectors<const N: usize, const ROUNDS: usize>(
    last: bool,
) -> [RoundVectors<N>; ROUNDS] {
    let mut rounds = [RoundVectors([[0; 16]; N]); ROUNDS];
    let mut n = 0;
    while n < ROUNDS * 4 * N {
        let (round, row, column) = (n / (4 * N), n / N % 4, n % N);
        rounds[round].0.as_flattened_mut().as_chunks_mut().0[N * row + place(2 * N, column)] =
            constant(last, round, row, column).to_le_bytes();
        n += 1;
    }
    rounds
}

/// Serpent's S2, in a circuit four gates deep: latency is what limits Hamsi.
#[inline(always)]
pub(super) fn substitute<W: Words>([a, b, c, d]: [W; 4]) -> [W; 4] {
    let (u, v) = ((a & c) ^ d, (a | d) ^ b);
    let sum = a ^ (b ^ c);
    [(b ^ c) ^ u, (v & !u) | (!v & sum), (v & sum) ^ u, !sum ^ (u & !v)]
}

/// Tables for [`Vector::ternary`] are these three put through the wanted function.
const X: i32 = 0xf0;
const Y: i32 = 0xcc;
const Z: i32 = 0xaa;

#[inline(always)]
pub(super) fn xor3<V: Vector>(x: V, y: V, z: V) -> V {
    x.ternary::<{ X ^ Y ^ Z }>(y, z)
}

/// `(x & mask) ^ z`.
#[inline(always)]
pub(super) fn masked_xor<V: Vector>(x: V, mask: V, z: V) -> V {
    x.ternary::<{ (X & Y) ^ Z }>(mask, z)
}

/// [`substitute`] in two levels of three-input gates. Given `b ^ d`, its first result takes one.
#[inline(always)]
pub(super) fn substitute_ternary<V: Vector>([a, b, c, d]: [V; 4], b_xor_d: Option<V>) -> [V; 4] {
    let (u, v, sum) = (masked_xor(a, c, d), d.ternary::<{ (X | Y) ^ Z }>(a, b), xor3(c, a, b));
    [
        match b_xor_d {
            Some(sum) => sum.ternary::<{ X ^ Z ^ (Y & Z) }>(a, c),
            None => xor3(b, c, u),
        },
        u.ternary::<{ (Y & !X) | (!Y & Z) }>(v, sum),
        masked_xor(v, sum, u),
        u.ternary::<{ 0xff ^ Z ^ (X & !Y) }>(v, sum),
    ]
}

/// Serpent's linear map.
#[inline(always)]
pub(super) fn diffuse<W: Words>([a, b, c, d]: [W; 4]) -> [W; 4] {
    let (a, c) = (a.rotate_left(13), c.rotate_left(3));
    let (b, d) = ((a ^ b ^ c).rotate_left(1), (d ^ (a << 3) ^ c).rotate_left(7));
    [(a ^ b ^ d).rotate_left(5), b, (c ^ d ^ (b << 7)).rotate_left(22), d]
}

#[inline(always)]
pub(super) fn substitute_vectors<V: Vector>(x: [V; 4]) -> [V; 4] {
    map(substitute(map(x, Packed::<V, u32>::new)), Packed::vector)
}

#[inline(always)]
pub(super) fn diffuse_vectors<V: Vector>(x: [V; 4]) -> [V; 4] {
    map(diffuse(map(x, Packed::<V, u32>::new)), Packed::vector)
}
