//! The ETag and the composite checksums of an object in Amazon S3.
//!
//! A file shorter than one part is uploaded in one request, and has its plain digest. Any other is
//! cut into N parts, and has the digest of the parts' digests, followed by `-N`.

use alloc::boxed::Box;

use hashlanes_core::erased::{Entry, Stream};
use hashlanes_core::{DigestBytes, Family, Info, Security};
use hashlanes_primitives::Cpu;

use super::{Chunking, Join, Root, part_sizes};

macro_rules! composites {
    ($($(#[$cfg:meta])* $constant:ident: $name:literal, $leaf:expr, $security:ident, $primitive:literal, $note:expr;)*) => {$(
        $(#[$cfg])*
        pub(crate) const $constant: Chunking = {
            const LEAF: &Entry = &$leaf;
            let info = Info::new($name, Family::Chunked, Security::$security)
                .source("Amazon S3")
                .primitive($primitive)
                .note($note);
            let entry = Entry::whole(info, LEAF.digest_len, |cpu| $constant.hasher(cpu));
            Chunking {
                has_part_size: true,
                root_takes_short: true,
                ..Chunking::new(entry, LEAF, part_sizes::DEFAULT, Parts::start)
            }
        };
    )*};
}

composites! {
    ETAG: "s3-etag", Entry::of::<hashlanes_standard::Md5>(), Broken, "MD5 of each part",
        "MD5 has practical collisions; it still finds accidental damage";
    SHA256: "s3-sha256", Entry::of::<hashlanes_standard::Sha256>(), Sound, "SHA-256 of each part",
        "for one part size, and with its -N, a collision gives one in SHA-256";
    SHA512: "s3-sha512", Entry::of::<hashlanes_standard::Sha512>(), Sound, "SHA-512 of each part",
        "for one part size, and with its -N, a collision gives one in SHA-512";
    #[cfg(feature = "sha1")]
    SHA1: "s3-sha1", Entry::of::<hashlanes_standard::Sha1>(), Broken, "SHA-1 of each part",
        "SHA-1 has practical collisions; it still finds accidental damage";
    #[cfg(feature = "crc32")]
    CRC32: "s3-crc32", hashlanes_standard::Crc32::ENTRY, Broken, "CRC-32 of each part",
        hashlanes_standard::Crc32::INFO.note;
    #[cfg(feature = "crc32c")]
    CRC32C: "s3-crc32c", hashlanes_standard::Crc32c::ENTRY, Broken, "CRC-32C of each part",
        hashlanes_standard::Crc32c::INFO.note;
}

struct Parts {
    root: Box<dyn Stream>,
    first: Option<DigestBytes>,
    digest_len: usize,
    part_size: u64,
    always: bool,
}

impl Parts {
    fn start(chunking: &Chunking, cpu: Cpu) -> Box<dyn Join> {
        let Chunking { leaf, leaf_len: part_size, always_in_parts: always, .. } = *chunking;
        let root = leaf.hasher(cpu);
        Box::new(Self { root, first: None, digest_len: leaf.digest_len, part_size, always })
    }
}

impl Join for Parts {
    fn push(&mut self, digests: &[u8]) {
        self.first.get_or_insert_with(|| DigestBytes::new(&digests[..self.digest_len]));
        self.root.update(digests);
    }

    fn finish(&mut self, len: u64) -> Root {
        let first = self.first.unwrap_or_else(|| {
            let empty = self.root.duplicate().finish();
            self.root.update(&empty);
            empty
        });
        if len < self.part_size && !self.always {
            return Root::Digest(first);
        }
        let parts = u32::try_from(len.div_ceil(self.part_size).max(1)).unwrap_or(u32::MAX);
        Root::Digest(self.root.finish().with_parts(Some(parts)))
    }

    fn duplicate(&self) -> Box<dyn Join> {
        Box::new(Self { root: self.root.duplicate(), ..*self })
    }
}
