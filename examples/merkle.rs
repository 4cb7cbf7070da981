//! Proves that an entry is in a log, as Certificate Transparency does:
//! `cargo run --release --example merkle`.

use hashlanes::{DigestBytes, MerkleKind, MerkleTree, Sha256};

fn main() {
    let entries: Vec<_> = (0..100_000).map(|n| format!("entry {n}")).collect();
    let tree = MerkleTree::<Sha256>::new(MerkleKind::Rfc6962, &entries);

    // The log publishes its root, and sends a proof to whoever asks about an entry.
    let root = tree.root();
    let proof = tree.proof(54_321).expect("an entry of the log");
    println!("root {} over {} entries", DigestBytes::from(root.digest), root.leaf_count);
    println!("a proof has {} digests", proof.len());

    // A verifier trusts only the root.
    assert!(root.verify(54_321, "entry 54321", &proof));
    assert!(!root.verify(54_321, "another entry", &proof));
}
