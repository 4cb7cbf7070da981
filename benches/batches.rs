//! `cargo bench --bench batches [WORD]...`: the jobs that programs have, on one core, beside the
//! crates that they would otherwise use. Each pair must agree before it is timed.

mod ratio;

use std::hint::black_box;

use hashlanes::{Column, Digest, Sha256, Sha512};
use hashlanes_testkit::noise;
use hmac::{Hmac, KeyInit, Mac};
use ratio::{compare_digests, each, messages};

fn sha2_256(message: &[u8]) -> [u8; 32] {
    sha2::Sha256::digest(message).into()
}

fn hmac_of<M: Mac<OutputSize = hashlanes::digest::consts::U32> + Clone>(
    keyed: &M,
    message: &[u8],
) -> [u8; 32] {
    keyed.clone().chain_update(message).finalize().into_bytes().into()
}

fn one_message() {
    for len in [0, 16, 32, 55, 64, 100, 128, 200, 256] {
        let message = [noise(0, len)];
        compare_digests(
            &format!("one message of {len} bytes"),
            "sha2",
            1,
            |digests| each(&message, digests, |message| Sha256::digest(message).into()),
            |digests| each(&message, digests, sha2_256),
        );
    }
    let message = [noise(0, 100)];
    fn keyed<M: KeyInit>() -> M {
        M::new_from_slice(black_box(b"key")).expect("any key will do")
    }
    compare_digests(
        "one Hmac<Sha256> of 100 bytes, with its key",
        "sha2",
        1,
        |tags| each(&message, tags, |message| hmac_of(&keyed::<Hmac<Sha256>>(), message)),
        |tags| each(&message, tags, |message| hmac_of(&keyed::<Hmac<sha2::Sha256>>(), message)),
    );
    let (ours, theirs) = (keyed::<Hmac<Sha256>>(), keyed::<Hmac<sha2::Sha256>>());
    compare_digests(
        "one Hmac<Sha256> of 100 bytes, cloned",
        "sha2",
        1,
        |tags| each(&message, tags, |message| hmac_of(&ours, message)),
        |tags| each(&message, tags, |message| hmac_of(&theirs, message)),
    );

    let all = messages(1000, 100, 100);
    compare_digests(
        "hmac_many of 1000 messages of 100 bytes",
        "hmac, sha2",
        all.len(),
        |tags| hashlanes::hmac_many::<Sha256>(b"key", &all, tags),
        |tags| each(&all, tags, |message| hmac_of(&theirs, message)),
    );
}

fn batches() {
    let shapes = [(32, 32), (64, 64), (0, 200), (0, 4096)];
    for (count, (least, most)) in
        [1, 2, 3, 5, 17, 1000].into_iter().flat_map(|n| shapes.map(|shape| (n, shape)))
    {
        let all = messages(count, least, most);
        compare_digests(
            &format!("sha256 of {count} messages of {least} to {most} bytes"),
            "sha2",
            count,
            |digests| hashlanes::hash_into::<Sha256>(black_box(&all), digests),
            |digests| each(&all, digests, sha2_256),
        );
        compare_digests(
            &format!("sha512 of {count} messages of {least} to {most} bytes"),
            "sha2",
            count,
            |digests| hashlanes::hash_into::<Sha512>(black_box(&all), digests),
            |digests| each(&all, digests, |message| sha2::Sha512::digest(message).into()),
        );
    }
}

fn column() {
    let strings = messages(100_000, 4, 40);
    for nulls in [0, 10, 90] {
        let is_valid = Vec::from_iter(
            noise(2, strings.len()).iter().map(|&die| die as usize * 100 / 256 >= nulls),
        );
        let (mut values, mut offsets, mut bitmap) =
            (Vec::new(), vec![0i32], vec![0; strings.len() / 8]);
        for (row, string) in strings.iter().enumerate() {
            values.extend(string.iter().filter(|_| is_valid[row]));
            offsets.push(values.len() as i32);
            bitmap[row / 8] |= u8::from(is_valid[row]) << (row % 8);
        }
        let column = Column::new(&values, &offsets).with_validity(&bitmap, 0);
        let rows = || {
            let valid = (0..strings.len()).filter(|row| bitmap[row / 8] >> (row % 8) & 1 != 0);
            valid.map(|row| (row, &values[offsets[row] as usize..offsets[row + 1] as usize]))
        };
        let work = format!("a column of strings of 4 to 40 bytes, {nulls}% null");
        compare_digests(
            &work,
            "sha2",
            strings.len(),
            |digests| column.hash_into::<Sha256>(digests),
            |digests| rows().for_each(|(row, value)| digests[row] = sha2_256(value)),
        );
        compare_digests::<64>(
            &format!("{work}, to hex"),
            "sha2, faster-hex",
            strings.len(),
            |text| column.hash_to_hex::<Sha256>(text.as_flattened_mut()),
            |text| {
                for (row, value) in rows() {
                    faster_hex::hex_encode(&sha2_256(value), &mut text[row]).expect("room for all");
                }
            },
        );
    }
}

