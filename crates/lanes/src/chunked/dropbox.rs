//! Dropbox's content hash: the SHA-256 of the SHA-256s of chunks of 4 MiB.
//!
//! One chunk is still hashed twice. An empty file has no chunk, so its digest is that of nothing.

use alloc::boxed::Box;

use digest::Digest;
use hashlanes_core::erased::Entry;
use hashlanes_core::{DigestBytes, Family, Info, Security};
use hashlanes_primitives::Cpu;
use hashlanes_standard::Sha256;

use super::hasher::{OneMessage, typed_hasher};
use super::{Chunking, Join, Root};

const INFO: Info = Info::new("dropbox", Family::Chunked, Security::Sound)
    .source("Dropbox API, content_hash")
    .primitive("SHA-256 of 4 MiB chunks")
    .note("a collision gives one in SHA-256");

pub(crate) const CHUNKING: Chunking = Chunking::new(
    Entry::whole(INFO, 32, |cpu| CHUNKING.hasher(cpu)),
    &Entry::of::<Sha256>(),
    4 << 20,
    |_, cpu| Box::new(Digests(Sha256::with_cpu(cpu))),
);

typed_hasher! {
    /// `dropbox`, the `content_hash` that Dropbox reports for a file.
    ///
    /// ```
    /// use hashlanes::{Digest, Dropbox, Sha256};
    ///
    /// assert_eq!(Dropbox::digest("abc"), Sha256::digest(Sha256::digest("abc")));
    /// ```
    Dropbox: CHUNKING
}

struct Digests(Sha256);

impl Join for Digests {
    fn push(&mut self, digests: &[u8]) {
        self.0.update(digests);
    }

    fn finish(&mut self, _: u64) -> Root {
        Root::Digest(DigestBytes::new(&self.0.finalize_reset()))
    }

    fn duplicate(&self) -> Box<dyn Join> {
        Box::new(Self(self.0.clone()))
    }
}
