//! One message in vectors: all sixteen words at once, except in the serial expansion.

use hashlanes_primitives::{Packed, Simd, SimdKernel, Vector, Word, Words, X, unroll};

use super::constants::{BmwWord, DISTANCES, Q_SHIFTS, Y_SHIFTS, Z_SHIFTS, subtracts};
use super::scalar;
use crate::halves::swap_lanes;
use crate::words::from_low_bits;

pub(super) struct OneState<'a, W> {
    pub(super) chain: &'a mut [W; 16],
    pub(super) blocks: &'a [u8],
}

impl<W: BmwWord> SimdKernel for OneState<'_, W> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        // SSE cannot shift each word by its own count.
        if const { S::REGISTERS == 0 || S::Wide::LANES == 1 } {
            scalar::compress(self.chain, self.blocks);
        } else if const { W::BYTES == 4 } {
            self.on::<S::V512, S::V256>(simd);
        } else {
            self.on::<X<S::V512, 2>, S::V512>(simd);
        }
    }
}

impl<W: BmwWord> OneState<'_, W> {
    /// `V` holds sixteen words, and `H` eight.
    #[inline(always)]
    fn on<V: Vector, H: Vector<Token = V::Token>>(self, token: V::Token) {
        let mut h = Packed::<V, W>::from_fn(token, |i| self.chain[i]);
        for block in self.blocks.chunks_exact(16 * W::BYTES) {
            h = compress::<V, H, W>(h, Packed::load(token, block));
        }
        h.for_each(|i, word| self.chain[i] = word);
    }
}

/// Whether one instruction takes any word of two registers to any place: AVX-512.
const fn permutes_freely<V: Vector>() -> bool {
    <V::Token as Simd>::Wide::LANES == 4
}

#[inline(always)]
fn halves<V: Vector, H: Vector<Token = V::Token>>(v: V) -> [H; 2] {
    let mut bytes = [0; 128];
    v.store(&mut bytes);
    each!(|half| H::load(v.token(), &bytes[16 * H::LANES * half..]))
}

#[inline(always)]
fn joined<V: Vector, H: Vector<Token = V::Token>>([low, high]: [H; 2]) -> V {
    let mut bytes = [0; 128];
    low.store(&mut bytes);
    high.store(&mut bytes[16 * H::LANES..]);
    V::load(low.token(), &bytes)
}

/// A vector's words as seen from any starting word. Past the end they wrap round, or are zero.
#[derive(Clone, Copy)]
struct Windows<V, const WRAP: bool> {
    from_lane_0: V,
    /// The only move across the lanes of a register. Hidden, or the optimiser would merge it into
    /// permutations that are slower on AMD.
    from_lane_1: V,
}

impl<V: Vector, const WRAP: bool> Windows<V, WRAP> {
    #[inline(always)]
    fn new<W: Word>(words: Packed<V, W>) -> Self {
        let v = words.vector();
        let from_lane_1 = if const { permutes_freely::<V>() } {
            v
        } else if WRAP && V::LANES == 2 {
            swap_lanes(v)
        } else {
            Self::skip(v, 1).opaque()
        };
        Self { from_lane_0: v, from_lane_1 }
    }

    #[inline(always)]
    fn skip(v: V, lanes: usize) -> V {
        V::from_lanes(
            #[inline(always)]
            |i| {
                let lane = v.lane((i + lanes) % V::LANES);
                if WRAP || i + lanes < V::LANES {
                    lane
                } else {
                    V::Lane::splat_word(v.token(), 0u32)
                }
            },
        )
    }

    #[inline(always)]
    fn at_lane(self, lane: usize) -> V {
        Self::skip(if lane % 2 == 1 { self.from_lane_1 } else { self.from_lane_0 }, lane - lane % 2)
    }

    /// The words from byte `start` on, with AVX-512.
    #[inline(always)]
    fn permuted<W: BmwWord>(self, start: usize) -> Packed<V, W> {
        let (v, len) = (self.from_lane_0, 4 * V::LANES);
        let indices: [u32; 32] = each!(|i| ((i + start / 4) % len) as u32);
        let turned = Packed::new(if const { V::LANES <= 4 } {
            v.permute32(&indices[..len])
        } else {
            let [low, high] = halves::<V, <V::Token as Simd>::V512>(v);
            joined(each!(|half| low.permute32_pair(high, &indices[16 * half..])))
        });
        let kept = numbers(turned, |i| -i32::from(WRAP || start + i * W::BYTES < 4 * len));
        turned & kept
    }

