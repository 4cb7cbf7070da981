//! What the lines of a list say.

use std::collections::VecDeque;

use hashlanes_registry::{Algorithm, DigestBytes};
use smallvec::{SmallVec, smallvec};

use crate::cause::Cause;

/// Events, each with the number of its line.
pub(crate) type Events = VecDeque<(u64, Event)>;

/// What a line of a list, or a few lines together, came to. Comments and lines that are only part
/// of the format give no event.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A file and its digests.
    Entry(Entry),
    /// A line about this file that cannot check it, as when its algorithm is one that this build
    /// lacks. It is a bad line unless an entry has the same name.
    Unchecked(Vec<u8>, Cause),
    /// A line that could not be read.
    Bad(Cause),
    /// The list is signed. The signature is not checked.
    Signed(Signature),
}

/// The kind of signature around a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Signature {
    /// A PGP clear-signed message.
    Pgp,
    /// The two lines that OpenBSD's `signify -e` puts first.
    Signify,
}

/// A file, and the digests that it should have.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Entry {
    /// The name as it stands in the list, with any escapes undone.
    pub name: Vec<u8>,
    /// At least one. All of them must hold.
    pub claims: SmallVec<[Claim; 1]>,
    /// The size in bytes, if the line gives it.
    pub size: Option<u64>,
    /// How far the name can be trusted.
    pub naming: Naming,
    /// The style in which a [`LineWriter`](crate::LineWriter) writes such a line, if one does.
    pub style: Option<Style>,
}

/// How the name of an [`Entry`] came about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Naming {
    /// Its writer took care over each byte, as in an escaped line, in JSON and in a `-z` list.
    Exact,
    /// It is plain text, which an editor or a web page may have changed.
    Text,
    /// It is plain text, and its line ended in a CR that may belong to it.
    BeforeCr,
    /// The list has only digests, so this is its own path less an extension.
    Implied,
}

/// One digest that a file should have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Claim {
    /// The digest, with the number of parts if it is an S3 digest that has one.
    pub digest: DigestBytes,
    /// Its algorithm or, unless the line states that, the likeliest one.
    pub algorithm: Algorithm,
    /// Where the algorithm came from.
    pub basis: Basis,
}

/// Where the algorithm of a [`Claim`] came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Basis {
    /// The line names it.
    Stated,
    /// The [`Dialect`](crate::Dialect) names it.
    Asked,
    /// A header, a title or the list's name suggests it.
    Hinted,
    /// Only the digest's length suggests it.
    Length,
}

/// The layout of a line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Form {
    /// `<digest>  <name>`
    #[default]
    Plain,
    /// `<digest> *<name>`
    Binary,
    /// `<TAG> (<name>) = <digest>`
    Tagged,
    /// An object with `path`, `algorithm`, `digest` and `size`.
    Json,
    /// `<name> <CRC>`
    Sfv,
}

/// How a line is written. The default is what `sha256sum` writes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    /// The layout.
    pub form: Form,
    /// Whether the digest is in base64 instead of hex. S3's checksums always are.
    pub base64: bool,
    /// Whether the line ends in NUL, so that its name needs no escapes.
    pub zero: bool,
}

impl Entry {
    /// An entry for exactly this name.
    pub fn new(name: impl Into<Vec<u8>>, claim: Claim) -> Self {
        let (name, claims) = (name.into(), smallvec![claim]);
        Self { name, claims, size: None, naming: Naming::Exact, style: None }
    }
}

impl Event {
    /// The event for a name in plain text and its digests. One that is sound but cannot be used is
    /// passed over. One that is damaged must not hide behind a good one.
    pub(crate) fn about(
        name: &[u8],
        size: Option<u64>,
        digests: impl IntoIterator<Item = Result<Claim, Cause>>,
    ) -> Result<Self, Cause> {
        let (mut claims, mut unused) = (SmallVec::new(), None);
        for digest in digests {
            match digest {
                Ok(claim) => claims.push(claim),
                Err(cause @ (Cause::Lacking(_) | Cause::NotAsked(_))) => unused = Some(cause),
                Err(cause) => return Err(cause),
            }
        }
        let name = name.to_vec();
        match unused {
            None if claims.is_empty() => Err(Cause::NoDigest),
            Some(cause) if claims.is_empty() => Ok(Self::Unchecked(name, cause)),
            _ => Ok(Self::Entry(Entry { name, claims, size, naming: Naming::Text, style: None })),
        }
    }

    /// Changes the entry, if it is one.
    pub(crate) fn with(mut self, change: impl FnOnce(&mut Entry)) -> Self {
        if let Self::Entry(entry) = &mut self {
            change(entry);
        }
        self
    }
}
