//! The current block of every lane, padded and transposed.
//!
//! A *square* is 16 bytes from every lane, and a *piece* is 64. Bytes that lie inside every message
//! are loaded where they lie. At the edge of messages of one length, the addresses, shuffles and
//! padding are the same for all lanes. Only where the lengths differ is each lane's piece built apart.

use core::hint::select_unpredictable;
use core::ops::Range;

use hashlanes_core::MAX_WIDTH;
use hashlanes_primitives::{
    Packed, Simd, Vector, Word, Words, each, prefetch, shift_down, transpose, unroll,
};

use super::{Feed, Trailer};

const PIECE: usize = 64;

/// The piece from `PIECE - n` on has ones in its byte `n`.
static MARKS: [u8; 2 * PIECE + 1] = {
    let mut marks = [0; 2 * PIECE + 1];
    marks[PIECE] = 0xff;
    marks
};

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Piece([u8; PIECE]);

impl Feed<'_> {
    /// Loads the block of one register's lanes as little-endian words. `words` has room for whole
    /// pieces, and those beyond the block are left meaningless.
    #[inline(always)]
    pub(crate) fn load<V: Vector, T: Word>(&self, register: usize, words: &mut [Packed<V, T>]) {
        let first = register * Packed::<V, T>::LANES;
        if self.is_inside() && self.ending.block_len.is_multiple_of(PIECE) {
            let mut offset = 0;
            while offset < self.ending.block_len {
                self.load_inside(
                    first,
                    self.position as usize + offset,
                    &mut words[offset / T::BYTES..],
                );
                offset += PIECE;
            }
        } else if self.is_inside()
            || self.messages.shortest() == self.messages.longest() && self.messages.shortest() >= 16
        {
            self.load_alike(first, words);
        } else {
            self.load_apart(first, words);
        }
    }

    /// A piece that is inside every message, and so has no padding.
    #[inline(never)]
    fn load_inside<V: Vector, T: Word>(
        &self,
        first: usize,
        start: usize,
        words: &mut [Packed<V, T>],
    ) {
        words[0].token().enter(
            #[inline(always)]
            move || {
                let pieces: [_; MAX_WIDTH] =
                    self.messages.parts(first, Packed::<V, T>::LANES, start..start + PIECE);
                let _: [(); MAX_WIDTH] = each!(|lane| if lane < Packed::<V, T>::LANES {
                    prefetch(pieces[lane].as_ptr().addr().wrapping_add(self.ahead), PIECE);
                });
                transpose_piece(&pieces, words);
            },
        );
    }

    /// A block that is inside every message, or of messages of one length of 16 or more.
    #[inline(never)]
    fn load_alike<V: Vector, T: Word>(&self, first: usize, words: &mut [Packed<V, T>]) {
        words[0].token().enter(
            #[inline(always)]
            move || {
                let (token, side, len) =
                    (words[0].token(), 16 / T::BYTES, self.messages.shortest());
                let rows: [_; MAX_WIDTH] =
                    self.messages.parts(first, Packed::<V, T>::LANES, 0..len);
                let last = len.checked_sub(16).expect("a square");
                let block_end = self.position + self.ending.block_len as isize;
                let (mut start, mut rest) = (self.position, &mut *words);
                if block_end < len as isize {
                    for row in &rows[..Packed::<V, T>::LANES] {
                        let ahead = row.as_ptr().addr().wrapping_add(self.ahead);
                        prefetch(ahead.wrapping_add_signed(start), 3 * PIECE);
                    }
                }
                while start < block_end.min(len as isize) {
                    let from = (start.max(0) as usize).min(last);
                    let mut square: [V; 4] = each!(|row| V::gather(
                        token,
                        #[inline(always)]
                        |lane| &rows[side * lane + row % side][from..][..16]
                    ));
                    if start != from as isize {
                        let shift = shift_down(token, start - from as isize);
                        square = each!(|row| square[row].lookup(shift));
                        if start < 0 {
                            let head = V::broadcast(self.head::<V::Lane>(token, start));
                            square = each!(|row| square[row] | head);
                        }
                    }
                    (start, rest) = (start + 16, put(transpose::<V, T>(square), rest));
                }
                while start < block_end {
                    // Without `opaque`, this loop becomes a call.
                    let zero = V::splat_word(token, 0u32).opaque();
                    (start, rest) = (start + 16, put([zero; 4], rest));
                }
                let place = ((len + self.ending.gap) as isize - self.position) as usize;
                if place < self.ending.block_len {
                    let mark = u64::from(self.ending.mark) << (8 * (place % T::BYTES));
                    let mark = Packed::splat(token, T::read(&mark.to_le_bytes()));
                    words[place / T::BYTES] = words[place / T::BYTES] | mark;
                }
                self.add_trailer(first, words);
            },
        );
    }

    /// Any block.
    #[inline(never)]
    fn load_apart<V: Vector, T: Word>(&self, first: usize, words: &mut [Packed<V, T>]) {
        words[0].token().enter(
            #[inline(always)]
            move || {
                let (token, lanes) = (words[0].token(), Packed::<V, T>::LANES);
                let mut offset = 0;
                while offset < self.ending.block_len {
                    let start = self.position + offset as isize;
                    let words = &mut words[offset / T::BYTES..][..PIECE / T::BYTES];
                    offset += PIECE;
                    let mut pieces;
                    let rows = if self.is_blank(start) {
                        words.fill(Packed::splat(token, T::default()));
                        continue;
                    } else if start >= 0 && start as usize + PIECE <= self.messages.shortest() {
                        self.messages.parts(first, lanes, start as usize..start as usize + PIECE)
                    } else {
                        pieces = [Piece([0; PIECE]); MAX_WIDTH];
                        self.build_apart(token, first, start, &mut pieces[..lanes]);
                        each!(|lane| &pieces[lane].0[..])
                    };
                    transpose_piece(&rows, words);
                }
                self.add_trailer(first, words);
            },
        );
    }

    /// Adds the last two words of the lanes that end here.
    #[inline(always)]
    fn add_trailer<V: Vector, T: Word>(&self, first: usize, words: &mut [Packed<V, T>]) {
        if !self.any_ends() || self.ending.trailer == Trailer::None {
            return;
        }
        let (token, end) = (words[0].token(), self.ending.block_len / T::BYTES);
        let trailer: [_; 2] = if self.is_uniform {
            let words = self.last_words::<T>(self.first_length);
            each!(|i| Packed::splat(token, words[i]))
        } else {
            let mut words = [[T::default(); MAX_WIDTH]; 2];
            self.trailers(first..first + Packed::<V, T>::LANES, &mut words);
            each!(|i| Packed::from_fn(
                token,
                #[inline(always)]
                |lane| words[i][lane]
            ))
        };
        (words[end - 2], words[end - 1]) =
            (words[end - 2] | trailer[0], words[end - 1] | trailer[1]);
    }

    #[inline(always)]
    fn last_words<T: Word>(&self, length: u64) -> [T; 2] {
        let bytes = self.ending.last_bytes(length).to_le_bytes();
        [T::read(&bytes[16 - 2 * T::BYTES..]), T::read(&bytes[16 - T::BYTES..])]
    }

    /// Those words for each of some lanes, and zeros where a lane does not end.
    #[inline(never)]
    fn trailers<T: Word>(&self, lanes: Range<usize>, [low, high]: &mut [[T; MAX_WIDTH]; 2]) {
        for ((lane, low), high) in lanes.zip(low).zip(high) {
            let words = self.last_words(self.length(lane));
            [*low, *high] = select_unpredictable(self.ends(lane), words, [T::default(); 2]);
        }
    }

    /// Whether no lane has a byte of its message, or its mark, from `start` on.
    #[inline(always)]
    fn is_blank(&self, start: isize) -> bool {
        start
            >= (self.messages.longest() + self.ending.gap + (self.ending.mark != 0) as usize)
                as isize
    }

    /// The bytes of the head from `start` on, which is before the messages.
    #[inline(always)]
    fn head<V: Vector>(&self, token: V::Token, start: isize) -> V {
        V::load_clipped(token, self.group.head, start + self.group.head.len() as isize)
    }

    /// Ones in the byte of a message's mark, if that is in the piece from `start` on.
    #[inline(always)]
    fn mark(&self, len: usize, start: isize) -> &'static [u8] {
        let place = ((len + self.ending.gap) as isize - start) as usize;
        &MARKS[PIECE - place.min(PIECE)..]
    }

    /// A piece at the edge of any messages.
    #[inline(never)]
    fn build_apart<S: Simd>(&self, simd: S, first: usize, start: isize, pieces: &mut [Piece]) {
        simd.enter(
            #[inline(always)]
            move || {
                let mark = S::V512::splat(simd, &[self.ending.mark; 16]);
                let mut head = S::V512::splat_word(simd, 0u32);
                if start < 0 {
                    head = self.head(simd, start);
                }
                for (piece, lane) in pieces.iter_mut().zip(first..) {
                    let message = self.messages.get(lane);
                    let mark = mark & S::V512::load(simd, self.mark(message.len(), start));
                    (S::V512::load_clipped(simd, message, start) | mark | head).store(&mut piece.0);
                }
            },
        );
    }
}

/// Puts the words of a transposed square at the front of `words`, and returns the rest of those.
#[inline(always)]
fn put<V: Vector, T: Word>(square: [V; 4], words: &mut [Packed<V, T>]) -> &mut [Packed<V, T>] {
    let (front, rest) = words.split_at_mut(16 / T::BYTES);
    unroll!(I in [0, 1, 2, 3] {
        if const { I < 16 / T::BYTES } {
            front[I] = Packed::new(square[I]);
        }
    });
    rest
}

/// Puts word `n` of row `i` in lane `i` of `words[n]`.
#[inline(always)]
fn transpose_piece<W: Words>(rows: &[&[u8]; MAX_WIDTH], words: &mut [W]) {
    let token = words[0].token();
    macro_rules! load {
        ($count:literal) => {
            *words.first_chunk_mut::<$count>().expect("a piece") = W::load_transposed(
                token,
                #[inline(always)]
                |lane| rows[lane],
            )
        };
    }
    if const { W::Word::BYTES == 4 } { load!(16) } else { load!(8) }
}
