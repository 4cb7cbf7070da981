//! Verifying that a leaf is in a tree.

use core::fmt;

use digest::{Output, OutputSizeUser};

use super::MerkleKind;
use crate::typed::{Batched, digest_one};

/// All that a verifier must trust about a Merkle tree. The index, the leaf and the proof may then
/// come from anyone.
///
/// ```
/// use hashlanes::{Digest, MerkleKind, MerkleRoot, Sha256};
///
/// let digest = hashlanes::merkle_root::<Sha256>(["left", "right"]);
/// let root = MerkleRoot::<Sha256> { kind: MerkleKind::Plain, leaf_count: 2, digest };
/// assert!(root.verify(1, "right", [Sha256::digest("left")]));
/// assert!(!root.verify(0, "right", [Sha256::digest("left")]));
/// ```
pub struct MerkleRoot<D: OutputSizeUser> {
    /// How the tree is hashed.
    pub kind: MerkleKind,
    /// The number of leaves. It fixes each leaf's depth, so that no parent can pass for a leaf.
    pub leaf_count: u64,
    /// The root's digest.
    pub digest: Output<D>,
}

impl<D: Batched> MerkleRoot<D> {
    /// Whether `proof` shows that `leaf` is at `index`, counted from zero. A proof is the siblings of
    /// the nodes on the way up from the leaf: RFC 6962's audit path, or Bitcoin's Merkle branch.
    #[must_use]
    pub fn verify(
        &self,
        index: u64,
        leaf: impl AsRef<[u8]>,
        proof: impl IntoIterator<Item: AsRef<[u8]>>,
    ) -> bool {
        self.verify_digest(index, digest_one(&self.kind.leaves::<D>(), leaf.as_ref()), proof)
    }

    /// Like [`verify`](Self::verify), for a leaf that is hashed already, such as a transaction's id.
    #[must_use]
    pub fn verify_digest(
        &self,
        index: u64,
        digest: impl AsRef<[u8]>,
        proof: impl IntoIterator<Item: AsRef<[u8]>>,
    ) -> bool {
        let node = |bytes: &[u8]| Output::<D>::try_from(bytes).ok();
        let mut siblings = proof.into_iter().map(|sibling| node(sibling.as_ref()));
        let root = node(digest.as_ref()).and_then(|node| self.climb(index, node, &mut siblings));
        root.is_some_and(|root| root == self.digest) && siblings.next().is_none()
    }

    /// The root that a node leads to, if the siblings fit its way up.
    fn climb(
        &self,
        mut index: u64,
        mut node: Output<D>,
        siblings: &mut dyn Iterator<Item = Option<Output<D>>>,
    ) -> Option<Output<D>> {
        let (parents, mut count) = (self.kind.parents::<D>(), self.leaf_count);
        (index < count).then_some(())?;
        while count > 1 {
            node = if index ^ 1 == count {
                // Bitcoin's branch names the node as its own sibling.
                (!parents.doubles_odd || siblings.next()?? == node)
                    .then(|| parents.of_odd(&node))?
            } else {
                let sibling = siblings.next()??;
                // Bitcoin refuses a block with equal siblings, since fewer leaves give its root.
                (!parents.doubles_odd || sibling != node).then_some(())?;
                if index.is_multiple_of(2) {
                    parents.of(&node, &sibling)
                } else {
                    parents.of(&sibling, &node)
                }
            };
            (index, count) = (index / 2, count.div_ceil(2));
        }
        Some(node)
    }
}

impl<D: OutputSizeUser> Clone for MerkleRoot<D> {
    fn clone(&self) -> Self {
        Self { digest: self.digest.clone(), ..*self }
    }
}

impl<D: OutputSizeUser> PartialEq for MerkleRoot<D> {
    fn eq(&self, other: &Self) -> bool {
        (self.kind, self.leaf_count, &self.digest) == (other.kind, other.leaf_count, &other.digest)
    }
}

impl<D: OutputSizeUser> Eq for MerkleRoot<D> {}

impl<D: OutputSizeUser> fmt::Debug for MerkleRoot<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digest = hashlanes_core::DigestBytes::new(&self.digest);
        write!(f, "MerkleRoot({:?}, {} leaves, {digest})", self.kind, self.leaf_count)
    }
}
