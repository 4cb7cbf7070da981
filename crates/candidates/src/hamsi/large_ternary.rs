//! Hamsi-384 and Hamsi-512 with three-input gates, rotations and permutations of 512-bit vectors.
//!
//! A row fills a vector twice, even columns first. The linear map makes two sums, `t` and `s`, and
//! each of its results is a sum of masked rotations of those and of an input. Counts and masks
//! differ between elements, so one formula gives the first and third results and another the second
//! and fourth: the whole matrix in two vectors, from which one permutation picks any words.

use hashlanes_primitives::{Packed, Simd, Vector, Words};

use super::large::CODE;
use super::round::{WITHIN_ROWS, constant, masked_xor, place, substitute_ternary, xor3};

/// The words of a vector, at its alignment.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Line([u32; 16]);

/// A [`Line`] from a formula for word `n`, or `N` of them from one for word `n` of line `i`.
macro_rules! lines {
    (|$n:ident| $word:expr) => {
        lines!(1, |_i, $n| $word)[0]
    };
    ($count:expr, |$i:ident, $n:ident| $word:expr) => {{
        let mut lines = [Line([0; 16]); $count];
        let mut k = 0;
        while k < 16 * $count {
            let ($i, $n) = (k / 16, k % 16);
            lines[$i].0[$n] = $word as u32;
            k += 1;
        }
        lines
    }};
}

/// The column in element `n` of a row.
const fn column(n: usize) -> usize {
    n % 4 * 2 + n / 4 % 2
}

/// The element that brings `row` in line with row 2 along the diagonals.
const fn diagonal(row: usize, n: usize) -> usize {
    n / 8 * 8 + place(16, (column(n) + row + 6) % 8)
}

/// Where a word is in the pair of vectors that the first linear map gives.
const fn after_diagonals(row: usize, column: usize) -> usize {
    row % 2 * 16 + row / 2 * 8 + place(16, (column + 10 - row) % 8)
}

/// The row and column in element `n` of the pair that the second linear map gives. Each vector has
/// two of its results, and then two words of each row that it leaves alone.
const fn after_rows(n: usize) -> (usize, usize) {
    let (row, vector, lane) = (n % 4, n / 16, n / 4 % 4);
    // Rows 0 and 1 diffuse complementary columns, as do rows 2 and 3.
    (row, WITHIN_ROWS[row ^ (lane / 2)][lane % 2 * 2 + vector])
}

/// Undoes [`after_rows`].
const fn find(row: usize, column: usize) -> usize {
    let mut n = row;
    while after_rows(n).1 != column {
        n += 4;
    }
    n
}

/// The second map's first rotation of element `n` of the first map's pair, which makes it early.
const fn advance(n: usize) -> u32 {
    let row = n / 16 + n / 8 % 2 * 2;
    let place = find(row, column(diagonal(row, n % 8)));
    [13, 3, 0, 0, 0, 0, 31, 31][place / 4]
}

/// A rotation count of the first map, for its first or its second vector.
const fn count(vector: usize, n: usize, by_half: [u32; 2]) -> u32 {
    (by_half[n / 8] + advance(16 * vector + n)) % 32
}

/// The bits that shifting by 7 keeps, after the last rotation of the third result.
const SHIFTED: u32 = (!0_u32 << 7).rotate_left(22);

/// The inputs of the second map. Where words are left alone, the first and third cancel, so that
/// `t` is the second. The last line is what its first vector takes straight from the inputs.
const INPUTS: [Line; 5] = lines!(5, |i, n| {
    let (row, column) = match (i, n / 8) {
        (4, _) => after_rows(n),
        (1, 1) => after_rows(16 + n),
        (_, 1) => (0, 0),
        _ => (n % 4, WITHIN_ROWS[n % 4][i]),
    };
    after_diagonals(row, column)
});

/// The word of the chaining value or, from 16 on, of the expanded block, that starts in a place.
const fn source(row: usize, column: usize) -> usize {
    let i = row * 4 + column / 4 * 2 + column % 2;
    if (row + column / 2).is_multiple_of(2) { 16 + place(16, i) } else { i }
}

/// The first round's constants, on the chaining value and on the expanded block.
const fn first_constants(last: bool) -> [Line; 2] {
    let mut lines = [Line([0; 16]); 2];
    let mut n = 0;
    while n < 32 {
        let i = source(n / 8, n % 8);
        lines[i / 16].0[i % 16] = constant(last, 0, n / 8, n % 8);
        n += 1;
    }
    lines
}

/// For each round the next one's constants, in the order of [`after_rows`]; zero for the last.
const fn next_constants<const ROUNDS: usize>(last: bool) -> [[Line; 2]; ROUNDS] {
    let mut rounds = [[Line([0; 16]); 2]; ROUNDS];
    let mut round = 1;
    while round < ROUNDS {
        rounds[round - 1] = lines!(2, |i, n| {
            let (row, column) = after_rows(16 * i + n);
            constant(last, round, row, column)
        });
        round += 1;
    }
    rounds
}

static FIRST: [[Line; 2]; 2] = [first_constants(false), first_constants(true)];
static ORDINARY: [[Line; 2]; 6] = next_constants(false);
static LAST: [[Line; 2]; 12] = next_constants(true);

