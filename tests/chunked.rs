//! The chunked digests against their vectors and the `k12` crate: whole, in pieces and in parts.

use base64::Engine;
use hashlanes::digest::{ExtendableOutput, Update};
use hashlanes::{Algorithm, AlgorithmError, Cpu, Digest, DigestBytes, Family, Start};
use hashlanes_testkit::{lines, message, noise};

const MIB: u64 = 1 << 20;

fn chunked() -> impl Iterator<Item = Algorithm> {
    Algorithm::all().filter(|algorithm| algorithm.info().family == Family::Chunked)
}

/// A digest as its own service prints it.
fn text(algorithm: Algorithm, digest: DigestBytes) -> String {
    if algorithm.part_size().is_none() || algorithm.info().name == "s3-etag" {
        return digest.to_string();
    }
    let parts = digest.parts().map(|parts| format!("-{parts}")).unwrap_or_default();
    base64::engine::general_purpose::STANDARD.encode(digest) + &parts
}

fn in_pieces(algorithm: Algorithm, cpu: Cpu, message: &[u8], piece_len: usize) -> DigestBytes {
    let mut hasher = algorithm.hasher_on(cpu);
    hasher.update([1; 9000]);
    hasher.finalize_reset();
    message.chunks(piece_len).for_each(|piece| hasher.update(piece));
    hasher.clone().finalize()
}

/// Hashes all parts side by side, last first and a piece of each at a time, as readers would.
fn in_parts(algorithm: Algorithm, message: &[u8]) -> Option<DigestBytes> {
    let split = algorithm.split(Cpu::detect(), message.len() as u64)?;
    let mut batch = algorithm.batch();
    let bytes = |part| &message[split.range(part).start as usize..split.range(part).end as usize];
    let open = |part| (batch.open(Start::Part(&split, part)), bytes(part));
    let mut parts: Vec<_> = (0..split.count()).rev().map(open).collect();
    while parts.iter().any(|(_, left)| !left.is_empty()) {
        let given: Vec<_> =
            parts.iter().map(|&(id, left)| (id, &left[..left.len().min(50_000)])).collect();
        let mut left = given.clone();
        batch.advance(&mut left);
        for (((_, rest), (_, given)), (_, left)) in parts.iter_mut().zip(given).zip(left) {
            *rest = &rest[given.len() - left.len()..];
        }
    }
    let mut joiner = split.joiner();
    let ids: Vec<_> = parts.iter().rev().map(|&(id, _)| id).collect();
    batch.finish_parts(&ids, &mut |_, value| joiner.push(value));
    Some(joiner.finish())
}

#[test]
fn vectors() {
    let longest = message(64 * MIB as usize + 1);
    for algorithm in chunked() {
        let (name, mut splits) = (algorithm.info().name, 0);
        for line in lines("chunked", name) {
            let message = &longest[..line[0].parse().unwrap()];
            let digest = algorithm.digest(message);
            assert_eq!(text(algorithm, digest), line[1], "{name} of {}", line[0]);
            // The slow back ends take only short messages. Their kernels have tests of their own.
            for cpu in
                Cpu::variants().filter(|&cpu| cpu == Cpu::detect() || message.len() < 1 << 17)
            {
                assert_eq!(in_pieces(algorithm, cpu, message, 70_001), digest, "{name} on {cpu}");
            }
            if let Some(joined) = in_parts(algorithm, message) {
                assert_eq!(joined, digest, "{name} of {} in parts", line[0]);
                splits += 1;
            }
        }
        assert!(splits > 0 || name == "kt128", "no vector of {name} has parts");
    }
}

#[test]
fn kt128_agrees_with_the_k12_crate_around_every_boundary() {
    // The number of chunks after the first needs a second byte from 256 on.
    let chunks = [0, 1, 2, 3, 5, 9, 128, 129, 256, 257];
    let longest = noise(0, 258 * 8192);
    for len in chunks.into_iter().flat_map(|n: usize| (8192 * n).saturating_sub(2)..8192 * n + 2) {
        let (message, mut expected) = (&longest[..len], [0; 32]);
        k12::Kt128::default().chain(message).finalize_xof_into(&mut expected);
        assert_eq!(hashlanes::Kt128::digest(message)[..], expected, "{len}");
        assert_eq!(
            in_pieces(Algorithm::KT128, Cpu::detect(), message, 5000)[..],
            expected,
            "{len}"
        );
        let joined = in_parts(Algorithm::KT128, message);
        assert_eq!(joined.is_some(), len as u64 > MIB);
        assert!(joined.is_none_or(|joined| joined[..] == expected), "{len} in parts");
    }
}

#[test]
#[cfg_attr(not(feature = "blake3"), ignore = "needs the feature `blake3`")]
fn blake3_in_parts_is_blake3() {
    let (blake3, longest) = ("blake3".parse::<Algorithm>().unwrap(), noise(0, 8 << 20));
    for len in [1, 2, 3, 4, 7].into_iter().flat_map(|n| [(n << 20) + 1, (n + 1) << 20]) {
        assert_eq!(
            in_parts(blake3, &longest[..len]),
            Some(blake3.digest(&longest[..len])),
            "{len}"
        );
    }
}

