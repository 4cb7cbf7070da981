//! SIMD's steps, with each row in one vector.

use hashlanes_primitives::{Packed, Simd, Vector, Words, each, unroll};

use super::Rows;
use super::constants::{ORDER, exchange, rotations};
use super::expansion::{self, Expanded};
use crate::halves::swap_lanes;

/// Runs an expression in a stack frame of its own when unoptimised.
macro_rules! framed {
    ($token:ident, $work:expr) => {
        $token.enter(
            #[inline(always)]
            || $work,
        )
    };
}

/// Compresses with rows of type `R`, and expands as many blocks at once as fit in `V`.
#[inline(always)]
pub(super) fn compress<R: Vector, V: Vector<Token = R::Token>, const WIDTH: usize>(
    token: R::Token,
    rows: &mut Rows<WIDTH>,
    blocks: &[u8],
    last: bool,
) {
    let mut state: [R; 4] = each!(|i| Packed::<R, u32>::from_fn(token, |j| rows[i][j]).vector());
    let mut expanded = Expanded([[0; 32]; 32]);
    for blocks in blocks.chunks(64 * V::LANES) {
        let matrix = framed!(token, expansion::columns::<V, WIDTH>(token, blocks, last));
        let matrix = framed!(token, expansion::transpose::<V, WIDTH>(matrix));
        let values = framed!(token, expansion::rows(matrix));
        framed!(token, expansion::pack(values, &mut expanded));
        for (lane, block) in blocks.chunks_exact(16 * WIDTH).enumerate() {
            let old = state;
            let offset = if const { V::LANES > R::LANES } { 16 * (lane % 2) } else { 0 };
            state = each!(|i| old[i] ^ R::load(token, &block[4 * WIDTH * i..]));
            unroll!(T in [
                0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22,
                23, 24, 25, 26, 27, 28, 29, 30, 31,
            ] {
                state = framed!(token, {
                    step::<R, T>(state, R::load(token, &expanded.0[ORDER[T]][offset..]))
                });
            });
            unroll!(T in [32, 33, 34, 35] {
                state = framed!(token, step::<R, T>(state, old[T - 32]));
            });
        }
    }
    for i in 0..4 {
        Packed::<R, u32>::new(state[i]).for_each(|j, word| rows[i][j] = word);
    }
}

#[inline(always)]
fn step<R: Vector, const T: usize>([a, b, c, d]: [R; 4], added: R) -> [R; 4] {
    let (r, s) = const { rotations(T) };
    // Row A arrives last, so all that does not need it is summed first.
    let early = d.add::<u32>(added);
    let sum = if const { T % 8 < 4 } {
        early.opaque().add::<u32>(a.select(b, c))
    } else {
        early.add::<u32>(b & c).opaque().add::<u32>(a & (b ^ c))
    };
    let rotated = a.rotate_left::<u32>(r);
    let distance = const { exchange(4 * R::LANES, T) };
    let other = match distance % 4 {
        0 => rotated,
        1 => rotated.shuffle32::<1, 0, 3, 2>(),
        2 => rotated.shuffle32::<2, 3, 0, 1>(),
        _ => rotated.shuffle32::<3, 2, 1, 0>(),
    };
    let other = if const { exchange(4 * R::LANES, T) < 4 } { other } else { swap_lanes(other) };
    [sum.rotate_left::<u32>(s).add::<u32>(other), rotated, b, c]
}
