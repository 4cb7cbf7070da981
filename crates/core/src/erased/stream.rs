//! A streaming hasher with its type erased.

use alloc::boxed::Box;

use digest::{FixedOutputReset, Reset};
use hashlanes_primitives::Cpu;

use super::Kernels;
use crate::{DigestBytes, MAX_BLOCK_LEN, Plain};

/// The hasher of one message.
pub trait Stream: Send + Sync {
    /// Appends bytes to the message.
    fn update(&mut self, data: &[u8]);
    /// The message's digest. The hasher must be reset before it is used again.
    fn finish(&mut self) -> DigestBytes;
    /// Starts a new message.
    fn reset(&mut self);
    /// A copy that has taken in the same bytes.
    fn duplicate(&self) -> Box<dyn Stream>;

    /// Like [`update`](Self::update), on several threads where the algorithm allows it.
    fn update_parallel(&mut self, data: &[u8]) {
        self.update(data);
    }
}

/// The [`Stream`] of any hasher with RustCrypto's traits.
pub struct Whole<D>(pub D);

impl<D: FixedOutputReset + Clone + Send + Sync + 'static> Stream for Whole<D> {
    fn update(&mut self, data: &[u8]) {
        self.0.update(data);
    }

    fn finish(&mut self) -> DigestBytes {
        DigestBytes::new(&self.0.finalize_fixed_reset())
    }

    fn reset(&mut self) {
        Reset::reset(&mut self.0);
    }

    fn duplicate(&self) -> Box<dyn Stream> {
        Box::new(Self(self.0.clone()))
    }
}

/// The [`Stream`] of any block hash.
#[derive(Clone)]
pub(super) struct Buffered<S: Plain> {
    pub(super) kernels: &'static Kernels<S>,
    pub(super) cpu: Cpu,
    pub(super) digest_len: usize,
    pub(super) state: S,
    pub(super) buffer: [u8; MAX_BLOCK_LEN],
    pub(super) length: u64,
}

impl<S: Plain> Stream for Buffered<S> {
    fn update(&mut self, data: &[u8]) {
        let Self { kernels, cpu, state, buffer, length, .. } = self;
        kernels
            .blocking
            .update(buffer, length, data, |blocks| (kernels.serial)(*cpu, state, blocks));
    }

    fn finish(&mut self) -> DigestBytes {
        let tail = &self.buffer[..self.kernels.blocking.tail_len(self.length)];
        DigestBytes::written(self.digest_len, |digest| {
            self.kernels.finish(self.cpu, &mut self.state, tail, self.length, digest);
        })
    }

    fn reset(&mut self) {
        (self.state, self.length) = ((self.kernels.initial)(self.digest_len), 0);
        #[cfg(feature = "zeroize")]
        {
            self.buffer.fill(0);
            zeroize::optimization_barrier(self);
        }
    }

    fn duplicate(&self) -> Box<dyn Stream> {
        Box::new(self.clone())
    }
}

#[cfg(feature = "zeroize")]
impl<S: Plain> Drop for Buffered<S> {
    fn drop(&mut self) {
        self.reset();
    }
}
