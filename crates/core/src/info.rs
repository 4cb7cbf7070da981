//! What an algorithm says about itself.

use core::fmt;

/// An algorithm's name, origin and standing.
///
/// ```
/// use hashlanes::{Family, Info, Security};
///
/// const INFO: Info = Info::new("my-hash", Family::Construction, Security::Research)
///     .primitive("AES-256 1K2E")
///     .rate(1, 2);
/// assert_eq!(INFO.security.to_string(), "research");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Info {
    /// The name, in lower case. It never changes its digest.
    pub name: &'static str,
    /// The group that it belongs to.
    pub family: Family,
    /// How far it can be trusted.
    pub security: Security,
    /// The paper or standard that defines it.
    pub source: &'static str,
    /// What it is built from. `xKyE` means x key schedules and y encryptions for each block.
    pub primitive: &'static str,
    /// For a construction, message bytes over bytes encrypted, as a numerator and a denominator.
    pub rate: Option<(u32, u32)>,
    /// One line on what is proven or broken.
    pub note: &'static str,
}

impl Info {
    /// The fields that every algorithm has; the others start empty.
    pub const fn new(name: &'static str, family: Family, security: Security) -> Self {
        Self { name, family, security, source: "", primitive: "", rate: None, note: "" }
    }

    /// Sets the paper or standard.
    pub const fn source(self, source: &'static str) -> Self {
        Self { source, ..self }
    }

    /// Sets what it is built from.
    pub const fn primitive(self, primitive: &'static str) -> Self {
        Self { primitive, ..self }
    }

    /// Sets the rate.
    pub const fn rate(self, numerator: u32, denominator: u32) -> Self {
        Self { rate: Some((numerator, denominator)), ..self }
    }

    /// Sets the security note.
    pub const fn note(self, note: &'static str) -> Self {
        Self { note, ..self }
    }
}

/// A group of algorithms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Family {
    /// SHA-2.
    Sha2,
    /// A way to build a 256-bit hash from AES or Rijndael-256.
    Construction,
    /// A mode that cuts one message into lanes.
    Lanes,
    /// A standard digest that is made of independent chunks.
    Chunked,
    /// A SHA-3 candidate, SHA-3 itself, or a chain of them.
    Candidate,
    /// MD5.
    Md5,
    /// SHA-1.
    Sha1,
    /// BLAKE2b and BLAKE3. BLAKE itself is a [`Candidate`](Self::Candidate).
    Blake,
    /// A cyclic redundancy check, which guards against accidents only.
    Crc,
    /// xxHash, which guards against accidents only.
    XxHash,
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Sha2 => "sha2",
            Self::Construction => "construction",
            Self::Lanes => "lanes",
            Self::Chunked => "chunked",
            Self::Candidate => "candidate",
            Self::Md5 => "md5",
            Self::Sha1 => "sha1",
            Self::Blake => "blake",
            Self::Crc => "crc",
            Self::XxHash => "xxhash",
        })
    }
}

/// How far an algorithm can be trusted, best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Security {
    /// A standard with no known attack.
    Standard,
    /// Well studied and with no known attack, but no standard.
    Sound,
    /// Little studied, proven only in an ideal model, or with a thin margin.
    Research,
    /// A known attack beats what its designers claimed, or it was never meant to resist one.
    Broken,
}

impl fmt::Display for Security {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Standard => "standard",
            Self::Sound => "sound",
            Self::Research => "research",
            Self::Broken => "broken",
        })
    }
}
