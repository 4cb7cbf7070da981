//! A digest whose length is known only at run time.

use core::fmt;
use core::ops::Deref;

use hashlanes_constructions::MAX_DIGEST_LEN;

/// The digest of an [`Algorithm`](crate::Algorithm). It dereferences to its bytes and displays as
/// lower-case hex. Comparing two does not take constant time.
///
/// ```
/// let digest = "sha256".parse::<hashlanes::Algorithm>()?.digest(b"abc");
/// assert_eq!(digest.len(), 32);
/// assert!(digest.to_string().starts_with("ba7816bf"));
/// # Ok::<(), hashlanes::AlgorithmError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct DigestBytes {
    /// Zero beyond `len`.
    bytes: [u8; MAX_DIGEST_LEN],
    len: u8,
}

impl DigestBytes {
    pub(crate) fn new(digest: &[u8]) -> Self {
        let mut bytes = [0; MAX_DIGEST_LEN];
        bytes[..digest.len()].copy_from_slice(digest);
        Self { bytes, len: digest.len() as u8 }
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

impl fmt::Display for DigestBytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}

impl fmt::Debug for DigestBytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "DigestBytes({self})")
    }
}
