//! The root of a Merkle tree alone, with no allocation.
//!
//! Leaves are taken a window at a time, and the root of each full window joins a stack of finished
//! subtrees.

use arrayvec::ArrayVec;
use digest::Output;
use digest::typenum::Unsigned;

use super::{MerkleKind, Parents, empty_root, node_of};
use crate::typed::{Batched, DigestArray, digest_all};

/// A power of two, so that a full window is a whole subtree.
const WINDOW: usize = 512;

/// The root of the plain Merkle tree over `leaves`: a leaf's node is `H(leaf)`, a parent is
/// `H(left ‖ right)`, and a node with no sibling moves up unchanged. No leaves give `H("")`.
///
/// Leaves and parents are hashed alike, so a leaf of two digests can pass for a parent. A verifier
/// must know the number of leaves, or use [`merkle_root_rfc6962`].
///
/// ```
/// use hashlanes::{Digest, Sha256};
///
/// let pair = [Sha256::digest("left"), Sha256::digest("right")].concat();
/// assert_eq!(hashlanes::merkle_root::<Sha256>(["left", "right"]), Sha256::digest(pair));
/// ```
pub fn merkle_root<D: Batched>(leaves: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Output<D> {
    root_of_leaves::<D, _>(MerkleKind::Plain, leaves.into_iter())
}

/// Like [`merkle_root`], for leaves that are digests already and are not hashed again.
///
/// # Panics
/// If one is not as long as a digest.
///
/// ```
/// use hashlanes::{Digest, Sha256};
///
/// let root = hashlanes::merkle_root_of_digests::<Sha256>([[1; 32], [2; 32]]);
/// assert_eq!(root, Sha256::digest([[1; 32], [2; 32]].concat()));
/// ```
#[track_caller]
pub fn merkle_root_of_digests<D: Batched>(
    digests: impl IntoIterator<Item = impl AsRef<[u8]>>,
) -> Output<D> {
    let mut subtrees = Subtrees::<D>::new(MerkleKind::Plain);
    for (index, digest) in digests.into_iter().enumerate() {
        subtrees.window.push(node_of::<D>(index, digest.as_ref()));
        subtrees.fold_if_full();
    }
    subtrees.root()
}

/// The Merkle Tree Hash of RFC 6962 and RFC 9162, as in Certificate Transparency: a leaf's node is
/// `H(0x00 ‖ leaf)` and a parent is `H(0x01 ‖ left ‖ right)`. No leaves give `H("")`.
///
/// ```
/// use hashlanes::{Digest, Sha256};
///
/// assert_eq!(hashlanes::merkle_root_rfc6962::<Sha256>(["leaf"]), Sha256::digest("\0leaf"));
/// ```
pub fn merkle_root_rfc6962<D: Batched>(
    leaves: impl IntoIterator<Item = impl AsRef<[u8]>>,
) -> Output<D> {
    root_of_leaves::<D, _>(MerkleKind::Rfc6962, leaves.into_iter())
}

fn root_of_leaves<D: Batched, M: AsRef<[u8]>>(
    kind: MerkleKind,
    mut leaves: impl Iterator<Item = M>,
) -> Output<D> {
    const AT_ONCE: usize = 128;
    let (start, mut subtrees) = (kind.leaves::<D>(), Subtrees::<D>::new(kind));
    let mut some = ArrayVec::<M, AT_ONCE>::new();
    loop {
        some.extend(leaves.by_ref().take(AT_ONCE));
        let (done, window) = (subtrees.window.len(), &mut subtrees.window);
        window.extend(some.iter().map(|_| Output::<D>::default()));
        digest_all(&start, &some, D::OutputSize::USIZE, DigestArray::flatten(&mut window[done..]));
        subtrees.fold_if_full();
        if !some.is_full() {
            return subtrees.root();
        }
        some.clear();
    }
}

/// A tree so far, of a kind in which a node with no sibling moves up.
struct Subtrees<D: Batched> {
    parents: Parents<D>,
    /// The roots of whole subtrees, largest first: one for each set bit of `windows`.
    roots: ArrayVec<Output<D>, 64>,
    windows: u64,
    /// The leaves' nodes after those.
    window: ArrayVec<Output<D>, WINDOW>,
}

impl<D: Batched> Subtrees<D> {
    fn new(kind: MerkleKind) -> Self {
        Self {
            parents: kind.parents(),
            roots: ArrayVec::new(),
            windows: 0,
            window: ArrayVec::new(),
        }
    }

    #[inline]
    fn fold_if_full(&mut self) {
        if self.window.is_full() {
            self.windows += 1;
            self.fold(self.windows.trailing_zeros());
        }
    }

    /// Empties the window into a subtree, which then joins the last `joins` of the others.
    fn fold(&mut self, joins: u32) {
        let mut above = ArrayVec::<Output<D>, { WINDOW / 2 }>::new();
        while self.window.len() > 1 {
            above.extend((0..self.window.len().div_ceil(2)).map(|_| Output::<D>::default()));
            self.parents.level(&self.window, &mut above);
            self.window.clear();
            self.window.extend(above.drain(..));
        }
        if let Some(mut node) = self.window.pop() {
            for _ in 0..joins {
                node = self.parents.of(&self.roots.pop().expect("a subtree of this size"), &node);
            }
            self.roots.push(node);
        }
    }

    fn root(&mut self) -> Output<D> {
        self.fold(0);
        let root = self.roots.drain(..).rev().reduce(|right, left| self.parents.of(&left, &right));
        root.unwrap_or_else(empty_root::<D>)
    }
}
