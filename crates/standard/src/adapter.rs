//! RustCrypto's traits for hashers that other crates implement.

/// Implements the traits of a [`Hasher`](hashlanes_core::Hasher) for a tuple struct. `update` names
/// the method of its field that takes bytes.
macro_rules! adapt {
    ($type:ident, $output:ty, new: $new:expr, update: $update:ident, digest: |$inner:ident| $digest:expr) => {
        impl Default for $type {
            #[inline]
            fn default() -> Self {
                Self($new)
            }
        }

        impl core::fmt::Debug for $type {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                write!(f, "Hasher({})", Self::INFO.name)
            }
        }

        impl digest::common::AlgorithmName for $type {
            fn write_alg_name(f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.write_str(Self::INFO.name)
            }
        }

        impl digest::HashMarker for $type {}

        impl digest::OutputSizeUser for $type {
            type OutputSize = $output;
        }

        impl digest::Update for $type {
            #[inline]
            fn update(&mut self, data: &[u8]) {
                self.0.$update(data);
            }
        }

        impl digest::Reset for $type {
            #[inline]
            fn reset(&mut self) {
                // Assigning drops the old hasher, which wipes it under the `zeroize` feature.
                *self = Self::default();
            }
        }

        impl digest::FixedOutput for $type {
            #[inline]
            fn finalize_into(self, digest: &mut digest::Output<Self>) {
                let $inner = &self.0;
                *digest = $digest.into();
            }
        }

        impl digest::FixedOutputReset for $type {
            #[inline]
            fn finalize_into_reset(&mut self, digest: &mut digest::Output<Self>) {
                let $inner = &self.0;
                *digest = $digest.into();
                digest::Reset::reset(self);
            }
        }

        #[cfg(feature = "std")]
        impl std::io::Write for $type {
            fn write(&mut self, data: &[u8]) -> std::io::Result<usize> {
                digest::Update::update(self, data);
                Ok(data.len())
            }

            fn flush(&mut self) -> std::io::Result<()> {
                Ok(())
            }
        }
    };
}
pub(crate) use adapt;
