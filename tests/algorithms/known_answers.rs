//! The vector files.

use hashlanes::{Algorithm, Cpu, Family};
use hashlanes_testkit::{digests, names};

use crate::{algorithms, selected};

const GROUPS: [&str; 4] = ["sha2", "constructions", "lanes", "candidates"];

/// The model's vectors are slow, and long messages show it nothing new.
const MODEL_BATCH_LIMIT: usize = 4096;

fn check_group(group: &str) {
    let names = names(group);
    assert!(!names.is_empty(), "no vector files for {group}");
    for name in names.iter().filter(|name| selected(name)) {
        let algorithm = match name.parse::<Algorithm>() {
            Ok(algorithm) => algorithm,
            Err(_) if !cfg!(all(feature = "constructions", feature = "candidates")) => continue,
            Err(error) => panic!("{error}"),
        };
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
fn constructions() {
    check_group("constructions");
}

#[test]
fn lane_modes() {
    check_group("lanes");
}

#[test]
fn candidates() {
    check_group("candidates");
}

#[test]
fn every_algorithm_has_vectors_and_a_source() {
    let files: Vec<_> = GROUPS.into_iter().flat_map(names).collect();
    for info in algorithms().map(Algorithm::info) {
        assert!(files.iter().any(|file| file == info.name), "no vectors for {}", info.name);
        assert!(!info.source.is_empty(), "no source for {}", info.name);
        assert_eq!(info.rate.is_some(), info.family == Family::Construction, "{}", info.name);
    }
}
