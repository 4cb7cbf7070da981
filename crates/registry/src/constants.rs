//! The standard algorithms as constants, each under the feature that builds it.

use crate::Algorithm;

impl Algorithm {
    /// `sha224`.
    pub const SHA224: Self = Self::named("sha224");
    /// `sha256`.
    pub const SHA256: Self = Self::named("sha256");
    /// `sha384`.
    pub const SHA384: Self = Self::named("sha384");
    /// `sha512`.
    pub const SHA512: Self = Self::named("sha512");
    /// `sha512-224`.
    pub const SHA512_224: Self = Self::named("sha512-224");
    /// `sha512-256`.
    pub const SHA512_256: Self = Self::named("sha512-256");
    /// `sha256d`.
    pub const SHA256D: Self = Self::named("sha256d");
    /// `sha3-224`.
    #[cfg(feature = "sha3")]
    pub const SHA3_224: Self = Self::named("sha3-224");
    /// `sha3-256`.
    #[cfg(feature = "sha3")]
    pub const SHA3_256: Self = Self::named("sha3-256");
    /// `sha3-384`.
    #[cfg(feature = "sha3")]
    pub const SHA3_384: Self = Self::named("sha3-384");
    /// `sha3-512`.
    #[cfg(feature = "sha3")]
    pub const SHA3_512: Self = Self::named("sha3-512");
    /// `keccak-256`.
    #[cfg(feature = "sha3")]
    pub const KECCAK256: Self = Self::named("keccak-256");
    /// `shake128`.
    #[cfg(feature = "sha3")]
    pub const SHAKE128: Self = Self::named("shake128");
    /// `shake256`.
    #[cfg(feature = "sha3")]
    pub const SHAKE256: Self = Self::named("shake256");
    /// `md5`.
    #[cfg(feature = "md5")]
    pub const MD5: Self = Self::named("md5");
    /// `sha1`.
    #[cfg(feature = "sha1")]
    pub const SHA1: Self = Self::named("sha1");
    /// `blake2b`.
    #[cfg(feature = "blake2b")]
    pub const BLAKE2B: Self = Self::named("blake2b");
    /// `blake2b-256`.
    #[cfg(feature = "blake2b")]
    pub const BLAKE2B_256: Self = Self::named("blake2b-256");
    /// `blake3`.
    #[cfg(feature = "blake3")]
    pub const BLAKE3: Self = Self::named("blake3");
    /// `crc32`.
    #[cfg(feature = "crc32")]
    pub const CRC32: Self = Self::named("crc32");
    /// `crc32c`.
    #[cfg(feature = "crc32c")]
    pub const CRC32C: Self = Self::named("crc32c");
    /// `crc64nvme`.
    #[cfg(feature = "crc64nvme")]
    pub const CRC64NVME: Self = Self::named("crc64nvme");
    /// `xxh32`.
    #[cfg(feature = "xxhash")]
    pub const XXH32: Self = Self::named("xxh32");
    /// `xxh64`.
    #[cfg(feature = "xxhash")]
    pub const XXH64: Self = Self::named("xxh64");
    /// `xxh3`.
    #[cfg(feature = "xxhash")]
    pub const XXH3: Self = Self::named("xxh3");
    /// `xxh128`.
    #[cfg(feature = "xxhash")]
    pub const XXH128: Self = Self::named("xxh128");
    /// `s3-etag`.
    #[cfg(feature = "s3")]
    pub const S3_ETAG: Self = Self::named("s3-etag");
    /// `s3-sha256`.
    #[cfg(feature = "s3")]
    pub const S3_SHA256: Self = Self::named("s3-sha256");
    /// `s3-sha512`.
    #[cfg(feature = "s3")]
    pub const S3_SHA512: Self = Self::named("s3-sha512");
    /// `s3-sha1`.
    #[cfg(all(feature = "s3", feature = "sha1"))]
    pub const S3_SHA1: Self = Self::named("s3-sha1");
    /// `s3-crc32`.
    #[cfg(all(feature = "s3", feature = "crc32"))]
    pub const S3_CRC32: Self = Self::named("s3-crc32");
    /// `s3-crc32c`.
    #[cfg(all(feature = "s3", feature = "crc32c"))]
    pub const S3_CRC32C: Self = Self::named("s3-crc32c");
    /// `dropbox`.
    #[cfg(feature = "dropbox")]
    pub const DROPBOX: Self = Self::named("dropbox");
    /// `fsverity`.
    #[cfg(feature = "fsverity")]
    pub const FSVERITY: Self = Self::named("fsverity");
    /// `kt128`.
    #[cfg(feature = "kt128")]
    pub const KT128: Self = Self::named("kt128");
}
