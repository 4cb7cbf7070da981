//! The typed entry points of the lanes: readers, chunks, nodes, lists and threads.

use std::io::{self, Read, Write};

use hashlanes::digest::FixedOutputReset;
use hashlanes::{
    Algorithm, BlockHash, Cpu, Digest, Hasher, Lanes, Output, Serial, Sha224, Sha256, Sha512,
};
use hashlanes_testkit::{noise, seeded};
use proptest::collection::vec;
use proptest::prelude::*;

fn messages(seed: u64, lens: &[usize]) -> Vec<Vec<u8>> {
    lens.iter().zip(0..).map(|(&len, n)| noise(seed ^ n, len)).collect()
}

/// Gives a few bytes at a time, is interrupted often, and may fail in place of ending.
struct Awkward<'a> {
    rest: &'a [u8],
    calls: usize,
    fails: bool,
}

impl Read for Awkward<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.calls += 1;
        if self.calls.is_multiple_of(3) {
            return Err(io::ErrorKind::Interrupted.into());
        }
        if self.fails && self.rest.is_empty() {
            return Err(io::ErrorKind::TimedOut.into());
        }
        let len = buffer.len().min(self.calls * 31 % 200 + 1);
        self.rest.read(&mut buffer[..len])
    }
}

fn check_chunks<H: BlockHash>(cpu: Cpu, messages: &[Vec<u8>], chunk_len: usize) {
    let mut hashers = vec![Hasher::<H>::with_cpu(cpu); messages.len()];
    let mut rests: Vec<_> = messages.iter().map(Vec::as_slice).collect();
    while rests.iter().any(|rest| !rest.is_empty()) {
        let chunks = rests
            .iter_mut()
            .zip(0..)
            .map(|(rest, n)| rest.split_off(..rest.len().min(chunk_len + 29 * n)).unwrap());
        hashlanes::update_many(hashers.iter_mut().zip(chunks));
    }
    for (hasher, message) in hashers.into_iter().zip(messages) {
        assert_eq!(hasher.finalize(), Hasher::<H>::digest(message), "{} on {cpu}", H::INFO.name);
    }
}

fn check_nodes<D: Serial + Digest>() {
    let bytes = noise(1, 64 * 35);
    for cpu in Cpu::variants() {
        for count in 0..=35 {
            let nodes = &bytes.as_chunks().0[..count];
            let mut digests = vec![Output::<D>::default(); count];
            hashlanes::hash_nodes::<D>(cpu, nodes, &mut digests);
            let expected: Vec<_> = nodes.iter().map(D::digest).collect();
            assert_eq!(digests, expected, "{} on {cpu}", D::Hash::INFO.name);
        }
    }
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn readers_give_digests_or_their_own_errors(seed: u64, lens in vec(0..1500usize, 0..40)) {
        let messages = messages(seed, &lens);
        for name in ["sha256", "sha512", "sha256-x3"] {
            let algorithm: Algorithm = name.parse().unwrap();
            for cpu in Cpu::variants() {
                let jobs = messages.iter().enumerate();
                let jobs = jobs.map(|(n, rest)| (n, Awkward { rest, calls: n, fails: n % 5 == 4 }));
                let mut results = Vec::new();
                algorithm.hash_readers(cpu, jobs, |n, result| results.push((n, result.map_err(|e| e.kind()))));
                results.sort_by_key(|&(n, _)| n);
                let expected = messages.iter().enumerate().map(|(n, message)| {
                    (n, if n % 5 == 4 { Err(io::ErrorKind::TimedOut) } else { Ok(algorithm.digest(message)) })
                });
                prop_assert_eq!(results, expected.collect::<Vec<_>>(), "{} on {}", name, cpu);
            }
        }
    }

    #[test]
    fn chunks_of_many_streams(seed: u64, lens in vec(0..1500usize, 0..40), chunk_len in 1..500usize) {
        let messages = messages(seed, &lens);
        for cpu in Cpu::variants() {
            check_chunks::<<Sha256 as Serial>::Hash>(cpu, &messages, chunk_len);
            check_chunks::<<Sha512 as Serial>::Hash>(cpu, &messages, chunk_len);
            #[cfg(feature = "constructions")]
            check_chunks::<<hashlanes::Hirose as Serial>::Hash>(cpu, &messages, chunk_len);
        }
    }
}

