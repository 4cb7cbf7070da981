//! A check does not pass a damaged file, whatever has also happened to its list.

use std::fs;
use std::ops::Range;
use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use hashlanes::Algorithm;
use hashlanes::files::FileHasher;
use hashlanes::files::verify::{List, Verifier};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

const NAMES: [&str; 3] = ["a.txt", "sub/b c.bin", "third.dat"];

/// Each format as its list's name, its head, one entry, and its tail.
const FORMATS: [(&str, &str, &str, &str); 24] = [
    ("SUMS", "", "<sha256>  <name>\n", ""),
    ("SUMS", "# My files\r\n", "<md5> *<name>\r\n", ""),
    ("SUMS", "", "SHA256 (<name>) = <sha256>\n", ""),
    ("SUMS", "", "SHA2-256(<name>)= <sha256>\n", ""),
    ("SUMS", "", "<sha256:64>  <name>\n", ""),
    ("SUMS", "", "sha256:<sha256> <name>\n", ""),
    ("SUMS", "", "<md5> <size> <name>\n", ""),
    ("SUMS", "", "<crc32>  <name>\n", ""),
    ("distinfo", "", "SHA256 (<name>) = <sha256>\nSIZE (<name>) = <size>\n", ""),
    ("Release", "Origin: us\nSHA256:\n", " <sha256> <size> <name>\n", ""),
    (
        "SUMS.asc",
        "-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\n",
        "<sha256>  <name>\n",
        "-----BEGIN PGP SIGNATURE-----\n\niQEzBAEBCAAd\n-----END PGP SIGNATURE-----\n",
    ),
    ("set.sfv", "; Made today\n", "<name> <crc32>\n", ""),
    ("SUMS", "", "<name>  <md5>  <sha256>\n", ""),
    ("Manifest", "", "DIST <name> <size> SHA256 <sha256>\n", ""),
    ("list", "%%%% HASHDEEP-1.0\n%%%% size,md5,filename\n## note\n", "<size>,<md5>,<name>\n", ""),
    ("list.csv", "name,size,sha256\n", "<name>,<size>,<sha256>\n", ""),
    ("list.csv", "\"Algorithm\";\"Hash\";\"Path\"\r\n", "\"MD5\";\"<md5>\";\"<name>\"\r\n", ""),
    ("list.csv", "", "<md5>,<name>\n", ""),
    ("list.md", "| File | SHA-256 |\n|---|---|\n", "| <name> | <sha256> |\n", ""),
    ("list", "", "SHA256 hash of <name>:\n<sha256>\n", ""),
    ("list", "", "Name: <name>\nSHA256: <sha256>\n", ""),
    ("list", "", "[<name>]\nMD5: <md5>\n", ""),
    ("list", "", "{\"path\":\"<name>\",\"algorithm\":\"md5\",\"digest\":\"<md5>\"}\n", ""),
    ("list.json", "[\n", "{\"name\": \"<name>\", \"md5\": \"<md5>\"},\n", "]\n"),
];

#[derive(Clone, Debug)]
enum Damage {
    Cut(usize),
    Zero(usize, usize),
    Flip(usize, u8),
}

fn damage() -> impl Strategy<Value = Damage> {
    let at = || 0..1usize << 16;
    prop_oneof![
        1 => at().prop_map(Damage::Cut),
        1 => (at(), prop_oneof![1..4usize, 1..400usize]).prop_map(|(at, len)| Damage::Zero(at, len)),
        4 => (at(), 0..8u8).prop_map(|(at, bit)| Damage::Flip(at, bit)),
    ]
}

fn fill(entry: &str, name: &str) -> String {
    let mut entry = entry.replace("<name>", name).replace("<size>", &name.len().to_string());
    for algorithm in ["sha256", "md5", "crc32"] {
        let digest = algorithm.parse::<Algorithm>().unwrap().digest(name.as_bytes());
        entry = entry.replace(&format!("<{algorithm}>"), &digest.to_string());
        entry = entry.replace(&format!("<{algorithm}:64>"), &STANDARD.encode(digest));
    }
    entry
}

/// The list, and where each file's entry stands in it.
fn write(head: &str, entry: &str, tail: &str) -> (Vec<u8>, [Range<usize>; 3]) {
    let mut list = head.to_owned();
    let places = NAMES.map(|name| {
        let start = list.len();
        list += &fill(entry, name);
        start..list.len()
    });
    (format!("{list}{tail}").replace(",\n]", " \n]").into_bytes(), places)
}

fn passes(directory: &Path, name: &str, list: &[u8]) -> bool {
    let verifier = Verifier::new(FileHasher::builder().sequential(true).build());
    let mut checks = verifier.directory(directory).check([List::bytes(name, list)]);
    checks.by_ref().for_each(drop);
    checks.passed()
}

/// Whether the line with the byte at `at` is a comment.
fn is_commented(list: &[u8], at: usize) -> bool {
    let start = list[..at].iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
    b"#;".contains(&list[start])
}

#[test]
fn a_list_passes_only_if_it_is_well_formed_and_lacks_the_damaged_file() {
    let trees = [None, Some(0), Some(1), Some(2)].map(|victim| {
        let tree = tempfile::tempdir().unwrap();
        fs::create_dir(tree.path().join("sub")).unwrap();
        for (index, name) in NAMES.iter().enumerate() {
            let content =
                if victim == Some(index) { name.to_uppercase() } else { name.to_string() };
            fs::write(tree.path().join(name), content).unwrap();
        }
        tree
    });
    for (seed, (name, head, entry, tail)) in FORMATS.into_iter().enumerate() {
        let (whole, places) = write(head, entry, tail);
        assert!(passes(trees[0].path(), name, &whole), "{entry}");
        let config = Config {
            rng_seed: RngSeed::Fixed(seed as u64),
            failure_persistence: None,
            ..Config::default()
        };
        proptest!(config, |(victim in 0..3usize, damage in damage())| {
            let (mut list, place) = (whole.clone(), places[victim].clone());
            let len = list.len();
            let is_gone = match damage {
                Damage::Cut(at) => {
                    list.truncate(at % len);
                    list.get(place.start..).is_none_or(|left| left.trim_ascii().is_empty())
                }
                Damage::Zero(at, count) => {
                    list[at % len..len.min(at % len + count)].fill(0);
                    false
                }
                Damage::Flip(at, bit) => {
                    list[at % len] ^= 1 << bit;
                    is_commented(&list, place.start)
                }
            };
            let passed = passes(trees[victim + 1].path(), name, &list);
            prop_assert!(is_gone || !passed, "{}", list.escape_ascii());
        });
    }
}
