//! One line of the registry. Each family exports a list of these as `ALGORITHMS`.

use alloc::boxed::Box;
use alloc::vec::Vec;

use hashlanes_primitives::Cpu;

use super::bank::Owned;
use super::stream::Buffered;
use super::{Bank, Kernels, OwnedBank, Shape, States, Stream};
use crate::{BlockHash, DigestBytes, Info, MAX_BLOCK_LEN, Messages, Plain, Serial};

/// An algorithm with its type erased.
#[derive(Clone, Copy)]
pub struct Entry {
    /// The name, origin and standing.
    pub info: Info,
    /// The digest's length in bytes.
    pub digest_len: usize,
    /// Whether the list of all algorithms has it. Its name parses either way.
    pub listed: bool,
    kind: Kind,
}

#[derive(Clone, Copy)]
enum Kind {
    Blocks(&'static dyn Blocks),
    Whole { hasher: fn(Cpu) -> Box<dyn Stream>, at_once: Option<AtOnce> },
}

/// The first gives a digest, and the second writes one for each message.
type AtOnce = (fn(&[u8]) -> DigestBytes, fn(Messages<'_>, &mut [u8]));

/// A hash from another crate that has a call for a whole message.
pub trait Oneshot {
    /// An array of bytes.
    type Digest: AsRef<[u8]>;
    /// The digest of a message.
    fn of(message: &[u8]) -> Self::Digest;
}

/// A [`BlockHash`] with its type erased. The digest's length is an argument, so that all the lengths
/// of one hash share their code.
pub trait Blocks: Sync {
    /// Its shape on a back end.
    fn shape(&self, cpu: Cpu) -> Shape;
    /// A bank with no slots yet.
    fn bank(&'static self, cpu: Cpu, digest_len: usize) -> Box<dyn OwnedBank>;
    /// Lends a bank of one initial state.
    fn with_initial(
        &'static self,
        cpu: Cpu,
        digest_len: usize,
        work: &mut dyn FnMut(&mut dyn Bank),
    );
    /// A streaming hasher.
    fn hasher(&'static self, cpu: Cpu, digest_len: usize) -> Box<dyn Stream>;
    /// The digest of one message.
    fn digest(&self, cpu: Cpu, message: &[u8], digest_len: usize) -> DigestBytes;
}

impl<S: Plain> Blocks for Kernels<S> {
    fn shape(&self, cpu: Cpu) -> Shape {
        self.shape_on(cpu)
    }

    fn bank(&'static self, cpu: Cpu, digest_len: usize) -> Box<dyn OwnedBank> {
        let initial = (self.initial)(digest_len);
        Box::new(Owned { kernels: self, cpu, initial, states: Vec::new() })
    }

    fn with_initial(
        &'static self,
        cpu: Cpu,
        digest_len: usize,
        work: &mut dyn FnMut(&mut dyn Bank),
    ) {
        work(&mut States::new(self, cpu, &mut [(self.initial)(digest_len)]));
    }

    fn hasher(&'static self, cpu: Cpu, digest_len: usize) -> Box<dyn Stream> {
        let (state, buffer) = ((self.initial)(digest_len), [0; MAX_BLOCK_LEN]);
        Box::new(Buffered { kernels: self, cpu, digest_len, state, buffer, length: 0 })
    }

    fn digest(&self, cpu: Cpu, message: &[u8], digest_len: usize) -> DigestBytes {
        let state = &mut (self.initial)(digest_len);
        DigestBytes::written(digest_len, |digest| {
            self.finish(cpu, state, message, message.len() as u64, digest)
        })
    }
}

impl Entry {
    /// The entry of a [`Hasher`](crate::Hasher). It gets batches in lanes, and `-x<j>` modes.
    pub const fn of<D: Serial>() -> Self {
        Self::of_blocks(D::Hash::INFO, D::Hash::DIGEST_LEN, const { &Kernels::of::<D::Hash>() })
    }

    /// The entry of one length of a block hash.
    pub const fn of_blocks(info: Info, digest_len: usize, blocks: &'static dyn Blocks) -> Self {
        Self { info, digest_len, listed: true, kind: Kind::Blocks(blocks) }
    }

    /// The entry of any other hash. [`Whole`](super::Whole) makes a [`Stream`] of most hashers.
    pub const fn whole(info: Info, digest_len: usize, hasher: fn(Cpu) -> Box<dyn Stream>) -> Self {
        Self { info, digest_len, listed: true, kind: Kind::Whole { hasher, at_once: None } }
    }

    /// Gives such an entry a way to the digests of whole messages with no hasher.
    pub const fn at_once<H: Oneshot>(mut self) -> Self {
        if let Kind::Whole { at_once, .. } = &mut self.kind {
            *at_once = Some((
                |message| DigestBytes::new(H::of(message).as_ref()),
                |messages, digests| {
                    for (message, digest) in
                        messages.iter().zip(digests.chunks_exact_mut(size_of::<H::Digest>()))
                    {
                        digest.copy_from_slice(H::of(message).as_ref());
                    }
                },
            ));
        }
        self
    }

    /// Leaves it out of the list of all algorithms.
    pub const fn unlisted(self) -> Self {
        Self { listed: false, ..self }
    }

    /// What it has if it is a [`BlockHash`].
    #[inline]
    pub fn blocks(&self) -> Option<&'static dyn Blocks> {
        match self.kind {
            Kind::Blocks(blocks) => Some(blocks),
            Kind::Whole { .. } => None,
        }
    }

    /// A streaming hasher.
    pub fn hasher(&self, cpu: Cpu) -> Box<dyn Stream> {
        match self.kind {
            Kind::Blocks(blocks) => blocks.hasher(cpu, self.digest_len),
            Kind::Whole { hasher, .. } => hasher(cpu),
        }
    }

    /// The digest of one message.
    #[inline]
    pub fn digest(&self, cpu: Cpu, message: &[u8]) -> DigestBytes {
        match self.kind {
            Kind::Blocks(blocks) => blocks.digest(cpu, message, self.digest_len),
            Kind::Whole { at_once: Some((one, _)), .. } => one(message),
            Kind::Whole { hasher, .. } => streamed(hasher(cpu), message),
        }
    }

    /// Writes the digest of each message, with no lanes across them.
    #[inline]
    pub fn digest_each(&self, cpu: Cpu, messages: Messages<'_>, digests: &mut [u8]) {
        if let Kind::Whole { at_once: Some((_, each)), .. } = self.kind {
            return each(messages, digests);
        }
        for (message, digest) in messages.iter().zip(digests.chunks_exact_mut(self.digest_len)) {
            digest.copy_from_slice(&self.digest(cpu, message));
        }
    }
}

fn streamed(mut hasher: Box<dyn Stream>, message: &[u8]) -> DigestBytes {
    hasher.update(message);
    hasher.finish()
}
