//! Which cargo feature adds which algorithm, so that a name that is left out of a build is told
//! from a mistyped one.

/// Features of the `hashlanes` crate, and the names that need them.
#[rustfmt::skip]
const FEATURES: &[(&str, &str)] = &[
    ("constructions", "abreast-dm tandem-dm hirose mdc2-aes mjh mjh-double mjh-lee-stam qpb peyrin1 \
        peyrin2 knudsen-preneel dm-rijndael256 lp231 lp362 shrimpton-stam lane-star \
        luffa-star"),
    ("md5", "md5"),
    ("sha1", "sha1"),
    ("blake2b", "blake2b blake2b-256"),
    ("blake3", "blake3"),
    ("crc32", "crc32"),
    ("crc32c", "crc32c"),
    ("crc64nvme", "crc64nvme"),
    ("xxhash", "xxh32 xxh64 xxh3 xxh128"),
    ("s3", "s3-etag s3-sha256 s3-sha512"),
    ("s3,sha1", "s3-sha1"),
    ("s3,crc32", "s3-crc32"),
    ("s3,crc32c", "s3-crc32c"),
    ("dropbox", "dropbox"),
    ("fsverity", "fsverity"),
    ("kt128", "kt128"),
    ("arirang", "arirang-256 arirang-512"),
    ("blake", "blake-224 blake-256 blake-384 blake-512 blake32 blake64"),
    ("bmw", "bmw-224 bmw-256 bmw-384 bmw-512"),
    ("cheetah", "cheetah-256"),
    ("cubehash", "cubehash-224 cubehash-256 cubehash-384 cubehash-512"),
    ("echo", "echo-224 echo-256 echo-384 echo-512 echo-sp-256 echo-sp-512"),
    ("fugue", "fugue-224 fugue-256 fugue-384 fugue-512"),
    ("groestl", "groestl-224 groestl-256 groestl-384 groestl-512"),
    ("hamsi", "hamsi-224 hamsi-256 hamsi-384 hamsi-512"),
    ("jh", "jh-224 jh-256 jh-384 jh-512"),
    ("sha3", "keccak-224 keccak-256 keccak-384 keccak-512 sha3-224 sha3-256 sha3-384 sha3-512 \
        shake128 shake256"),
    ("lane", "lane-224 lane-256 lane-384 lane-512"),
    ("lesamnta", "lesamnta-256 lesamnta-512"),
    ("luffa", "luffa-224 luffa-256 luffa-384 luffa-512"),
    ("lux", "lux-256"),
    ("shabal", "shabal-224 shabal-256 shabal-384 shabal-512"),
    ("shavite3", "shavite3-224 shavite3-256 shavite3-384 shavite3-512"),
    ("simd", "simd-224 simd-256 simd-384 simd-512"),
    ("skein", "skein256-256 skein512-256 skein512-512"),
    ("vortex", "vortex-256 vortex-512"),
    ("x11", "x11"),
];

/// The features that add the first name of which `matches` is true.
pub(crate) fn adding(matches: &dyn Fn(&str) -> bool) -> Option<&'static str> {
    let row = FEATURES.iter().find(|(_, names)| names.split(' ').any(matches));
    let is_blake2b = || (1..=64).any(|bytes| matches(&alloc::format!("blake2b-{}", 8 * bytes)));
    row.map(|(features, _)| *features).or_else(|| is_blake2b().then_some("blake2b"))
}

#[cfg(test)]
mod tests {
    use crate::{Algorithm, Family};

    #[test]
    fn every_optional_algorithm_of_this_build_has_its_feature() {
        for info in Algorithm::every_name().map(Algorithm::info) {
            let is_optional = !matches!(info.family, Family::Sha2 | Family::Lanes);
            assert_eq!(
                super::adding(&|name| name == info.name).is_some(),
                is_optional,
                "{}",
                info.name
            );
        }
    }
}
