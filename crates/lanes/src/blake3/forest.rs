//! The chunks of many messages, hashed in lanes and then folded up their trees a level at a time.
//!
//! A *stretch* is some neighbouring chunks of one message. At each level its nodes pair up from the
//! left. A first node that is a right child takes its sibling from the message's earlier stretches.
//! A last node with no sibling waits for a later stretch, or moves up if the message has ended.

use arrayvec::ArrayVec;
use blake3::hazmat::ChainingValue;
use blake3::{BLOCK_LEN, CHUNK_LEN, OUT_LEN};
use hashlanes_core::erased::WINDOW;
use hashlanes_core::{Group, Messages, Origin, Starts};
use hashlanes_primitives::Cpu;
use hashlanes_standard::blake3::{Nodes, hash_nodes, origin, width};

use crate::order::Order;
use crate::schedule::alike_together;

/// Where the results of a fold go. Messages are named by the numbers that their stretches have.
pub(super) trait Keeper {
    /// The node that waits at a level of a message's tree.
    fn waiting(&mut self, message: usize, level: usize) -> &mut ChainingValue;
    fn done(&mut self, message: usize, digest: &ChainingValue);
}

struct Stretch {
    message: usize,
    /// The index of its first node within the current level.
    position: u64,
    /// Its nodes at that level, but for `moved_up`.
    count: usize,
    ends: bool,
    moved_up: Option<ChainingValue>,
}

/// Up to [`WINDOW`] chunks, with at most one stretch of each message.
pub(super) struct Forest<'a> {
    cpu: Cpu,
    chunks: ArrayVec<&'a [u8], WINDOW>,
    origins: ArrayVec<Origin, WINDOW>,
    stretches: ArrayVec<Stretch, WINDOW>,
}

impl<'a> Forest<'a> {
    #[inline(always)]
    pub(super) fn new(cpu: Cpu) -> Self {
        Self { cpu, chunks: ArrayVec::new(), origins: ArrayVec::new(), stretches: ArrayVec::new() }
    }

    /// How many more chunks it takes.
    pub(super) fn room(&self) -> usize {
        self.chunks.remaining_capacity()
    }

    /// Adds the chunk `first`, which is number `position` of its message, and the chunks of `rest`.
    pub(super) fn add(
        &mut self,
        message: usize,
        position: u64,
        first: &'a [u8],
        rest: &'a [u8],
        ends: bool,
    ) {
        self.chunks.push(first);
        self.origins.push(origin(position, ends && position == 0 && rest.is_empty()));
        let mut count = 1;
        for chunk in rest.chunks(CHUNK_LEN) {
            self.chunks.push(chunk);
            self.origins.push(origin(position + count as u64, false));
            count += 1;
        }
        self.stretches.push(Stretch { message, position, count, ends, moved_up: None });
    }

    /// Hashes all that was added, and is empty again.
    pub(super) fn fold(&mut self, keeper: &mut dyn Keeper) {
        let mut values = ArrayVec::<ChainingValue, WINDOW>::new();
        values.extend(self.chunks.iter().map(|_| [0; OUT_LEN]));
        let chunks = Group {
            starts: Starts::Each(&self.origins),
            ..Group::of(Messages::Slices(&self.chunks), OUT_LEN)
        };
        hash_chunks(self.cpu, &chunks, values.as_flattened_mut());
        self.chunks.clear();

        // Each stretch may add a node that waited and one that moved up.
        let mut children = ArrayVec::<ChainingValue, { 2 * WINDOW + 2 }>::new();
        let mut level = 0;
        while !self.stretches.is_empty() {
            self.origins.clear();
            let mut nodes = &values[..];
            self.stretches.retain(|stretch| {
                let own = nodes.split_off(..stretch.count).expect("a value for each node");
                stretch.pair_up(own, level, keeper, &mut children, &mut self.origins)
            });
            let parents = Messages::records(children.as_flattened(), 2 * OUT_LEN);
            let parents =
                Group { starts: Starts::Each(&self.origins), ..Group::of(parents, OUT_LEN) };
            hash_nodes(self.cpu, Nodes::Parents, &parents, values.as_flattened_mut());
            children.clear();
            level += 1;
        }
        self.origins.clear();
    }
}

impl Stretch {
    /// Appends the children and the origin of each parent above its nodes, and moves up to those
    /// parents. Returns whether it has more to do there.
    #[inline]
    fn pair_up<const N: usize>(
        &mut self,
        nodes: &[ChainingValue],
        level: usize,
        keeper: &mut dyn Keeper,
        children: &mut ArrayVec<ChainingValue, N>,
        origins: &mut ArrayVec<Origin, WINDOW>,
    ) -> bool {
        if let (true, 0, [root], None) = (self.ends, self.position, nodes, &self.moved_up) {
            keeper.done(self.message, root);
            return false;
        }
        let before = children.len();
        if self.position % 2 == 1 {
            children.push(*keeper.waiting(self.message, level));
        }
        for node in nodes.iter().chain(&self.moved_up.take()) {
            children.push(*node);
        }
        let is_root = self.ends && self.position < 2 && children.len() - before == 2;
        if (children.len() - before) % 2 == 1 {
            let last = children.pop().expect("an odd number");
            match self.ends {
                true => self.moved_up = Some(last),
                false => *keeper.waiting(self.message, level) = last,
            }
        }
        (self.position, self.count) = (self.position / 2, (children.len() - before) / 2);
        (0..self.count).for_each(|_| origins.push(origin(0, is_root)));
        self.ends || self.count != 0
    }
}

/// Writes the value of each chunk of a group. Unless they are records, they are at most a window.
pub(super) fn hash_chunks(cpu: Cpu, chunks: &Group<'_>, values: &mut [u8]) {
    let mut order = Order::new();
    let chunks =
        alike_together(chunks, width(cpu), BLOCK_LEN, chunks.messages.extremes(), &mut order);
    hash_nodes(cpu, Nodes::Chunks, &chunks, values);
}