    #[inline(always)]
    fn at<W: BmwWord>(self, word: usize) -> Packed<V, W> {
        let start = word * W::BYTES;
        if const { permutes_freely::<V>() } {
            self.permuted(start)
        } else {
            let (low, high) = (self.at_lane(start / 16), self.at_lane(start / 16 + 1));
            Packed::new(match start % 16 {
                0 => low,
                4 => low.window::<4>(high),
                8 => low.window::<8>(high),
                _ => low.window::<12>(high),
            })
        }
    }
}

/// The vector like `model` whose word `i` is `number(i)`.
#[inline(always)]
fn numbers<V: Vector, W: BmwWord>(
    model: Packed<V, W>,
    number: impl Fn(usize) -> i32,
) -> Packed<V, W> {
    let token = model.token();
    token.enter(
        #[inline(always)]
        || {
            Packed::from_fn(
                token,
                #[inline(always)]
                |i| from_low_bits(number(i) as u64),
            )
        },
    )
}

#[inline(always)]
fn shl<V: Vector, W: BmwWord>(x: Packed<V, W>, count: impl Fn(usize) -> u32) -> Packed<V, W> {
    Packed::new(x.vector().shl_each::<W>(numbers(x, |i| count(i) as i32).vector()))
}

#[inline(always)]
fn shr<V: Vector, W: BmwWord>(x: Packed<V, W>, count: impl Fn(usize) -> u32) -> Packed<V, W> {
    Packed::new(x.vector().shr_each::<W>(numbers(x, |i| count(i) as i32).vector()))
}

#[inline(always)]
fn rotate<V: Vector, W: BmwWord>(x: Packed<V, W>, count: impl Fn(usize) -> u32) -> Packed<V, W> {
    shl(x, &count) | shr(x, |i| W::BITS - count(i))
}

#[inline(always)]
fn shift<V: Vector, W: BmwWord>(x: Packed<V, W>, counts: [i32; 8]) -> Packed<V, W> {
    shr(shl(x, |i| counts[i].max(0) as u32), |i| (-counts[i]).max(0) as u32)
}

/// Applies the function s of number `which(i)` to word `i`.
#[inline(always)]
fn s<V: Vector, W: BmwWord>(x: Packed<V, W>, which: impl Fn(usize) -> usize) -> Packed<V, W> {
    x.token().enter(
        #[inline(always)]
        || {
            let shifts = shr(x, |i| W::S[which(i)][0]) ^ shl(x, |i| W::S[which(i)][1]);
            shifts ^ rotate(x, |i| W::S[which(i)][2]) ^ rotate(x, |i| W::S[which(i)][3])
        },
    )
}

#[inline(always)]
fn sum_of_words<V: Vector, H: Vector<Token = V::Token>, W: BmwWord>(x: Packed<V, W>) -> W {
    let [low, high]: [H; 2] = halves(x.vector());
    let half = low.add::<W>(high);
    let mut lane = half.lane(0).add::<W>(half.lane(1));
    if const { H::LANES == 4 } {
        lane = half.lane(0).add::<W>(half.lane(2)).add::<W>(half.lane(1).add::<W>(half.lane(3)));
    }
    lane = lane.add::<W>(lane.shuffle32::<2, 3, 0, 1>());
    if const { W::BYTES == 4 } {
        lane = lane.add::<W>(lane.shuffle32::<1, 0, 3, 2>());
    }
    W::read(&lane.lane_bytes(0))
}

