//! `*.iso` on Windows, where the shell leaves wildcards to the program.
//!
//! Only the names of inputs are expanded, never the value of an option such as `--exclude`.
//! Windows allows neither `*` nor `?` in a file name, so no name can be mistaken for a pattern.

use std::ffi::OsString;
use std::path::PathBuf;

use glob::MatchOptions;

/// A pattern that matches nothing stays, to be reported as a missing file.
pub fn expand(names: Vec<OsString>) -> Vec<OsString> {
    names.into_iter().flat_map(|name| matching(&name).unwrap_or_else(|| vec![name])).collect()
}

fn matching(name: &OsString) -> Option<Vec<OsString>> {
    let name =
        name.to_str().filter(|name| name.trim_start_matches(r"\\?\").contains(['*', '?']))?;
    // Brackets are ordinary characters in Windows' patterns.
    let pattern = name.replace('[', "[[]");
    // `*.*` is every name, with an extension or without.
    let parts = pattern.split_inclusive(['/', '\\']).map(|part| {
        part.strip_prefix("*.*")
            .filter(|rest| rest.len() < 2 && !rest.contains(char::is_alphanumeric))
            .map_or(part.to_owned(), |rest| format!("*{rest}"))
    });
    let pattern = String::from_iter(parts);
    let options = MatchOptions { case_sensitive: false, ..MatchOptions::new() };
    let paths = glob::glob_with(&pattern, options).ok()?;
    // A directory that cannot be searched stays too, so that it is reported.
    let paths = paths.map(|path| path.unwrap_or_else(|error| error.path().to_owned()));
    Some(paths.map(PathBuf::into_os_string).collect::<Vec<_>>()).filter(|paths| !paths.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patterns_expand_in_order_and_other_names_stay() {
        let directory = tempfile::tempdir().unwrap();
        let path = |name: &str| directory.path().join(name).into_os_string();
        for name in ["b.ISO", "a.iso", "a.txt", "[1].bin", "1.bin", "bare"] {
            std::fs::write(path(name), "").unwrap();
        }
        let given = ["*.iso", "[1].b?n", "*.none", "[2].bin"].map(path);
        let expected = ["a.iso", "b.ISO", "[1].bin", "*.none", "[2].bin"].map(path);
        assert_eq!(expand(given.into()), expected);
        assert_eq!(expand(vec![path("*.*")]).len(), 6);
    }
}
