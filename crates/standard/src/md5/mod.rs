//! MD5 (RFC 1321), as a [`BlockHash`](hashlanes_core::BlockHash).
//!
//! One message runs in scalar code on every back end. Many run in `lanes`.

mod lanes;
mod rounds;

use digest::consts::{U16, U64};
use hashlanes_core::{Family, Info, Plain, Security, block_hash};
use hashlanes_primitives::{Cpu, Portable, Words};

type State = [u32; 4];

#[inline(never)]
fn serial(_: Cpu, state: &mut State, blocks: &[u8]) {
    assert!(blocks.len().is_multiple_of(64), "whole blocks only");
    let mut states = [*state];
    for block in blocks.chunks_exact(64) {
        states = rounds::compress(states, &[u32::load_transposed(Portable, |_| block)], |_| ());
    }
    [*state] = states;
}

/// The algorithm of [`Md5`](crate::Md5).
pub struct Md5;

block_hash!(Md5 {
    info: Info::new("md5", Family::Md5, Security::Broken)
        .source("RFC 1321")
        .note("collisions take seconds; no practical preimage attack is known"),
    oid: "1.2.840.113549.2.5",
    sizes: [U64, U16],
    state: State = [0x6745_2301, 0xefcd_ab89, 0x98ba_dcfe, 0x1032_5476],
    serial: |cpu, state, blocks| serial(cpu, state, blocks),
    pad: |_, length, last| last.one_zeros_and(&(length << 3).to_le_bytes()),
    output: |_, state, digest| state.write_bytes(digest),
    width: lanes::width,
    lanes: lanes::lanes,
    group: lanes::digest_group,
});
