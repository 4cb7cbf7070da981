//! The lists and digests that releases wrote, in tests/released, still verify.

#![cfg(unix)]

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

const FILES: [(&str, usize); 8] = [
    ("data", 70001),
    ("tree/abc", 3),
    ("tree/empty", 0),
    ("tree/sub/long", 70001),
    ("tree/sub-file", 64),
    ("tree/with space é", 5),
    ("tree/back\\slash", 6),
    ("tree/new\nline", 7),
];

fn released(name: &str) -> String {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/released");
    fs::read_to_string(folder.join(name)).unwrap()
}

/// The files that 0.1.0 hashed. Byte `i` of each is `i mod 251`.
fn inputs() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir_all(folder.path().join("tree/sub")).unwrap();
    for (name, len) in FILES {
        fs::write(folder.path().join(name), Vec::from_iter((0..251).cycle().take(len))).unwrap();
    }
    folder
}

/// The output of a run that must succeed.
fn run(folder: &TempDir, arguments: &str) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hashlanes"));
    let ran = command.current_dir(folder).args(arguments.split(' ')).output().unwrap();
    assert!(ran.status.success(), "{arguments}: {}", String::from_utf8_lossy(&ran.stderr));
    String::from_utf8(ran.stdout).unwrap()
}

fn assert_verifies(list: &str) {
    let folder = inputs();
    fs::write(folder.path().join("list"), list).unwrap();
    let verdicts = run(&folder, "check --strict list");
    assert!(verdicts.lines().all(|line| line.ends_with(": OK")), "{verdicts}");
    assert_eq!(verdicts.lines().count(), list.lines().count());
}

/// A build with fewer features checks the SHA-2 lines, which every build has.
#[test]
fn a_tagged_list_of_every_algorithm_verifies() {
    let whole = cfg!(all(feature = "candidates", feature = "constructions"));
    let sha2 = |line: &str| ["SHA2", "SHA384", "SHA512", "MH-"].iter().any(|s| line.starts_with(s));
    let list = released("every-algorithm.txt");
    let lines: Vec<_> = list.split_inclusive('\n').filter(|line| whole || sha2(line)).collect();
    assert_eq!(lines.len(), if whole { 112 } else { 15 });
    assert_verifies(&lines.concat());

    let folder = inputs();
    for line in lines {
        let tag = line.split(' ').next().unwrap();
        assert_eq!(run(&folder, &format!("sum --tag -a {tag} data")), line);
    }
}

#[test]
fn a_plain_list_verifies_and_is_written_the_same() {
    assert_verifies(&released("plain.txt"));
    assert_eq!(run(&inputs(), "sum -r tree"), released("plain.txt"));
}

#[test]
fn json_lines_verify() {
    assert_verifies(&released("lines.json"));
}

#[test]
fn json_lines_keep_their_fields_and_order() {
    let parsed = |text: &str| -> Vec<Value> {
        text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    };
    let then = parsed(&released("lines.json"));
    let now = parsed(&run(&inputs(), "sum -r --json -a sha256,sha512 tree"));
    assert_eq!(now.len(), then.len());
    for (now, then) in now.iter().zip(&then) {
        for (field, value) in then.as_object().unwrap() {
            assert_eq!(&now[field], value, "{field} of {then}");
        }
    }
}

#[test]
fn tree_digests_are_the_same() {
    let folder = inputs();
    assert_eq!(run(&folder, "sum --tree tree"), released("tree.txt"));
    let tagged = run(&folder, "sum --tree --tag -a sha256,sha512-256,sha256-x16 tree");
    assert_eq!(tagged, released("tree-tagged.txt"));
    fs::write(folder.path().join("list"), released("tree.txt")).unwrap();
    assert_eq!(run(&folder, "check --tree list"), "tree: OK\n");
}

#[test]
#[cfg(feature = "checksums")]
fn the_later_forms_verify_and_are_written_the_same() {
    let folder = inputs();
    for (name, sum, check) in [
        ("base64.txt", "-r tree -b --base64", ""),
        ("zero.txt", "-r tree -z", " -z"),
        ("several.txt", "-r tree -a md5,blake2b,crc32c --base64", ""),
        ("parts.txt", "data -a s3-etag,s3-sha256 --part-size 16KiB", ""),
        ("lines.json", "-r tree -a md5 --json --base64", ""),
        ("tree.txt", "--tree tree -a blake3 --tag", " --tree"),
        ("updated.txt", "-r tree -a blake3", ""),
    ] {
        let list = released(&format!("51f948c/{name}"));
        assert_eq!(run(&folder, &format!("sum {sum}")), list);
        fs::write(folder.path().join("list"), list).unwrap();
        assert_eq!(run(&folder, &format!("check --quiet list{check}")), "");
    }
    // The last list has neither tags nor a journal, and keeps its algorithm all the same.
    assert_eq!(run(&folder, "sum -r tree data --update list"), "data: ADDED\n");
    assert_eq!(run(&folder, "check -a blake3 --quiet list"), "");
}

#[test]
#[cfg(feature = "checksums")]
fn the_later_algorithms_verify() {
    assert_verifies(&released("51f948c/new-algorithms.txt"));
}
