//! Which algorithm each digest of a list belongs to.
//!
//! A tag decides. Without one, a section's header, the caller, the list's name and the digest's
//! length are asked in that order. Headers and names are only hints: a claim keeps its [`Basis`],
//! so that a verifier knows what else to try before it calls a file damaged.

use std::path::Path;

use hashlanes_registry::{Algorithm, DigestBytes, Family};

use crate::cause::Cause;
use crate::digest::{CRC_DIGITS, decode, has_digest, is_hex};
use crate::entry::{Basis, Claim};
use crate::label::{Label, common, is_tag};
use crate::list_name;
use crate::words::trim_marks;

/// Which lines of a list are read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Dialect {
    /// Every format that is known. If there are algorithms, digests in any other are not used.
    Any(Vec<Algorithm>),
    /// The lines of `sum -z`, which end in NUL. The algorithms are as for `Any`.
    Zero(Vec<Algorithm>),
    /// The lines of GNU's command for this algorithm. For BLAKE2b that is every length.
    Gnu(Algorithm),
    /// The lines of Perl's `shasum`: GNU's, in this algorithm or else in SHA-1 and SHA-2.
    Shasum(Option<Algorithm>),
}

impl Default for Dialect {
    fn default() -> Self {
        Self::Any(Vec::new())
    }
}

impl Dialect {
    /// The only algorithms that `Any` or `Zero` uses, if it names some.
    pub fn asked(&self) -> &[Algorithm] {
        match self {
            Self::Any(asked) | Self::Zero(asked) => asked,
            Self::Gnu(_) | Self::Shasum(_) => &[],
        }
    }

    /// Whether it reads just what another program does.
    pub fn stands_in(&self) -> bool {
        matches!(self, Self::Gnu(_) | Self::Shasum(_))
    }
}

/// Whether untagged lines have a marker, a space or `*`, before the name. The first such line
/// decides. Each GNU command sees only digests of its own length, so each length decides for itself.
#[derive(Clone, Debug, Default)]
pub struct Markers(Vec<(usize, bool)>);

impl Markers {
    pub(crate) fn expected(&mut self, digest_len: usize, marked: bool) -> bool {
        let known = self.0.iter().find(|(len, _)| *len == digest_len).map(|known| known.1);
        self.0.extend(known.is_none().then_some((digest_len, marked)));
        known.unwrap_or(marked)
    }
}

impl Claim {
    /// The algorithms that the digest may have, likeliest first. `asked` are the dialect's.
    pub fn candidates(&self, asked: &[Algorithm]) -> Vec<Algorithm> {
        let len = self.digest.len();
        let others: Vec<_> = match self.basis {
            Basis::Stated => Vec::new(),
            _ if !asked.is_empty() => {
                asked.iter().copied().filter(|asked| asked.digest_len() == len).collect()
            }
            Basis::Asked => Vec::new(),
            Basis::Hinted => common(len).take(1).collect(),
            Basis::Length => common(len).collect(),
        };
        let others = others.into_iter().flat_map(|other| for_digest(other, &self.digest));
        let mut all = vec![self.algorithm];
        all.extend(others.filter(|&other| other != self.algorithm));
        all
    }
}

/// `algorithm` or, for a digest that ends in `-N`, the S3 digest that is built on it.
fn for_digest(algorithm: Algorithm, digest: &DigestBytes) -> Result<Algorithm, Cause> {
    if digest.parts().is_none() || algorithm.part_size().is_some() {
        return Ok(algorithm);
    }
    let name = format!("s3-{algorithm}").replace("md5", "etag");
    name.parse().map_err(|_| Cause::Lacking(format!("the composite checksum {name}")))
}

/// How the digests of one list are read.
#[derive(Clone)]
pub struct Rules {
    pub dialect: Dialect,
    pub markers: Markers,
    /// What the last header suggests.
    pub section: Option<Label>,
    /// What the list's journal, name or title suggests.
    pub named: Option<Label>,
    /// `FILE`, if the list is `FILE.sha256` or the like.
    pub subject: Option<Vec<u8>>,
    /// The list's name less any extension, which a digest alone may be about.
    pub stem: Option<Vec<u8>>,
    /// Looking a name up is slow, so the last few tags are kept.
    tags: Vec<(Vec<u8>, Option<Label>)>,
}

impl Rules {
    pub fn new(dialect: Dialect, list: &Path) -> Self {
        let list = if dialect.stands_in() { Path::new("") } else { list };
        Self {
            dialect,
            markers: Markers::default(),
            section: None,
            named: list_name::label(list),
            subject: list_name::subject_of_list(list),
            stem: list_name::stem(list),
            tags: Vec::new(),
        }
    }

    pub fn label(&mut self, tag: &[u8]) -> Option<Label> {
        if let Some((_, label)) = self.tags.iter().find(|(known, _)| known == tag) {
            return *label;
        }
        let label = Label::of(is_tag(tag).then_some(tag)?);
        self.tags.truncate(31);
        self.tags.push((tag.to_vec(), label));
        label
    }

