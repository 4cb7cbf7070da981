//! Vectors as [`Words`].

use core::marker::PhantomData;
use core::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use crate::sealed::Sealed;
use crate::{Simd, Vector, Word, Words, each, transpose32};

/// The largest vector, in bytes, that `from_fn` and `for_each` take apart.
const MAX_PACKED_LEN: usize = 128;

/// The vector `V`, of at most 1,024 bits, seen as words of type `W`.
#[derive(Clone, Copy)]
pub struct Packed<V, W>(V, PhantomData<W>);

impl<V: Vector, W: Word> Packed<V, W> {
    /// Views a vector as words.
    #[inline(always)]
    pub fn new(vector: V) -> Self {
        const { assert!(16 * V::LANES <= MAX_PACKED_LEN) };
        Self(vector, PhantomData)
    }

    /// The vector itself.
    #[inline(always)]
    pub fn vector(self) -> V {
        self.0
    }

    /// [`Words::load_transposed`], for a caller that has checked the length of a row.
    #[inline(always)]
    fn load_squares<'a, const N: usize>(
        token: V::Token,
        mut source: impl FnMut(usize) -> &'a [u8],
    ) -> [Self; N] {
        let side = 16 / W::BYTES;
        let mut words = [Self::splat(token, W::default()); N];
        for square in 0..N.div_ceil(side) {
            let first = first_of::<W, N>(square);
            let columns = transpose::<V, W>(each!(|row| V::gather(
                token,
                // Cutting every source to one length lets one bounds check serve all squares.
                #[inline(always)]
                |lane| &source(side * lane + row % side)[..N * W::BYTES][first * W::BYTES..]
            )));
            for i in 0..side {
                words[first + i] = Self::new(columns[i]);
            }
        }
        words
    }

    /// Like [`load_squares`](Self::load_squares), for 512-bit registers and rows of whole cache
    /// lines. It loads each line once, so rows that compete for one set of the cache cost less.
    #[inline(always)]
    fn load_lines<'a, const N: usize>(
        token: V::Token,
        mut source: impl FnMut(usize) -> &'a [u8],
    ) -> [Self; N] {
        let side = 16 / W::BYTES;
        let mut words = [Self::splat(token, W::default()); N];
        for line in 0..N * W::BYTES / 64 {
            let rows: [[V; 4]; 4] = each!(|row| transpose_lanes(each!(|lane| V::load(
                token,
                &source(side * lane + row % side)[..N * W::BYTES][64 * line..]
            ))));
            for square in 0..4 {
                let columns = transpose::<V, W>(each!(|row| rows[row][square]));
                for i in 0..side {
                    words[side * (4 * line + square) + i] = Self::new(columns[i]);
                }
            }
        }
        words
    }
}

impl<V: Vector, W: Word> Sealed for Packed<V, W> {}

macro_rules! packed_operators {
    ($($trait:ty: $name:ident($this:ident $(, $operand:ident: $type:ty)?) => $value:expr;)*) => {$(
        impl<V: Vector, W: Word> $trait for Packed<V, W> {
            type Output = Self;

            #[inline(always)]
            fn $name($this $(, $operand: $type)?) -> Self {
                Self::new($value)
            }
        }
    )*};
}
packed_operators! {
    BitXor: bitxor(self, other: Self) => self.0 ^ other.0;
    BitAnd: bitand(self, other: Self) => self.0 & other.0;
    BitOr: bitor(self, other: Self) => self.0 | other.0;
    Not: not(self) => !self.0;
    Shl<u32>: shl(self, count: u32) => self.0.shl::<W>(count);
    Shr<u32>: shr(self, count: u32) => self.0.shr::<W>(count);
}

impl<V: Vector, W: Word> Words for Packed<V, W> {
    type Word = W;
    type Token = V::Token;
    const LANES: usize = V::LANES * 16 / W::BYTES;

    #[inline(always)]
    fn token(self) -> V::Token {
        self.0.token()
    }

    #[inline(always)]
    fn splat(token: V::Token, word: W) -> Self {
        Self::new(V::splat_word(token, word))
    }