/// Q\[0\] to Q\[15\].
#[inline(always)]
fn first_stage<V: Vector, W: BmwWord>(h: Packed<V, W>, m: Packed<V, W>) -> Packed<V, W> {
    let x = Windows::<_, true>::new(h ^ m);
    // To subtract a word, add its complement and one.
    let mut terms = [numbers(h, |j| (0..5).filter(|&term| subtracts(j, term)).count() as i32); 6];
    unroll!(TERM in [0, 1, 2, 3, 4] {
        terms[TERM] = x.at(DISTANCES[TERM]) ^ numbers(h, |j| -i32::from(subtracts(j, TERM)));
    });
    // Hidden, or the optimiser would make a chain of this tree.
    let [a, b, c] = each!(|i| terms[2 * i].wrapping_add(terms[2 * i + 1]).opaque());
    let sum = a.wrapping_add(b).opaque().wrapping_add(c);
    s(sum, |j| j % 5).wrapping_add(Windows::<_, true>::new(h).at(1))
}

/// This aligns the whole stack frame, and so the vectors that spill into it.
#[repr(align(32))]
struct Aligned([u8; 128]);

/// Q\[16\] to Q\[31\].
#[inline(always)]
fn second_stage<V: Vector, H: Vector<Token = V::Token>, W: BmwWord>(
    h: Packed<V, W>,
    m: Packed<V, W>,
    q: Packed<V, W>,
) -> [W; 16] {
    let rotated = Windows::<_, true>::new(rotate(m, |i| i as u32 + 1));
    let constants = Packed::from_fn(m.token(), W::expansion_constant);
    let from_block = rotated.at(0).wrapping_add(rotated.at(3)).wrapping_sub(rotated.at(10));
    let added = from_block.wrapping_add(constants) ^ Windows::<_, true>::new(h).at(7);

    let only = |word| numbers(q, move |i| -i32::from(i == word));
    let first = sum_of_words::<V, H, W>(s(q, |i| (i + 1) % 4).wrapping_add(added & only(0)));
    let second = sum_of_words::<V, H, W>(s(q & !only(0), |i| i % 4).wrapping_add(added & only(1)));

    let (windows, mut rest) = (Windows::<_, false>::new(q), added);
    unroll!(TERM in [0, 1, 2, 3, 4, 5, 6] {
        q.token().frame(#[inline(always)] || {
            let odd = windows.at::<W>(2 * TERM + 1).rotate_left(W::R[TERM]);
            rest = rest.wrapping_add(windows.at(2 * TERM)).wrapping_add(odd);
        });
    });
    let mut buffer = Aligned([0; 128]);
    rest.vector().store(&mut buffer.0);
    // Loads are cheaper than taking words out of registers.
    let bytes = core::hint::black_box(&buffer.0);
    scalar::expand(
        #[inline(always)]
        |j| match j {
            0 => first,
            1 => second,
            _ => W::read(&bytes[j * W::BYTES..]),
        },
    )
}

#[inline(always)]
fn compress<V: Vector, H: Vector<Token = V::Token>, W: BmwWord>(
    h: Packed<V, W>,
    m: Packed<V, W>,
) -> Packed<V, W> {
    let token = h.token();
    let old = token.enter(
        #[inline(always)]
        || first_stage(h, m),
    );
    let new = second_stage::<V, H, W>(h, m, old);
    let (y, z) = scalar::parities(&new);

    let [y, z] = each!(|i| Packed::<H, W>::splat(token, [y, z][i]));
    let new: [Packed<H, W>; 2] = each!(|half| Packed::from_fn(token, |i| new[8 * half + i]));
    let [old, m]: [[Packed<H, W>; 2]; 2] =
        each!(|n| each!(|half| Packed::new(halves::<V, H>([old, m][n].vector())[half])));
    let low =
        (shift(z, Z_SHIFTS) ^ (shift(new[0], Q_SHIFTS) ^ m[0])).wrapping_add(y ^ old[0] ^ new[1]);
    let turned = Packed::new(if const { H::LANES == 2 } {
        swap_lanes(low.vector())
    } else {
        Windows::<H, true>::skip(low.vector(), 2)
    });
    let high = (shift(y, Y_SHIFTS) ^ Windows::<_, true>::new(new[0]).at(7) ^ old[1])
        .wrapping_add(z ^ new[1] ^ m[1])
        .wrapping_add(rotate(turned, |i| 9 + i as u32));
    Packed::new(joined([low.vector(), high.vector()]))
}
