//! What the name of a list suggests: its algorithm, and the file that it is about.

use std::path::Path;

use hashlanes_registry::Algorithm;

use crate::cause::Cause;
use crate::entry::{Form, Style};
use crate::label::{Label, is_filler};
use crate::words::is_one_of;

fn base(list: &Path) -> &[u8] {
    list.file_name().unwrap_or_default().as_encoded_bytes()
}

/// The algorithm in a list's name: `x.sha512`, `SHA512SUMS`, `manifest-sha3-256.txt`.
pub fn label(list: &Path) -> Option<Label> {
    let mut parts = base(list).rsplit(|&byte| byte == b'.');
    parts.find_map(|part| Label::suggested_by(part).or_else(|| Label::among_words(part)))
}

/// The algorithm that a list of this name should hold, as `photos.md5` and `SHA512SUMS` give one.
///
/// # Errors
///
/// Fails if the name gives an algorithm that this build lacks.
pub fn algorithm_of_list(list: &Path) -> Result<Option<Algorithm>, Cause> {
    match label(list) {
        Some(Label::Exact(algorithm)) => Ok(Some(algorithm)),
        Some(family @ Label::Family("blake2b-")) => family.fit(64).transpose(),
        Some(Label::Lacking(name, _)) => Err(Cause::Lacking(name.into())),
        _ => Ok(None),
    }
}

impl Style {
    /// This style as a new list of this name and these algorithms needs it: with tags for several
    /// algorithms, and as SFV for `NAME.sfv`.
    #[must_use]
    pub fn for_list(self, list: &Path, algorithms: &[Algorithm]) -> Self {
        let is_sfv = list.extension().is_some_and(|own| own.eq_ignore_ascii_case("sfv"));
        match (self.form, algorithms) {
            (Form::Plain | Form::Binary, [_, _, ..]) => Self { form: Form::Tagged, ..self },
            (_, [only]) if is_sfv && self == Self::default() && only.to_string() == "crc32" => {
                Self { form: Form::Sfv, ..self }
            }
            _ => self,
        }
    }
}

/// The file that a list of this name is about: `FILE` for `FILE.sha256.txt` or `FILE.checksum`.
pub fn subject_of_list(list: &Path) -> Option<Vec<u8>> {
    let mut stem = base(list);
    loop {
        let dot = stem.iter().rposition(|&byte| byte == b'.').filter(|&dot| dot > 0)?;
        let extension = &stem[dot + 1..];
        stem = &stem[..dot];
        if Label::suggested_by(extension).is_some()
            || is_filler(extension)
            || is_one_of(extension, &["mds", "cksum", "chksum", "chk"])
        {
            return beside(list, stem);
        }
        if !is_one_of(extension, &["txt", "asc", "sig"]) {
            return None;
        }
    }
}

/// `FILE` for `FILE.txt` and for `FILE-sha256.txt`.
pub fn stem(list: &Path) -> Option<Vec<u8>> {
    let cut = |name: &'_ [u8], marks: &[u8]| name.iter().rposition(|x| marks.contains(x));
    let stem = &base(list)[..cut(base(list), b".").filter(|&dot| dot > 0)?];
    let labelled =
        cut(stem, b"-_").filter(|&at| at > 0 && Label::suggested_by(&stem[at + 1..]).is_some());
    beside(list, &stem[..labelled.unwrap_or(stem.len())])
}

fn beside(list: &Path, name: &[u8]) -> Option<Vec<u8>> {
    Some([list.as_os_str().as_encoded_bytes().strip_suffix(base(list))?, name].concat())
}
