//! A Merkle tree that keeps its levels.

use alloc::vec::Vec;
use core::fmt;

use digest::{Output, OutputSizeUser};

use super::{MerkleKind, MerkleRoot, empty_root, node_of};
use crate::many::collect_after;
use crate::typed::Batched;

/// A Merkle tree over any number of leaves, which keeps its levels and so can prove that a leaf is in
/// it. It holds about two digests for each leaf.
///
/// ```
/// use hashlanes::{MerkleKind, MerkleTree, Sha256};
///
/// let tree = MerkleTree::<Sha256>::new(MerkleKind::Rfc6962, ["alpha", "beta", "gamma"]);
/// let (root, proof) = (tree.root(), tree.proof(2).unwrap());
/// assert!(root.verify(2, "gamma", &proof));
/// assert!(!root.verify(2, "delta", &proof));
/// ```
pub struct MerkleTree<D: OutputSizeUser> {
    kind: MerkleKind,
    /// From the leaves' nodes up to the root. With no leaves, it is one empty level.
    levels: Vec<Vec<Output<D>>>,
}

impl<D: Batched> MerkleTree<D> {
    /// The tree over `leaves`.
    pub fn new(kind: MerkleKind, leaves: impl IntoIterator<Item: AsRef<[u8]>>) -> Self {
        Self::over(kind, collect_after(&kind.leaves::<D>(), leaves.into_iter()))
    }

    /// The tree over leaves that are hashed already, such as the ids of a block's transactions.
    ///
    /// # Panics
    /// If one is not as long as a digest.
    #[track_caller]
    pub fn of_digests(kind: MerkleKind, digests: impl IntoIterator<Item: AsRef<[u8]>>) -> Self {
        let digests = digests.into_iter();
        let mut nodes = Vec::with_capacity(digests.size_hint().0);
        for digest in digests {
            nodes.push(node_of::<D>(nodes.len(), digest.as_ref()));
        }
        Self::over(kind, nodes)
    }

    fn over(kind: MerkleKind, mut nodes: Vec<Output<D>>) -> Self {
        let (parents, mut levels) = (kind.parents::<D>(), Vec::new());
        while nodes.len() > 1 {
            let mut above = alloc::vec![Output::<D>::default(); nodes.len().div_ceil(2)];
            parents.level(&nodes, &mut above);
            levels.push(core::mem::replace(&mut nodes, above));
        }
        levels.push(nodes);
        Self { kind, levels }
    }

    /// The root, with what else a verifier needs.
    pub fn root(&self) -> MerkleRoot<D> {
        let top = self.levels.last().and_then(|level| level.first());
        let digest = top.cloned().unwrap_or_else(empty_root::<D>);
        MerkleRoot { kind: self.kind, leaf_count: self.levels[0].len() as u64, digest }
    }

    /// Each level, from the leaves' nodes up to the root.
    pub fn levels(&self) -> impl ExactSizeIterator<Item = &[Output<D>]> + DoubleEndedIterator {
        self.levels.iter().map(Vec::as_slice)
    }

    /// The proof for [`MerkleRoot::verify`] of the leaf at `index`, if there is one.
    pub fn proof(&self, index: u64) -> Option<Vec<Output<D>>> {
        let index = usize::try_from(index).ok().filter(|&index| index < self.levels[0].len())?;
        let below_root = self.levels[..self.levels.len() - 1].iter().zip(0..);
        let siblings = below_root.filter_map(|(level, height)| {
            let itself = level.last().filter(|_| self.kind == MerkleKind::Bitcoin);
            level.get(index >> height ^ 1).or(itself).cloned()
        });
        Some(siblings.collect())
    }

    /// Whether any two siblings are equal. A Bitcoin block with such a tree is invalid, because
    /// fewer transactions can give the same root (CVE-2012-2459), and no proof through them verifies.
    pub fn has_equal_siblings(&self) -> bool {
        self.levels.iter().flat_map(|level| level.as_chunks().0).any(|[left, right]| left == right)
    }
}

impl<D: OutputSizeUser> Clone for MerkleTree<D> {
    fn clone(&self) -> Self {
        Self { kind: self.kind, levels: self.levels.clone() }
    }
}

impl<D: Batched> fmt::Debug for MerkleTree<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("MerkleTree").field(&self.root()).finish()
    }
}
