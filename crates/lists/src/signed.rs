//! The wrappers of signed lists. No signature is checked.
//!
//! People check the signature with gpg and then trust what we print. So we must see the very text
//! that gpg saw (RFC 4880, section 7.1), and whatever the two could read differently fails the list.

use crate::cause::Cause;
use crate::entry::Signature;

const BEGIN_MESSAGE: &[u8] = b"-----BEGIN PGP SIGNED MESSAGE-----";
const BEGIN_SIGNATURE: &[u8] = b"-----BEGIN PGP SIGNATURE-----";
const DASHES: &[u8] = b"-----";

/// Only the first message counts: anyone can append a second.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Armor {
    #[default]
    Before,
    /// In a signature that wraps no text.
    Detached,
    /// After the comment with which signify and minisign start.
    Signify,
    Headers,
    Body,
    Signature,
    After,
}

pub enum Place<'a> {
    /// A line to parse, less what a signature does not cover.
    Text(&'a [u8]),
    Begin(Signature),
    BodyEnd,
    /// A header, or part of a signature.
    Armor,
    Bad(Cause),
}

impl Armor {
    pub fn place<'a>(&mut self, line: &'a [u8]) -> Place<'a> {
        if *self == Self::Before && !matches!(line.first(), Some(b'-' | b't' | b'u')) {
            return Place::Text(line);
        }
        let trimmed = line.trim_ascii_end();
        let is_base64 = || trimmed.iter().all(|x| x.is_ascii_alphanumeric() || b"+/=".contains(x));
        let is_header = |keys: &[&str]| keys.iter().any(|key| line.starts_with(key.as_bytes()));
        let (next, place) = match *self {
            Self::Before | Self::Detached | Self::Signify if trimmed == BEGIN_MESSAGE => {
                (Self::Headers, Place::Begin(Signature::Pgp))
            }
            _ if line.starts_with(BEGIN_MESSAGE) => (*self, Place::Bad(Cause::BadArmor)),
            Self::Before if trimmed == BEGIN_SIGNATURE => {
                (Self::Detached, Place::Bad(Cause::DetachedSignature))
            }
            Self::Before if line.starts_with(b"trusted comment: ") => {
                (Self::Detached, Place::Bad(Cause::DetachedSignature))
            }
            Self::Before if line.starts_with(b"untrusted comment: ") => {
                (Self::Signify, Place::Armor)
            }
            Self::Detached if line.starts_with(b"-----END ") => (Self::Before, Place::Armor),
            Self::Detached if is_base64() => (*self, Place::Armor),
            Self::Signify if trimmed.is_empty() => (*self, Place::Armor),
            Self::Signify if is_base64() => (Self::Before, Place::Begin(Signature::Signify)),
            Self::Signify => (Self::Before, Place::Text(line)),
            Self::Headers if trimmed.is_empty() => (Self::Body, Place::Armor),
            Self::Headers | Self::Body if trimmed == BEGIN_SIGNATURE => {
                (Self::Signature, Place::BodyEnd)
            }
            // gpg ends the text at any five dashes, and drops NULs with the blanks at a line's end.
            Self::Headers | Self::Body if line.starts_with(DASHES) || line.contains(&0) => {
                (Self::Signature, Place::Bad(Cause::BadArmor))
            }
            Self::Body => {
                let text = line.strip_prefix(b"- ").unwrap_or(line);
                let unsigned = text.iter().rev().take_while(|byte| b" \t\r".contains(byte)).count();
                (Self::Body, Place::Text(&text[..text.len() - unsigned]))
            }
            Self::Signature if trimmed == b"-----END PGP SIGNATURE-----" => {
                (Self::After, Place::Armor)
            }
            Self::Headers if is_header(&["Hash: ", "Charset: "]) => (*self, Place::Armor),
            Self::Signature
                if is_base64() || is_header(&["Version: ", "Comment: ", "Charset: "]) =>
            {
                (*self, Place::Armor)
            }
            Self::Headers | Self::Signature => (*self, Place::Bad(Cause::BadArmor)),
            Self::Before | Self::Detached | Self::After => (*self, Place::Text(line)),
        };
        *self = next;
        place
    }

    pub fn is_open(self) -> bool {
        matches!(self, Self::Headers | Self::Body | Self::Signature)
    }
}
