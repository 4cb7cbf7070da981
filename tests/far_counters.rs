//! The counters of BLAKE, BMW, Shabal and Skein, where they carry into another word.
//!
//! A state is told that it has taken nearly 2^29, 2^32, 2^38 or 2^61 bytes, and then hashes on past
//! that mark. The digests, cut to eight bytes, are from sphlib 3.0 with its counters set likewise.

#![cfg(all(feature = "blake", feature = "bmw", feature = "shabal", feature = "skein"))]

use hashlanes::candidates::{blake, bmw, shabal, skein};
use hashlanes::{BlockHash, Cpu, Hasher};
use hashlanes::{Inputs, Padding, Plain};
use hashlanes_testkit::message;

const MARKS: [u32; 4] = [29, 32, 38, 61];

/// The starts of the digests, with `group` states compressed at a time.
fn digests<H: BlockHash>(cpu: Cpu, skip: fn(&mut H::State, u64), group: usize) -> Vec<String> {
    let compress = |states: &mut [H::State], blocks: &[&[u8]]| {
        for (states, blocks) in states.chunks_mut(group).zip(blocks.chunks(group)) {
            H::lanes(cpu, states, Inputs::contiguous(blocks, blocks[0].len()));
        }
    };
    let (message, skipped) = (message(600), MARKS.map(|mark| (1 << mark) - 256));
    let (body, tail) = message.split_at(600 - 600 % H::BLOCK_LEN);
    let mut states = [H::initial(); 4];
    for i in 0..4 {
        skip(&mut states[i], skipped[i]);
    }
    compress(&mut states, &[body; 4]);
    let last: [_; 4] = std::array::from_fn(|i| {
        Padding::new().finish::<H>(&mut states[i], tail, skipped[i] + 600).to_vec()
    });
    compress(&mut states, &last.each_ref().map(Vec::as_slice));
    let mut digest = vec![0; H::DIGEST_LEN];
    Vec::from_iter(states.iter().map(|state| {
        H::output(cpu, state, &mut digest);
        hex::encode(&digest[..8])
    }))
}

fn check<H: BlockHash>(_: Hasher<H>, skip: fn(&mut H::State, u64), expected: [&str; 4]) {
    for cpu in Cpu::variants() {
        for group in [1, 4] {
            assert_eq!(digests::<H>(cpu, skip, group), expected, "{} on {cpu}", H::INFO.name);
        }
        // A restored state may hold any bytes, and must not make an overflow check fail.
        for byte in [0, 0xff] {
            let mut states = [H::State::read_bytes(&[byte; 512]); 3];
            H::serial(cpu, &mut states[0], &[0; 256]);
            H::lanes(cpu, &mut states[1..], Inputs::contiguous(&[&[0; 256], &[0; 256]], 256));
            let [serial, in_lanes, _] = states.map(|mut state| {
                let mut bytes = [0; 512];
                Padding::new().finish::<H>(&mut state, &[], u64::MAX - 255);
                state.write_bytes(&mut bytes);
                bytes
            });
            assert_eq!(serial, in_lanes, "{} on {cpu}", H::INFO.name);
        }
    }
}

#[test]
fn blake_256() {
    let expected = ["cb5da1329e8e1464", "37f6d56c341027bc", "b4b63508ac118ee0", "8e694d55c59d3858"];
    check(blake::Blake256::default(), |(_, [done, _]), len| *done = len, expected);
}

#[test]
fn blake_512() {
    let expected = ["bcdfde9a3ddec321", "f8ecf08b6a493bac", "402efee49dd47a9f", "d57c4ca846e5e921"];
    check(blake::Blake512::default(), |(_, [done, _]), len| *done = len, expected);
}

#[test]
fn bmw_256() {
    let expected = ["9c56f7721d866ed7", "21d066bd7cb7dbf2", "34e46c250cbe0f43", "cbe9c069d934060b"];
    check(bmw::Bmw256::default(), |_, _| {}, expected);
}

#[test]
fn bmw_512() {
    let expected = ["6034bb35ec3db1d0", "2215fd7ebc7f327d", "7de066b097ab7bd8", "3840fd95e9785d54"];
    check(bmw::Bmw512::default(), |_, _| {}, expected);
}

#[test]
fn shabal_256() {
    let expected = ["46de862f594a5601", "63f772609fcbef03", "90ebcad1b07b49f4", "bb21066d2804bc18"];
    check(shabal::Shabal256::default(), |(_, [blocks, _]), len| *blocks = len / 64, expected);
}

#[test]
fn skein512_512() {
    let expected = ["cb8c23058b886eef", "a734d02ce07b6cdb", "98f8a38b97eb5835", "b11e7bd06f78cf36"];
    check(skein::Skein512_512::default(), |(_, [taken, _]), len| *taken = len, expected);
}