/// The rotation counts of both maps, in the order that they use them.
const COUNTS: [Line; 7] = lines!(7, |i, n| match i {
    0 => count(0, n, [5, 22]),
    1 => count(0, n, [6, 30]),
    2 => count(0, n, [12, 29]),
    3 => count(1, n, [1, 7]),
    _ => [[5, 22, 0, 0], [6, 30, 0, 0], [12, 29, 0, 0]][i - 4][n / 4],
});

#[inline(always)]
pub(super) fn compress<S: Simd>(simd: S, chain: &mut [u32; 16], blocks: &[[u8; 8]], last: bool) {
    const START: [Line; 4] = lines!(4, |row, n| source(row, column(n)));
    const ROWS: [Line; 4] = lines!(4, |row, n| find(row, column(n)));
    const KEPT: Line = lines!(|n| find(n / 8 * 2, n % 8));
    let rounds = if last { &LAST[..] } else { &ORDINARY };
    // The first constants stay added to the chaining value.
    let [on_chain, on_message]: [S::V512; 2] = each!(|i| load(simd, &FIRST[usize::from(last)][i]));
    let mut h = load::<S::V512>(simd, &Line(*chain)) ^ on_chain;
    // Hidden, because a constant count of zero stops the optimiser from seeing a rotation.
    let counts: [S::V512; 7] = each!(|i| load::<S::V512>(simd, &COUNTS[i]).opaque());
    for batch in blocks.chunks(8) {
        let expanded: [S::V512; 8] = simd.enter(
            #[inline(always)]
            || CODE.by_matrices(simd, batch),
        );
        for &block in &expanded[..batch.len()] {
            let mut x = each!(|row| h.permute32_pair(block ^ on_message, &START[row].0));
            let mut pair = [h; 2];
            for added in rounds {
                pair = simd.enter(
                    #[inline(always)]
                    || diffuse_rows(diffuse_diagonals(x, &counts), &counts, added),
                );
                x = each!(|row| pair[0].permute32_pair(pair[1], &ROWS[row].0));
            }
            h = h ^ pair[0].permute32_pair(pair[1], &KEPT.0);
        }
    }
    Packed::<_, u32>::new(h ^ on_chain).for_each(|i, word| chain[i] = word);
}

/// The S-boxes and the first linear map.
#[inline(always)]
fn diffuse_diagonals<V: Vector>(x: [V; 4], counts: &[V; 7]) -> [V; 2] {
    const DIAGONALS: [Line; 4] = lines!(4, |row, n| diagonal(row, n));
    const MASK: Line = lines!(|n| if n < 8 { !0 } else { SHIFTED.rotate_left(advance(n)) });
    let token = x[0].token();
    let [a, b, c, d] = substitute_ternary(x, None);
    let (b, d) = (b.permute32(&DIAGONALS[1].0), d.permute32(&DIAGONALS[3].0));
    let a16 = a.shuffle_bytes([14, 15, 12, 13, 2, 3, 0, 1, 6, 7, 4, 5, 10, 11, 8, 9]);
    let (a, c) = (a.shuffle32::<3, 0, 1, 2>().rotate_left::<u32>(13), c.rotate_left::<u32>(3));
    let (t, s) = (xor3(b, a, c), xor3(d, a16 & V::splat_word(token, !7_u32), c));
    let low = by_lane::<V>(token, [!0, !0, 0, 0]).opaque();
    let early = rotate_each(low.select(a, c), counts[0]);
    [
        masked_xor(rotate_each(t, counts[1]), load(token, &MASK), early)
            ^ rotate_each(s, counts[2]),
        rotate_each(low.select(t, s), counts[3]),
    ]
}

/// The second linear map, and the next round's constants.
#[inline(always)]
fn diffuse_rows<V: Vector>([first, next]: [V; 2], counts: &[V; 7], added: &[Line; 2]) -> [V; 2] {
    let token = first.token();
    let [a, b, c, d, early] = each!(|i| first.permute32_pair(next, &INPUTS[i].0));
    let (t, s) = (xor3(b, a, c), xor3(a.shl::<u32>(3), d, c));
    let early = rotate_each(early, counts[4]) ^ load(token, &added[0]);
    let first = masked_xor(rotate_each(t, counts[5]), by_lane(token, [!0, SHIFTED, 0, 0]), early);
    let next = masked_xor(
        t.rotate_left::<u32>(1),
        by_lane(token, [!0, 0, !0, !0]),
        load(token, &added[1]),
    );
    [
        masked_xor(rotate_each(s, counts[6]), by_lane(token, [!0, !0, 0, 0]), first),
        masked_xor(s.rotate_left::<u32>(7), by_lane(token, [0, !0, 0, 0]), next),
    ]
}

#[inline(always)]
fn load<V: Vector>(token: V::Token, line: &Line) -> V {
    Packed::<V, u32>::from_fn(token, |i| line.0[i]).vector()
}

#[inline(always)]
fn by_lane<V: Vector>(token: V::Token, words: [u32; 4]) -> V {
    Packed::<V, u32>::from_fn(token, |i| words[i / 4]).vector()
}

/// Rotates each word left by its own count.
#[inline(always)]
fn rotate_each<V: Vector>(x: V, counts: V) -> V {
    let [zero, mask] = each!(|i| V::splat_word(x.token(), 31 * i as u32));
    x.shl_each::<u32>(counts & mask) | x.shr_each::<u32>(zero.sub::<u32>(counts) & mask)
}
