//! What whole messages of a testable length do not reach: counters past 32 bits, and striped lanes.

use hashlanes::{BlockHash, Cpu, Hasher};
use hashlanes::{Inputs, Padding, Plain};
use hashlanes_testkit::noise;

/// The padding must hold all 64 bits of the length, in the standard's byte order.
#[test]
fn lengths_past_32_bits_are_padded_whole() {
    fn trailer<H: BlockHash>(_: Hasher<H>) -> Vec<u8> {
        Padding::new().finish::<H>(&mut H::initial(), &[], 0x0204_0608_0a0c_0e00 / 8)[56..].to_vec()
    }
    assert_eq!(trailer(hashlanes::Sha1::default()), [2, 4, 6, 8, 10, 12, 14, 0]);
    assert_eq!(trailer(hashlanes::Md5::default()), [0, 14, 12, 10, 8, 6, 4, 2]);
}

/// Any bytes are a state, so BLAKE2b's lanes get counters and flags that differ in every bit.
#[test]
fn lanes_agree_with_portable_code_from_any_state() {
    fn check<H: BlockHash<State: PartialEq + std::fmt::Debug>>(_: Hasher<H>) {
        let (stripe_len, stride) = (2 * H::BLOCK_LEN, 3 * H::BLOCK_LEN);
        let data = Vec::from_iter((0..33).map(|seed| noise(seed, stride + stripe_len)));
        let lanes = Vec::from_iter(data.iter().map(Vec::as_slice));
        let mut states = Vec::from_iter(data.iter().map(|bytes| H::State::read_bytes(bytes)));
        states[1] = H::State::read_bytes(&[0xff; 256]);
        let compress = |cpu, count: usize| {
            let mut states = states[..count].to_vec();
            H::lanes(cpu, &mut states, Inputs::striped(&lanes[..count], stripe_len, stride, 2));
            states
        };
        let expected = compress(Cpu::PORTABLE, 33);
        for cpu in Cpu::variants() {
            for count in 0..=33 {
                assert_eq!(compress(cpu, count), expected[..count], "{} on {cpu}", H::INFO.name);
            }
        }
    }
    check(hashlanes::Md5::default());
    check(hashlanes::Sha1::default());
    check(hashlanes::Blake2b::default());
}
