//! BLAKE3, from the `blake3` crate.
//!
//! Its own tree already fills the lanes with one message. That crate chooses its own instructions,
//! whatever a [`Cpu`](hashlanes_primitives::Cpu) says.

use digest::consts::{U32, U64};
use hashlanes_core::{Family, Info, Security};

use crate::adapter::adapt;

/// BLAKE3 without a key, with its default 256 bits of output.
///
/// ```
/// use hashlanes::{Blake3, Digest};
///
/// assert_eq!(Blake3::digest(b"")[..4], [0xaf, 0x13, 0x49, 0xb9]);
/// ```
#[derive(Clone)]
pub struct Blake3(blake3::Hasher);

impl Blake3 {
    /// The name, origin and standing.
    pub const INFO: Info = Info::new("blake3", Family::Blake, Security::Sound)
        .source("O'Connor, Aumasson, Neves, Wilcox-O'Hearn 2020")
        .note("no known attack; it aims at 128-bit security");
}

adapt!(Blake3, U32, new: blake3::Hasher::new(), update: update, digest: |hasher| <[u8; 32]>::from(hasher.finalize()));

impl digest::common::BlockSizeUser for Blake3 {
    type BlockSize = U64;
}

#[cfg(feature = "zeroize")]
impl Drop for Blake3 {
    fn drop(&mut self) {
        zeroize::Zeroize::zeroize(&mut self.0);
    }
}

#[cfg(feature = "zeroize")]
impl zeroize::ZeroizeOnDrop for Blake3 {}

#[cfg(feature = "alloc")]
mod erased {
    use alloc::boxed::Box;

    use digest::{FixedOutputReset, Reset};
    use hashlanes_core::DigestBytes;
    use hashlanes_core::erased::{Entry, Stream};

    use super::Blake3;

    impl Blake3 {
        pub(crate) const ENTRY: Entry =
            Entry::whole(Self::INFO, blake3::OUT_LEN, |_, _| Box::new(Erased(Self::default())));
    }

    struct Erased(Blake3);

    impl Stream for Erased {
        fn update(&mut self, data: &[u8]) {
            self.0.0.update(data);
        }

        #[cfg(feature = "rayon")]
        fn update_parallel(&mut self, data: &[u8]) {
            // On less, waking threads takes longer than hashing.
            if data.len() < 128 << 10 {
                self.0.0.update(data);
            } else {
                self.0.0.update_rayon(data);
            }
        }

        fn finish(&mut self) -> DigestBytes {
            DigestBytes::new(&self.0.finalize_fixed_reset())
        }

        fn reset(&mut self) {
            self.0.reset();
        }

        fn duplicate(&self) -> Box<dyn Stream> {
            Box::new(Self(self.0.clone()))
        }
    }
}