    #[inline(always)]
    fn from_fn(token: V::Token, mut word: impl FnMut(usize) -> W) -> Self {
        let mut bytes = [0; MAX_PACKED_LEN];
        for i in 0..Self::LANES {
            word(i).write(&mut bytes[i * W::BYTES..]);
        }
        Self::load(token, &bytes)
    }

    #[inline(always)]
    fn for_each(self, mut f: impl FnMut(usize, W)) {
        let mut bytes = [0; MAX_PACKED_LEN];
        self.0.store(&mut bytes);
        for i in 0..Self::LANES {
            f(i, W::read(&bytes[i * W::BYTES..]));
        }
    }

    #[inline(always)]
    fn load(token: V::Token, bytes: &[u8]) -> Self {
        Self::new(V::load(token, bytes))
    }

    #[inline(always)]
    fn load_transposed<'a, const N: usize>(
        token: V::Token,
        source: impl FnMut(usize) -> &'a [u8],
    ) -> [Self; N] {
        const { assert!(N * W::BYTES >= 16, "a row is at least 16 bytes") };
        if const {
            V::LANES == 4
                && <V::Token as Simd>::Wide::LANES == 4
                && (N * W::BYTES).is_multiple_of(64)
        } {
            Self::load_lines(token, source)
        } else {
            Self::load_squares(token, source)
        }
    }

    #[inline(always)]
    fn from_rows<'a, const N: usize>(
        token: V::Token,
        mut row: impl FnMut(usize) -> &'a [W; N],
    ) -> [Self; N] {
        if const { N * W::BYTES < 16 } {
            return each!(|i| Self::from_fn(token, |lane| row(lane)[i]));
        }
        let words: [Self; N] = Self::load_squares(
            token,
            #[inline(always)]
            |lane| {
                let row = row(lane);
                // SAFETY: a `Word` is an integer, so every byte of the row is initialised.
                unsafe { core::slice::from_raw_parts(row.as_ptr().cast(), size_of_val(row)) }
            },
        );
        if cfg!(target_endian = "big") { each!(|i| words[i].swap_bytes()) } else { words }
    }

    #[inline(always)]
    fn store_rows<R, const N: usize>(
        values: [Self; N],
        rows: &mut [R],
        row: impl Fn(&mut R) -> &mut [W; N],
    ) {
        if const { N * W::BYTES < 16 } {
            for i in 0..N {
                values[i].for_each(|lane, word| {
                    if let Some(words) = rows.get_mut(lane).map(&row) {
                        words[i] = word;
                    }
                });
            }
            return;
        }
        let side = 16 / W::BYTES;
        let values =
            if cfg!(target_endian = "big") { each!(|i| values[i].swap_bytes()) } else { values };
        for square in 0..N.div_ceil(side) {
            let first = first_of::<W, N>(square);
            let pieces = transpose::<V, W>(each!(|i| values[first + i % side].0));
            for i in 0..side {
                for lane in 0..V::LANES {
                    let Some(words) = rows.get_mut(side * lane + i).map(&row) else { break };
                    let start = words.as_mut_ptr().cast();
                    // SAFETY: a `Word` is an integer, so any bytes make a valid row.
                    let bytes = unsafe { core::slice::from_raw_parts_mut(start, N * W::BYTES) };
                    pieces[i].lane(lane).store(&mut bytes[first * W::BYTES..]);
                }
            }
        }
    }

    #[inline(always)]
    fn majority(self, b: Self, c: Self) -> Self {
        if const { <V::Token as Simd>::Wide::LANES == 4 } {
            Self::new(self.0.ternary::<0xe8>(b.0, c.0))
        } else {
            (self ^ b) & (b ^ c) ^ b
        }
    }

    #[inline(always)]
    fn wrapping_add(self, other: Self) -> Self {
        Self::new(self.0.add::<W>(other.0))
    }

    #[inline(always)]
    fn wrapping_sub(self, other: Self) -> Self {
        Self::new(self.0.sub::<W>(other.0))
    }

    #[inline(always)]
    fn rotate_right(self, count: u32) -> Self {
        Self::new(self.0.rotate_right::<W>(count))
    }

    #[inline(always)]
    fn rotate_left(self, count: u32) -> Self {
        Self::new(self.0.rotate_left::<W>(count))
    }

    #[inline(always)]
    fn xor_then_rotate(self, other: Self, count: u32) -> Self {
        Self::new(self.0.xor_then_rotate::<W>(other.0, count))
    }

    #[inline(always)]
    fn xor_rotated(self, other: Self) -> Self {
        Self::new(self.0.xor_rotated::<W>(other.0))
    }

    #[inline(always)]
    fn pattern_16(token: V::Token) -> Self {
        const fn pattern(word_len: u8) -> [u8; 16] {
            let (mut pattern, mut i) = ([0; 16], 0);
            while i < 16 {
                pattern[i as usize] = i - i % word_len + (i + 2) % word_len;
                i += 1;
            }
            pattern
        }
        Self::new(V::splat(token, core::hint::black_box(const { &pattern(W::BYTES as u8) })))
    }

    #[inline(always)]
    fn rotate_right_16(self, pattern: Self) -> Self {
        // AVX-512 and NEON need no help.
        if const { <V::Token as Simd>::REGISTERS == 32 } {
            self.rotate_right(16)
        } else {
            Self::new(self.0.lookup(pattern.0))
        }
    }

    #[inline(always)]
    fn swap_bytes(self) -> Self {
        Self::new(self.0.swap_bytes::<W>())
    }

    #[inline(always)]
    fn opaque(self) -> Self {
        Self::new(self.0.opaque())
    }
}

