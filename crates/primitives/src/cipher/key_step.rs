//! One step of the key schedule: four new words from the last word and four older ones.
//!
//! The S-box comes from a byte shuffle and a last AES round. `aeskeygenassist` is slower on most
//! CPUs, and has no wide form.

use crate::Blocks;
use crate::portable::SHIFT_ROWS;

/// Which kind of step.
#[derive(Clone, Copy)]
pub enum Step {
    /// AES-128: rotate, substitute and add round constant `n`. The older words are the last four.
    Short(usize),
    /// 256-bit keys, first half: rotate, substitute and add round constant `n`.
    Even(usize),
    /// 256-bit keys, second half: only substitute.
    Odd,
}

pub(super) const ROUND_CONSTANTS: [u32; 14] =
    [0x01, 0x02, 0x04, 0x08, 0x10, 0x20, 0x40, 0x80, 0x1b, 0x36, 0x6c, 0xd8, 0xab, 0x4d];

const LAST_WORD: [u8; 16] = [12, 13, 14, 15, 12, 13, 14, 15, 12, 13, 14, 15, 12, 13, 14, 15];
const LAST_WORD_ROTATED: [u8; 16] =
    [13, 14, 15, 12, 13, 14, 15, 12, 13, 14, 15, 12, 13, 14, 15, 12];

/// Each lane holds one key.
#[inline(always)]
pub(crate) fn in_lanes<B: Blocks>(older: B, last: B, step: Step) -> B {
    let pairs = older ^ older.shl::<u64>(32);
    let carry = pairs.shuffle32::<4, 4, 1, 1>();
    // With four equal columns, the ShiftRows of a last round does nothing.
    match step {
        // The running XOR is not ready early here, so it goes beside the S-box, not before it.
        Step::Short(n) => {
            let word = last.shuffle_bytes(LAST_WORD_ROTATED).aes_last_round(constant(last, n));
            word ^ (pairs ^ carry).opaque()
        }
        Step::Even(n) => {
            let running = (pairs ^ constant(last, n)).opaque() ^ carry;
            last.shuffle_bytes(LAST_WORD_ROTATED).aes_last_round(running)
        }
        Step::Odd => last.shuffle_bytes(LAST_WORD).aes_last_round(pairs ^ carry),
    }
}

/// Vector `w` holds word `w` of four keys in each lane, so one S-box instruction serves them all
/// and the running XOR needs no shifts.
#[inline(always)]
pub(crate) fn sliced<B: Blocks>([a, b, c, d]: [B; 4], [.., last]: [B; 4], step: Step) -> [B; 4] {
    let first = match step {
        Step::Short(n) | Step::Even(n) => {
            last.shuffle_bytes(const { undo_shift_rows(1) }).aes_last_round(a ^ constant(a, n))
        }
        Step::Odd => last.shuffle_bytes(const { undo_shift_rows(0) }).aes_last_round(a),
    };
    // The next step waits for the fourth word, so it is one XOR away from the first.
    let middle = b ^ c;
    [first, first ^ b, first ^ middle, first ^ (middle ^ d).opaque()]
}

#[inline(always)]
fn constant<B: Blocks>(like: B, n: usize) -> B {
    B::splat_word(like.token(), ROUND_CONSTANTS[n])
}

/// The shuffle that, followed by ShiftRows, only rotates each word by `rotation` bytes.
const fn undo_shift_rows(rotation: u8) -> [u8; 16] {
    let mut pattern = [0; 16];
    let mut i = 0;
    while i < 16 {
        pattern[SHIFT_ROWS[i as usize] as usize] = i / 4 * 4 + (i + rotation) % 4;
        i += 1;
    }
    pattern
}
