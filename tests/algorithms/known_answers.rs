//! The vector files.

use std::io::{Write, stderr};

use hashlanes::{Algorithm, AlgorithmError, Cpu, Family};
use hashlanes_testkit::{digests, names};

use crate::{algorithms, only, selected};

const GROUPS: [&str; 5] = ["sha2", "checksums", "constructions", "lanes", "candidates"];

/// The model's vectors are slow, and long messages show it nothing new.
const MODEL_BATCH_LIMIT: usize = 4096;

/// The algorithm of a vector file, or `None` if a cargo feature that is off would add it. Any other
/// name that does not parse is a mistake.
fn algorithm(name: &str) -> Option<Algorithm> {
    match name.parse() {
        Ok(algorithm) => Some(algorithm),
        Err(AlgorithmError::Disabled { feature, .. }) if !feature.split(',').all(is_on) => None,
        Err(error) => panic!("{error}"),
    }
}

/// Whether a feature of the library is on. Panics if there is no such feature.
fn is_on(feature: &str) -> bool {
    macro_rules! any_of {
        ($($name:literal)*) => {
            match feature {
                $($name => cfg!(feature = $name),)*
                _ => panic!("there is no feature '{feature}'"),
            }
        };
    }
    any_of!(
        "constructions" "sha3" "md5" "sha1" "blake2b" "blake3" "crc32" "crc32c" "crc64nvme" "xxhash"
        "arirang" "blake" "bmw" "cheetah" "cubehash" "echo" "fugue" "groestl" "hamsi" "jh" "lane"
        "lesamnta" "luffa" "lux" "shabal" "shavite3" "simd" "skein" "vortex" "x11"
    )
}

fn check_group(group: &str) {
    let names = names(group);
    let (mut checked, mut absent) = (0, Vec::new());
    for name in names.iter().filter(|name| selected(name)) {
        let Some(algorithm) = algorithm(name) else {
            absent.push(name.as_str());
            continue;
        };
        checked += 1;
        let vectors = digests(group, name);
        for cpu in Cpu::variants() {
            for (message, expected) in &vectors {
                let digest = algorithm.digest_on(cpu, message);
                assert_eq!(digest[..], expected[..], "{name} on {cpu}, {} bytes", message.len());
            }
            if algorithm.width(cpu) > 1 {
                check_in_lanes(algorithm, cpu, &vectors);
            }
        }
    }
    if !absent.is_empty() {
        // Written directly, because the test harness hides what a passing test prints.
        writeln!(stderr().lock(), "{group}: not in this build: {}", absent.join(" ")).unwrap();
    }
    assert!(checked > 0 || only().is_some(), "no vector file of {group} was checked");
}

fn check_in_lanes(algorithm: Algorithm, cpu: Cpu, vectors: &[(Vec<u8>, Vec<u8>)]) {
    let limit = if cpu.to_string() == "model" { MODEL_BATCH_LIMIT } else { usize::MAX };
    let (messages, expected): (Vec<_>, Vec<_>) =
        vectors.iter().filter(|(message, _)| message.len() <= limit).cloned().unzip();
    for (i, digest) in algorithm.hash_many(cpu, &messages).iter().enumerate() {
        let len = messages[i].len();
        assert_eq!(digest[..], expected[i][..], "{algorithm} in lanes on {cpu}, {len} bytes");
    }
}

#[test]
fn sha2() {
    check_group("sha2");
}

#[test]
#[cfg_attr(not(feature = "constructions"), ignore = "needs the feature `constructions`")]
fn constructions() {
    check_group("constructions");
}

#[test]
#[cfg_attr(not(feature = "checksums"), ignore = "needs the feature `checksums`")]
fn checksums() {
    check_group("checksums");
}

#[test]
fn lane_modes() {
    check_group("lanes");
}

#[test]
#[cfg_attr(not(feature = "any-candidate"), ignore = "needs the feature of a candidate")]
fn candidates() {
    check_group("candidates");
}

#[test]
fn every_algorithm_has_vectors_and_a_source() {
    // The chunked digests have a test of their own.
    let files: Vec<_> = GROUPS.into_iter().chain(["chunked"]).flat_map(names).collect();
    for info in algorithms().map(Algorithm::info) {
        assert!(files.iter().any(|file| file == info.name), "no vectors for {}", info.name);
        assert!(!info.source.is_empty(), "no source for {}", info.name);
        assert_eq!(info.rate.is_some(), info.family == Family::Construction, "{}", info.name);
    }
}
