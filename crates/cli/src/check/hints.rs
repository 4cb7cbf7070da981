//! Guesses at why a list failed. A hint is given only where the files on disk bear it out.

use std::path::Path;

use hashlanes::Algorithm;
use hashlanes::files::internal::directory_of;
use hashlanes::files::list::{Basis, Cause};
use hashlanes::files::verify::{Ambiguous, Checked, Summary, Verdict};
use hashlanes::files::{FileErrorKind, name};

use crate::args::Options;
use crate::escape::Shown;

/// How many of a list's missing files are looked for elsewhere, and how deep.
const MAX_SEARCHES: usize = 8;
const MAX_DEPTH: usize = 32;
/// The lists that may lie beside a download, after its own name and under a name of their own.
const EXTENSIONS: [&str; 8] =
    ["sha256", "sha512", "sha256sum", "sha512sum", "sha256.txt", "checksum", "sha1", "md5"];
const LISTS: [&str; 5] = ["SHA256SUMS", "SHA512SUMS", "checksums.txt", "SHA1SUMS", "MD5SUMS"];

#[derive(Default)]
pub struct Hints {
    searches: usize,
    /// Why no file was found or read.
    unread: Option<String>,
    /// The directory that holds all the names that lead out of an audit.
    outside: Option<Vec<u8>>,
    /// The algorithm that was guessed for a file that failed, and one that would have matched.
    guessed: Option<Algorithm>,
    would_match: Option<Algorithm>,
    failed_s3: bool,
    detached: bool,
    nul: bool,
    is_foreign: bool,
    /// Whether a line that could not be read had something like a digest.
    has_digests: bool,
}

impl Hints {
    pub fn malformed(&mut self, cause: &Cause) {
        self.detached |= *cause == Cause::DetachedSignature;
        self.is_foreign |= matches!(cause, Cause::Foreign(_) | Cause::Json(_));
        self.nul |= *cause == Cause::Nul;
        self.has_digests |= !matches!(
            cause,
            Cause::NotAChecksum | Cause::Binary | Cause::NotAList | Cause::TooLong
        );
    }

    pub fn observe(&mut self, file: &Checked, list: &[u8], options: &Options) {
        let claim = &file.expected;
        match (file.verdict, &file.error) {
            (Verdict::Ok, _) => {}
            (Verdict::Failed, _) => {
                self.would_match = self.would_match.or(file.would_match);
                self.guessed = (claim.basis == Basis::Length).then_some(claim.algorithm);
                self.failed_s3 |= claim.algorithm.info().name.starts_with("s3-");
            }
            (_, Some(FileErrorKind::Directory)) if options.checking.audit.is_none() => {
                self.unread = Some("if 'sum --tree' gave the digest, add --tree".into());
            }
            (_, error) => {
                if let Some(FileErrorKind::Outside) = error {
                    let known = self.outside.as_deref().unwrap_or(&file.name);
                    let len = known.iter().zip(&file.name).take_while(|(a, b)| a == b).count();
                    self.outside = Some(name::split_base(&file.name[..len]).0.to_vec());
                }
                if self.unread.is_none()
                    && self.searches < MAX_SEARCHES
                    && options.checking.expect.is_none()
                {
                    self.searches += 1;
                    self.unread = search(&file.name, list, options);
                }
            }
        }
    }

    pub fn after(&self, list: &[u8], summary: &Summary, options: &Options) -> Vec<String> {
        let mut hints = Vec::new();
        if let Some(error) = &summary.error {
            let beside = quoted(&name::of(directory_of(&name::path(list))));
            let hint = format!(
                "say which you mean: -C . for those here, or -C {beside} for those beside it"
            );
            return Vec::from_iter(
                error.get_ref().filter(|cause| cause.is::<Ambiguous>()).map(|_| hint),
            );
        } else if summary.skipped > 0 && summary.entries() == 0 {
            return hints;
        }
        if summary.matched + summary.mismatched == 0 {
            let outside = self.outside.as_deref().filter(|directory| !directory.is_empty());
            let unread = self.unread.clone().or(outside.map(strip_prefix));
            hints.extend(unread.or_else(|| self.not_a_list(list, summary, options)));
        }
        match (self.would_match, self.guessed) {
            (Some(algorithm), _) => hints.push(format!(
                "the digest matches as {algorithm}; another algorithm than the usual ones must be \
                 named, so add -a {algorithm}"
            )),
            // One download that differs is more likely damaged than in a rare algorithm.
            (None, Some(algorithm)) if summary.matched == 0 && summary.mismatched > 1 => {
                hints.push(format!(
                    "nothing matches as {algorithm} or the other usual algorithms of its length; \
                     if the list was made with another algorithm, name it with -a"
                ));
            }
            _ => {}
        }
        if self.failed_s3 {
            hints.push(
                "an S3 digest that differs does not prove damage: the part size may be unusual \
                 (give it with --part-size), the parts may differ in size, and with SSE-KMS, SSE-C \
                 or a directory bucket the ETag is not made from the data's MD5"
                    .into(),
            );
        }
        hints
    }

