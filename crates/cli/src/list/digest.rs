//! Digests in hex or base64, and which algorithm each one belongs to.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use hashlanes::Algorithm;

use super::{Cause, Dialect, Entry};
use crate::{algorithms, os};

/// No digest is shorter, in hex digits; words that happen to be hex are.
const MIN_DIGITS: usize = 16;
const MAX_TAG_LEN: usize = 32;

pub struct Digest {
    algorithm: Algorithm,
    bytes: Vec<u8>,
    tagged: bool,
}

impl Digest {
    pub fn len(&self) -> usize {
        self.bytes.len()
    }

    pub fn of(self, name: impl Into<Vec<u8>>) -> Entry {
        Entry {
            algorithm: self.algorithm,
            digest: self.bytes,
            tagged: self.tagged,
            name: name.into(),
            other_start: 0,
        }
    }
}

/// How the digests of one list are read.
pub struct Rules<'a> {
    dialect: Dialect<'a>,
    /// An untagged digest belongs to the first of these that has its length.
    candidates: Vec<Algorithm>,
    /// `FILE`, if the list is `FILE.sha256` or the like.
    pub subject: Option<Vec<u8>>,
}

impl<'a> Rules<'a> {
    pub fn new(dialect: Dialect<'a>, list_name: &[u8]) -> Self {
        let asked = match dialect {
            Dialect::Gnu(algorithm) => {
                return Self { dialect, candidates: vec![algorithm], subject: None };
            }
            Dialect::Extended(asked) => asked,
        };
        let list_name = strip_suffix_in_any_case(list_name, ".txt");
        let (directory, base) = os::split_base(list_name);
        let mut parts = base.rsplit(|&byte| byte == b'.');
        let candidates = if asked.is_empty() {
            let by_length = ["sha256", "sha512", "sha384", "sha224"].map(algorithms::sha2);
            parts.clone().find_map(named_by).into_iter().chain(by_length).collect()
        } else {
            asked.to_vec()
        };
        let subject =
            parts.next().filter(|extension| named_by(extension).is_some()).and_then(|extension| {
                let stem = base
                    .strip_suffix(extension)?
                    .strip_suffix(b".")
                    .filter(|stem| !stem.is_empty())?;
                Some([directory, stem].concat())
            });
        Self { dialect, candidates, subject }
    }

    pub fn extended(&self) -> bool {
        matches!(self.dialect, Dialect::Extended(_))
    }

    pub fn untagged(&self, text: &[u8]) -> Result<Digest, Cause> {
        let bytes = self.decode(text)?;
        match self.candidates.iter().find(|algorithm| algorithm.digest_len() == bytes.len()) {
            Some(&algorithm) => Ok(Digest { algorithm, bytes, tagged: false }),
            None if bytes.len() == 16 => Err(Cause::Lacking("MD5".into())),
            None if bytes.len() == 20 => Err(Cause::Lacking("SHA-1".into())),
            None => Err(Cause::Length(2 * bytes.len())),
        }
    }

    pub fn tagged(&self, tag: &[u8], text: &[u8]) -> Result<Digest, Cause> {
        let algorithm = match self.dialect {
            Dialect::Gnu(algorithm) => {
                (tag == algorithms::tag(algorithm).as_bytes()).then_some(algorithm)
            }
            Dialect::Extended(_) => algorithms::from_tag(tag),
        };
        match (algorithm, self.decode(text)) {
            (Some(algorithm), Ok(bytes)) if bytes.len() == algorithm.digest_len() => {
                Ok(Digest { algorithm, bytes, tagged: true })
            }
            (Some(algorithm), _) => Err(Cause::BadDigest(algorithm)),
            (None, Ok(_)) if is_tag(tag) => {
                Err(Cause::Lacking(String::from_utf8_lossy(tag).to_uppercase()))
            }
            (None, _) => Err(Cause::NotAChecksum),
        }
    }

    fn decode(&self, text: &[u8]) -> Result<Vec<u8>, Cause> {
        if text.len() < MIN_DIGITS {
            return Err(Cause::NotAChecksum);
        }
        let mut bytes = vec![0; text.len() / 2];
        if hex::decode_to_slice(text, &mut bytes).is_ok() {
            return Ok(bytes);
        }
        let digits = text.iter().filter(|byte| byte.is_ascii_hexdigit()).count();
        if digits == text.len() {
            return Err(Cause::Length(digits));
        }
        // Hex with a typing error can be valid base64, too. The base64 of a digest has both cases
        // and few hex digits, or else padding, in all but one case in billions.
        let mixed =
            text.iter().any(u8::is_ascii_uppercase) && text.iter().any(u8::is_ascii_lowercase);
        let plausible = text.ends_with(b"=") || (mixed && 4 * digits < 3 * text.len());
        if !(self.extended() && plausible) {
            return Err(Cause::NotAChecksum);
        }
        STANDARD.decode(text).map_err(|_| Cause::NotAChecksum)
    }
}

pub fn is_tag_byte(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || b"-_/".contains(byte)
}

pub fn is_tag(text: &[u8]) -> bool {
    text.len() <= MAX_TAG_LEN
        && text.first().is_some_and(u8::is_ascii_alphabetic)
        && text.iter().all(is_tag_byte)
}

/// The algorithm in a part of a list's name: `sha512`, `SHA512SUMS`, `sha512sum`.
fn named_by(part: &[u8]) -> Option<Algorithm> {
    algorithms::from_tag(strip_suffix_in_any_case(strip_suffix_in_any_case(part, "sums"), "sum"))
}

fn strip_suffix_in_any_case<'a>(text: &'a [u8], suffix: &str) -> &'a [u8] {
    let (stem, end) = text.split_at(text.len().saturating_sub(suffix.len()));
    if end.eq_ignore_ascii_case(suffix.as_bytes()) { stem } else { text }
}
