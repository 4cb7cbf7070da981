//! Hashes many messages at once in SIMD lanes: `cargo run --release --example batch`.

use hashlanes::{Digest, Sha256};

fn main() {
    let records: Vec<_> = (0..1000).map(|n| format!("record {n}").repeat(n)).collect();

    let digests = hashlanes::hash_many::<Sha256>(&records);

    // They are ordinary SHA-256 digests.
    assert_eq!(digests[999], Sha256::digest(&records[999]));
    println!("{} digests; the last is {}", digests.len(), hex::encode(digests[999]));
}
