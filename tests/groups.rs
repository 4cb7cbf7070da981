//! The standard hashes pad whole messages in their lanes, where each length of prefix and of message
//! is another case. RustCrypto's crates are the oracles.

use hashlanes::{BlockHash, Cpu, Digest, Hasher, Output, Serial};
use hashlanes_testkit::noise;

type Oracle = fn(&[u8]) -> Vec<u8>;

fn oracle<D: Digest>(message: &[u8]) -> Vec<u8> {
    D::digest(message).to_vec()
}

/// Calls `$check::<Hasher>(oracle)` for a hash of each kernel, and of each length of digest.
macro_rules! for_each_hash {
    ($check:ident) => {
        $check::<hashlanes::Sha224>(oracle::<sha2::Sha224>);
        $check::<hashlanes::Sha256>(oracle::<sha2::Sha256>);
        $check::<hashlanes::Sha256d>(|message| {
            oracle::<sha2::Sha256>(&oracle::<sha2::Sha256>(message))
        });
        $check::<hashlanes::Sha512>(oracle::<sha2::Sha512>);
        $check::<hashlanes::Sha512_224>(oracle::<sha2::Sha512_224>);
        #[cfg(feature = "sha3")]
        $check::<hashlanes::Keccak256>(oracle::<sha3::Keccak256>);
        #[cfg(feature = "sha3")]
        $check::<hashlanes::Sha3_384>(oracle::<sha3::Sha3_384>);
        #[cfg(feature = "md5")]
        $check::<hashlanes::Md5>(oracle::<md5::Md5>);
        #[cfg(feature = "sha1")]
        $check::<hashlanes::Sha1>(oracle::<sha1::Sha1>);
        #[cfg(feature = "blake2b")]
        $check::<hashlanes::Blake2b256>(oracle::<blake2::Blake2b256>);
    };
}

/// The software back ends are slow, so they get one case in `sparse`.
fn back_ends(case: usize, sparse: usize) -> impl Iterator<Item = Cpu> {
    Cpu::variants()
        .filter(move |cpu| cpu.features().next().is_some() || case.is_multiple_of(sparse))
}

fn hasher<D: Serial>(cpu: Cpu, prefix: &[u8]) -> Hasher<D::Hash> {
    Hasher::with_cpu(cpu).chain_update(prefix)
}

#[track_caller]
fn check_after<D: Serial>(cpu: Cpu, prefix: &[u8], messages: &[&[u8]], expected: &[Vec<u8>]) {
    let mut digests = vec![Output::<D>::default(); messages.len()];
    hashlanes::hash_after(&hasher::<D>(cpu, prefix), messages, &mut digests);
    for ((message, digest), expected) in messages.iter().zip(digests).zip(expected) {
        let (name, lens) = (D::Hash::INFO.name, (prefix.len(), message.len()));
        assert_eq!(digest[..], expected[..], "{name} on {cpu}, {lens:?} bytes");
    }
}

#[test]
fn mixed_lengths_after_every_prefix() {
    fn check<D: Serial>(oracle: Oracle) {
        let (block_len, data) = (D::Hash::BLOCK_LEN, noise(0, 6000));
        for prefix in (0..=block_len + 1).map(|len| noise(99, len)) {
            // Any three prefixes in a row meet every length.
            let lens = (prefix.len() % 3..=2 * block_len + 12).step_by(3).chain([511, 512, 5000]);
            let all = Vec::from_iter(lens.map(|len| &data[len % 100..][..len]));
            let expected = Vec::from_iter(all.iter().map(|own| oracle(&[&prefix, *own].concat())));
            for cpu in back_ends(prefix.len(), 22) {
                check_after::<D>(cpu, &prefix, &all, &expected);
            }
        }
    }
    for_each_hash!(check);
}

#[test]
fn every_one_length() {
    fn check<D: Serial>(oracle: Oracle) {
        let (block_len, data) = (D::Hash::BLOCK_LEN, noise(0, 500));
        for len in 0..=2 * block_len + 12 {
            for prefix in [0, 1 + len * 7 % block_len].map(|len| noise(99, len)) {
                let all = Vec::from_iter((0..9 + len % 11).map(|n| &data[n..][..len]));
                let expected =
                    Vec::from_iter(all.iter().map(|own| oracle(&[&prefix, *own].concat())));
                back_ends(len, 5).for_each(|cpu| check_after::<D>(cpu, &prefix, &all, &expected));
                if prefix.is_empty() {
                    let mut digests = vec![0; expected.concat().len()];
                    hashlanes::hash_records::<D>(all.concat(), len, &mut digests);
                    assert_eq!(digests, expected.concat(), "{}, {len} bytes", D::Hash::INFO.name);
                }
            }
        }
    }
    for_each_hash!(check);
}

#[test]
fn a_state_for_each_message() {
    fn check<D: Serial>(oracle: Oracle) {
        let (block_len, data) = (D::Hash::BLOCK_LEN, noise(0, 1000));
        // With a step of a block, the tails are of one length and the messages are not.
        for (first, step) in [(0, 1), (0, block_len), (20, block_len), (block_len - 3, block_len)] {
            let all =
                Vec::from_iter((0..230).map(|n| &data[n..][..first + n * step % (4 * block_len)]));
            let expected = Vec::from_iter(all.iter().flat_map(|message| oracle(message)));
            for cpu in Cpu::variants() {
                let hashers = all.iter().map(|message| hasher::<D>(cpu, message));
                let mut digests = vec![0; expected.len()];
                hashlanes::finalize_many(hashers, &mut digests);
                assert!(digests == expected, "{} on {cpu}, from {first}", D::Hash::INFO.name);
            }
        }
    }
    for_each_hash!(check);
}

/// No message so long can be hashed, so the hashers are told that they have taken it in. The oracle is
/// the portable code, which pads in memory.
#[test]
fn every_bit_of_a_length_reaches_the_padding() {
    fn check<D: Serial>(_: Oracle) {
        let (block_len, data) = (D::Hash::BLOCK_LEN as u64, noise(0, 200));
        for far in [0x0204_0608_0a0c_0e00, (1 << 32) - 1, (1 << 61) - 1, u64::MAX - 1000] {
            let far_hasher = |cpu| {
                let mut hasher = hasher::<D>(cpu, &[]);
                *hasher.parts_mut().2 = far - far % block_len;
                hasher.chain_update(&data[..1])
            };
            for lens in [[63; 17], [130; 17], std::array::from_fn(|n| 11 * n)] {
                let all = lens.map(|len| &data[..len]);
                let expected =
                    all.map(|own| far_hasher(Cpu::PORTABLE).chain_update(own).finalize());
                for cpu in Cpu::variants() {
                    let mut digests = vec![Output::<D>::default(); all.len()];
                    hashlanes::hash_after(&far_hasher(cpu), all, &mut digests);
                    assert_eq!(
                        digests.concat(),
                        expected.concat(),
                        "{} on {cpu}",
                        D::Hash::INFO.name
                    );
                    assert_eq!(far_hasher(cpu).chain_update(all[9]).finalize(), expected[9]);
                }
            }
        }
    }
    for_each_hash!(check);
}
