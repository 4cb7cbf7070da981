//! `cargo bench --bench survey [WORD]...`: each standard hash through each interface, beside a loop
//! over the best crate. A row is named `algorithm/interface/length`.
//!
//! `HASHLANES_SURVEY_LENGTHS=5,700` tries other lengths.

mod ratio;

use std::hint::black_box;

use hashlanes::digest::block_api::EagerHash;
use hashlanes::{Algorithm, Batched, Digest, Start};
use hashlanes_testkit::noise;
use ratio::compare;

/// A crate's name, and a loop over it that leaves the last digest in a vector if it is given one.
type Rival = (&'static str, fn(&[&[u8]], Option<&mut Vec<u8>>));

macro_rules! rivals {
    ($($name:literal: |$message:ident| $digest:expr),+ $(,)?) => {
        &[$(($name, |messages, mut last| {
            for &message in messages {
                let $message = black_box(message);
                let digest = black_box($digest);
                if let Some(last) = &mut last {
                    AsRef::<[u8]>::as_ref(&digest).clone_into(last);
                }
            }
        })),+]
    };
}

struct Survey {
    data: Vec<u8>,
    lengths: Vec<usize>,
}

impl Survey {
    fn messages(&self, len: usize) -> Vec<&[u8]> {
        self.data.chunks_exact(len).take(300).collect()
    }

    fn race(&self, row: String, all: &[&[u8]], rivals: &[Rival], ours: &mut dyn FnMut()) {
        let mut loops =
            Vec::from_iter(rivals.iter().map(|&(name, each)| (name, move || each(all, None))));
        let loops = loops.iter_mut().map(|(name, each)| (*name, each as &mut dyn FnMut()));
        compare(&row, ours, &mut Vec::from_iter(loops));
    }

    fn by_name(&self, name: &str, rivals: &[Rival]) {
        let algorithm: Algorithm = name.parse().expect("a name");
        for &len in &self.lengths {
            let (all, mut batch) = (self.messages(len), algorithm.batch());
            for (rival, each) in rivals {
                let mut digest = Vec::new();
                each(&all[..1], Some(&mut digest));
                assert_eq!(digest, algorithm.digest(all[0])[..], "{name}: {rival} disagrees");
            }
            self.race(format!("{name}/named/{len}"), &all, rivals, &mut || {
                all.iter().for_each(|message| _ = black_box(algorithm.digest(message)));
            });
            self.race(format!("{name}/named-batch/{len}"), &all, rivals, &mut || {
                black_box(batch.hash_many(&all));
            });
            self.race(format!("{name}/streams/{len}"), &all, rivals, &mut || {
                let ready =
                    Vec::from_iter(all.iter().map(|&message| (batch.open(Start::Fresh), message)));
                batch.update(&ready);
                let ids = Vec::from_iter(ready.iter().map(|&(id, _)| id));
                batch.finish(&ids, &mut |_, digest| _ = black_box(digest));
            });
        }
    }

    fn by_type<D: Batched + Digest>(&self, name: &str, rivals: &[Rival]) {
        for &len in &self.lengths {
            let all = self.messages(len);
            self.race(format!("{name}/one/{len}"), &all, rivals, &mut || {
                all.iter().for_each(|message| _ = black_box(D::digest(message)));
            });
            self.race(format!("{name}/three/{len}"), &all, rivals, &mut || {
                all.chunks(3).for_each(|three| _ = black_box(hashlanes::hash_many::<D>(three)));
            });
            self.race(format!("{name}/many/{len}"), &all, rivals, &mut || {
                black_box(hashlanes::hash_many::<D>(&all));
            });
        }
        self.by_name(name, rivals);
    }

    /// Updates of a few bytes, as when a structure is hashed, and PBKDF2.
    fn in_small_steps<Ours: EagerHash, Theirs: EagerHash>(&self, name: &str, rival: &str) {
        let fields = || self.data[..30_000].chunks(black_box(6));
        let (mut ours, mut theirs) = (Ours::new(), Theirs::new());
        compare(
            &format!("{name}/fields/6"),
            &mut || fields().for_each(|field| Digest::update(&mut ours, field)),
            &mut [(rival, &mut || fields().for_each(|field| Digest::update(&mut theirs, field)))],
        );
        ratio::compare_digests(
            &format!("{name}/pbkdf2/20"),
            rival,
            1,
            |key| key[0] = pbkdf2::pbkdf2_hmac_array::<Ours, 20>(b"password", b"salt", 2000),
            |key| key[0] = pbkdf2::pbkdf2_hmac_array::<Theirs, 20>(b"password", b"salt", 2000),
        );
    }
}

fn kt128(message: &[u8]) -> [u8; 32] {
    use k12::{ExtendableOutput, Update};

    let mut digest = [0; 32];
    k12::Kt128::default().chain(message).finalize_xof_into(&mut digest);
    digest
}

fn main() {
    use ring::digest::{SHA256, SHA512, digest};

    let lengths = std::env::var("HASHLANES_SURVEY_LENGTHS").unwrap_or("17,120,2100,50003".into());
    let lengths = lengths.split(',').map(|len| len.parse().expect("a length")).collect();
    let survey = Survey { data: noise(0, 3 << 20), lengths };

    survey.by_type::<hashlanes::Sha256>(
        "sha256",
        rivals!("sha2": |m| sha2::Sha256::digest(m), "ring": |m| digest(&SHA256, m)),
    );
    survey.by_type::<hashlanes::Sha512>(
        "sha512",
        rivals!("sha2": |m| sha2::Sha512::digest(m), "ring": |m| digest(&SHA512, m)),
    );
    survey.by_type::<hashlanes::Sha3_256>(
        "sha3-256",
        rivals! {
            "sha3": |m| sha3::Sha3_256::digest(m),
            "keccak-asm": |m| <keccak_asm::Sha3_256 as keccak_asm::Digest>::digest(m),
        },
    );
    survey.by_type::<hashlanes::Sha1>("sha1", rivals!("sha1": |m| sha1::Sha1::digest(m)));
    survey.by_type::<hashlanes::Md5>("md5", rivals!("md-5": |m| md5::Md5::digest(m)));
    survey.by_type::<hashlanes::Blake2b>(
        "blake2b",
        rivals!("blake2b_simd": |m| blake2b_simd::blake2b(m)),
    );
    survey.by_type::<hashlanes::Blake3>(
        "blake3",
        rivals!("blake3": |m| <[u8; 32]>::from(blake3::hash(m))),
    );
    survey.by_type::<hashlanes::Kt128>("kt128", rivals!("k12": |m| kt128(m)));
    survey.by_name(
        "crc32c",
        rivals!("crc-fast": |m| (crc_fast::checksum(crc_fast::CrcAlgorithm::Crc32Iscsi, m) as u32).to_be_bytes()),
    );
    survey.in_small_steps::<hashlanes::Sha256, sha2::Sha256>("sha256", "sha2");
    survey.in_small_steps::<hashlanes::Sha512, sha2::Sha512>("sha512", "sha2");
    survey.in_small_steps::<hashlanes::Sha1, sha1::Sha1>("sha1", "sha1");
}
