//! A hasher whose algorithm is chosen at run time.

use alloc::boxed::Box;
use core::fmt;

use digest::{DynDigest, InvalidBufferSize};
use hashlanes_core::erased::Stream;

use crate::{Algorithm, DigestBytes};

/// The streaming hasher of an [`Algorithm`]. It has RustCrypto's `Update`, `Reset` and `DynDigest`,
/// and under the `std` feature it is a `std::io::Write`.
///
/// ```
/// let algorithm: hashlanes::Algorithm = "sha256-x8".parse()?;
/// let mut hasher = algorithm.hasher();
/// hasher.update(b"a");
/// hasher.update(b"bc");
/// assert_eq!(hasher.finalize(), algorithm.digest(b"abc"));
/// # Ok::<(), hashlanes::AlgorithmError>(())
/// ```
pub struct AnyHasher {
    pub(crate) algorithm: Algorithm,
    pub(crate) stream: Box<dyn Stream>,
}

impl AnyHasher {
    /// The algorithm that it runs.
    pub fn algorithm(&self) -> Algorithm {
        self.algorithm
    }

    /// Appends bytes to the message.
    pub fn update(&mut self, data: impl AsRef<[u8]>) {
        self.stream.update(data.as_ref());
    }

    /// Like [`update`](Self::update), with the lanes of `<inner>-x<j>` spread over rayon's
    /// threads. Other algorithms stay on this thread.
    #[cfg(feature = "rayon")]
    pub fn update_parallel(&mut self, data: impl AsRef<[u8]>) {
        self.stream.update_parallel(data.as_ref());
    }

    /// The message's digest.
    pub fn finalize(mut self) -> DigestBytes {
        self.stream.finish()
    }

    /// The message's digest. The hasher then starts a new message.
    pub fn finalize_reset(&mut self) -> DigestBytes {
        let digest = self.stream.finish();
        self.reset();
        digest
    }

    /// Starts a new message.
    pub fn reset(&mut self) {
        self.stream.reset();
    }
}

impl digest::Update for AnyHasher {
    fn update(&mut self, data: &[u8]) {
        self.stream.update(data);
    }
}

impl digest::Reset for AnyHasher {
    fn reset(&mut self) {
        self.stream.reset();
    }
}

/// It gives a digest's bytes alone, without the `-N` of an S3 digest.
impl DynDigest for AnyHasher {
    fn update(&mut self, data: &[u8]) {
        self.stream.update(data);
    }

    fn finalize_into(mut self, digest: &mut [u8]) -> Result<(), InvalidBufferSize> {
        self.finalize_into_reset(digest)
    }

    fn finalize_into_reset(&mut self, digest: &mut [u8]) -> Result<(), InvalidBufferSize> {
        if digest.len() != self.output_size() {
            return Err(InvalidBufferSize);
        }
        digest.copy_from_slice(&Self::finalize_reset(self));
        Ok(())
    }

    fn reset(&mut self) {
        self.stream.reset();
    }

    fn output_size(&self) -> usize {
        self.algorithm.digest_len()
    }

    fn box_clone(&self) -> Box<dyn DynDigest> {
        Box::new(self.clone())
    }
}

impl Clone for AnyHasher {
    fn clone(&self) -> Self {
        Self { algorithm: self.algorithm, stream: self.stream.duplicate() }
    }
}

impl fmt::Debug for AnyHasher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "AnyHasher({})", self.algorithm)
    }
}

#[cfg(feature = "std")]
impl std::io::Write for AnyHasher {
    fn write(&mut self, data: &[u8]) -> std::io::Result<usize> {
        self.update(data);
        Ok(data.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}
