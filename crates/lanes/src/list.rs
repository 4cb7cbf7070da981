//! BLAKE3, the lane modes that have names of their own, and the chunked digests, for the registry.

use alloc::boxed::Box;

use hashlanes_core::erased::{Entry, Whole};
use hashlanes_core::{Family, Info, Security};

use crate::{MhSha256, Sha256W4, Sha256W8, Sha256W16, Sha512W4, Sha512W8};

const fn word_lanes(name: &'static str) -> Info {
    Info::new(name, Family::Lanes, Security::Sound)
        .source("Gueron 2012")
        .note("a collision gives one in SHA-2; lanes and root are not separated")
}

const MH_SHA256: Info = Info::new("mh-sha256", Family::Lanes, Security::Sound)
    .source("Intel ISA-L")
    .note("SHA-256's compression function in 16 lanes; lanes and root are not separated");

macro_rules! entry {
    ($hasher:ty, $info:expr) => {
        Entry::whole($info, size_of::<digest::Output<$hasher>>(), |cpu| {
            Box::new(Whole(<$hasher>::with_cpu(cpu)))
        })
    };
}

/// One entry for each.
pub const ALGORITHMS: &[Entry] = &[
    #[cfg(feature = "blake3")]
    crate::blake3::ENTRY,
    entry!(Sha256W4, word_lanes("sha256-w4")),
    entry!(Sha256W8, word_lanes("sha256-w8")),
    entry!(Sha256W16, word_lanes("sha256-w16")),
    entry!(Sha512W4, word_lanes("sha512-w4")),
    entry!(Sha512W8, word_lanes("sha512-w8")),
    entry!(MhSha256, MH_SHA256),
    #[cfg(feature = "s3")]
    crate::chunked::s3::ETAG.entry,
    #[cfg(feature = "s3")]
    crate::chunked::s3::SHA256.entry,
    #[cfg(feature = "s3")]
    crate::chunked::s3::SHA512.entry,
    #[cfg(all(feature = "s3", feature = "sha1"))]
    crate::chunked::s3::SHA1.entry,
    #[cfg(all(feature = "s3", feature = "crc32"))]
    crate::chunked::s3::CRC32.entry,
    #[cfg(all(feature = "s3", feature = "crc32c"))]
    crate::chunked::s3::CRC32C.entry,
    #[cfg(feature = "dropbox")]
    crate::chunked::dropbox::CHUNKING.entry,
    #[cfg(feature = "fsverity")]
    crate::chunked::fsverity::CHUNKING.entry,
    #[cfg(feature = "kt128")]
    crate::chunked::kt128::CHUNKING.entry,
];