#[test]
fn readers_longer_than_their_buffers() {
    let messages = messages(0, &[300_001, 0, 131_072, 70_000]);
    let mut digests = vec![Output::<Sha256>::default(); messages.len()];
    let jobs = messages.iter().map(Vec::as_slice).enumerate();
    hashlanes::hash_readers::<Sha256, _>(Cpu::detect(), jobs, |n, digest| {
        digests[n] = digest.unwrap()
    });
    assert_eq!(digests, messages.iter().map(sha2::Sha256::digest).collect::<Vec<_>>());
}

#[test]
fn merkle_nodes() {
    check_nodes::<Sha256>();
    check_nodes::<Sha224>();
    check_nodes::<Sha512>();
    #[cfg(feature = "constructions")]
    check_nodes::<hashlanes::LuffaStar>();
}

#[test]
fn a_list_follows_its_definition() {
    for count in [0, 1, 300] {
        let buffers = messages(7, &(0..count).collect::<Vec<_>>());
        let mut root = sha2::Sha256::new_with_prefix(b"hashlanes/list\0");
        root.update((count as u64).to_be_bytes());
        buffers.iter().for_each(|buffer| root.update(sha2::Sha256::digest(buffer)));
        assert_eq!(hashlanes::hash_list::<Sha256>(Cpu::detect(), &buffers), root.finalize());
    }
}

#[test]
fn typed_hashers_match_their_names() {
    fn check<D: Digest + FixedOutputReset + Write>(name: &str) {
        let (message, mut hasher) = (noise(3, 70_001), D::new());
        let expected = name.parse::<Algorithm>().unwrap().digest(&message);
        for _ in 0..2 {
            io::copy(&mut &message[..], &mut hasher).unwrap();
            assert_eq!(hasher.finalize_reset()[..], expected[..], "{name}");
        }
    }
    check::<Sha256>("sha256");
    check::<Lanes<Sha256, 2>>("sha256-x2");
    check::<Lanes<Sha256, 256>>("sha256-x256");
    check::<Lanes<Sha512, 5>>("sha512-x5");
    check::<hashlanes::Sha512W8>("sha512-w8");
    check::<hashlanes::MhSha256>("mh-sha256");
    #[cfg(feature = "constructions")]
    check::<Lanes<hashlanes::MjhLeeStam, 16>>("mjh-lee-stam-x16");
}

#[cfg(feature = "rayon")]
#[test]
fn threads_never_change_a_digest() {
    let (cpu, large) = (Cpu::detect(), noise(4, 700_003));
    let batch = messages(5, &(0..90).map(|n| n * 41).collect::<Vec<_>>());
    for threads in [1, 2, 3, 7] {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            for name in ["sha256", "sha256-x2", "sha256-x16", "sha512-x37", "sha256-w8"] {
                let algorithm: Algorithm = name.parse().unwrap();
                let mut hasher = algorithm.hasher();
                hasher.update_parallel(&large[..100]);
                hasher.update_parallel(&large[100..]);
                assert_eq!(hasher.finalize(), algorithm.digest(&large), "{name}");
                assert_eq!(
                    algorithm.hash_many_parallel(cpu, &batch),
                    algorithm.hash_many(cpu, &batch)
                );
            }
            for batch in [&batch[..0], &batch[..1], &batch] {
                let digests = hashlanes::hash_many_parallel::<Sha256>(cpu, batch);
                assert_eq!(digests, hashlanes::hash_many::<Sha256>(batch));
            }
        });
    }
}
