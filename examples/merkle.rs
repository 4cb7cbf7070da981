//! Builds a Merkle tree a level at a time: `cargo run --release --example merkle`.

use hashlanes::{Cpu, Digest, Output, Sha256};

type Node = Output<Sha256>;

/// The root over a power of two of leaves. Leaves and inner nodes are hashed alike, so a verifier
/// must know the tree's depth.
fn root(leaves: &[impl AsRef<[u8]>]) -> Node {
    assert!(leaves.len().is_power_of_two());
    let mut level = hashlanes::hash_many::<Sha256>(leaves);
    while level.len() > 1 {
        let (pairs, _) = Node::slice_as_flattened(&level).as_chunks();
        let mut parents = vec![Node::default(); pairs.len()];
        hashlanes::hash_nodes::<Sha256>(Cpu::detect(), pairs, &mut parents);
        level = parents;
    }
    level[0]
}

fn main() {
    let pair = [Sha256::digest("left"), Sha256::digest("right")].concat();
    assert_eq!(root(&["left", "right"]), Sha256::digest(pair));

    let leaves: Vec<_> = (0..1 << 16).map(|n| format!("leaf {n}")).collect();
    println!("{}", hex::encode(root(&leaves)));
}
