//! JH in eight 128-bit words, each holding one bit of 128 four-bit values.

use hashlanes_primitives::{Simd, Vector, unroll};

use super::definition::SELECTORS;
use super::{BLOCK_LEN, State, exchange_bytes};

#[inline(always)]
pub(super) fn absorb<V: Vector>(token: V::Token, state: &mut State, blocks: &[[u8; BLOCK_LEN]]) {
    let mut x: [V; 8] = each!(|i| V::load(token, &state[16 * i..]));
    for block in blocks {
        for i in 0..4 {
            x[i] = x[i] ^ V::load(token, &block[16 * i..]);
        }
        for selectors in SELECTORS.as_chunks::<7>().0 {
            unroll!(STEP in [0, 1, 2, 3, 4, 5, 6] {
                x = token.enter(
                    #[inline(always)]
                    || round::<V, STEP>(x, &selectors[STEP]),
                );
            });
        }
        for i in 0..4 {
            x[4 + i] = x[4 + i] ^ V::load(token, &block[16 * i..]);
        }
    }
    for i in 0..8 {
        x[i].store(&mut state[16 * i..]);
    }
}

#[inline(always)]
fn round<V: Vector, const STEP: usize>(x: [V; 8], selectors: &[[u8; 16]; 2]) -> [V; 8] {
    let [even, odd] = each!(|i| {
        substitute([x[i], x[i + 2], x[i + 4], x[i + 6]], V::load(x[0].token(), &selectors[i]))
    });
    let odd = add_double(odd, even);
    let even = add_double(even, odd);
    each!(|i| if i % 2 == 0 { even[i / 2] } else { exchange::<V, STEP>(odd[i / 2]) })
}

#[inline(always)]
fn substitute<V: Vector>([a, b, c, d]: [V; 4], selector: V) -> [V; 4] {
    let a = a ^ (selector & !c);
    let t = selector ^ (a & b);
    let a = a ^ (c & !d);
    let d = d ^ (b | !c);
    let (b, c) = (b ^ (a & c), c ^ (a & !d));
    let a = a ^ (b | d);
    [a, b ^ (t & a), c ^ t, d ^ (b & c)]
}

/// `sum + 2 * term` in GF(16), top bit first.
#[inline(always)]
fn add_double<V: Vector>(sum: [V; 4], term: [V; 4]) -> [V; 4] {
    [sum[0] ^ term[1], sum[1] ^ term[2], sum[2] ^ term[3] ^ term[0], sum[3] ^ term[0]]
}

/// Exchanges bit `p` with bit `p ^ 2^STEP`.
#[inline(always)]
fn exchange<V: Vector, const STEP: usize>(x: V) -> V {
    if const { STEP < 3 || (STEP < 5 && V::Token::REGISTERS == 0) } {
        let distance = 1 << STEP;
        let low = x.number(u128::MAX / ((1 << distance) + 1));
        (x & low).shl::<u64>(distance) | (x.shr::<u64>(distance) & low)
    } else {
        exchange_bytes::<V, STEP>(x)
    }
}
