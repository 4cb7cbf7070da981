//! Every shape of batch gives what a loop over the `sha2` and `hmac` crates gives.

use hashlanes::{
    Batch, Column, Cpu, Digest, Lanes, Output, Sha224, Sha256, Sha256W4, Sha512, Start,
};
use hashlanes_testkit::{noise, seeded};
use hmac::{Hmac, KeyInit, Mac};
use proptest::collection::vec;
use proptest::prelude::*;

fn sha256(parts: &[&[u8]]) -> [u8; 32] {
    sha2::Sha256::digest(parts.concat()).into()
}

fn messages(lens: &[usize]) -> Vec<Vec<u8>> {
    lens.iter().zip(0..).map(|(&len, seed)| noise(seed, len)).collect()
}

/// Mostly short, with some that are long enough for the loops over whole blocks.
fn lens(most: usize) -> impl Strategy<Value = Vec<usize>> {
    vec(prop_oneof![8 => 0..200usize, 1 => 200..1500usize], 0..most)
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn iterators_and_columns(lens in lens(600)) {
        let all = messages(&lens);
        let expected: Vec<_> = all.iter().map(|message| sha256(&[message])).collect();
        let mut digests = vec![[0; 32]; all.len()];
        hashlanes::hash_into::<Sha256>(all.iter().cloned(), &mut digests);
        prop_assert_eq!(&digests, &expected);

        let unsized_iterator = all.iter().filter(|_| true);
        prop_assert_eq!(hashlanes::hash_iter::<Sha256>(unsized_iterator).concat(), expected.concat());

        // A slice of a column starts at any offset.
        let values = [b"skip".to_vec(), all.concat()].concat();
        let ends = (0..=all.len()).map(|n| 4 + lens[..n].iter().sum::<usize>() as i64);
        digests.fill([0; 32]);
        hashlanes::hash_column::<Sha256>(&values, &ends.collect::<Vec<_>>(), &mut digests);
        prop_assert_eq!(&digests, &expected);
    }

    #[test]
    fn null_rows_are_left_alone(lens in lens(700), first_bit in 0..20usize, valid_in_8 in 0..=8u8) {
        let all = messages(&lens);
        let is_valid = Vec::from_iter(noise(1, all.len()).iter().map(|byte| byte % 8 < valid_in_8));
        let mut bitmap = noise(2, (first_bit + all.len()).div_ceil(8));
        for (bit, &is_valid) in (first_bit..).zip(&is_valid) {
            bitmap[bit / 8] = bitmap[bit / 8] & !(1 << (bit % 8)) | u8::from(is_valid) << (bit % 8);
        }
        let offsets = Vec::from_iter((0..=all.len()).map(|n| lens[..n].iter().sum::<usize>() as i32));
        let values = all.concat();
        let column = Column::new(&values, &offsets).with_validity(&bitmap, first_bit);
        let (mut digests, mut text) = (vec![[7; 32]; all.len()], vec![b'-'; 64 * all.len()]);
        column.hash_into::<Sha256>(&mut digests);
        column.hash_to_hex::<Sha256>(&mut text);
        for (row, text) in text.chunks(64).enumerate() {
            let digest = is_valid[row].then(|| sha256(&[&all[row]]));
            prop_assert_eq!(digests[row], digest.unwrap_or([7; 32]));
            prop_assert_eq!(text, digest.map_or("-".repeat(64), hex::encode).into_bytes());
        }
    }

    #[test]
    fn records(count in 0..40usize, len in 0..150usize) {
        let (bytes, mut digests) = (noise(0, count * len), vec![[0; 64]; count]);
        hashlanes::hash_records::<Sha512>(&bytes, len, &mut digests);
        for (i, digest) in digests.iter().enumerate() {
            prop_assert_eq!(&digest[..], &sha2::Sha512::digest(&bytes[i * len..][..len])[..]);
        }
    }

    #[test]
    fn hashers_updated_and_finished_together(first in lens(200), split in 0..130usize) {
        let all = messages(&first);
        let mut hashers = vec![Sha224::new(); all.len()];
        let halves = || all.iter().map(|message| message.split_at(split.min(message.len())));
        hashlanes::update_many(hashers.iter_mut().zip(halves().map(|halves| halves.0)));
        hashlanes::update_many(hashers.iter_mut().zip(halves().map(|halves| halves.1)));
        let mut digests = vec![[0; 28]; all.len()];
        hashlanes::finalize_many(hashers, &mut digests);
        for (message, digest) in all.iter().zip(digests) {
            prop_assert_eq!(&digest[..], &sha2::Sha224::digest(message)[..]);
        }
    }

    #[test]
    fn hmac_under_one_key(lens in lens(300), key_len in prop_oneof![0..200usize, Just(64), Just(128)]) {
        let (all, key) = (messages(&lens), noise(7, key_len));
        let (mut short, mut long) = (vec![[0; 32]; all.len()], vec![[0; 64]; all.len()]);
        hashlanes::hmac_many::<Sha256>(&key, &all, &mut short);
        hashlanes::hmac_many::<Sha512>(&key, &all, &mut long);
        for ((message, short), long) in all.iter().zip(short).zip(long) {
            let oracle = Hmac::<sha2::Sha256>::new_from_slice(&key).unwrap();
            prop_assert!(oracle.chain_update(message).verify_slice(&short).is_ok());
            let oracle = Hmac::<sha2::Sha512>::new_from_slice(&key).unwrap();
            prop_assert!(oracle.chain_update(message).verify_slice(&long).is_ok());
        }
    }

    #[test]
    fn tree_hashes_in_a_batch(lens in lens(20)) {
        let all = messages(&lens);
        macro_rules! check {
            ($($hasher:ty),*) => {$(
                let expected: Vec<_> = all.iter().map(<$hasher>::digest).collect();
                prop_assert_eq!(hashlanes::hash_many::<$hasher>(&all), expected);
            )*};
        }
        check!(Lanes<Sha256, 16>, Lanes<Sha512, 2>, Sha256W4);
    }
}

