//! A digest whose length is known only at run time.

use core::cmp::Ordering;
use core::fmt;
use core::hash::{Hash, Hasher};
use core::ops::Deref;
use core::str::FromStr;

use digest::array::{Array, ArraySize};

use crate::MAX_DIGEST_LEN;

/// The digest of an algorithm that was chosen at run time.
///
/// It dereferences to its bytes, displays as lower-case hex, parses from hex in either case, and
/// sorts as its bytes do. `==` takes the same time whatever the bytes are; `<` does not. With the
/// `serde` feature, it is serialised as the text that it displays.
///
/// ```
/// use hashlanes::{Algorithm, DigestBytes};
///
/// let digest = Algorithm::SHA256.digest(b"abc");
/// assert_eq!(digest.len(), 32);
/// assert!(digest.to_string().starts_with("ba7816bf"));
/// assert_eq!(format!("{digest:X}").parse::<DigestBytes>()?, digest);
/// # Ok::<(), hashlanes::DigestError>(())
/// ```
// With the bytes first, a copy loads them as they were stored.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct DigestBytes {
    /// Zero beyond `len`.
    bytes: [u8; MAX_DIGEST_LEN],
    len: u8,
    /// Zero if there are none.
    parts: u32,
}

impl DigestBytes {
    /// Panics if the digest is longer than [`MAX_DIGEST_LEN`].
    #[doc(hidden)]
    #[inline]
    pub fn new(digest: &[u8]) -> Self {
        Self::written(digest.len(), |bytes| bytes.copy_from_slice(digest))
    }

    /// The `len` bytes that `write` fills.
    #[doc(hidden)]
    #[inline]
    pub fn written(len: usize, write: impl FnOnce(&mut [u8])) -> Self {
        let mut digest = Self { bytes: [0; MAX_DIGEST_LEN], len: len as u8, parts: 0 };
        write(&mut digest.bytes[..len]);
        digest
    }

    /// The first `len` of these bytes. It is several times as fast as a copy of that length.
    #[doc(hidden)]
    #[inline]
    pub fn first_of(bytes: &[u8; MAX_DIGEST_LEN], len: usize) -> Self {
        const MASKS: [[u8; MAX_DIGEST_LEN]; 2] = [[0xff; MAX_DIGEST_LEN], [0; MAX_DIGEST_LEN]];
        let mask = &MASKS.as_flattened()[MAX_DIGEST_LEN - len..][..MAX_DIGEST_LEN];
        Self { bytes: core::array::from_fn(|i| bytes[i] & mask[i]), len: len as u8, parts: 0 }
    }

    /// The number of parts, for the S3 digest of an upload in parts. It is displayed after the
    /// bytes as `-N`, and two digests are equal only if it is too.
    pub fn parts(&self) -> Option<u32> {
        (self.parts != 0).then_some(self.parts)
    }

    /// The same bytes with another number of [`parts`](Self::parts). Zero is none.
    #[must_use]
    pub fn with_parts(self, parts: Option<u32>) -> Self {
        Self { parts: parts.unwrap_or(0), ..self }
    }

    fn write_hex(&self, f: &mut fmt::Formatter<'_>, upper_case: bool) -> fmt::Result {
        let text = &mut [0; 2 * MAX_DIGEST_LEN][..2 * self.len()];
        const_hex::encode_to_slice(self, text).map_err(|_| fmt::Error)?;
        if upper_case {
            text.make_ascii_uppercase();
        }
        f.write_str(str::from_utf8(text).map_err(|_| fmt::Error)?)?;
        self.parts().map_or(Ok(()), |parts| write!(f, "-{parts}"))
    }
}

impl Deref for DigestBytes {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.bytes[..self.len.into()]
    }
}

impl AsRef<[u8]> for DigestBytes {
    #[inline]
    fn as_ref(&self) -> &[u8] {
        self
    }
}

impl PartialEq for DigestBytes {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        constant_time_eq::constant_time_eq_64(&self.bytes, &other.bytes)
            & ((self.len, self.parts) == (other.len, other.parts))
    }
}

