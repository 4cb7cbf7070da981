//! BLAKE3 across messages, through every call, against the `blake3` crate.

use hashlanes::{Algorithm, Blake3, Cpu, Digest, Start};
use hashlanes_testkit::{noise, seeded};
use proptest::collection::vec;
use proptest::prelude::*;

fn oracle(messages: &[&[u8]], prefix: &[u8]) -> Vec<[u8; 32]> {
    Vec::from_iter(messages.iter().map(|own| blake3::hash(&[prefix, own].concat()).into()))
}

#[test]
fn every_length_of_a_chunk_after_some_prefixes() {
    let data = noise(0, 1300);
    for prefix in [0, 1, 63, 64, 65, 200, 1024, 1025].map(|len| noise(1, len)) {
        let all = Vec::from_iter((0..=1100).map(|len| &data[len % 100..][..len]));
        let expected = oracle(&all, &prefix);
        for cpu in Cpu::variants() {
            let mut digests = vec![[0; 32]; all.len()];
            hashlanes::hash_after(&Blake3::with_cpu(cpu).chain_update(&prefix), &all, &mut digests);
            assert!(digests == expected, "{} bytes first, on {cpu}", prefix.len());
        }
    }
}

#[test]
fn records() {
    for len in (1..=130).chain([1000, 1024, 1025, 2048, 3000]) {
        let count = if len % 64 == 0 { 200 } else { len % 37 };
        let (bytes, mut digests) = (noise(0, count * len), vec![[0; 32]; count]);
        hashlanes::hash_records::<Blake3>(&bytes, len, &mut digests);
        assert_eq!(digests, oracle(&Vec::from_iter(bytes.chunks(len)), &[]), "{len} bytes");
    }
}

#[test]
fn every_shape_of_tree() {
    let data = noise(0, 70 << 10);
    let all =
        Vec::from_iter((1..70).flat_map(|chunks| [0, 1].map(|more| &data[..1024 * chunks + more])));
    for cpu in Cpu::variants() {
        let mut digests = vec![[0; 32]; all.len()];
        hashlanes::hash_many_into::<Blake3>(cpu, &all, &mut digests);
        assert!(digests == oracle(&all, &[]), "{cpu}");
    }
}

fn len() -> impl Strategy<Value = usize> {
    prop_oneof![8 => 0..1100usize, 8 => 0..9000usize, 4 => (0..9usize).prop_map(|n| n << 10), 1 => 0..400_000usize]
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn streams_in_any_pieces(streams in vec(vec(len(), 0..5), 0..40), back_end: usize) {
        let cpu = Cpu::variants().nth(back_end % Cpu::variants().count()).unwrap();
        let data = noise(0, 2_000_000);
        let all = Vec::from_iter(streams.iter().zip(0..).map(|(lens, n)| &data[n..][..lens.iter().sum()]));
        let mut batch = Algorithm::BLAKE3.batch_on(cpu);
        let ids = Vec::from_iter(all.iter().map(|_| batch.open(Start::Fresh)));
        let (mut hashers, mut left) = (vec![Blake3::with_cpu(cpu); all.len()], all.clone());
        for round in 0..4 {
            let pieces = Vec::from_iter(left.iter_mut().zip(&streams).map(|(left, lens)| {
                left.split_off(..lens.get(round).copied().unwrap_or(0)).unwrap()
            }));
            batch.update(&Vec::from_iter(ids.iter().copied().zip(pieces.iter().copied())));
            hashlanes::update_many(hashers.iter_mut().zip(pieces));
        }
        let (mut of_batch, mut of_hashers) = (Vec::new(), vec![[0; 32]; all.len()]);
        let forks = Vec::from_iter(ids.iter().map(|&id| batch.open(Start::Fork(id))));
        batch.finish(&[ids, forks].concat(), &mut |_, digest| of_batch.extend_from_slice(&digest));
        hashlanes::finalize_many(&hashers, &mut of_hashers);
        prop_assert!(of_batch == oracle(&all, &[]).concat().repeat(2), "{cpu}");
        prop_assert!(of_hashers == oracle(&all, &[]), "{cpu}");
    }
}