#[test]
fn a_stream_goes_on_from_a_hasher() {
    let (mut batch, prefix) = (Batch::new::<Sha256>(), noise(0, 100));
    let id = batch.open(Start::Saved(&Sha256::new_with_prefix(&prefix)));
    batch.update(&[(id, b"rest")]);
    let mut digests = Vec::new();
    batch.finish(&[id], &mut |_, digest| digests.extend_from_slice(&digest));
    assert_eq!(digests, sha256(&[&prefix, b"rest"]));
}

#[test]
fn a_stream_takes_several_pieces_in_one_call() {
    let (mut batch, data) = (Batch::new::<Sha256>(), noise(0, 900));
    let (one, two) = (batch.open(Start::Fresh), batch.open(Start::Fresh));
    let [a, b, c, d] = [&data[..5], &data[5..300], &data[300..364], &data[364..]];
    batch.update(&[(one, a), (two, d), (one, b), (one, b""), (two, a), (one, c)]);
    let mut ready = [(one, &[][..]), (one, d), (two, b), (one, a)];
    while ready.iter().any(|(_, data)| !data.is_empty()) {
        batch.advance(&mut ready);
    }
    let mut digests = Vec::new();
    batch.finish(&[one, two], &mut |_, digest| digests.push(<[u8; 32]>::try_from(digest).unwrap()));
    assert_eq!(digests, [sha256(&[a, b, c, d, a]), sha256(&[d, a, b])]);
}

#[test]
fn every_call_fills_arrays_outputs_and_flat_bytes() {
    let (nodes, cpu) = ([[1; 64], [2; 64]], Cpu::detect());
    let expected = nodes.map(|node| sha256(&[&node])).concat();
    macro_rules! check {
        ($($digests:ident => $call:expr;)*) => {$(
            let $digests = &mut [[0u8; 32]; 2];
            $call;
            assert_eq!($digests.concat(), expected);
            let $digests = &mut [Output::<Sha256>::default(); 2];
            $call;
            assert_eq!($digests.concat(), expected);
            let $digests = &mut [0u8; 64];
            $call;
            assert_eq!($digests[..], expected);
        )*};
    }
    check! {
        digests => hashlanes::hash_into::<Sha256>(nodes, digests);
        digests => hashlanes::hash_many_into::<Sha256>(cpu, &nodes, digests);
        digests => hashlanes::hash_records::<Sha256>(nodes.concat(), 64, digests);
        digests => hashlanes::hash_nodes::<Sha256>(cpu, &nodes, digests);
        digests => hashlanes::hash_column::<Sha256>(nodes.concat(), &[0, 64, 128], digests);
        digests => hashlanes::hash_after(&Sha256::new(), nodes, digests);
        digests => hashlanes::finalize_many(nodes.map(Sha256::new_with_prefix), digests);
    }
    let mut tags = [0; 64];
    hashlanes::hmac_many::<Sha256>("key", nodes, &mut tags);
    let oracle = Hmac::<sha2::Sha256>::new_from_slice(b"key").unwrap();
    assert!(oracle.chain_update(nodes[1]).verify_slice(&tags[32..]).is_ok());
}
