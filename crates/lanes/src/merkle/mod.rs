//! Binary Merkle trees, a level at a time.
//!
//! Each level pairs its nodes from the left, so all its parents are records of one length.

mod proof;
mod roots;
#[cfg(feature = "alloc")]
mod tree;

use digest::Output;
use digest::typenum::Unsigned;
use hashlanes_core::Messages;
use hashlanes_primitives::Cpu;

pub use proof::MerkleRoot;
pub use roots::{merkle_root, merkle_root_of_digests, merkle_root_rfc6962};
#[cfg(feature = "alloc")]
pub use tree::MerkleTree;

use crate::typed::{Batched, DigestArray, digest_one};

/// How a Merkle tree hashes its leaves and parents, and what becomes of a node with no sibling.
/// In each kind, the root of no leaves is the digest of nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MerkleKind {
    /// A leaf's node is `H(leaf)`, a parent is `H(left ‖ right)`, and a node with no sibling moves
    /// up unchanged. A leaf of two digests can pass for a parent, unless the number of leaves is known.
    Plain,
    /// The tree of RFC 6962 and RFC 9162, as in Certificate Transparency. It has the plain one's
    /// shape, but a leaf's node is `H(0x00 ‖ leaf)` and a parent is `H(0x01 ‖ left ‖ right)`.
    Rfc6962,
    /// The tree of a Bitcoin block, with `Sha256d`. It is hashed as the plain one, but a node with no
    /// sibling is paired with itself. So repeating the last leaves can keep the root; see
    /// `MerkleTree::has_equal_siblings`.
    Bitcoin,
}

impl MerkleKind {
    /// A hasher that has taken in what comes before a leaf.
    fn leaves<D: Batched>(self) -> D {
        D::after(Cpu::detect(), if self == Self::Rfc6962 { &[0] } else { &[] })
    }

    fn parents<D: Batched>(self) -> Parents<D> {
        let start = D::after(Cpu::detect(), if self == Self::Rfc6962 { &[1] } else { &[] });
        Parents { start, doubles_odd: self == Self::Bitcoin }
    }
}

/// How the parents of a kind of tree are hashed.
struct Parents<D> {
    start: D,
    doubles_odd: bool,
}

impl<D: Batched> Parents<D> {
    /// Writes the level above `nodes`, which has half as many, rounded up.
    fn level(&self, nodes: &[Output<D>], above: &mut [Output<D>]) {
        let (pairs, len) = (nodes.len() / 2, D::OutputSize::USIZE);
        let records =
            Messages::records(Output::<D>::slice_as_flattened(&nodes[..2 * pairs]), 2 * len);
        self.start.digest_each(records, len, DigestArray::flatten(&mut above[..pairs]));
        if let Some(odd) = nodes.get(2 * pairs) {
            above[pairs] = self.of_odd(odd);
        }
    }

    fn of(&self, left: &Output<D>, right: &Output<D>) -> Output<D> {
        digest_one(&self.start, Output::<D>::slice_as_flattened(&[left.clone(), right.clone()]))
    }

    /// What stands above a node with no sibling.
    fn of_odd(&self, node: &Output<D>) -> Output<D> {
        if self.doubles_odd { self.of(node, node) } else { node.clone() }
    }
}

/// The root of no leaves.
fn empty_root<D: Batched>() -> Output<D> {
    digest_one(&D::after(Cpu::detect(), &[]), &[])
}

/// The node of the leaf at `index`, which is a digest already. Panics if it has another length.
#[inline]
#[track_caller]
fn node_of<D: Batched>(index: usize, digest: &[u8]) -> Output<D> {
    let (len, expected) = (digest.len(), D::OutputSize::USIZE);
    match digest.try_into() {
        Ok(node) => node,
        Err(_) => panic!("digest {index} has {len} bytes, and not {expected}"),
    }
}
