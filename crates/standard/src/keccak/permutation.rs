//! Keccak-f\[1600\], on plain words or on vectors of them. Word (x, y) has index `x + 5 * y`.

use core::hint::black_box;

use hashlanes_primitives::{Simd, Words, each, unroll};

/// The rotation of each word in ρ.
const ROTATIONS: [u32; 25] = {
    let (mut rotations, mut x, mut y, mut t) = ([0; 25], 1, 0, 0);
    while t < 24 {
        rotations[x + 5 * y] = (t + 1) * (t + 2) / 2 % 64;
        (x, y, t) = (y, (2 * x + 3 * y) % 5, t + 1);
    }
    rotations
};

/// The constants of ι, from the register with polynomial x^8 + x^6 + x^5 + x^4 + 1.
const ROUND_CONSTANTS: [u64; 24] = {
    let (mut constants, mut register, mut n) = ([0; 24], 1, 0);
    while n < 7 * 24 {
        constants[n / 7] |= (register & 1) << ((1 << (n % 7)) - 1);
        register = (register << 1) ^ ((register >> 7) * 0x171);
        n += 1;
    }
    constants
};

/// Whether each word has a register of its own, with ternary logic and rotations.
pub(super) const fn in_registers<S: Simd>() -> bool {
    S::TERNARY
}

/// What θ XORs into each column.
#[inline(always)]
fn theta<W: Words>(state: &[W; 25]) -> [W; 5] {
    let parity: [W; 5] = each!(|x| {
        let four = state[x] ^ state[x + 5] ^ state[x + 10] ^ state[x + 15];
        (if const { in_registers::<W::Token>() } { four } else { four.opaque() }) ^ state[x + 20]
    });
    each!(|x| parity[(x + 4) % 5].xor_rotated(parity[(x + 1) % 5]))
}

/// With `stops`, it makes only the first row.
#[inline(always)]
fn round<W: Words<Word = u64>>(
    from: &[W; 25],
    theta: [W; 5],
    to: &mut [W; 25],
    constant: u64,
    stops: bool,
) {
    unroll!(Y in [0, 1, 2, 3, 4] {
        if Y == 1 && stops {
            return;
        }
        if const { !in_registers::<W::Token>() } {
            black_box(());
        }
        let row: [W; 5] = each!(|x| {
            // π brings this word from the column `column` of row `x`.
            let column = (x + 3 * Y) % 5;
            from[column + 5 * x].xor_then_rotate(theta[column], ROTATIONS[column + 5 * x])
        });
        unroll!(X in [0, 1, 2, 3, 4] {
            to[X + 5 * Y] = row[X] ^ (!row[(X + 1) % 5] & row[(X + 2) % 5]);
        });
        if Y == 0 {
            to[0] = to[0] ^ to[0].constant(constant);
        }
    });
}

/// The last `rounds` of the 24 rounds, which must be an even number. They go back and forth between
/// `state` and `spare`, whose words do not matter. Only the first `wanted` bytes of the result are
/// sure to be right.
///
/// Where 25 words do not fit in the registers, each `black_box` keeps them in memory, so that the
/// optimiser does not spill copies of them.
#[inline(always)]
pub(super) fn permute<W: Words<Word = u64>>(
    state: &mut [W; 25],
    spare: &mut [W; 25],
    rounds: usize,
    wanted: usize,
) {
    let constants = &ROUND_CONSTANTS[24 - rounds..];
    if const { in_registers::<W::Token>() } {
        for &constant in constants {
            *spare = *state;
            round(spare, theta(spare), state, constant, false);
        }
        return;
    }
    let (mut from, mut to) = black_box((state, spare));
    let mut columns = theta(from);
    let last = if wanted <= 40 { constants.len() - 1 } else { usize::MAX };
    for (number, &constant) in constants.iter().enumerate() {
        round(from, columns, to, constant, number == last);
        if number == last {
            break;
        }
        columns = theta(to);
        (from, to) = (to, from);
    }
}
