//! Algorithms to and from their names.

use alloc::string::String;
use core::fmt;
use core::str::FromStr;

use crate::{Algorithm, LANE_COUNTS};

/// Why an algorithm's name or part size was refused. A `String` is the name at fault.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AlgorithmError {
    /// No algorithm has the name. For `<inner>-x<j>`, it is the inner name.
    Unknown(String),
    /// The algorithm is left out of this build.
    Disabled {
        /// Its name, or the inner name of `<inner>-x<j>`.
        name: String,
        /// The cargo feature of `hashlanes` that adds it. If it needs two, a comma is between them.
        feature: &'static str,
    },
    /// The j of `<inner>-x<j>` is not from 2 to 256.
    LaneCount(String),
    /// The algorithm cannot be the inner hash of a lane mode.
    NoLaneMode(String),
    /// The algorithm is not an S3 digest, so it has no part size.
    NoPartSize(String),
    /// This part size is not from 1 KiB to 5 GiB.
    PartSize(u64),
    /// The message has more than the 10,000 parts that S3 takes.
    TooManyParts {
        /// The message's length in bytes.
        len: u64,
        /// The part size in bytes.
        part_size: u64,
    },
}

impl fmt::Display for AlgorithmError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (least, most) = LANE_COUNTS.into_inner();
        match self {
            Self::Unknown(name) => write!(f, "unknown algorithm '{}'", name.escape_debug()),
            Self::Disabled { name, feature } => {
                write!(
                    f,
                    "'{}' is not in this build; it needs the cargo feature '{feature}'",
                    name.escape_debug()
                )
            }
            Self::LaneCount(name) => {
                write!(
                    f,
                    "'{}': the number of lanes must be from {least} to {most}",
                    name.escape_debug()
                )
            }
            Self::NoLaneMode(name) => write!(f, "'{}' has no -x<j> lane mode", name.escape_debug()),
            Self::NoPartSize(name) => {
                write!(f, "'{}' has no part size; only the s3- digests have", name.escape_debug())
            }
            Self::PartSize(bytes) => {
                write!(f, "a part size of {bytes} bytes is not from 1 KiB to 5 GiB")
            }
            Self::TooManyParts { len, part_size } => {
                write!(f, "{len} bytes are more than 10,000 parts of {part_size} bytes")
            }
        }
    }
}

impl core::error::Error for AlgorithmError {}

/// A name's letters and digits, without the marks that standards and programs place differently.
fn unmarked(name: &str) -> impl Iterator<Item = u8> {
    name.bytes().filter(|byte| !b"-_/".contains(byte)).map(|byte| byte.to_ascii_lowercase())
}

/// Whether `name` is one of the spellings of the name `known`.
fn spells(name: &str, known: &str) -> bool {
    // OpenSSL calls SHA-256 `SHA2-256`.
    let (family, size) = name.split_at_checked(5).unwrap_or_default();
    if !name.starts_with(char::is_alphanumeric) || !name.ends_with(char::is_alphanumeric) {
        false
    } else if family.eq_ignore_ascii_case("sha2-") {
        let sizes = ["224", "256", "384", "512", "512-224", "512-256"];
        known.strip_prefix("sha").is_some_and(|bits| sizes.contains(&bits) && same(bits, size))
    } else {
        same(known, name) || known == "blake2b" && same(name, "blake2b512")
    }
}

fn same(first: &str, second: &str) -> bool {
    unmarked(first).eq(unmarked(second))
}

fn registered(name: &str) -> Result<Algorithm, AlgorithmError> {
    let find = |matches: &dyn Fn(&str) -> bool| {
        Algorithm::every_name().find(|algorithm| matches(algorithm.info().name))
    };
    let respelled = |known: &str| spells(name, known);
    let found = find(&|known| known.eq_ignore_ascii_case(name)).or_else(|| find(&respelled));
    found.ok_or_else(|| match crate::features::adding(&respelled) {
        Some(feature) => AlgorithmError::Disabled { name: name.into(), feature },
        None => AlgorithmError::Unknown(name.into()),
    })
}

/// Splits `<inner>-x<digits>`.
fn split_lanes(name: &str) -> Option<(&str, &str)> {
    let (inner, suffix) = name.rsplit_once('-')?;
    let digits = suffix.strip_prefix(['x', 'X'])?;
    (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()))
        .then_some((inner, digits))
}

impl FromStr for Algorithm {
    type Err = AlgorithmError;

    fn from_str(name: &str) -> Result<Self, AlgorithmError> {
        let Some((inner, digits)) = split_lanes(name) else { return registered(name) };
        if let Some((innermost, _)) = split_lanes(inner) {
            registered(innermost)?;
            return Err(AlgorithmError::NoLaneMode(inner.into()));
        }
        let inner = registered(inner)?;
        inner.lanes(digits.parse().map_err(|_| AlgorithmError::LaneCount(name.into()))?)
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.lane_count() {
            Some(j) => f.pad(&alloc::format!("{}-x{j}", self.info().name)),
            None => f.pad(self.info().name),
        }
    }
}

impl fmt::Debug for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Algorithm({self})")
    }
}
