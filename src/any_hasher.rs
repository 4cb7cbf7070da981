//! A hasher whose algorithm is chosen at run time.

use alloc::boxed::Box;
use core::fmt;

use digest::{FixedOutput, FixedOutputReset, Update};
use hashlanes_lanes::internal::Mode;

use crate::{Algorithm, BlockHash, DigestBytes, Hasher, Tree};

/// A hasher with its type erased.
pub(crate) trait Stream: Update + digest::Reset + Send + Sync {
    fn finish(self: Box<Self>) -> DigestBytes;
    fn finish_and_reset(&mut self) -> DigestBytes;
    fn duplicate(&self) -> Box<dyn Stream>;

    #[cfg(feature = "rayon")]
    fn update_on_threads(&mut self, data: &[u8]) {
        self.update(data);
    }
}

/// The methods that every [`Stream`] gets from RustCrypto's traits.
macro_rules! stream_methods {
    () => {
        fn finish(self: Box<Self>) -> DigestBytes {
            DigestBytes::new(&self.finalize_fixed())
        }

        fn finish_and_reset(&mut self) -> DigestBytes {
            DigestBytes::new(&self.finalize_fixed_reset())
        }

        fn duplicate(&self) -> Box<dyn Stream> {
            Box::new(self.clone())
        }
    };
}

impl<H: BlockHash> Stream for Hasher<H> {
    stream_methods!();
}

#[cfg(feature = "x11")]
impl Stream for crate::candidates::x11::X11 {
    stream_methods!();
}

impl<M: Mode> Stream for Tree<M> {
    stream_methods!();

    #[cfg(feature = "rayon")]
    fn update_on_threads(&mut self, data: &[u8]) {
        self.update_parallel(data);
    }
}

/// The streaming hasher of an [`Algorithm`]. Under the `std` feature it is a `std::io::Write`.
///
/// ```
/// let algorithm: hashlanes::Algorithm = "hirose-x8".parse()?;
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
    pub fn update(&mut self, data: &[u8]) {
        self.stream.update(data);
    }

    /// Like [`update`](Self::update), with the lanes of `<inner>-x<j>` spread over rayon's
    /// threads. Other algorithms stay on this thread.
    #[cfg(feature = "rayon")]
    pub fn update_parallel(&mut self, data: &[u8]) {
        self.stream.update_on_threads(data);
    }

    /// The message's digest.
    pub fn finalize(self) -> DigestBytes {
        self.stream.finish()
    }

    /// The message's digest. The hasher then starts a new message.
    pub fn finalize_reset(&mut self) -> DigestBytes {
        self.stream.finish_and_reset()
    }

    /// Starts a new message.
    pub fn reset(&mut self) {
        self.stream.reset();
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
