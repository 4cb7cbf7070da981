//! One message on GFNI: `R` 512-bit registers hold a state in the order of its bytes, so a column
//! is a 64-bit element.
//!
//! With r the rotation of a column by one row, MixBytes is (1 + r + r³)(2 + 3r² + 5r³) + 7r⁷.
//! The multiples come with the S-box, and their rotations with ShiftBytes.

use hashlanes_core::Inputs;
use hashlanes_primitives::array::xor;
use hashlanes_primitives::{Aes, AesKernel, Vector};

use super::State;
use super::tables::{LARGE_SHIFTS, MAX_ROUNDS, P, Q, SMALL_SHIFTS, round_constant};
use crate::aes_family::{SBOX_CONSTANT, ScaledSbox, multiply, xor3};

const SBOXES: [ScaledSbox; 4] = ScaledSbox::row([2, 3, 5, 7]);
/// The power of r beside each of those factors.
const ROTATIONS: [usize; 4] = [0, 2, 3, 7];

pub(super) static SMALL: Tables<1> = Tables::new(SMALL_SHIFTS);
pub(super) static LARGE: Tables<2> = Tables::new(LARGE_SHIFTS);

type Bytes<const R: usize> = [[u8; 64]; R];

#[repr(C, align(64))]
pub(super) struct Tables<const R: usize> {
    /// For P and Q, ShiftBytes followed by each of [`ROTATIONS`].
    moves: [[Bytes<R>; 4]; 2],
    /// For P and Q, what is added before each round and after the last.
    keys: [[Bytes<R>; 2]; MAX_ROUNDS + 1],
    from_rows: Bytes<R>,
    to_rows: Bytes<R>,
}

impl<const R: usize> Tables<R> {
    const ROUNDS: usize = 6 + 4 * R;

    const fn new(shifts: [[usize; 8]; 2]) -> Self {
        let zeros = [[0; 64]; R];
        let (mut moves, mut keys) = ([[zeros; 4]; 2], [[zeros; 2]; MAX_ROUNDS + 1]);
        let (mut from_rows, mut to_rows) = (zeros, zeros);
        let mut index = 0;
        while index < 2 * 64 * R {
            let (side, place) = (index % 2, index / 2);
            let (register, byte, column, row) = (place / 64, place % 64, place / 8, place % 8);
            let stored = 16 * (row % (4 * R)) + 8 * (row / (4 * R)) + column;
            from_rows[register][byte] = stored as u8;
            to_rows[stored / 64][stored % 64] = place as u8;

            let mut term = 0;
            while term < 4 {
                let row = (row + ROTATIONS[term]) % 8;
                let column = (column + shifts[side][row]) % (8 * R);
                moves[side][term][register][byte] = (8 * column + row) as u8;
                term += 1;
            }
            let mut round = 0;
            while round < Self::ROUNDS {
                keys[round][side][register][byte] ^= round_constant(side, round, row, column);
                // The entries of a row of MixBytes sum to 3.
                keys[round + 1][side][register][byte] = multiply(SBOX_CONSTANT, 3);
                round += 1;
            }
            index += 1;
        }
        Self { moves, keys, from_rows, to_rows }
    }

    /// A round, and the next one's constant.
    #[inline(always)]
    fn round<V: Vector>(&self, state: [V; R], side: usize, round: usize) -> [V; R] {
        let key: [V; R] = load(state[0].token(), self.keys[round + 1][side].as_flattened());
        let multiples: [[V; R]; 4] = each!(|term| each!(|i| SBOXES[term].apply(state[i])));
        let [two, three, five, seven] =
            each!(|term| permute(multiples[term], &self.moves[side][term]));
        each!(|i| {
            let sum = xor3(two[i], three[i], five[i]);
            let unrotated = xor3(seven[i], key[i], sum);
            xor3(unrotated, sum.rotate_right::<u64>(8), sum.rotate_right::<u64>(24))
        })
    }

    #[inline(always)]
    fn with_first_constant<V: Vector>(&self, state: [V; R], side: usize) -> [V; R] {
        xor(state, load(state[0].token(), self.keys[0][side].as_flattened()))
    }
}

#[inline(always)]
fn load<V: Vector, const R: usize>(token: V::Token, bytes: &[u8]) -> [V; R] {
    each!(|i| V::load(token, &bytes[64 * i..]))
}

#[inline(always)]
fn store<V: Vector, const R: usize>(state: [V; R], bytes: &mut [u8]) {
    for i in 0..R {
        state[i].store(&mut bytes[64 * i..]);
    }
}

#[inline(always)]
fn permute<V: Vector, const R: usize>(state: [V; R], indices: &Bytes<R>) -> [V; R] {
    each!(|i| if const { R == 1 } {
        state[0].permute8(&indices[i])
    } else {
        state[0].permute8_pair(state[R - 1], &indices[i])
    })
}

#[inline(always)]
pub(super) fn compress<A: Aes, const N: usize, const R: usize>(
    aes: A,
    tables: &Tables<R>,
    state: &mut State<N>,
    inputs: Inputs<'_>,
) {
    // Left in sight, the indices become longer sequences of other shuffles.
    let tables = core::hint::black_box(tables);
    let rows = inputs.rows(1, 64 * R);
    let mut chain = permute::<A::V512, R>(load(aes, state.as_flattened()), &tables.from_rows);
    for offset in rows.offsets() {
        let message = load(aes, rows.block(0, offset));
        let mut p = xor(chain, tables.with_first_constant(message, P));
        let mut q = tables.with_first_constant(message, Q);
        for round in 0..Tables::<R>::ROUNDS {
            (p, q) = (tables.round(p, P, round), tables.round(q, Q, round));
        }
        chain = each!(|i| xor3(chain[i], p[i], q[i]));
    }
    store(permute(chain, &tables.to_rows), state.as_flattened_mut());
}

/// The last bytes of H ^ P(H).
pub(super) struct Output<'a, const N: usize, const R: usize> {
    pub(super) tables: &'a Tables<R>,
    pub(super) state: &'a State<N>,
    pub(super) digest: &'a mut [u8],
}

impl<const N: usize, const R: usize> AesKernel for Output<'_, N, R> {
    type Output = ();

    #[inline(always)]
    fn run<A: Aes>(self, aes: A) {
        let tables = core::hint::black_box(self.tables);
        let chain = permute::<A::V512, R>(load(aes, self.state.as_flattened()), &tables.from_rows);
        let mut p = tables.with_first_constant(chain, P);
        for round in 0..Tables::<R>::ROUNDS {
            p = tables.round(p, P, round);
        }
        let mut bytes = [0; 64];
        (chain[R - 1] ^ p[R - 1]).store(&mut bytes);
        self.digest.copy_from_slice(&bytes[64 - self.digest.len()..]);
    }
}
