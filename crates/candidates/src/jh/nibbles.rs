//! JH with one four-bit value in each byte of 256-bit or 512-bit vectors, and S-boxes as lookups.
//!
//! A round maps each pair to `v' = 2 S(u) + S(v)` and `u' = S(u) + 2 v'`. Keeping `u / 2` in place
//! of `u` leaves `v' = A + B` and `u' / 2 = (A + A / 4) + B`, with `A = 2 S(u)` and `B = S(v)`: one
//! lookup besides the S-boxes.
//!
//! The value at bit `n` of byte `i` of the bit-sliced words is in vector `n % 4`, lane `n / 4`,
//! byte `i`. So two of the seven exchanges only rename vectors, and the rest are one shuffle.
//! A 512-bit vector joins two neighbours, which leaves one renaming.

use hashlanes_primitives::{Simd, Vector, unroll};

use super::definition::{SBOXES, SELECTORS, double};
use super::{BLOCK_LEN, ROUNDS, State, exchange_bytes};
use crate::halves::{join, swap_lanes};

macro_rules! table {
    (|$value:ident| $entry:expr) => {{
        let mut table = [0; 16];
        let mut $value = 0;
        while $value < 16 {
            table[$value as usize] = $entry;
            $value += 1;
        }
        table
    }};
}

const fn halve(value: u8) -> u8 {
    (value ^ ((value & 1) * 0b10011)) >> 1
}

const DOUBLE: [u8; 16] = table!(|value| double(value));
const HALVE: [u8; 16] = table!(|value| halve(value));
const PLUS_QUARTER: [u8; 16] = table!(|value| value ^ halve(halve(value)));
/// From `u / 2` to `2 S(u)` for the first S-box, and to what the second adds.
const U_TABLES: [[u8; 16]; 2] = [
    table!(|value| double(SBOXES[0][double(value) as usize])),
    table!(|value| double(SBOXES[0][double(value) as usize] ^ SBOXES[1][double(value) as usize])),
];

/// One round's selectors for `u` and for `v`, each filling a byte.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Masks([[[u8; 32]; 4]; 2]);

static MASKS: [Masks; ROUNDS] = {
    let mut masks = [Masks([[[0; 32]; 4]; 2]); ROUNDS];
    let mut n = 0;
    while n < ROUNDS * 32 {
        let (round, side, byte) = (n / 32, n / 16 % 2, n % 16);
        let mut bit = 0;
        while bit < 8 {
            masks[round].0[side][bit % 4][16 * (bit / 4) + byte] =
                (SELECTORS[round][side][byte] >> bit & 1) * 0xff;
            bit += 1;
        }
        n += 1;
    }
    masks
};

/// The halved `u` and the `v` of all 128 pairs.
type Pairs<V, const N: usize> = [[V; 2]; N];

#[inline(always)]
pub(super) fn absorb<S: Simd, const N: usize>(
    token: S,
    state: &mut State,
    blocks: &[[u8; BLOCK_LEN]],
) {
    let mut pairs: Pairs<S::Wide, N> =
        regroup(spread::<S::V256>(token, &state[..BLOCK_LEN], &state[BLOCK_LEN..]));
    let tables = Tables {
        u: each!(|i| S::Wide::splat(token, &U_TABLES[i]).opaque()),
        v: each!(|i| S::Wide::splat(token, &SBOXES[i]).opaque()),
        plus_quarter: S::Wide::splat(token, &PLUS_QUARTER).opaque(),
    };
    // A block's second addition waits for the next block's first, to share one conversion.
    let mut previous = &[0; BLOCK_LEN];
    for block in blocks {
        let added: Pairs<S::Wide, N> = regroup(spread::<S::V256>(token, block, previous));
        pairs = each!(|i| each!(|side| pairs[i][side] ^ added[i][side]));
        for masks in MASKS.as_chunks::<7>().0 {
            unroll!(STEP in [0, 1, 2, 3, 4, 5, 6] {
                pairs = token.enter(
                    #[inline(always)]
                    || round::<_, N, STEP>(pairs, tables, &masks[STEP]),
                );
            });
        }
        previous = block;
    }
    collect::<S::V256>(regroup(pairs), state);
    for (byte, added) in state[BLOCK_LEN..].iter_mut().zip(previous) {
        *byte ^= added;
    }
}

