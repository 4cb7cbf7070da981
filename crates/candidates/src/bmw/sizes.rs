//! The four sizes.

use digest::consts::{U28, U32, U48, U64, U128};
use hashlanes_core::{Family, Info, Security, block_hash};
use hashlanes_primitives::Cpu;

use super::wide::OneState;
use crate::words::from_low_bits;

#[inline(never)]
fn serial32(cpu: Cpu, chain: &mut [u32; 16], blocks: &[u8]) {
    cpu.simd(OneState { chain, blocks });
}

#[inline(never)]
fn serial64(cpu: Cpu, chain: &mut [u64; 16], blocks: &[u8]) {
    cpu.simd(OneState { chain, blocks });
}

macro_rules! sizes {
    ($word:ty, $block:ty, $serial:ident: $($type:ident: $name:literal, $first_byte:literal, $output:ty;)*) => {$(
        pub struct $type;

        block_hash!($type {
            info: Info::new($name, Family::Candidate, Security::Research)
                .source("Gligoroski, Klima, Knapskog, El-Hadedy, Amundsen, Mjølsnes 2009")
                .primitive("add-rotate-XOR, wide pipe")
                .note("no known attack on the hash; its compression function has near-collisions (Leurent, Thomsen 2011)"),
            sizes: [$block, $output],
            state: [$word; 16] = each!(|i| <$word>::from_be_bytes(each!(|n| ($first_byte + i * size_of::<$word>() + n) as u8))),
            serial: |cpu, state, blocks| {
                assert!(blocks.len().is_multiple_of(Self::BLOCK_LEN), "whole blocks only");
                $serial(cpu, state, blocks);
            },
            pad: |_, length, last| last.one_zeros_and(&(length << 3).to_le_bytes()),
            // One more compression, with the state as its block.
            output: |cpu, state, digest| {
                let mut chain = each!(|i| from_low_bits(0xaaaa_aaaa_aaaa_aaa0 + i as u64));
                $serial(cpu, &mut chain, state.map(<$word>::to_le_bytes).as_flattened());
                let bytes = chain.map(<$word>::to_le_bytes);
                digest.copy_from_slice(&bytes.as_flattened()[Self::BLOCK_LEN - Self::DIGEST_LEN..]);
            },
        });
    )*};
}

sizes! {
    u32, U64, serial32:
    Bmw224: "bmw-224", 0x00, U28;
    Bmw256: "bmw-256", 0x40, U32;
}
sizes! {
    u64, U128, serial64:
    Bmw384: "bmw-384", 0x00, U48;
    Bmw512: "bmw-512", 0x80, U64;
}
