//! The current block of every lane, padded and transposed.
//!
//! It is made in *pieces* of 64 bytes, each of four *squares* of 16 bytes from every lane. A piece
//! that lies inside every message is loaded where it lies. At the edge of messages of one length,
//! the addresses, shuffles and padding are the same for all lanes. Only where the lengths differ is
//! each lane's piece built apart.

use hashlanes_core::MAX_WIDTH;
use hashlanes_primitives::{
    Packed, Simd, Vector, Word, Words, each, shift_down, transpose, unroll,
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
    #[inline(never)]
    pub(crate) fn load<V: Vector, T: Word>(&self, register: usize, words: &mut [Packed<V, T>]) {
        words[0].token().enter(
            #[inline(always)]
            || self.load_here(register * Packed::<V, T>::LANES, words),
        );
    }

    #[inline(always)]
    fn load_here<V: Vector, T: Word>(&self, first: usize, words: &mut [Packed<V, T>]) {
        let (token, lanes) = (words[0].token(), Packed::<V, T>::LANES);
        let messages = &self.messages[first..][..lanes];
        let (mut offset, mut pieces);
        offset = 0;
        while offset < self.ending.block_len {
            let start = self.position + offset as isize;
            let len = PIECE.min((self.ending.block_len - offset).next_multiple_of(16));
            let words = &mut words[offset / T::BYTES..][..PIECE / T::BYTES];
            let is_inside = start >= 0 && start as usize + len <= self.shortest;
            let rows: [&[u8]; MAX_WIDTH];
            if is_inside && len == PIECE {
                rows = each!(|lane| &messages[lane % lanes][start as usize..][..PIECE]);
            } else if is_inside
                || self.shortest == self.longest && self.shortest >= 16
                || self.is_blank(start)
            {
                self.load_alike(messages, start, &mut words[..len / T::BYTES]);
                offset += PIECE;
                continue;
            } else {
                pieces = [Piece([0; PIECE]); MAX_WIDTH];
                self.build_apart(token, messages, start, &mut pieces);
                rows = each!(|lane| &pieces[lane].0[..]);
            }
            transpose_piece(&rows, words);
            offset += PIECE;
        }
        if self.any_ends() && self.ending.trailer != Trailer::None {
            let end = self.ending.block_len / T::BYTES;
            let trailer = self.trailer::<V, T>(token, first);
            (words[end - 2], words[end - 1]) =
                (words[end - 2] | trailer[0], words[end - 1] | trailer[1]);
        }
    }

    /// Whether no lane has a byte of its message, or its mark, from `start` on.
    #[inline(always)]
    fn is_blank(&self, start: isize) -> bool {
        start >= (self.longest + self.ending.gap + (self.ending.mark != 0) as usize) as isize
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

    /// Squares that are blank, or inside every message, or of messages of one length of 16 or more.
    #[inline(always)]
    fn load_alike<V: Vector, T: Word>(
        &self,
        messages: &[&[u8]],
        start: isize,
        words: &mut [Packed<V, T>],
    ) {
        let (token, side, len) = (words[0].token(), 16 / T::BYTES, self.longest);
        let zero = V::splat_word(token, 0u32);
        for (i, words) in words.chunks_exact_mut(side).enumerate() {
            let start = start + 16 * i as isize;
            let mut square = [zero; 4];
            if !self.is_blank(start) {
                let from = (start.max(0) as usize).min(len - 16);
                if start < len as isize && start > -16 {
                    square = each!(|row| V::gather(
                        token,
                        #[inline(always)]
                        |lane| &messages[side * lane + row % side][from..from + 16]
                    ));
                }
                if start != from as isize {
                    let mark = V::Lane::load(token, self.mark(len, start));
                    let mut fixed = mark & mark.constant([self.ending.mark; 16]);
                    if start < 0 {
                        fixed = fixed | self.head::<V::Lane>(token, start);
                    }
                    let shift = shift_down(token, (start - from as isize).clamp(-16, 16));
                    square = each!(|row| square[row].lookup(shift) | V::broadcast(fixed));
                }
                square = transpose::<V, T>(square);
            }
            unroll!(I in [0, 1, 2, 3] {
                if const { I < 16 / T::BYTES } {
                    words[I] = Packed::new(square[I]);
                }
            });
        }
    }

    /// A piece at the edge of any messages.
    #[inline(always)]
    fn build_apart<S: Simd>(
        &self,
        simd: S,
        messages: &[&[u8]],
        start: isize,
        pieces: &mut [Piece],
    ) {
        let mark = S::V512::splat(simd, &[self.ending.mark; 16]);
        let mut head = S::V512::splat_word(simd, 0u32);
        if start < 0 {
            head = self.head(simd, start);
        }
        for (message, piece) in messages.iter().zip(pieces) {
            let mark = mark & S::V512::load(simd, self.mark(message.len(), start));
            (S::V512::load_clipped(simd, message, start) | mark | head).store(&mut piece.0);
        }
    }

    /// The last two words of the lanes that end here, and zeros in the others.
    #[inline(always)]
    fn trailer<V: Vector, T: Word>(&self, token: V::Token, first: usize) -> [Packed<V, T>; 2] {
        let last_words = |lane: usize| {
            let bytes = self.ending.last_bytes(self.length(lane)).to_le_bytes();
            [T::read(&bytes[16 - 2 * T::BYTES..]), T::read(&bytes[16 - T::BYTES..])]
        };
        if self.is_uniform {
            let words = last_words(0);
            return each!(|i| Packed::splat(token, words[i]));
        }
        let mut words = [[T::default(); MAX_WIDTH]; 2];
        for lane in 0..Packed::<V, T>::LANES {
            let none = [T::default(); 2];
            [words[0][lane], words[1][lane]] = core::hint::select_unpredictable(
                self.ends(first + lane),
                last_words(first + lane),
                none,
            );
        }
        each!(|i| Packed::from_fn(
            token,
            #[inline(always)]
            |lane| words[i][lane]
        ))
    }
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
