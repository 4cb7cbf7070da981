//! Names as lists and reports have them: bytes, with `/` between their components.

use std::borrow::Cow;
use std::path::{Path, PathBuf, is_separator};

use crate::sys;

/// The name of a path. On Windows, `\` becomes `/`, so that every system can read it.
pub fn of(path: &Path) -> Cow<'_, [u8]> {
    let bytes = path.as_os_str().as_encoded_bytes();
    // In a verbatim path, `/` is no separator.
    match cfg!(windows) && !bytes.starts_with(br"\\?\") {
        true => with_slashes(bytes).into(),
        false => bytes.into(),
    }
}

/// The path that a name stands for.
pub fn path(name: &[u8]) -> Cow<'_, Path> {
    #[allow(clippy::useless_conversion, reason = "on Unix it is a plain reference")]
    sys::as_path(name).into()
}

/// Like [`path`], without a copy.
pub fn into_path(name: Vec<u8>) -> PathBuf {
    sys::into_path(name)
}

/// `name` with `/` for each `\`.
pub fn with_slashes(name: &[u8]) -> Vec<u8> {
    name.iter().map(|&byte| if byte == b'\\' { b'/' } else { byte }).collect()
}

/// `name` with single slashes, none at its end, and no `.` components.
pub fn normal(name: &[u8]) -> Cow<'_, [u8]> {
    let plain = name.strip_prefix(b"./").filter(|rest| !rest.starts_with(b"/")).unwrap_or(name);
    let mut slashes = memchr::memchr_iter(b'/', plain);
    let is_odd = matches!(plain, [b'.'] | [b'.', b'/', ..])
        || slashes.any(|at| matches!(plain[at + 1..], [] | [b'.'] | [b'/', ..] | [b'.', b'/', ..]));
    if !(is_odd || cfg!(windows) && name.contains(&b'\\')) {
        return plain.into();
    }
    let separator = |byte: &u8| is_separator(char::from(*byte));
    let parts: Vec<_> = name.split(separator).filter(|part| !matches!(part, [] | [b'.'])).collect();
    // Windows starts the name of a share with two.
    let slashes = name.iter().take(1 + usize::from(cfg!(windows))).take_while(|x| separator(x));
    [&b"//"[..slashes.count()], &parts.join(&b'/')].concat().into()
}

/// Splits a name before its last component.
pub fn split_base(name: &[u8]) -> (&[u8], &[u8]) {
    name.split_at(name.iter().rposition(|&byte| is_separator(byte.into())).map_or(0, |at| at + 1))
}

/// `name` below `directory`, which may be empty. An absolute name stays as it is.
pub fn join(directory: &[u8], name: &[u8]) -> Vec<u8> {
    match directory.last() {
        Some(_) if path(name).has_root() => name.to_vec(),
        Some(&last) if !is_separator(last.into()) => [directory, b"/", name].concat(),
        _ => [directory, name].concat(),
    }
}

/// Whether the [`normal`] name `name` is `directory` or lies below it.
pub fn is_under(name: &[u8], directory: &[u8]) -> bool {
    match directory {
        [] => !path(name).has_root() && !name.starts_with(b"../"),
        [.., b'/'] => name.starts_with(directory),
        _ => matches!(name.strip_prefix(directory), Some([] | [b'/', ..])),
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_a_name_have_one_normal_form() {
        for (name, expected) in [
            ("a/b", "a/b"),
            ("./a/b", "a/b"),
            ("././a", "a"),
            (".//a/./b/", "a/b"),
            ("//a", "/a"),
            ("/", "/"),
            (".", ""),
            ("./", ""),
            ("a/.", "a"),
            ("../.a", "../.a"),
        ] {
            assert_eq!(normal(name.as_bytes()), expected.as_bytes(), "{name}");
        }
    }
}
