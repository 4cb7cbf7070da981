//! States as bytes.

/// Plain data with one byte form on every machine, so that a state can be saved.
///
/// Numbers are little-endian, and arrays and tuples are their parts in order. Every byte string
/// of the right length is a value.
pub trait Plain: Copy + Send + Sync + 'static {
    /// The length of the byte form.
    const LEN: usize;

    /// Writes the first [`LEN`](Self::LEN) bytes. Panics if there are fewer.
    fn write_bytes(&self, bytes: &mut [u8]);
    /// Reads the first [`LEN`](Self::LEN) bytes. Panics if there are fewer.
    fn read_bytes(bytes: &[u8]) -> Self;

    /// [`read_bytes`](Self::read_bytes) of an array of these.
    #[doc(hidden)]
    #[inline]
    fn read_array<const N: usize>(bytes: &[u8]) -> [Self; N] {
        core::array::from_fn(|i| Self::read_bytes(&bytes[i * Self::LEN..]))
    }
}

macro_rules! numbers {
    ($($type:ty $({ $($more:tt)* })?),*) => {$(
        impl Plain for $type {
            const LEN: usize = size_of::<Self>();

            #[inline]
            fn write_bytes(&self, bytes: &mut [u8]) {
                bytes[..Self::LEN].copy_from_slice(&self.to_le_bytes());
            }

            #[inline]
            fn read_bytes(bytes: &[u8]) -> Self {
                Self::from_le_bytes(*bytes.first_chunk().expect("a whole number"))
            }

            $($($more)*)?
        }
    )*};
}
numbers!(u16, u32, u64, u128);
numbers!(u8 {
    // Only a release build would make one copy out of the loop.
    #[inline]
    fn read_array<const N: usize>(bytes: &[u8]) -> [u8; N] {
        *bytes.first_chunk().expect("a whole array")
    }
});

impl<T: Plain, const N: usize> Plain for [T; N] {
    const LEN: usize = N * T::LEN;

    #[inline]
    fn write_bytes(&self, bytes: &mut [u8]) {
        for (i, item) in self.iter().enumerate() {
            item.write_bytes(&mut bytes[i * T::LEN..]);
        }
    }

    #[inline]
    fn read_bytes(bytes: &[u8]) -> Self {
        T::read_array(bytes)
    }
}

impl<A: Plain, B: Plain> Plain for (A, B) {
    const LEN: usize = A::LEN + B::LEN;

    #[inline]
    fn write_bytes(&self, bytes: &mut [u8]) {
        self.0.write_bytes(bytes);
        self.1.write_bytes(&mut bytes[A::LEN..]);
    }

    #[inline]
    fn read_bytes(bytes: &[u8]) -> Self {
        (A::read_bytes(bytes), B::read_bytes(&bytes[A::LEN..]))
    }
}
