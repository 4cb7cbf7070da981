//! The digests that a scheme gives its batch.

use alloc::vec::Vec;

use hashlanes_core::{DigestBytes, MAX_DIGEST_LEN};

/// Digests of one length, one after another as kernels write them.
#[derive(Clone, Default)]
pub(crate) struct Digests {
    /// It has room for a longest digest after the last.
    bytes: Vec<u8>,
    count: usize,
    digest_len: usize,
    /// The number of parts of each digest, up to the last that has any.
    parts: Vec<Option<u32>>,
}

impl Digests {
    pub(crate) fn clear(&mut self) {
        self.count = 0;
        self.parts.clear();
    }

    /// Adds `count` digests, which the caller writes.
    pub(crate) fn room(&mut self, count: usize, digest_len: usize) -> &mut [u8] {
        let (start, end) = (self.count * digest_len, (self.count + count) * digest_len);
        (self.count, self.digest_len) = (self.count + count, digest_len);
        if self.bytes.len() < end + MAX_DIGEST_LEN {
            self.bytes.resize(end + MAX_DIGEST_LEN, 0);
        }
        &mut self.bytes[start..end]
    }

    pub(crate) fn push(&mut self, digest: &DigestBytes) {
        if digest.parts().is_some() {
            self.parts.resize(self.count, None);
            self.parts.push(digest.parts());
        }
        self.room(1, digest.len()).copy_from_slice(digest);
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes[..self.count * self.digest_len]
    }

    #[inline]
    pub(crate) fn iter(&self) -> impl Iterator<Item = DigestBytes> {
        (0..self.count).map(|i| {
            let bytes =
                self.bytes[i * self.digest_len..].first_chunk().expect("room after the last");
            DigestBytes::first_of(bytes, self.digest_len)
                .with_parts(self.parts.get(i).copied().flatten())
        })
    }
}