/// The five lookup tables, which with the state and three temporaries fill sixteen registers.
#[derive(Clone, Copy)]
struct Tables<V> {
    u: [V; 2],
    v: [V; 2],
    plus_quarter: V,
}

#[inline(always)]
fn round<V: Vector, const N: usize, const STEP: usize>(
    pairs: Pairs<V, N>,
    tables: Tables<V>,
    masks: &Masks,
) -> Pairs<V, N> {
    // Left to reorder the pairs, the compiler starts them all at once and spills.
    let mixed: Pairs<V, N> = each!(|i| {
        let [u, v] = pairs[i];
        let [u_masks, v_masks] =
            each!(|side| V::load(u.token(), &masks.0[side].as_flattened()[16 * V::LANES * i..]));
        // With AVX2, the two ways to choose use different execution units.
        let v_masks = if const { N == 4 } { v_masks.byte_signs() } else { v_masks };
        let b = v_masks.select(tables.v[1].lookup(v), tables.v[0].lookup(v)).opaque();
        let a = (tables.u[0].lookup(u) ^ (tables.u[1].lookup(u) & u_masks)).opaque();
        let v = match STEP {
            0 | 2 if const { N == 2 } => {
                let indices: [u32; 16] = each!(|j| j as u32 ^ if STEP == 0 { 8 } else { 4 });
                (a ^ b).permute32(&indices)
            }
            0 | 1 => a ^ b,
            2 => swap_lanes(a ^ b),
            _ => exchange_bytes::<V, STEP>(a ^ b),
        };
        [(tables.plus_quarter.lookup(a) ^ b).opaque(), v.opaque()]
    });
    let renaming = if STEP < 2 { (N << STEP) / 4 } else { 0 };
    each!(|i| [mixed[i][0], mixed[i ^ renaming][1]])
}

/// The same lanes in vectors of another size.
#[inline(always)]
fn regroup<V: Vector, W: Vector<Lane = V::Lane>, const N: usize, const M: usize>(
    pairs: Pairs<V, N>,
) -> Pairs<W, M> {
    each!(|i| each!(|side| W::from_lanes(
        #[inline(always)]
        |lane| {
            let lane = W::LANES * i + lane;
            pairs[lane / V::LANES][side].lane(lane % V::LANES)
        }
    )))
}

/// Converts the two halves of a state.
#[inline(always)]
fn spread<V: Vector>(token: V::Token, first: &[u8], second: &[u8]) -> Pairs<V, 4> {
    let rows = [&second[32..], second, &first[32..], first];
    let values = transpose_nibbles(each!(|i| V::load(token, rows[i])));
    each!(|i| {
        let mask = values[i].constant([15; 16]);
        let (low, high) = (values[i] & mask, values[i].shr::<u16>(4) & mask);
        let [u, v]: [V; 2] = each!(|side| join(low.lane(side), high.lane(side)));
        [u.constant(HALVE).lookup(u), v]
    })
}

/// Undoes [`spread`].
#[inline(always)]
fn collect<V: Vector>(pairs: Pairs<V, 4>, state: &mut State) {
    let rows = transpose_nibbles(each!(|i| {
        let [halved, v] = pairs[i];
        let u = halved.constant(DOUBLE).lookup(halved);
        let [low, high]: [V; 2] = each!(|lane| join(u.lane(lane), v.lane(lane)));
        low | high.shl::<u16>(4)
    }));
    for i in 0..4 {
        rows[i].store(&mut state[32 * (3 - i)..]);
    }
}

/// Transposes the 4 × 4 bits that the four rows have in each nibble.
#[inline(always)]
fn transpose_nibbles<V: Vector>(mut rows: [V; 4]) -> [V; 4] {
    unroll!(PAIR in [0, 1, 2, 3] {
        let (i, distance, mask) = [(0, 1, 0x55), (2, 1, 0x55), (0, 2, 0x33), (1, 2, 0x33)][PAIR];
        let (upper, lower) = (rows[i], rows[i + distance as usize]);
        let moved = (upper.shr::<u16>(distance) ^ lower) & upper.constant([mask; 16]);
        rows[i] = upper ^ moved.shl::<u16>(distance);
        rows[i + distance as usize] = lower ^ moved;
    });
    rows
}
