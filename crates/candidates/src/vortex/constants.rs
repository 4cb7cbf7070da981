//! Vortex's constants, all cut from one stream.

/// A word of `N` pieces: 1 in Vortex-256, and 2 in Vortex-512.
pub(super) type Word<const N: usize> = [[u8; 16]; N];
/// The words A and B.
pub(super) type Pair<const N: usize> = [Word<N>; 2];

pub(super) const ROUNDS: usize = 10;

/// Each size's start value and fifteen round constants, then each size's final value.
const STREAM: [[u8; 16]; 57] = {
    let (mut stream, mut x, mut i) = ([[0; 16]; 57], 1_414_213_562u64, 0);
    while i < 16 * 57 {
        if i % 4 == 0 {
            x = (x * x - x) % 4_294_967_291;
        }
        stream[i / 16][i % 16] = x.to_le_bytes()[i % 4];
        i += 1;
    }
    stream
};

const fn cut<const N: usize, const COUNT: usize>(first_piece: usize) -> [Word<N>; COUNT] {
    let (mut words, mut i) = ([[[0; 16]; N]; COUNT], 0);
    while i < N * COUNT {
        words[i / N][i % N] = STREAM[first_piece + i];
        i += 1;
    }
    words
}

pub(super) struct Constants<const N: usize>;

impl<const N: usize> Constants<N> {
    pub(super) const START: Pair<N> = cut(17 * (N - 1));
    pub(super) const ROUND: [Word<N>; ROUNDS] = cut(17 * (N - 1) + 2 * N);
    pub(super) const FINAL: Pair<N> = cut(51 + 2 * (N - 1));
}
