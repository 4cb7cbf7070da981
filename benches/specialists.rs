//! `cargo bench --bench specialists [WORD]...`: records of one length on one core, beside the crates
//! whose kernels are written for just that. Each pair must agree before it is timed.

mod ratio;

use std::hint::black_box;
use std::marker::PhantomData;

use hashlanes::digest::consts::U32;
use hashlanes::{Batched, Blake3, Digest, Keccak256, Serial, Sha256, Sha256d};
use hashlanes_testkit::noise;
use p3_baby_bear::BabyBear;
use p3_matrix::dense::RowMajorMatrixView;
use p3_symmetric::{CompressionFunctionFromHasher, CryptographicHasher, SerializingHasher};
use ratio::{compare, compare_digests};

const COUNT: usize = 1024;

trait Ours: Batched<OutputSize = U32> + Digest + Clone + Sync {}
impl<D: Batched<OutputSize = U32> + Digest + Clone + Sync> Ours for D {}

trait Plonky3: CryptographicHasher<u8, [u8; 32]> + Sync {}
impl<H: CryptographicHasher<u8, [u8; 32]> + Sync> Plonky3 for H {}

fn records<D: Ours>(name: &str, rival: &str, theirs: impl Plonky3) {
    for len in [32, 40, 64, 100, 128, 136, 200, 256, 532, 1000] {
        let bytes = noise(0, COUNT * len);
        compare_digests(
            &format!("{name} of {COUNT} records of {len} bytes"),
            rival,
            COUNT,
            |digests| hashlanes::hash_records::<D>(black_box(&bytes), len, digests),
            |digests| theirs.hash_many(black_box(&bytes), digests),
        );
    }
}

/// A hash of ours behind Plonky3's trait.
#[derive(Clone)]
struct Adapter<D>(PhantomData<D>);

impl<D: Ours> CryptographicHasher<u8, [u8; 32]> for Adapter<D> {
    const LANES: usize = 32;

    fn hash_iter<I: IntoIterator<Item = u8>>(&self, input: I) -> [u8; 32] {
        self.hash_slice(&Vec::from_iter(input))
    }

    fn hash_slice(&self, input: &[u8]) -> [u8; 32] {
        D::digest(input).into()
    }

    fn hash_many(&self, input: &[u8], digests: &mut [[u8; 32]]) {
        hashlanes::hash_records::<D>(input, input.len() / digests.len().max(1), digests);
    }
}

fn plonky3_tree<D: Ours>(name: &str, rival: &str, theirs: impl Plonky3) {
    fn root(hash: impl Plonky3, rows: RowMajorMatrixView<'_, BabyBear>) -> [u8; 32] {
        let leaves = SerializingHasher::new(hash.clone());
        let parents = CompressionFunctionFromHasher::<_, 2, 32>::new(hash);
        p3_merkle_tree::MerkleTree::<_, u8, _, 2, 32>::new::<BabyBear, u8, _, _>(
            &leaves,
            &parents,
            vec![rows],
        )
        .root()
        .into()
    }
    for width in [8, 100] {
        let words = noise(0, (4 * width) << 14);
        let values =
            words.as_chunks().0.iter().map(|word| BabyBear::new(u32::from_le_bytes(*word)));
        let values = Vec::from_iter(values);
        let rows = RowMajorMatrixView::new(&values, width);
        compare_digests(
            &format!("{name} in p3-merkle-tree, 16384 rows of {width} words"),
            rival,
            1,
            |digests| digests[0] = root(Adapter::<D>(PhantomData), rows),
            |digests| digests[0] = root(theirs.clone(), rows),
        );
    }
}

fn bitcoin_nodes() {
    let nodes = noise(0, 64 * COUNT);
    compare_digests(
        &format!("sha256d of {COUNT} records of 64 bytes"),
        "bitcoin_hashes",
        COUNT,
        |digests| hashlanes::hash_records::<Sha256d>(black_box(&nodes), 64, digests),
        |digests| bitcoin_hashes::sha256d::Hash::hash_64_many(digests, nodes.as_chunks().0),
    );
}

/// ML-KEM expands its matrix so.
#[cfg(target_arch = "x86_64")]
fn shake_streams() {
    use hashlanes::primitives::{Simd, SimdKernel};
    use libcrux_sha3::avx2::x4::incremental as x4;

    /// It enables no instructions itself, so it is inlined into a function of ours that does.
    struct Libcrux<'a> {
        seeds: &'a [[u8; 34]],
        outputs: &'a mut [[u8; 504]],
    }

    impl SimdKernel for Libcrux<'_> {
        type Output = ();

        #[inline(always)]
        fn run<S: Simd>(self, _: S) {
            let fours = self.seeds.as_chunks().0.iter().zip(self.outputs.as_chunks_mut().0);
            for ([a, b, c, d], [e, f, g, h]) in fours {
                let mut state = x4::init();
                x4::shake128_absorb_final(&mut state, a, b, c, d);
                x4::shake128_squeeze_first_three_blocks(&mut state, e, f, g, h);
            }
        }
    }

    if !is_x86_feature_detected!("avx2") {
        return println!("libcrux-sha3's four-way SHAKE128 needs AVX2");
    }
    for count in [16, COUNT] {
        let seeds = noise(0, 34 * count);
        let seeds = seeds.as_chunks::<34>().0;
        compare_digests::<504>(
            &format!("shake128 of {count} streams, 34 bytes in and 504 out"),
            "libcrux-sha3",
            count,
            |outputs| {
                hashlanes::xof_many::<hashlanes::Shake128>(seeds, 504, outputs.as_flattened_mut())
            },
            |outputs| hashlanes::Cpu::detect().simd(Libcrux { seeds, outputs }),
        );
    }
}

/// The rival is our own kernel on as many blocks of long messages, so 1 is no cost at all.
fn one_block<D: Serial>(len: usize) {
    use hashlanes::BlockHash;

    let (name, block_len) = (D::Hash::INFO.name, D::Hash::BLOCK_LEN);
    let bytes = noise(0, 2 * COUNT * block_len);
    let [mut many, mut few] = [2 * COUNT, 32].map(|count| vec![0; count * D::Hash::DIGEST_LEN]);
    let long_len = 2 * COUNT / 32 * block_len - 17;
    compare(
        &format!("{name} of messages of one block, {len} bytes"),
        &mut || hashlanes::hash_records::<D>(&bytes[..2 * COUNT * len], len, black_box(&mut many)),
        &mut [("long messages", &mut || {
            hashlanes::hash_records::<D>(&bytes[..32 * long_len], long_len, black_box(&mut few))
        })],
    );
}

fn main() {
    records::<Sha256>("sha256", "p3-sha256", p3_sha256::Sha256);
    records::<Keccak256>("keccak-256", "p3-keccak", p3_keccak::Keccak256Hash);
    records::<Blake3>("blake3", "p3-blake3", p3_blake3::Blake3);
    plonky3_tree::<Sha256>("sha256", "p3-sha256", p3_sha256::Sha256);
    plonky3_tree::<Keccak256>("keccak-256", "p3-keccak", p3_keccak::Keccak256Hash);
    plonky3_tree::<Blake3>("blake3", "p3-blake3", p3_blake3::Blake3);
    bitcoin_nodes();
    #[cfg(target_arch = "x86_64")]
    shake_streams();
    for len in [32, 45] {
        one_block::<Sha256>(len);
        one_block::<hashlanes::Sha512>(len);
        one_block::<Keccak256>(len);
        one_block::<hashlanes::Sha1>(len);
        one_block::<hashlanes::Md5>(len);
        one_block::<hashlanes::Blake2b>(len);
    }
}