/// Each message has a hasher of its own that has taken in a block, as under many HMAC keys.
fn own_states() {
    let keys = messages(1000, 64, 64);
    let ours = Vec::from_iter(keys.iter().map(Sha256::new_with_prefix));
    let theirs = Vec::from_iter(keys.iter().map(sha2::Sha256::new_with_prefix));
    for (least, most) in [(32, 32), (100, 100), (0, 200), (1000, 1000)] {
        let (all, mut hashers) = (messages(keys.len(), least, most), ours.clone());
        compare_digests::<32>(
            &format!("a state for each of 1000 messages of {least} to {most} bytes"),
            "sha2",
            all.len(),
            |digests| {
                hashers.clone_from(&ours);
                hashlanes::update_many(hashers.iter_mut().zip(&all));
                hashlanes::finalize_many(&hashers, digests);
            },
            |digests| {
                for ((hasher, message), digest) in theirs.iter().zip(&all).zip(digests) {
                    *digest = hasher.clone().chain_update(message).finalize().into();
                }
            },
        );
    }
}

fn blake3_of_mixed_lengths() {
    for (count, most) in
        [(1000, 200), (1000, 1024), (1000, 4096), (20, 4096), (200, 20_000), (50, 100_000)]
    {
        let all = messages(count, 0, most);
        compare_digests(
            &format!("blake3 of {count} messages of 0 to {most} bytes"),
            "blake3",
            count,
            |digests| hashlanes::hash_into::<hashlanes::Blake3>(black_box(&all), digests),
            |digests| each(&all, digests, |message| blake3::hash(message).into()),
        );
    }
}

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn merkle_nodes() {
    const COUNT: usize = 1024;
    let nodes = noise(0, 64 * COUNT);
    hashtree_rs::init();
    compare_digests::<32>(
        "1024 Merkle nodes",
        "hashtree-rs",
        COUNT,
        |digests| hashlanes::hash_records::<Sha256>(&nodes, 64, digests),
        |digests| hashtree_rs::hash(digests.as_flattened_mut(), &nodes, COUNT),
    );
}

fn prefixed() {
    let all = messages(64, 1024, 1024);
    let all: Vec<_> = all.iter().map(Vec::as_slice).collect();
    compare_digests(
        "64 messages of 1 KiB",
        "tape-sha256",
        all.len(),
        |digests| hashlanes::hash_into::<Sha256>(&all, digests),
        |digests| tape_sha256::hash_many(&all, digests),
    );
    for prefix in [noise(0, 1), noise(0, 26)] {
        compare_digests(
            &format!("64 messages of 1 KiB, after a prefix of {}", prefix.len()),
            "tape-sha256",
            all.len(),
            |digests| hashlanes::hash_after(&Sha256::new_with_prefix(&prefix), &all, digests),
            |digests| tape_sha256::hash_many_prefixed(&prefix, &all, digests),
        );
    }
}

fn kangaroo_twelve() {
    use hashlanes::digest::{ExtendableOutput, Update};

    for len in [1 << 10, 1 << 20] {
        let message = [noise(0, len)];
        compare_digests::<32>(
            &format!("kt128 of {} KiB", len >> 10),
            "k12",
            1,
            |digests| each(&message, digests, |message| hashlanes::Kt128::digest(message).into()),
            |digests| k12::Kt128::default().chain(&message[0]).finalize_xof_into(&mut digests[0]),
        );
    }
}

fn main() {
    one_message();
    batches();
    column();
    own_states();
    blake3_of_mixed_lengths();
    #[cfg(all(target_os = "linux", target_arch = "x86_64"))]
    merkle_nodes();
    prefixed();
    kangaroo_twelve();
}
