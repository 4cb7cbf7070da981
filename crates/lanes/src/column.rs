//! A column of strings or binary values, as Apache Arrow holds it.

use arrayvec::ArrayVec;
use digest::Output;
use digest::typenum::Unsigned;
use hashlanes_core::Messages;
use hashlanes_core::erased::WINDOW;
use hashlanes_primitives::Cpu;

use crate::typed::{Batched, DigestArray, Room};

/// A column in Apache Arrow's layout: value `i` is `values[offsets[i]..offsets[i + 1]]`, and a
/// bitmap may say which rows are null. The offsets may be of any integer type.
///
/// Every row has its place in the output. That of a null row is left as it was, and costs nothing.
///
/// ```
/// use hashlanes::{Column, Sha256};
///
/// // "one", null, "three"
/// let column = Column::new("onethree", &[0i32, 3, 3, 8]).with_validity(&[0b101], 0);
/// let mut text = [b' '; 3 * 64];
/// column.hash_to_hex::<Sha256>(&mut text);
/// assert!(text.starts_with(b"7692c3ad") && text[64..128] == [b' '; 64]);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Column<'a, O> {
    values: &'a [u8],
    offsets: &'a [O],
    /// The bitmap, and the first row's bit.
    validity: Option<(&'a [u8], usize)>,
}

impl<'a, O: TryInto<usize> + Copy> Column<'a, O> {
    /// A column with no nulls. It has one row fewer than it has offsets, or none of either.
    pub fn new(values: &'a (impl AsRef<[u8]> + ?Sized), offsets: &'a [O]) -> Self {
        Self { values: values.as_ref(), offsets, validity: None }
    }

    /// The same column, in which row `i` is null unless bit `first_bit + i` of `bitmap` is set. Bits
    /// are counted from the lowest of each byte. `first_bit` is the offset of a sliced Arrow array.
    ///
    /// # Panics
    /// If the bitmap is too short.
    #[must_use]
    #[track_caller]
    pub fn with_validity(self, bitmap: &'a [u8], first_bit: usize) -> Self {
        let (bits, rows) = (bitmap.len().saturating_mul(8).saturating_sub(first_bit), self.rows());
        assert!(bits >= rows, "there are {rows} rows, but the bitmap has bits for {bits}");
        Self { validity: Some((bitmap, first_bit)), ..self }
    }

    /// Writes the digest of each value.
    ///
    /// # Panics
    /// Unless there is one digest for each row, and the offsets of each value ascend within the values.
    #[track_caller]
    pub fn hash_into<D: Batched>(&self, digests: &mut [impl DigestArray<D::OutputSize>]) {
        let room = Room::of::<D>(digests);
        room.expect(self.rows());
        let places = Output::<D>::slice_as_chunks_mut(room.bytes).0;
        self.in_windows::<D>(|rows, digests| {
            for (&row, digest) in rows.iter().zip(digests) {
                places[row].clone_from(digest);
            }
        });
    }

    /// Writes the digest of each value as lower-case hex: twice its length, with nothing between.
    ///
    /// # Panics
    /// Unless `text` has exactly that for each row, and the offsets of each value ascend within the
    /// values.
    #[track_caller]
    pub fn hash_to_hex<D: Batched>(&self, text: &mut [u8]) {
        let len = 2 * D::OutputSize::USIZE;
        Room::new(text, len).expect(self.rows());
        let mut hex = [0; 2 * WINDOW * hashlanes_core::MAX_DIGEST_LEN];
        self.in_windows::<D>(|rows, digests| {
            let hex = &mut hex[..rows.len() * len];
            const_hex::encode_to_slice(Output::<D>::slice_as_flattened(digests), hex)
                .expect("room for all");
            for (&row, hex) in rows.iter().zip(hex.chunks_exact(len)) {
                text[row * len..][..len].copy_from_slice(hex);
            }
        });
    }

    fn rows(&self) -> usize {
        self.offsets.len().saturating_sub(1)
    }

    /// Hands `done` some of the rows that are not null, and their digests, until it has had all.
    #[track_caller]
    fn in_windows<D: Batched>(&self, mut done: impl FnMut(&[usize], &[Output<D>])) {
        let start = D::after(Cpu::detect(), &[]);
        let (mut rows, mut values) = ([0; WINDOW], [&[][..]; WINDOW]);
        let mut digests = ArrayVec::<Output<D>, WINDOW>::new();
        digests.extend((0..self.rows().min(WINDOW)).map(|_| Output::<D>::default()));
        let mut hash = |rows: &[usize], values: &[&[u8]]| {
            let digests = &mut digests[..rows.len()];
            start.digest_each(
                Messages::Slices(values),
                D::OutputSize::USIZE,
                DigestArray::flatten(digests),
            );
            done(rows, digests);
        };
        let mut count = 0;
        for first in (0..self.rows()).step_by(ROWS_IN_A_WORD) {
            let mut valid = self.valid_rows(first);
            while valid != 0 {
                let row = first + valid.trailing_zeros() as usize;
                valid &= valid - 1;
                (rows[count], values[count]) = (row, self.value(row));
                count += 1;
                if count == WINDOW {
                    hash(&rows, &values);
                    count = 0;
                }
            }
        }
        hash(&rows[..count], &values[..count]);
    }

    /// A bit for each of the rows from `first` on that is not null.
    #[inline]
    fn valid_rows(&self, first: usize) -> u64 {
        let present = (1 << ROWS_IN_A_WORD.min(self.rows() - first)) - 1;
        let Some((bitmap, first_bit)) = self.validity else { return present };
        let (bytes, mut word) = (&bitmap[(first_bit + first) / 8..], [0; 8]);
        match bytes.first_chunk() {
            Some(whole) => word = *whole,
            None => word[..bytes.len()].copy_from_slice(bytes),
        }
        u64::from_le_bytes(word) >> (first_bit % 8) & present
    }

    #[inline]
    #[track_caller]
    fn value(&self, row: usize) -> &'a [u8] {
        let range = self.offsets[row].try_into().ok().zip(self.offsets[row + 1].try_into().ok());
        match range.and_then(|(start, end)| self.values.get(start..end)) {
            Some(value) => value,
            None => panic!(
                "the offsets of row {row} do not ascend within {} bytes of values",
                self.values.len()
            ),
        }
    }
}

/// Eight bytes of a bitmap hold this many rows, whichever bit the first has.
const ROWS_IN_A_WORD: usize = 56;

/// Writes the digest of each value of a [`Column`] that has no nulls.
///
/// # Panics
/// Unless there is one offset more than there are digests, and the offsets ascend within `values`.
/// A column of no values may also have no offsets.
///
/// ```
/// use hashlanes::{Digest, Sha256};
///
/// let mut digests = [[0u8; 32]; 3];
/// hashlanes::hash_column::<Sha256>(b"onethree", &[0i32, 3, 3, 8], &mut digests);
/// assert_eq!(digests[2], Sha256::digest("three")[..]);
/// ```
#[inline]
#[track_caller]
pub fn hash_column<D: Batched>(
    values: impl AsRef<[u8]>,
    offsets: &[impl TryInto<usize> + Copy],
    digests: &mut [impl DigestArray<D::OutputSize>],
) {
    Column::new(&values, offsets).hash_into::<D>(digests);
}
