//! The sizes that a state or a block can have.

use digest::array::ArraySize;
use digest::consts::{U16, U32, U48, U64, U80, U96, U112, U128};
use hashlanes_core::Plain;
use hashlanes_primitives::array;

/// A multiple of 16 bytes, from `U16` to `U128`.
pub trait Size: ArraySize + sealed::Sealed {
    /// `[u8; N]`.
    type Bytes: Plain + AsRef<[u8]> + AsMut<[u8]>;
    /// `[B; N / 16]`.
    type Pieces<B: Copy>: Copy + AsRef<[B]>;

    /// `[piece(0), piece(1), ...]`.
    fn pieces<B: Copy>(piece: impl FnMut(usize) -> B) -> Self::Pieces<B>;
}

/// `N` bytes, as an array.
pub type Bytes<N> = <N as Size>::Bytes;
/// `N` bytes in each lane, as an array of vectors.
pub type Pieces<N, B> = <N as Size>::Pieces<B>;

mod sealed {
    pub trait Sealed {}
}

macro_rules! sizes {
    ($($size:ty: $pieces:literal),*) => {$(
        impl sealed::Sealed for $size {}

        impl Size for $size {
            type Bytes = [u8; 16 * $pieces];
            type Pieces<B: Copy> = [B; $pieces];

            #[inline(always)]
            fn pieces<B: Copy>(piece: impl FnMut(usize) -> B) -> [B; $pieces] {
                array::from_fn(piece)
            }
        }
    )*};
}
sizes!(U16: 1, U32: 2, U48: 3, U64: 4, U80: 5, U96: 6, U112: 7, U128: 8);
