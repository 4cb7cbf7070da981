//! Several registers as one vector.

use core::ops::{BitAnd, BitOr, BitXor, Not};

use crate::sealed::Sealed;
use crate::token::step;
use crate::{Blocks, Element, Simd, Vector, Word, each};

/// `N` vectors as one. Their instructions interleave, which hides latency.
#[derive(Clone, Copy)]
pub struct X<V, const N: usize>(pub [V; N]);

impl<V: Vector, const N: usize> Sealed for X<V, N> {}

impl<V: Vector, const N: usize> X<V, N> {
    /// The vector, of any size, of the 32-bit elements that `indices` name.
    #[inline(always)]
    pub(crate) fn pick_words<R: Vector<Lane = V::Lane>>(self, indices: &[u32]) -> R {
        // With constant indices, the lanes that contribute nothing fold away.
        R::from_lanes(
            #[inline(always)]
            |target| {
                let mut lane = self.lane(0).number(0);
                for source in 0..Self::LANES {
                    let mut pattern = 0;
                    for i in 0..4 {
                        let index = indices[4 * target + i];
                        let here = index as usize / 4 == source;
                        let word = if here { 0x0302_0100 + 0x0404_0404 * (index % 4) } else { !0 };
                        pattern |= u128::from(word) << (32 * i);
                    }
                    lane = lane | self.lane(source).shuffle_bytes(pattern.to_le_bytes());
                }
                lane
            },
        )
    }
}

/// Defines methods that apply the method of the same name to each part.
macro_rules! partwise {
    ($($name:ident $(<$element:ident>)? ($($vector:ident)? $(; $count:ident)?)),* $(,)?) => {$(
        #[inline(always)]
        fn $name $(<$element: Element>)? (self $(, $vector: Self)? $(, $count: u32)?) -> Self {
            step!(self.token(), Self(each!(|i| self.0[i].$name $(::<$element>)? ($($vector.0[i])? $($count)?))))
        }
    )*};
}

impl<V: Vector, const N: usize> BitXor for X<V, N> {
    type Output = Self;
    partwise!(bitxor(other));
}

impl<V: Vector, const N: usize> BitAnd for X<V, N> {
    type Output = Self;
    partwise!(bitand(other));
}

impl<V: Vector, const N: usize> BitOr for X<V, N> {
    type Output = Self;
    partwise!(bitor(other));
}

impl<V: Vector, const N: usize> Not for X<V, N> {
    type Output = Self;
    partwise!(not());
}

impl<V: Vector, const N: usize> Vector for X<V, N> {
    type Token = V::Token;
    type Lane = V::Lane;
    const LANES: usize = N * V::LANES;

    partwise!(
        add<E>(other), sub<E>(other), shl<E>(; count), shr<E>(; count), sar<E>(; count),
        shl_each<E>(counts), shr_each<E>(counts), mul_low16(other), mul_high16(other),
        byte_signs(), lookup(indices), unpack_low<E>(other), unpack_high<E>(other), opaque(),
        gf_mul(other),
    );

    #[inline(always)]
    fn token(self) -> V::Token {
        self.0[0].token()
    }

    #[inline(always)]
    fn load(token: V::Token, bytes: &[u8]) -> Self {
        let bytes = &bytes[..16 * Self::LANES];
        Self(each!(|i| V::load(token, &bytes[16 * V::LANES * i..])))
    }

    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        let bytes = &mut bytes[..16 * Self::LANES];
        for i in 0..N {
            self.0[i].store(&mut bytes[16 * V::LANES * i..]);
        }
    }

    #[inline(always)]
    fn from_lanes(mut lane: impl FnMut(usize) -> V::Lane) -> Self {
        Self(each!(|part| V::from_lanes(
            #[inline(always)]
            |i| lane(part * V::LANES + i)
        )))
    }

    #[inline(always)]
    fn splat_word<W: Word>(token: V::Token, word: W) -> Self {
        Self([V::splat_word(token, word); N])
    }

    #[inline(always)]
    fn broadcast(lane: V::Lane) -> Self {
        Self([V::broadcast(lane); N])
    }

    #[inline(always)]
    fn lane(self, index: usize) -> V::Lane {
        self.0[index / V::LANES].lane(index % V::LANES)
    }

    #[inline(always)]
    fn window<const START: i32>(self, next: Self) -> Self {
        Self(each!(|i| self.0[i].window::<START>(next.0[i])))
    }

    #[inline(always)]
    fn ternary<const TABLE: i32>(self, b: Self, c: Self) -> Self {
        Self(each!(|i| self.0[i].ternary::<TABLE>(b.0[i], c.0[i])))
    }

    #[inline(always)]
    fn gf_affine<const CONSTANT: i32>(self, matrices: Self) -> Self {
        Self(each!(|i| self.0[i].gf_affine::<CONSTANT>(matrices.0[i])))
    }

    #[inline(always)]
    fn gf_affine_of_inverse<const CONSTANT: i32>(self, matrices: Self) -> Self {
        Self(each!(|i| self.0[i].gf_affine_of_inverse::<CONSTANT>(matrices.0[i])))
    }

    #[inline(always)]
    fn shuffle_bytes(self, pattern: [u8; 16]) -> Self {
        Self(each!(|i| self.0[i].shuffle_bytes(pattern)))
    }

    #[inline(always)]
    fn permute32(self, indices: &[u32]) -> Self {
        self.pick_words(indices)
    }
}

impl<B: Blocks, const N: usize> Blocks for X<B, N> {
    partwise!(aes_round(key), aes_last_round(key));

    #[inline(always)]
    fn clmul<const HALVES: i32>(self, other: Self) -> Self {
        Self(each!(|i| self.0[i].clmul::<HALVES>(other.0[i])))
    }

    const PARTS: usize = N;
    type Part = B;

    #[inline(always)]
    fn part(self, index: usize) -> B {
        self.0[index]
    }

    #[inline(always)]
    fn from_parts(part: impl FnMut(usize) -> B) -> Self {
        Self(crate::array::from_fn(part))
    }
}