impl Eq for DigestBytes {}

impl Hash for DigestBytes {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&**self, self.parts).hash(state);
    }
}

impl Ord for DigestBytes {
    fn cmp(&self, other: &Self) -> Ordering {
        (&**self, self.parts).cmp(&(&**other, other.parts))
    }
}

impl PartialOrd for DigestBytes {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for DigestBytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_hex(f, false)
    }
}

impl fmt::LowerHex for DigestBytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_hex(f, false)
    }
}

impl fmt::UpperHex for DigestBytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_hex(f, true)
    }
}

impl fmt::Debug for DigestBytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "DigestBytes({self})")
    }
}

/// Why text or bytes are not a [`DigestBytes`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DigestError {
    /// It is empty, is longer than 64 bytes, or has an odd number of hex digits.
    Length,
    /// A character is not a hex digit.
    NotHex,
    /// What follows a `-` is not a number of parts.
    Parts,
}

impl fmt::Display for DigestError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Length => "a digest has 1 to 64 bytes, of two hex digits each",
            Self::NotHex => "a digest has only hex digits",
            Self::Parts => "only a number of parts may follow a digest's '-'",
        })
    }
}

impl core::error::Error for DigestError {}

impl TryFrom<&[u8]> for DigestBytes {
    type Error = DigestError;

    fn try_from(bytes: &[u8]) -> Result<Self, DigestError> {
        let fits = (1..=MAX_DIGEST_LEN).contains(&bytes.len());
        fits.then(|| Self::new(bytes)).ok_or(DigestError::Length)
    }
}

/// A digest of more than 64 bytes, or of none, does not compile.
impl<N: ArraySize> From<Array<u8, N>> for DigestBytes {
    #[inline]
    fn from(digest: Array<u8, N>) -> Self {
        const { assert!(0 < N::USIZE && N::USIZE <= MAX_DIGEST_LEN, "a digest has 1 to 64 bytes") };
        Self::new(&digest)
    }
}

/// It fails if the digest has another length. A number of [`parts`](DigestBytes::parts) is dropped.
impl<const N: usize> TryFrom<DigestBytes> for [u8; N] {
    type Error = core::array::TryFromSliceError;

    #[inline]
    fn try_from(digest: DigestBytes) -> Result<Self, Self::Error> {
        digest[..].try_into()
    }
}

impl FromStr for DigestBytes {
    type Err = DigestError;

    fn from_str(text: &str) -> Result<Self, DigestError> {
        let (digits, parts) = match text.split_once('-') {
            None => (text, None),
            Some((digits, parts)) => {
                let number = parts.parse().ok().filter(|&n| n != 0 && !parts.starts_with('+'));
                (digits, Some(number.ok_or(DigestError::Parts)?))
            }
        };
        if !digits.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            return Err(DigestError::NotHex);
        }
        let mut bytes = [0; MAX_DIGEST_LEN];
        let bytes = bytes.get_mut(..digits.len() / 2).ok_or(DigestError::Length)?;
        const_hex::decode_to_slice(digits, bytes).map_err(|_| DigestError::Length)?;
        Ok(Self::try_from(&*bytes)?.with_parts(parts))
    }
}

#[cfg(feature = "serde")]
mod serde {
    use core::fmt;

    use serde_core::{Deserialize, Deserializer, Serialize, Serializer, de};

    use super::DigestBytes;

    impl Serialize for DigestBytes {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.serialize_str(&alloc::format!("{self}"))
        }
    }

    impl<'de> Deserialize<'de> for DigestBytes {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            deserializer.deserialize_str(Hex)
        }
    }

    struct Hex;

    impl de::Visitor<'_> for Hex {
        type Value = DigestBytes;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a digest in hex")
        }

        fn visit_str<E: de::Error>(self, text: &str) -> Result<DigestBytes, E> {
            text.parse().map_err(E::custom)
        }
    }
}
