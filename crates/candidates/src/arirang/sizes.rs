//! What differs between the sizes. A word takes half a lane in both.
//!
//! A 32-bit word is the low half of its 64 bits. Where a rotation follows it is also the high
//! half, which turns the rotation into one shift; elsewhere the high half is noise.

use hashlanes_primitives::{Blocks, Vector};

use super::Arirang;
use crate::aes_family::{Block, HalfMix, bytes, shifted_to};

pub(super) trait Size {
    const WORD_BITS: u32;
    const STEP_ROTATIONS: [u32; 4];
    const SCHEDULE_ROTATIONS: [u32; 4];
    /// The low word, then the high one.
    const LAST_COUNTER: [u64; 2];
    /// Ready to rotate.
    const CONSTANTS: [u64; 16];

    /// Word `index` of a block in both halves, ready to rotate.
    fn word<B: Blocks>(block: Block<'_, B>, index: usize) -> B;
    /// The low and high words of a block's number.
    fn counter<B: Blocks>(number: B) -> B;
    /// G of each half, with the halves exchanged, ready to rotate.
    fn g<B: Blocks>(pair: B) -> B;
    /// Rotates each half left by its own count.
    fn rotate<B: Blocks>(pair: B, counts: [u32; 2]) -> B;
}

/// The optimiser makes one instruction of two shifts and this blend, where the CPU has one.
#[inline(always)]
fn halves<V: Vector>(low: V, high: V) -> V {
    low.number(u64::MAX.into()).select(low, high)
}

impl Size for Arirang<256> {
    const WORD_BITS: u32 = 32;
    const STEP_ROTATIONS: [u32; 4] = [13, 23, 29, 7];
    const SCHEDULE_ROTATIONS: [u32; 4] = [5, 11, 19, 31];
    const LAST_COUNTER: [u64; 2] = [0x8aed2a6a, 0xb7e15162];
    const CONSTANTS: [u64; 16] = {
        #[rustfmt::skip]
        let mut constants = [
            0x517cc1b7, 0x76517cc1, 0xbd76517c, 0x2dbd7651, 0x272dbd76, 0xcb272dbd, 0x90cb272d, 0x0a90cb27,
            0xec0a90cb, 0x5bec0a90, 0x9a5bec0a, 0xe69a5bec, 0xb7e69a5b, 0xc1b7e69a, 0x7cc1b7e6, 0x517cc1b7,
        ];
        let mut i = 0;
        while i < 16 {
            constants[i] |= constants[i] << 32;
            i += 1;
        }
        constants
    };

    #[inline(always)]
    fn word<B: Blocks>(block: Block<'_, B>, index: usize) -> B {
        let pattern = 0x0001_0203 + 0x0404_0404 * (index as u32 % 4);
        let piece = block.word(index / 4);
        piece.shuffle_bytes((u128::from(pattern) * (u128::MAX / 0xffff_ffff)).to_le_bytes())
    }

    #[inline(always)]
    fn counter<B: Blocks>(number: B) -> B {
        number.shuffle32::<0, 4, 1, 4>()
    }

    #[inline(always)]
    fn g<B: Blocks>(pair: B) -> B {
        let columns = const { bytes!(|i| 8 * (1 - shifted_to(i) / 8) + i % 4) };
        pair.shuffle_bytes(columns).aes_round(pair.number(0))
    }

    #[inline(always)]
    fn rotate<B: Blocks>(pair: B, [low, high]: [u32; 2]) -> B {
        halves(pair.shr::<u64>(32 - low), pair.shr::<u64>(32 - high))
    }
}

impl Size for Arirang<512> {
    const WORD_BITS: u32 = 64;
    const STEP_ROTATIONS: [u32; 4] = [29, 41, 53, 13];
    const SCHEDULE_ROTATIONS: [u32; 4] = [11, 23, 37, 59];
    const LAST_COUNTER: [u64; 2] = [0xbf7158809cf4f3c7, 0xb7e151628aed2a6a];
    #[rustfmt::skip]
    const CONSTANTS: [u64; 16] = [
        0x517cc1b727220a94, 0x2db6517cc1b72722, 0xe6952db6517cc1b7, 0x90cbe6952db6517c,
        0x7cca90cbe6952db6, 0xcb237cca90cbe695, 0x765ecb237cca90cb, 0xec01765ecb237cca,
        0xb7e9ec01765ecb23, 0xbd7db7e9ec01765e, 0x9a5fbd7db7e9ec01, 0x5be89a5fbd7db7e9,
        0x0a945be89a5fbd7d, 0x27220a945be89a5f, 0xc1b727220a945be8, 0x517cc1b727220a94,
    ];

    #[inline(always)]
    fn word<B: Blocks>(block: Block<'_, B>, index: usize) -> B {
        let pattern = 0x0001_0203_0405_0607 + 0x0808_0808_0808_0808 * (index as u128 % 2);
        block.word(index / 2).shuffle_bytes((pattern | pattern << 64).to_le_bytes())
    }

    #[inline(always)]
    fn counter<B: Blocks>(number: B) -> B {
        number.shuffle32::<0, 1, 4, 4>()
    }

    #[inline(always)]
    fn g<B: Blocks>(pair: B) -> B {
        const MIX: HalfMix = HalfMix::new([1, 2, 10, 9, 8, 1, 4, 1], bytes!(|i| i ^ 8));
        MIX.apply(pair)
    }

    #[inline(always)]
    fn rotate<B: Blocks>(pair: B, [low, high]: [u32; 2]) -> B {
        halves(pair.shl::<u64>(low), pair.shl::<u64>(high))
            | halves(pair.shr::<u64>(64 - low), pair.shr::<u64>(64 - high))
    }
}