/// Rows of `N` words are transposed in squares of 16 bytes a side. This is the first word of one;
/// the last may overlap the one before it.
#[inline(always)]
fn first_of<W: Word, const N: usize>(square: usize) -> usize {
    let side = 16 / W::BYTES;
    (square * side).min(N - side)
}

/// Transposes a square of words in each 128-bit lane. That of 64-bit words is the first two vectors.
#[inline(always)]
pub fn transpose<V: Vector, W: Word>(rows @ [a, b, c, d]: [V; 4]) -> [V; 4] {
    if const { W::BYTES == 4 } {
        transpose32(rows)
    } else {
        [a.unpack_low::<u64>(b), a.unpack_high::<u64>(b), c, d]
    }
}

/// Stores the rows of a [`transpose`]d square `stride` bytes apart, in the order of the words' lanes.
/// Panics if the last does not fit.
#[inline(always)]
pub fn store_square<V: Vector, W: Word>(square: [V; 4], bytes: &mut [u8], stride: usize) {
    const { assert!(Packed::<V, W>::LANES <= 16) };
    let last = stride.checked_mul(Packed::<V, W>::LANES - 1).and_then(|last| bytes.get(last..));
    assert!(last.is_some_and(|last| last.len() >= 16), "room for every row");
    let _: [(); 16] = each!(|lane| if lane < Packed::<V, W>::LANES {
        // SAFETY: the last row fits, and this one starts no later.
        let row = unsafe { &mut *bytes.as_mut_ptr().add(lane * stride).cast::<[u8; 16]>() };
        square[lane % (16 / W::BYTES)].lane(lane / (16 / W::BYTES)).store(row);
    });
}

/// Transposes the lanes of four 512-bit vectors.
#[inline(always)]
pub fn transpose_lanes<V: Vector>([a, b, c, d]: [V; 4]) -> [V; 4] {
    const EVEN: [u32; 16] = [0, 1, 2, 3, 8, 9, 10, 11, 16, 17, 18, 19, 24, 25, 26, 27];
    const ODD: [u32; 16] = [4, 5, 6, 7, 12, 13, 14, 15, 20, 21, 22, 23, 28, 29, 30, 31];
    // Without `opaque`, the optimiser merges the two steps into more shuffles.
    let (ab_even, ab_odd) =
        (a.permute32_pair(b, &EVEN).opaque(), a.permute32_pair(b, &ODD).opaque());
    let (cd_even, cd_odd) =
        (c.permute32_pair(d, &EVEN).opaque(), c.permute32_pair(d, &ODD).opaque());
    [
        ab_even.permute32_pair(cd_even, &EVEN).opaque(),
        ab_odd.permute32_pair(cd_odd, &EVEN).opaque(),
        ab_even.permute32_pair(cd_even, &ODD).opaque(),
        ab_odd.permute32_pair(cd_odd, &ODD).opaque(),
    ]
}
