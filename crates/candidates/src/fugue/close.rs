//! Fugue's closing stage.

use hashlanes_primitives::{Aes, AesKernel, Packed, Vector, Words};

use super::State;
use super::ring::{Ring, empty_slots};
use super::smix::{NONE, pick, skew, smix, straighten};

const FINAL_ROUNDS: usize = 13;

pub(super) struct Close<'a, const S: usize, const P: usize> {
    pub(super) state: &'a State<S>,
    /// The plain steps before the final rounds.
    pub(super) steps: usize,
    pub(super) digest: &'a mut [u8],
}

/// The final rounds rotate by any number of words, so here the state is a ring of single words.
struct WordRing<'a, const S: usize> {
    words: &'a mut [u32; S],
    start: usize,
}

impl<const S: usize> WordRing<'_, S> {
    #[inline(always)]
    fn place(&self, index: usize) -> usize {
        let place = self.start + index;
        if place < S { place } else { place - S }
    }

    #[inline(always)]
    fn word(&mut self, index: usize) -> &mut u32 {
        &mut self.words[self.place(index)]
    }

    /// XORs word 0 into word 4 and the first word of each later part, or the second word in the
    /// first `moved` of them.
    #[inline(always)]
    fn spread<const P: usize>(&mut self, moved: usize) {
        let first = *self.word(0);
        *self.word(4) ^= first;
        for part in 1..P {
            *self.word(part * (S / P) + usize::from(part <= moved)) ^= first;
        }
    }
}

impl<const S: usize, const P: usize> AesKernel for Close<'_, S, P> {
    type Output = ();

    #[inline(always)]
    fn run<A: Aes>(self, aes: A) {
        let (mut states, mut slots) = ([*self.state], empty_slots(aes));
        let mut ring = Ring::<A::V128, S>::load(aes, &states, &mut slots);
        let zero = ring.front.number(0);
        for _ in 0..self.steps {
            ring.step(zero);
        }
        let mut front = ring.front;
        ring.store(&mut states);

        let mut words = each!(|i| u32::from_le_bytes(states[0][i]));
        let mut ring = WordRing::<S> { words: &mut words, start: 0 };
        for _ in 0..FINAL_ROUNDS {
            for moved in 0..P {
                let next = S - S / P + usize::from(moved == P - 1);
                // Word 0 reaches the next SMIX in a vector: through memory it would take longer.
                let words = Packed::<A::V128, u32>::from_fn(aes, |i| *ring.word(next + i));
                let words = words.vector().shuffle_bytes(const { skew([0, 1, 2, 3]) });
                ring.spread::<P>(moved);
                ring.start = ring.place(next);
                front = smix(words ^ pick::<_, 3, NONE, NONE, NONE>(front), zero);
                let mixed = front.shuffle_bytes(const { straighten([3, 0, 1, 2]) });
                Packed::<_, u32>::new(mixed).for_each(|i, word| *ring.word(i) = word);
            }
        }
        ring.spread::<P>(0);
        for (i, bytes) in self.digest.chunks_exact_mut(4).enumerate() {
            let word = *ring.word((i / 4 * (S / P)).max(1) + i % 4);
            bytes.copy_from_slice(&word.to_le_bytes());
        }
    }
}
