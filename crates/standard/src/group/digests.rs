//! The digests of the lanes that have ended, from their transposed words.

use core::ops::Range;

use hashlanes_primitives::{
    Packed, Simd, Vector, Word, Words, each, store_square, transpose, transpose_lanes, unroll,
};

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
    #[inline(always)]
    pub(crate) fn write_part<V: Vector, T: Word>(
        &self,
        register: usize,
        words: &[Packed<V, T>],
        part: Range<usize>,
        digests: &mut [u8],
    ) {
        let (lanes, len) = (Packed::<V, T>::LANES, part.end - part.start);
        let all_end = !(self.ended >> (register * lanes)) & ((1 << lanes) - 1) == 0;
        if all_end && self.group.order.is_none() && len >= 16 && len % T::BYTES == 0 {
            let start = self.places[register * lanes] * self.group.digest_len + part.start;
            write_in_order(words, len, self.group.digest_len, &mut digests[start..]);
        } else {
            self.write_anywhere(register, words, part, digests);
        }
    }

    #[inline(never)]
    fn write_anywhere<V: Vector, T: Word>(
        &self,
        register: usize,
        words: &[Packed<V, T>],
        part: Range<usize>,
        digests: &mut [u8],
    ) {
        words[0].token().enter(
            #[inline(always)]
            move || {
                let first = register * Packed::<V, T>::LANES;
                let (places, ended) =
                    (&self.places[first..][..Packed::<V, T>::LANES], self.ended >> first);
                let (len, digest_len) = (part.end - part.start, self.group.digest_len);
                let digests = &mut digests[part.start..];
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
                    copy_words(
                        &bytes,
                        T::BYTES,
                        len,
                        ended,
                        places,
                        digest_len,
                        &mut digests[at..],
                    );
                }
            },
        );
    }
}

/// Writes the first `len` bytes of each lane, `stride` bytes apart. They are whole words, and at
/// least a square.
#[inline(never)]
fn write_in_order<V: Vector, T: Word>(
    words: &[Packed<V, T>],
    len: usize,
    stride: usize,
    digests: &mut [u8],
) {
    words[0].token().enter(
        #[inline(always)]
        move || {
            if const { V::LANES == 4 && T::BYTES == 4 } && len == 32 && stride == 32 {
                // Two such digests are one register, which saves three stores in four.
                let (halves, digests) = ([square(words), square(&words[4..])], &mut digests[..512]);
                unroll!(PAIR in [0, 1] {
                    let pairs = transpose_lanes::<V>(each!(|i| halves[i % 2][2 * PAIR + i / 2]));
                    let _: [(); 4] = each!(|i| pairs[i].store(&mut digests[128 * i + 64 * PAIR..]));
                });
                return;
            }
            let mut done = 0;
            while done < len {
                // The last square may overlap the one before it.
                let at = done.min(len - 16);
                store_square::<V, T>(square(&words[at / T::BYTES..]), &mut digests[at..], stride);
                done += 16;
            }
        },
    );
}

/// The next 16 bytes of each lane.
#[inline(always)]
fn square<V: Vector, T: Word>(words: &[Packed<V, T>]) -> [V; 4] {
    let words = &words[..16 / T::BYTES];
    transpose::<V, T>(each!(|i| words[i % (16 / T::BYTES)].vector()))
}

/// Copies the first `len` bytes of each word to the digest of its lane.
#[inline(never)]
fn copy_words(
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
