//! The standard hashes, for the registry.

use hashlanes_core::erased::Entry;

/// One entry for each algorithm that is built, but for BLAKE2b, which has a list of its own.
pub const ALGORITHMS: &[Entry] = &[
    Entry::of::<crate::Sha224>(),
    Entry::of::<crate::Sha256>(),
    Entry::of::<crate::Sha384>(),
    Entry::of::<crate::Sha512>(),
    Entry::of::<crate::Sha512_224>(),
    Entry::of::<crate::Sha512_256>(),
    Entry::of::<crate::Sha256d>(),
    #[cfg(feature = "sha3")]
    Entry::of::<crate::keccak::Sha3_224>(),
    #[cfg(feature = "sha3")]
    Entry::of::<crate::keccak::Sha3_256>(),
    #[cfg(feature = "sha3")]
    Entry::of::<crate::keccak::Sha3_384>(),
    #[cfg(feature = "sha3")]
    Entry::of::<crate::keccak::Sha3_512>(),
    #[cfg(feature = "sha3")]
    Entry::of::<crate::keccak::Keccak224>(),
    #[cfg(feature = "sha3")]
    Entry::of::<crate::keccak::Keccak256>(),
    #[cfg(feature = "sha3")]
    Entry::of::<crate::keccak::Keccak384>(),
    #[cfg(feature = "sha3")]
    Entry::of::<crate::keccak::Keccak512>(),
    #[cfg(feature = "sha3")]
    Entry::of::<crate::keccak::Shake128>(),
    #[cfg(feature = "sha3")]
    Entry::of::<crate::keccak::Shake256>(),
    #[cfg(feature = "md5")]
    Entry::of::<crate::Md5>(),
    #[cfg(feature = "sha1")]
    Entry::of::<crate::Sha1>(),
    #[cfg(feature = "crc32")]
    crate::Crc32::ENTRY,
    #[cfg(feature = "crc32c")]
    crate::Crc32c::ENTRY,
    #[cfg(feature = "crc64nvme")]
    crate::Crc64Nvme::ENTRY,
    #[cfg(feature = "xxhash")]
    crate::Xxh32::ENTRY,
    #[cfg(feature = "xxhash")]
    crate::Xxh64::ENTRY,
    #[cfg(feature = "xxhash")]
    crate::Xxh3::ENTRY,
    #[cfg(feature = "xxhash")]
    crate::Xxh128::ENTRY,
];
