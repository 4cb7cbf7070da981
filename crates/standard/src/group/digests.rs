//! The digests of the lanes that have ended, from their transposed words.

use hashlanes_primitives::{Packed, Simd, Vector, Word, Words, each, transpose, unroll};

use super::Feed;

impl Feed<'_> {
    /// Writes the digests of those of one register's lanes that end with the current block. They are
    /// the first bytes of the little-endian `words`.
    #[inline(always)]
    pub(crate) fn write<V: Vector, T: Word>(
        &self,
        register: usize,
        words: &[Packed<V, T>],
        digests: &mut [u8],
    ) {
        if self.any_ends() {
            self.write_part(register, words, 0..self.group.digest_len, digests);
        }
    }

    /// Like [`write`](Self::write), for one part of each digest.
    #[inline(never)]
    pub(crate) fn write_part<V: Vector, T: Word>(
        &self,
        register: usize,
        words: &[Packed<V, T>],
        part: core::ops::Range<usize>,
        digests: &mut [u8],
    ) {
        let first = register * Packed::<V, T>::LANES;
        let (places, ended) = (&self.places[first..][..Packed::<V, T>::LANES], self.ended >> first);
        let (len, digest_len) = (part.end - part.start, self.group.digest_len);
        let digests = &mut digests[part.start..];
        words[0].token().enter(
            #[inline(always)]
            || {
                // The last square may overlap the one before it.
                let in_squares = if len < 16 { 0 } else { len - len % T::BYTES };
                let mut done = 0;
                while done < in_squares {
                    let at = done.min(in_squares - 16);
                    let square = square(&words[at / T::BYTES..]);
                    unroll!(LANE in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15] {
                        if const { LANE < Packed::<V, T>::LANES } && ended >> LANE & 1 != 0 {
                            let start = places[LANE].wrapping_mul(digest_len).wrapping_add(at);
                            let row = square[LANE % (16 / T::BYTES)].lane(LANE / (16 / T::BYTES));
                            row.store(&mut digests[start..]);
                        }
                    });
                    done += 16;
                }
                for at in (in_squares..len).step_by(T::BYTES) {
                    let mut bytes = [0; 64];
                    words[at / T::BYTES].vector().store(&mut bytes);
                    let len = T::BYTES.min(len - at);
                    scatter(&bytes, T::BYTES, len, ended, places, digest_len, &mut digests[at..]);
                }
            },
        );
    }
}

/// The next 16 bytes of each lane.
#[inline(always)]
fn square<V: Vector, T: Word>(words: &[Packed<V, T>]) -> [V; 4] {
    let words = &words[..16 / T::BYTES];
    transpose::<V, T>(each!(|i| words[i % (16 / T::BYTES)].vector()))
}

/// Copies the first `len` bytes of each word to the digest of its lane.
#[inline(never)]
fn scatter(
    words: &[u8],
    word_len: usize,
    len: usize,
    ended: u32,
    places: &[usize],
    digest_len: usize,
    digests: &mut [u8],
) {
    for (lane, place) in places.iter().enumerate() {
        if ended >> lane & 1 != 0 {
            digests[place * digest_len..][..len].copy_from_slice(&words[lane * word_len..][..len]);
        }
    }
}