#[test]
fn messages_of_many_sizes_share_a_batch() {
    let lens = [0, 1, 1023, 1024, 1025, 4095, 4096, 4097, 8191, 8192, 8193, 20_000, 600_000];
    let messages: Vec<_> = lens.into_iter().zip(0..).map(|(len, seed)| noise(seed, len)).collect();
    let small_parts = Algorithm::S3_ETAG.with_part_size(1024).unwrap();
    for algorithm in chunked().chain([small_parts]) {
        let expected: Vec<_> = messages.iter().map(|message| algorithm.digest(message)).collect();
        assert_eq!(algorithm.hash_many(Cpu::detect(), &messages), expected, "{algorithm}");
    }
    let typed = hashlanes::hash_many::<hashlanes::FsVerity>(&messages);
    assert_eq!(typed[12][..], Algorithm::FSVERITY.digest(&messages[12])[..]);
}

/// The values were recorded from S3 itself, in LocalStack's test snapshots.
#[test]
fn an_upload_to_s3_with_an_odd_part_size_is_recognised() {
    let message = vec![b'a'; 10_485_772];
    let recorded = [
        (Algorithm::S3_ETAG, "4d45984fc3feb2ac9b22683c49674b56-3"),
        (Algorithm::S3_SHA256, "9o++y6AejqboiJ7MZCx0fahK2Vu5YC/qnNhhYsCLciI=-3"),
    ];
    for (algorithm, expected) in recorded {
        let sized = algorithm.with_part_size(5 * MIB + 1).unwrap();
        assert_eq!(text(sized, sized.digest(&message)), expected);
        assert!(algorithm.part_sizes_for(message.len() as u64, Some(3)).contains(&sized));
    }
}

#[test]
fn a_composite_is_the_digest_of_its_parts_digests_at_any_part_size() {
    let message = noise(0, 2 * MIB as usize + 12_345);
    for algorithm in chunked().filter(|algorithm| algorithm.part_size().is_some()) {
        let plain = algorithm.part_sizes_for(1, None)[0];
        for size in [1024, 1025, 70_001, MIB + 7] {
            let parts =
                Vec::from_iter(message.chunks(size as usize).map(|part| plain.digest(part)));
            let joined = Vec::from_iter(parts.iter().flat_map(|digest| digest.to_vec()));
            let expected = plain.digest(&joined).with_parts(Some(parts.len() as u32));
            let sized = algorithm.with_part_size(size).unwrap();
            assert_eq!(sized.digest(&message), expected, "{algorithm} in parts of {size}");
            assert_eq!(in_pieces(sized, Cpu::detect(), &message, 5000), expected, "{algorithm}");
            assert_eq!(in_parts(sized, &message), Some(expected), "{algorithm}");
        }
    }
}

#[test]
fn part_sizes_are_bounded_and_found() {
    let etag = Algorithm::S3_ETAG;
    for absurd in [0, 1023, (5 << 30) + 1, u64::MAX] {
        assert_eq!(etag.with_part_size(absurd), Err(AlgorithmError::PartSize(absurd)));
    }
    assert_eq!(
        Algorithm::DROPBOX.with_part_size(MIB),
        Err(AlgorithmError::NoPartSize("dropbox".into()))
    );

    let size_for = |len| etag.for_len(len).map(|fitted| fitted.part_size().unwrap() / MIB);
    assert_eq!(
        [80_000 * MIB, 80_000 * MIB + 1, 320_001 * MIB].map(size_for),
        [Ok(8), Ok(16), Ok(64)]
    );
    assert!(size_for(u64::MAX).is_err());
    let chosen = etag.with_part_size(MIB).unwrap();
    assert_eq!(chosen.max_len(), Some(10_000 * MIB));
    let len = 10_000 * MIB + 1;
    assert_eq!(chosen.for_len(len), Err(AlgorithmError::TooManyParts { len, part_size: MIB }));

    let sizes = |len, parts| {
        Vec::from_iter(etag.part_sizes_for(len, Some(parts)).iter().flat_map(|a| a.part_size()))
    };
    for (len, size) in
        [(300 * MIB, 8 * MIB), (100 * MIB, 15 * MIB), (1000 * MIB, 100 * MIB), (len, 7 * MIB)]
    {
        let (parts, found) = (len.div_ceil(size), sizes(len, len.div_ceil(size) as u32));
        assert_eq!(found[0], size);
        assert!(found.len() <= 32 && found.iter().all(|&size| len.div_ceil(size) == parts));
    }
    // The web console, minio-go's streams, rclone's copies within S3, and the Go SDK.
    for (len, size) in [
        (40 * MIB, 17_179_870),
        (600 * MIB, 528 * MIB),
        (5000 * MIB, 4768 * MIB),
        (100 << 30, 10_737_419),
    ] {
        assert!(sizes(len, u64::div_ceil(len, size) as u32).contains(&size), "{size}");
    }
    for (len, parts) in [(0, 2), (100, 5), (MIB, 0), (u64::MAX, 2), (len, 10_001), (len, u32::MAX)]
    {
        assert!(sizes(len, parts).is_empty(), "{len} bytes in {parts} parts");
    }
}

#[test]
fn an_upload_in_one_request_or_one_part_has_any_size() {
    for message in [&b""[..], b"abc"] {
        let tried = |parts| Algorithm::S3_SHA256.part_sizes_for(message.len() as u64, parts);
        assert_eq!(tried(None), [Algorithm::SHA256]);
        let twice = Algorithm::SHA256.digest(Algorithm::SHA256.digest(message));
        assert_eq!(tried(Some(1))[0].digest(message), twice.with_parts(Some(1)));
    }
}
