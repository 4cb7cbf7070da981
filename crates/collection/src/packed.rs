//! A file's digests in as few bytes as they need, since millions may be held at once.
//!
//! Each has a byte for its slot, which says which of a list's algorithms it belongs to. Then comes
//! its value: a byte for its length, two for its parts, and its own bytes.

use hashlanes_registry::DigestBytes;

pub fn push(packed: &mut Vec<u8>, slot: usize, digest: &DigestBytes) {
    let [low, high] = (digest.parts().unwrap_or(0) as u16).to_le_bytes();
    packed.extend([slot as u8, digest.len() as u8, low, high]);
    packed.extend(&digest[..]);
}

pub fn one(digest: &DigestBytes) -> Box<[u8]> {
    let mut packed = Vec::with_capacity(digest.len() + 4);
    push(&mut packed, 0, digest);
    packed.into()
}

/// Each digest's slot and value.
pub fn entries(mut packed: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    std::iter::from_fn(move || {
        let (&slot, rest) = packed.split_first()?;
        let value;
        (value, packed) = rest.split_at(3 + usize::from(rest[0]));
        Some((slot.into(), value))
    })
}

pub fn values(packed: &[u8]) -> impl Iterator<Item = &[u8]> {
    entries(packed).map(|(_, value)| value)
}

pub fn digest(value: &[u8]) -> DigestBytes {
    DigestBytes::new(&value[3..]).with_parts(Some(u16::from_le_bytes([value[1], value[2]]).into()))
}

pub fn digests(packed: &[u8]) -> impl Iterator<Item = DigestBytes> {
    values(packed).map(digest)
}

/// Whether each digest of `some` is among `all`.
pub fn is_within(some: &[u8], all: &[u8]) -> bool {
    some == all || values(some).all(|value| values(all).any(|other| other == value))
}
