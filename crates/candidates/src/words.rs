//! What the families with two word sizes share.

use hashlanes_primitives::Word;

/// The low bits of `value`.
#[inline(always)]
pub(crate) fn from_low_bits<W: Word>(value: u64) -> W {
    W::read(&value.to_le_bytes())
}
