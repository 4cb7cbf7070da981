//! One of N parts of a collection, chosen by name alone.

use std::str::FromStr;
use std::{error, fmt};

use hashlanes_files::name;
use hashlanes_registry::Algorithm;

/// The K-th of N parts of any set of files, written `K/N` with K from 1 to N.
///
/// A name is in part 1 + h mod N, where h is the first eight bytes, big-endian, of the SHA-256 of
/// the name without `./` and doubled slashes. So a file stays in its part as others come and go.
///
/// ```
/// use hashlanes::files::Shard;
///
/// let halves: [Shard; 2] = ["1/2".parse()?, "2/2".parse()?];
/// assert_ne!(halves[0].has(b"photos/cat.jpg"), halves[1].has(b"./photos/cat.jpg"));
/// # Ok::<(), hashlanes::files::ShardError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: u64,
    count: u64,
}

impl Shard {
    /// Part `number` of `count`.
    ///
    /// # Errors
    ///
    /// Fails unless `number` is from 1 to `count`.
    pub fn new(number: u64, count: u64) -> Result<Self, ShardError> {
        (1..=count).contains(&number).then_some(Self { number, count }).ok_or(ShardError)
    }

    /// Whether the file that a list names so is in this part.
    pub fn has(&self, listed: &[u8]) -> bool {
        let digest = Algorithm::SHA256.digest(name::normal(listed));
        let start = digest.first_chunk().expect("the digest has 32 bytes");
        u64::from_be_bytes(*start) % self.count + 1 == self.number
    }
}

impl FromStr for Shard {
    type Err = ShardError;

    fn from_str(text: &str) -> Result<Self, ShardError> {
        let number = |text: &str| text.trim().parse().map_err(|_| ShardError);
        let (own, count) = text.split_once('/').ok_or(ShardError)?;
        Self::new(number(own)?, number(count)?)
    }
}

/// Why a text or two numbers are no [`Shard`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShardError;

impl fmt::Display for ShardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("give K/N with K from 1 to N, as in 3/12")
    }
}

impl error::Error for ShardError {}
