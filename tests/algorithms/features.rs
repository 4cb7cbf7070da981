//! Which cargo feature adds which algorithm, so that a test can tell an algorithm that was left out
//! of this build from one that the registry has lost, or from a mistyped name.

use hashlanes::Algorithm;

/// Whether a feature is on, and the names that it adds.
#[rustfmt::skip]
const FEATURES: &[(bool, &str)] = &[
    (cfg!(feature = "constructions"), "abreast-dm tandem-dm hirose mdc2-aes mjh mjh-double mjh-lee-stam qpb peyrin1 \
        peyrin2 knudsen-preneel dm-rijndael256 lp231 lp362 shrimpton-stam lane-star \
        luffa-star"),
    (cfg!(feature = "md5"), "md5"),
    (cfg!(feature = "sha1"), "sha1"),
    (cfg!(feature = "blake2b"), "blake2b blake2b-256"),
    (cfg!(feature = "blake3"), "blake3"),
    (cfg!(feature = "crc32"), "crc32"),
    (cfg!(feature = "crc32c"), "crc32c"),
    (cfg!(feature = "crc64nvme"), "crc64nvme"),
    (cfg!(feature = "xxhash"), "xxh64 xxh3 xxh128"),
    (cfg!(feature = "s3"), "s3-etag s3-sha256 s3-sha512"),
    (cfg!(all(feature = "s3", feature = "sha1")), "s3-sha1"),
    (cfg!(all(feature = "s3", feature = "crc32")), "s3-crc32"),
    (cfg!(all(feature = "s3", feature = "crc32c")), "s3-crc32c"),
    (cfg!(feature = "dropbox"), "dropbox"),
    (cfg!(feature = "fsverity"), "fsverity"),
    (cfg!(feature = "kt128"), "kt128"),
    (cfg!(feature = "arirang"), "arirang-256 arirang-512"),
    (cfg!(feature = "blake"), "blake-224 blake-256 blake-384 blake-512 blake32 blake64"),
    (cfg!(feature = "bmw"), "bmw-224 bmw-256 bmw-384 bmw-512"),
    (cfg!(feature = "cheetah"), "cheetah-256"),
    (cfg!(feature = "cubehash"), "cubehash-224 cubehash-256 cubehash-384 cubehash-512"),
    (cfg!(feature = "echo"), "echo-224 echo-256 echo-384 echo-512 echo-sp-256 echo-sp-512"),
    (cfg!(feature = "fugue"), "fugue-224 fugue-256 fugue-384 fugue-512"),
    (cfg!(feature = "groestl"), "groestl-224 groestl-256 groestl-384 groestl-512"),
    (cfg!(feature = "hamsi"), "hamsi-224 hamsi-256 hamsi-384 hamsi-512"),
    (cfg!(feature = "jh"), "jh-224 jh-256 jh-384 jh-512"),
    (cfg!(feature = "sha3"), "keccak-224 keccak-256 keccak-384 keccak-512 sha3-224 sha3-256 \
        sha3-384 sha3-512"),
    (cfg!(feature = "lane"), "lane-224 lane-256 lane-384 lane-512"),
    (cfg!(feature = "lesamnta"), "lesamnta-256 lesamnta-512"),
    (cfg!(feature = "luffa"), "luffa-224 luffa-256 luffa-384 luffa-512"),
    (cfg!(feature = "lux"), "lux-256"),
    (cfg!(feature = "shabal"), "shabal-224 shabal-256 shabal-384 shabal-512"),
    (cfg!(feature = "shavite3"), "shavite3-224 shavite3-256 shavite3-384 shavite3-512"),
    (cfg!(feature = "simd"), "simd-224 simd-256 simd-384 simd-512"),
    (cfg!(feature = "skein"), "skein256-256 skein512-256 skein512-512"),
    (cfg!(feature = "vortex"), "vortex-256 vortex-512"),
    (cfg!(feature = "x11"), "x11"),
];

/// Whether the feature that adds `name`, or its inner hash, is on. `None` if no feature adds it.
pub fn is_enabled(name: &str) -> Option<bool> {
    let inner = name.rsplit_once("-x").map_or(name, |(inner, _)| inner);
    let row = FEATURES.iter().find(|(_, names)| names.split(' ').any(|other| other == inner));
    row.map(|(enabled, _)| *enabled)
}

#[test]
fn each_feature_adds_its_algorithms() {
    for (_, names) in FEATURES.iter().filter(|(enabled, _)| *enabled) {
        for name in names.split(' ') {
            assert_eq!(name.parse::<Algorithm>().unwrap().info().name, name);
        }
    }
    assert_eq!(is_enabled("hirose-x8"), Some(cfg!(feature = "constructions")));
    assert_eq!(is_enabled("hirsoe"), None);
}
