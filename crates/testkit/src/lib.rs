//! Vector files and seeded inputs for the tests of hashlanes.

use std::path::{Path, PathBuf};

use proptest::test_runner::{Config, RngSeed};

/// The message of the vector files: byte `i` is `i mod 251`.
pub fn message(len: usize) -> Vec<u8> {
    (0..len).map(|i| (i % 251) as u8).collect()
}

/// Bytes that look random and depend only on `seed`.
pub fn noise(seed: u64, len: usize) -> Vec<u8> {
    let mut state = seed;
    let next = |_| {
        state =
            state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 56) as u8
    };
    (0..len).map(next).collect()
}

/// Settings for a seeded property test of `cases` cases.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2011), failure_persistence: None, ..Config::default() }
}

/// The folders of vector files in a group such as `lanes`: the project's own sample, then the
/// full set where it lies beside the checkout.
fn folders(group: &str) -> impl Iterator<Item = PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    [root.join("tests/vectors").join(group), root.join("../shared/vectors").join(group)]
        .into_iter()
        .filter(|folder| folder.is_dir())
}

/// The names of the vector files in a group, sorted.
pub fn names(group: &str) -> Vec<String> {
    let files = folders(group).flat_map(|folder| folder.read_dir().expect("a readable folder"));
    let stem = |path: PathBuf| path.file_stem().expect("a file").to_string_lossy().into_owned();
    let mut names: Vec<_> = files.map(|file| stem(file.expect("an entry").path())).collect();
    names.sort();
    names.dedup();
    names
}

/// The distinct lines of a vector file, split into fields. Panics if there are none.
pub fn lines(group: &str, name: &str) -> Vec<Vec<String>> {
    let mut lines = Vec::new();
    for folder in folders(group) {
        let Ok(text) = std::fs::read_to_string(folder.join(format!("{name}.txt"))) else {
            continue;
        };
        for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            let fields: Vec<_> = line.split_whitespace().map(String::from).collect();
            if !lines.contains(&fields) {
                lines.push(fields);
            }
        }
    }
    assert!(!lines.is_empty(), "no vectors for {group}/{name}");
    lines
}

/// The messages and digests of a vector file whose lines are `<length> <digest>`.
pub fn digests(group: &str, name: &str) -> Vec<(Vec<u8>, Vec<u8>)> {
    let parse = |fields: Vec<String>| {
        (message(fields[0].parse().expect("a length")), hex::decode(&fields[1]).expect("hex"))
    };
    lines(group, name).into_iter().map(parse).collect()
}
