//! Formats that are not read. Naming one is more use than a bad line for each of its own.

use crate::words::{contains, number, words};

const STARTS: [(&str, &str); 11] = [
    ("<?xml", "XML"),
    ("<hashlist", "XML"),
    ("<!DOCTYPE", "XML or HTML"),
    ("<!doctype", "XML or HTML"),
    ("<html", "HTML"),
    ("#mtree", "an mtree spec"),
    ("/set ", "an mtree spec"),
    ("ed2k://", "made of links"),
    ("magnet:?", "made of links"),
    ("version https://git-lfs", "a Git LFS pointer"),
    ("SPDXVersion:", "an SPDX document"),
];

/// The format that a line near the top of a list gives away.
pub fn by_line(line: &[u8]) -> Option<&'static str> {
    let keywords = words(line).skip(1).filter(|word| word.contains(&b'=')).count();
    match STARTS.iter().find(|(start, _)| line.starts_with(start.as_bytes())) {
        Some((_, format)) => Some(format),
        None if line.starts_with(b"[[") && line.ends_with(b"]]") => Some("TOML"),
        None if keywords > 0 && contains(line, b"digest=") => Some("an mtree spec"),
        None => (contains(line, b" h1:") && line.ends_with(b"=")).then_some("a go.sum"),
    }
}

/// The format of a list in which no line could be read, by its first line.
pub fn by_failure(line: &[u8]) -> Option<&'static str> {
    let decimal = words(line).take(2).filter_map(number).count() == 2 && words(line).count() > 2;
    decimal.then_some("the decimal output of cksum or sum")
}