    /// Whether something other than its length says that a digest has `len` bytes.
    pub fn expects(&self, len: usize) -> bool {
        self.dialect.asked().iter().any(|asked| asked.digest_len() == len)
            || self.section.iter().chain(&self.named).any(|label| label.fit(len).is_some())
    }

    /// A digest, perhaps in quotes, and perhaps with its own label, as in `sha256:…` and `sha384-…`.
    pub fn word(&mut self, label: Option<Label>, word: &[u8]) -> Result<Claim, Cause> {
        // Most words are plain hex, and looking for marks in that is slow.
        if is_hex(word) {
            return self.claim(label, word);
        }
        let word = trim_marks(word, b"\"'`");
        let start = &word[..word.len().saturating_sub(CRC_DIGITS).min(20)];
        let marks = start.iter().enumerate().rev().filter(|(_, byte)| b":-=_".contains(byte));
        for (at, _) in marks {
            let text = trim_marks(&word[at + 1..], b"\"'");
            if let Some(own) = self.label(&word[..at]).filter(|_| has_digest(text, true)) {
                return self.claim(Some(own), text);
            }
        }
        self.claim(label, word)
    }

    /// A digest after a tag, which must be the name of its algorithm.
    pub fn tagged(&mut self, tag: &[u8], text: &[u8]) -> Result<Claim, Cause> {
        match self.label(tag) {
            Some(label) => self.claim(Some(label), text),
            None if is_tag(tag) && text.len() >= CRC_DIGITS => {
                Err(Cause::Lacking(String::from_utf8_lossy(tag).to_uppercase()))
            }
            None => Err(Cause::NotAChecksum),
        }
    }

    pub fn claim(&self, label: Option<Label>, text: &[u8]) -> Result<Claim, Cause> {
        let Some(label) = label else {
            let digest = decode(text, &|len| self.expects(len))?;
            return self.untagged(digest).and_then(|claim| self.pinned(claim));
        };
        let text = text.strip_prefix(b"0x").filter(|hex| is_hex(hex)).unwrap_or(text);
        let decoded = decode(text, &|len| label.fit(len).is_some());
        match (decoded.map(|digest| (digest, label.fit(digest.len()))), label) {
            (Ok((digest, Some(algorithm))), _) => {
                let algorithm = for_digest(algorithm?, &digest)?;
                self.pinned(Claim { digest, algorithm, basis: Basis::Stated })
            }
            (Err(Cause::PartCount), _) => Err(Cause::PartCount),
            (_, Label::Lacking(name, _)) => Err(Cause::Lacking(name.into())),
            (_, Label::Exact(algorithm)) => Err(Cause::BadDigest(algorithm)),
            (Ok((digest, None)), _) => Err(Cause::of_length(2 * digest.len())),
            (Err(cause), _) => Err(cause),
        }
    }

    fn untagged(&self, digest: DigestBytes) -> Result<Claim, Cause> {
        let len = digest.len();
        let hinted = |label: Option<Label>| Some((label?.fit(len)?, Basis::Hinted));
        let asked = self.dialect.asked().iter().find(|asked| asked.digest_len() == len);
        // These have digests of any length, so another length is no sign of another algorithm.
        let extendable = match self.section.or(self.named) {
            Some(Label::Exact(own))
                if ["blake3", "kt128", "shake128", "shake256"].contains(&own.info().name) =>
            {
                Some((Err(Cause::BadDigest(own)), Basis::Hinted))
            }
            _ => None,
        };
        let (algorithm, basis) = hinted(self.section)
            .or(asked.map(|&asked| (Ok(asked), Basis::Asked)))
            .or_else(|| hinted(self.named))
            .or(extendable)
            .or_else(|| common(len).next().map(|first| (Ok(first), Basis::Length)))
            .ok_or_else(|| match len {
                16 => Cause::Lacking("MD5".into()),
                20 => Cause::Lacking("SHA-1".into()),
                _ => Cause::of_length(2 * len),
            })?;
        Ok(Claim { digest, algorithm: for_digest(algorithm?, &digest)?, basis })
    }

    /// `claim` in the caller's own algorithm, which may carry a part size, if the caller named any.
    fn pinned(&self, claim: Claim) -> Result<Claim, Cause> {
        let asked = self.dialect.asked();
        if asked.is_empty() || asked.contains(&claim.algorithm) {
            return Ok(claim);
        }
        let name = claim.algorithm.to_string();
        let means = |&asked: &Algorithm| {
            let own = for_digest(asked, &claim.digest).ok()?;
            // Some programs label a digest with the hash inside it, as in fsverity's `sha256:…`.
            let inner = match own.info().name {
                "fsverity" | "dropbox" => "sha256",
                "s3-etag" => "md5",
                other if own.info().family == Family::Chunked => other.trim_start_matches("s3-"),
                _ => "",
            };
            (own.to_string() == name || inner == name).then_some(own)
        };
        let algorithm = asked.iter().find_map(means).ok_or(Cause::NotAsked(claim.algorithm))?;
        Ok(Claim { algorithm, ..claim })
    }
}
