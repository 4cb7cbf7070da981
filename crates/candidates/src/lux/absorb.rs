//! LUX's core and buffer. Words are held most significant byte first, as AES wants its columns.

use hashlanes_core::widths::{load_pieces, store_pieces};
use hashlanes_core::{Inputs, Rows};
use hashlanes_primitives::cipher::WideRound;
use hashlanes_primitives::{Aes, AesKernel, Blocks, Vector};

use crate::aes_family::{ZERO, bytes, four_bytes};

/// The eight words of the core, then the sixteen of the buffer.
pub(super) type State = [[u8; 16]; 6];

const ROUND_CONSTANT: u128 = 0x2ad0_1c64u32.swap_bytes() as u128;

/// Finishes the word that is already XORed into the state, and XORs in `next`.
///
/// What enters the core rides in the round keys, which keeps it off the chain of rounds.
#[inline(always)]
fn advance<B: Blocks>([low, high, buffer @ ..]: [B; 6], next: B) -> [B; 6] {
    let buffer: [B; 4] = each!(|i| buffer[(i + 3) % 4].window::<12>(buffer[i]));
    let feedback = buffer[3].shuffle32::<4, 4, 4, 3>();
    let keys = [next ^ next.number(ROUND_CONSTANT), feedback];
    let [low, high] = WideRound::RIJNDAEL.apply([low, high], keys);
    [low, high, buffer[0] ^ next, buffer[1] ^ next ^ low, buffer[2] ^ feedback ^ high, buffer[3]]
}

#[inline(always)]
fn message_word<B: Blocks>(token: B::Token, rows: &Rows<'_>, offset: usize) -> B {
    let pattern = const { bytes!(|i| if i < 4 { 3 - i } else { ZERO }) };
    four_bytes::<B>(token, rows, offset).shuffle_bytes(pattern)
}

#[inline(always)]
pub(super) fn run<B: Blocks>(token: B::Token, states: &mut [State], inputs: Inputs<'_>) {
    let rows = inputs.rows(B::LANES, 4);
    let mut offsets = rows.offsets();
    let Some(offset) = offsets.next() else { return };
    let first: B = message_word(token, &rows, offset);
    let mut state: [B; 6] = load_pieces(token, states, |state| state.as_flattened());
    (state[0], state[2]) = (state[0] ^ first, state[2] ^ first);
    for offset in offsets {
        state = advance(state, message_word(token, &rows, offset));
    }
    store_pieces(&advance(state, first.number(0)), states, |state| state.as_flattened_mut());
}

/// Takes one word of the digest after each zero word.
pub(super) struct Squeeze<'a> {
    pub(super) state: &'a State,
    pub(super) digest: &'a mut [u8],
}

impl AesKernel for Squeeze<'_> {
    type Output = ();

    #[inline(always)]
    fn run<A: Aes>(self, aes: A) {
        let mut state: [A::V128; 6] = each!(|i| A::V128::load(aes, &self.state[i]));
        for word in self.digest.chunks_exact_mut(4) {
            state = advance(state, state[0].number(0));
            word.copy_from_slice(&state[0].swap_bytes::<u32>().lane_bytes(0)[12..]);
        }
    }
}
