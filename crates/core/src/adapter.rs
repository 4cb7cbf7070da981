//! RustCrypto's traits for the hashers that are no [`Hasher`](crate::Hasher).

/// Implements the traits of a [`Hasher`](crate::Hasher) for a type that has `Default` and an `INFO`.
/// `digest` may spend the hasher, which is reset or dropped afterwards.
#[doc(hidden)]
#[macro_export]
macro_rules! hasher_traits {
    ($type:ident {
        output: $output:ty,
        update: |$u_hasher:ident, $data:ident| $update:expr,
        digest: |$d_hasher:ident| $digest:expr,
        reset: |$r_hasher:ident| $reset:expr,
    }) => {
        impl core::fmt::Debug for $type {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                write!(f, "Hasher({})", Self::INFO.name)
            }
        }

        impl $crate::digest::common::AlgorithmName for $type {
            fn write_alg_name(f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.write_str(Self::INFO.name)
            }
        }

        impl $crate::digest::HashMarker for $type {}

        impl $crate::digest::OutputSizeUser for $type {
            type OutputSize = $output;
        }

        impl $crate::digest::Update for $type {
            #[inline]
            fn update(&mut self, $data: &[u8]) {
                let $u_hasher = self;
                $update;
            }
        }

        impl $crate::digest::Reset for $type {
            #[inline]
            fn reset(&mut self) {
                let $r_hasher = self;
                $reset;
            }
        }

        impl $crate::digest::FixedOutput for $type {
            #[inline]
            fn finalize_into(mut self, digest: &mut $crate::digest::Output<Self>) {
                let $d_hasher = &mut self;
                digest.copy_from_slice(&$digest);
            }

            // The default would move the hasher once more.
            #[inline(always)]
            fn finalize_fixed(mut self) -> $crate::digest::Output<Self> {
                let ($d_hasher, mut digest) =
                    (&mut self, $crate::digest::Output::<Self>::default());
                digest.copy_from_slice(&$digest);
                digest
            }
        }

        impl $crate::digest::FixedOutputReset for $type {
            #[inline]
            fn finalize_into_reset(&mut self, digest: &mut $crate::digest::Output<Self>) {
                let $d_hasher = &mut *self;
                digest.copy_from_slice(&$digest);
                $crate::digest::Reset::reset(self);
            }
        }

        $crate::writer!($type);
    };
}

/// Implements `std::io::Write` if this crate has the `std` feature.
#[cfg(feature = "std")]
#[doc(hidden)]
#[macro_export]
macro_rules! writer {
    ($type:ty) => {
        impl $crate::io::Write for $type {
            fn write(&mut self, data: &[u8]) -> $crate::io::Result<usize> {
                $crate::digest::Update::update(self, data);
                Ok(data.len())
            }

            fn flush(&mut self) -> $crate::io::Result<()> {
                Ok(())
            }
        }
    };
}

/// Implements `std::io::Write` if this crate has the `std` feature.
#[cfg(not(feature = "std"))]
#[doc(hidden)]
#[macro_export]
macro_rules! writer {
    ($type:ty) => {};
}