    fn not_a_list(&self, list: &[u8], summary: &Summary, options: &Options) -> Option<String> {
        if list == b"-" && !self.nul || options.checking.expect.is_some() {
            return None;
        }
        if self.detached {
            let signed = name::path(list).with_extension("");
            let (list, signed) = (quoted(list), quoted(&name::of(&signed)));
            return Some(format!(
                "a signature is checked by its own program: gpg --verify {list} {signed}"
            ));
        }
        if self.nul && !options.gnu.zero {
            return Some("if 'sum -z' wrote the list, read it with 'check -z'".into());
        }
        if self.is_foreign {
            return None;
        }
        let beside = EXTENSIONS.iter().map(|extension| [list, b".", extension.as_bytes()].concat());
        let shared = LISTS.iter().map(|name| name::join(name::split_base(list).0, name.as_bytes()));
        let shared = shared.filter(|other| other != list && summary.entries() == 0);
        let found = beside.chain(shared).find(|other| name::path(other).is_file());
        let start = format!("check takes a list, and {} seems to be the file itself", Shown(list));
        match found {
            Some(other) => Some(format!("{start}; run: hashlanes check {}", quoted(&other))),
            None if summary.entries() == 0
                && summary.malformed + summary.refused > 0
                && !self.has_digests =>
            {
                Some(format!(
                    "to check a file against one digest, run: hashlanes check --expect DIGEST {}",
                    quoted(list)
                ))
            }
            None => None,
        }
    }
}

/// Looks for a file that could not be opened: people often run a check from the wrong directory.
fn search(name: &[u8], list: &[u8], options: &Options) -> Option<String> {
    let root = options.checking.audit.as_ref().or(options.choosing.directory.as_ref());
    let root = &*root.map(|root| name::of(root)).unwrap_or_default();
    let is_file = |directory, name: &[u8]| name::path(&name::join(directory, name)).is_file();
    let (beside, relative) = (name::split_base(list).0, !Path::is_absolute(&name::path(name)));
    if options.checking.audit.is_none() && relative && is_file(beside, name) {
        return Some(format!(
            "the files lie beside the list; add -C {}",
            quoted(if beside.is_empty() { b"." } else { beside })
        ));
    }
    let with_slashes = name::with_slashes(name);
    let ends = (1..name.len()).filter(|&at| with_slashes[at - 1] == b'/').take(MAX_DEPTH);
    let mut ends =
        ends.filter(|&at| !matches!(with_slashes[at..], [b'/', ..] | [b'.', b'.', b'/', ..]));
    match ends.find(|&at| is_file(root, &with_slashes[at..])) {
        Some(at) if options.checking.strip_prefix.is_none() => Some(strip_prefix(&name[..at])),
        _ if options.checking.audit.is_some() && relative && is_file(b"", name) => Some(
            "the names are relative to the working directory, but --audit resolves them against DIR"
                .into(),
        ),
        _ => None,
    }
}

fn strip_prefix(directory: &[u8]) -> String {
    let directory = if let [all @ .., _, b'/' | b'\\'] = directory {
        &directory[..=all.len()]
    } else {
        directory
    };
    format!("the list was made under another directory; add --strip-prefix {}", quoted(directory))
}

/// A name as it is typed in a shell. The console escapes whatever could drive a terminal.
fn quoted(name: &[u8]) -> String {
    let plain = |c: char| c.is_alphanumeric() || "/._-+:@,".contains(c);
    match str::from_utf8(name) {
        Ok(text) if text.chars().all(plain) => text.into(),
        Ok(text) => format!("'{}'", text.replace('\'', r"'\''")),
        Err(_) => format!("$'{}'", Shown(name)),
    }
}
