//! The same word of several independent states.

use core::marker::PhantomData;
use core::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use crate::sealed::Sealed;
use crate::{Element, Portable, Simd, Vector, each, transpose32};

/// `u32` or `u64`.
pub trait Word:
    Element + Words<Word = Self, Token = Portable> + Default + Into<u64> + Send + Sync
{
    /// The size in bytes.
    const BYTES: usize = Self::BITS as usize / 8;

    /// Reads the first bytes, little-endian. Panics if there are too few.
    fn read(bytes: &[u8]) -> Self;
    /// Writes the first bytes, little-endian. Panics if there are too few.
    fn write(self, bytes: &mut [u8]);
}

/// One word of each of `LANES` independent states: a plain `u32` or `u64`, or a [`Packed`] vector.
///
/// Code that is generic over this is both the scalar hash and its multi-buffer kernel.
/// Shift and rotation counts are less than the word's size.
pub trait Words:
    Copy
    + Sealed
    + BitXor<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
    + 'static
{
    /// The word in each lane.
    type Word: Word;
    /// The proof that making this value needs.
    type Token: Simd;
    /// The number of words.
    const LANES: usize;

    /// The token that this value was made from.
    fn token(self) -> Self::Token;
    /// The same word in every lane.
    fn splat(token: Self::Token, word: Self::Word) -> Self;
    /// Joins `word(0)`, `word(1)` and so on.
    fn from_fn(token: Self::Token, word: impl FnMut(usize) -> Self::Word) -> Self;
    /// Calls `f` with each lane's index and word.
    fn for_each(self, f: impl FnMut(usize, Self::Word));
    /// Loads `LANES` consecutive little-endian words, one to a lane. Panics if there are fewer.
    fn load(token: Self::Token, bytes: &[u8]) -> Self;
    /// Loads the first `N` little-endian words of `source(i)` into lane `i` of `N` values.
    /// Panics if there are fewer.
    fn load_transposed<'a, const N: usize>(
        token: Self::Token,
        source: impl FnMut(usize) -> &'a [u8],
    ) -> [Self; N];

    /// Wrapping addition.
    fn wrapping_add(self, other: Self) -> Self;
    /// Wrapping subtraction.
    fn wrapping_sub(self, other: Self) -> Self;
    /// Rotates each word right.
    fn rotate_right(self, count: u32) -> Self;
    /// Rotates each word left.
    fn rotate_left(self, count: u32) -> Self;
    /// Reverses the bytes of each word.
    fn swap_bytes(self) -> Self;
    /// The same value, hidden from the optimiser; see [`Vector::opaque`].
    fn opaque(self) -> Self;

    /// [`splat`](Self::splat) with this value's token.
    #[inline(always)]
    fn constant(self, word: Self::Word) -> Self {
        Self::splat(self.token(), word)
    }
}

macro_rules! scalar {
    ($word:ty) => {
        impl Word for $word {
            #[inline(always)]
            fn read(bytes: &[u8]) -> Self {
                Self::from_le_bytes(*bytes.first_chunk().expect("a whole word"))
            }

            #[inline(always)]
            fn write(self, bytes: &mut [u8]) {
                *bytes.first_chunk_mut().expect("a whole word") = self.to_le_bytes();
            }
        }

        impl Words for $word {
            type Word = Self;
            type Token = Portable;
            const LANES: usize = 1;

            #[inline(always)]
            fn token(self) -> Portable {
                Portable
            }

            #[inline(always)]
            fn splat(_: Portable, word: Self) -> Self {
                word
            }

            #[inline(always)]
            fn from_fn(_: Portable, mut word: impl FnMut(usize) -> Self) -> Self {
                word(0)
            }

            #[inline(always)]
            fn for_each(self, mut f: impl FnMut(usize, Self)) {
                f(0, self)
            }

            #[inline(always)]
            fn load(_: Portable, bytes: &[u8]) -> Self {
                Self::read(bytes)
            }

            #[inline(always)]
            fn load_transposed<'a, const N: usize>(
                _: Portable,
                mut source: impl FnMut(usize) -> &'a [u8],
            ) -> [Self; N] {
                let bytes = &source(0)[..N * Self::BYTES];
                each!(|i| Self::read(&bytes[i * Self::BYTES..]))
            }

            #[inline(always)]
            fn wrapping_add(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[inline(always)]
            fn wrapping_sub(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }

            #[inline(always)]
            fn rotate_right(self, count: u32) -> Self {
                self.rotate_right(count)
            }

            #[inline(always)]
            fn rotate_left(self, count: u32) -> Self {
                self.rotate_left(count)
            }

            #[inline(always)]
            fn swap_bytes(self) -> Self {
                self.swap_bytes()
            }

            #[inline(always)]
            #[allow(asm_sub_register, unused_mut)]
            fn opaque(mut self) -> Self {
                #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
                // SAFETY: the template is a comment, so nothing runs.
                unsafe {
                    core::arch::asm!("/* {0} */", inout(reg) self, options(nomem, nostack, preserves_flags));
                }
                self
            }
        }
    };
}
scalar!(u32);
scalar!(u64);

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
        mut source: impl FnMut(usize) -> &'a [u8],
    ) -> [Self; N] {
        const { assert!(N * W::BYTES >= 16, "a row is at least 16 bytes") };
        let side = 16 / W::BYTES;
        let mut words = [Self::splat(token, W::default()); N];
        // Each pass transposes a square of words in every 128-bit lane. The last may overlap.
        for pass in 0..N.div_ceil(side) {
            let first = (pass * side).min(N - side);
            if const { W::BYTES == 4 } {
                let rows = square::<V, 4>(token, &mut source, 4 * first, 4 * N);
                let columns = transpose32(rows);
                for i in 0..4 {
                    words[first + i] = Self::new(columns[i]);
                }
            } else {
                let [a, b] = square::<V, 2>(token, &mut source, 8 * first, 8 * N);
                words[first] = Self::new(a.unpack_low::<u64>(b));
                words[first + 1] = Self::new(a.unpack_high::<u64>(b));
            }
        }
        words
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
    fn swap_bytes(self) -> Self {
        Self::new(self.0.swap_bytes::<W>())
    }

    #[inline(always)]
    fn opaque(self) -> Self {
        Self::new(self.0.opaque())
    }
}

/// The 16 bytes at `offset` of `SIDE` sources for each lane. Cutting every source to `len` lets
/// one bounds check serve all passes.
#[inline(always)]
fn square<'a, V: Vector, const SIDE: usize>(
    token: V::Token,
    source: &mut impl FnMut(usize) -> &'a [u8],
    offset: usize,
    len: usize,
) -> [V; SIDE] {
    each!(|row| V::gather(
        token,
        #[inline(always)]
        |lane| &source(SIDE * lane + row)[..len][offset..]
    ))
}
