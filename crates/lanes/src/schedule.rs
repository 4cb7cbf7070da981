//! The way of whole messages to their digests, a window at a time.
//!
//! Short messages go to the algorithm's group kernel, with those of like lengths side by side. Long
//! ones first have their whole blocks compressed by the engine, and their tails then follow the
//! short ones. An algorithm with no group kernel sends every block through the engine, and pads in
//! memory.

use arrayvec::ArrayVec;
use hashlanes_core::erased::{Bank, Shape, WINDOW};
use hashlanes_core::{Group, MAX_BLOCK_LEN, MAX_LANES, Messages, Origin, Padding, Starts};

use crate::engine::{Layout, Until, absorb, lanes_in_a_call};
use crate::order::Order;

/// Writes the digest of every message of a group, which has no order. If each message has its own
/// state, those states are spent.
pub(crate) fn digest(bank: &mut dyn Bank, group: &Group<'_>, digests: &mut [u8]) {
    let (shape, count) = (bank.shape(), group.count());
    if shape.width == 1 || count <= 1 || !shape.digests_groups && are_few(group) {
        return (0..count).for_each(|place| bank.digest_one(group, place, digests));
    }
    match group.messages {
        Messages::Records { len, .. } if len < long(shape, count) => {
            in_the_kernel(bank, shape, group, (len, len), digests)
        }
        _ if count <= WINDOW => window(bank, shape, group, digests),
        _ => in_windows(group, WINDOW, digests, &mut |group, digests| {
            window(bank, shape, group, digests)
        }),
    }
}

fn window(bank: &mut dyn Bank, shape: Shape, group: &Group<'_>, digests: &mut [u8]) {
    let extremes @ (_, longest) = group.messages.extremes();
    let long = long(shape, group.count());
    if longest < long {
        in_the_kernel(bank, shape, group, extremes, digests);
    } else if group.head.is_empty() {
        with_own_states(bank, group, &mut |bank, group| {
            if longest < shape.blocking.block_len {
                padded_in_memory(bank, shape, group, digests)
            } else {
                in_stages(bank, shape, group, long, digests)
            }
        });
    } else {
        in_windows(group, lanes_in_a_call(shape), digests, &mut |group, digests| {
            with_own_states(bank, group, &mut |bank, group| {
                after_heads(bank, shape, group, long, digests)
            });
        });
    }
}

/// Whether setting up the engine would cost more than lanes save: the blocks that are not in the
/// longest message.
fn are_few(group: &Group<'_>) -> bool {
    const FEW: usize = 4;
    let blocks = |len: usize| len / 64 + 1;
    group.count() <= FEW && {
        let all: usize = group.messages.iter().map(|message| blocks(message.len())).sum();
        all < FEW + blocks(group.messages.extremes().1)
    }
}

/// From this length on, one of `count` messages goes through the engine. In a group kernel each
/// lane waits for the longest, and the more messages there are, the more alike are neighbours.
fn long(shape: Shape, count: usize) -> usize {
    if shape.digests_groups { (count / 2).clamp(4, 32) * shape.blocking.block_len } else { 0 }
}

type Work<'w> = &'w mut dyn FnMut(&Group<'_>, &mut [u8]);

#[inline]
fn in_windows(group: &Group<'_>, at_once: usize, digests: &mut [u8], work: Work<'_>) {
    let (count, mut first) = (group.count(), 0);
    while first < count {
        let places = first..count.min(first + at_once);
        let starts = match group.starts {
            Starts::Each(origins) => Starts::Each(&origins[places.clone()]),
            one => one,
        };
        let window = Group { starts, messages: group.messages.part(places), ..*group };
        work(&window, &mut digests[first * group.digest_len..]);
        first += at_once;
    }
}

/// Lends a bank in which each message of a window has a state to change.
fn with_own_states(
    bank: &mut dyn Bank,
    group: &Group<'_>,
    work: &mut dyn FnMut(&mut dyn Bank, &Group<'_>),
) {
    let Starts::One(Origin { slot, length }) = group.starts else { return work(bank, group) };
    let mut origins = ArrayVec::<Origin, WINDOW>::new();
    for slot in 0..group.count() {
        origins.push(Origin { slot, length });
    }
    let group = Group { starts: Starts::Each(&origins), ..*group };
    bank.with_copies(slot, origins.len(), &mut |bank| work(bank, &group));
}

fn in_the_kernel(
    bank: &dyn Bank,
    shape: Shape,
    group: &Group<'_>,
    extremes: (usize, usize),
    digests: &mut [u8],
) {
    let mut order = Order::new();
    let group = &alike_together(group, shape.width, shape.blocking.block_len, extremes, &mut order);
    for turn in bank.digest_group(group, digests)..group.count() {
        bank.digest_one(group, group.place(turn), digests);
    }
}

/// A window in an order that gives neighbours about equally many blocks.
pub(crate) fn alike_together<'a>(
    group: &Group<'a>,
    width: usize,
    block_len: usize,
    (shortest, longest): (usize, usize),
    order: &'a mut Order,
) -> Group<'a> {
    // No padding needs more than an eighth of a block and a byte.
    let blocks = |len: usize| (group.head.len() + len) / block_len;
    match group.messages {
        Messages::Slices(slices)
            if slices.len() > width
                && shortest != longest
                && blocks(shortest.saturating_sub(1)) != blocks(longest + block_len / 8) =>
        {
            Group { order: Some(order.longest_first(slices, shortest, longest)), ..*group }
        }
        _ => *group,
    }
}

/// The messages of a window, as the engine takes them: a run for each, and what follows that.
struct Stage<'a> {
    slots: ArrayVec<usize, WINDOW>,
    runs: ArrayVec<&'a [u8], WINDOW>,
    origins: ArrayVec<Origin, WINDOW>,
    rests: ArrayVec<&'a [u8], WINDOW>,
}

impl<'a> Stage<'a> {
    #[inline(always)]
    fn new() -> Self {
        Self {
            slots: ArrayVec::new(),
            runs: ArrayVec::new(),
            origins: ArrayVec::new(),
            rests: ArrayVec::new(),
        }
    }

    #[inline(always)]
    fn push(&mut self, Origin { slot, length }: Origin, (run, rest): (&'a [u8], &'a [u8])) {
        self.slots.push(slot);
        self.runs.push(run);
        self.origins.push(Origin { slot, length: length.wrapping_add(run.len() as u64) });
        self.rests.push(rest);
    }

    /// Compresses the runs, and returns the group of the rests.
    fn absorb(&mut self, bank: &mut dyn Bank, digest_len: usize) -> Group<'_> {
        absorb(bank, &self.slots, &mut self.runs, Layout::Contiguous, Until::Drained);
        Group {
            starts: Starts::Each(&self.origins),
            ..Group::of(Messages::Slices(&self.rests), digest_len)
        }
    }
}

/// Compresses the block that the head begins, for up to [`MAX_LANES`] messages, and goes on.
#[inline(never)]
fn after_heads(
    bank: &mut dyn Bank,
    shape: Shape,
    group: &Group<'_>,
    long: usize,
    digests: &mut [u8],
) {
    let (head, blocking) = (group.head, shape.blocking);
    let mut buffers = [[0; MAX_BLOCK_LEN]; MAX_LANES];
    let mut stage = Stage::new();
    for (place, buffer) in buffers.iter_mut().enumerate().take(group.count()) {
        let message = group.messages.get(place);
        buffer[..head.len()].copy_from_slice(head);
        let parts = match blocking.fill(buffer, head.len() as u64, message).buffer_is_due {
            true => (&buffer[..blocking.block_len], &message[blocking.block_len - head.len()..]),
            false => (&[][..], &buffer[..head.len() + message.len()]),
        };
        stage.push(group.origin(place), parts);
    }
    let rests = stage.absorb(bank, group.digest_len);
    in_stages(bank, shape, &rests, long, digests);
}

/// Compresses the whole blocks of the long messages, and then ends all.
#[inline(never)]
fn in_stages(
    bank: &mut dyn Bank,
    shape: Shape,
    group: &Group<'_>,
    long: usize,
    digests: &mut [u8],
) {
    let mut stage = Stage::new();
    for place in 0..group.count() {
        let message = group.messages.get(place);
        let parts =
            if message.len() < long { (&[][..], message) } else { shape.blocking.split(message) };
        stage.push(group.origin(place), parts);
    }
    let rests = &stage.absorb(bank, group.digest_len);
    if shape.digests_groups {
        in_the_kernel(bank, shape, rests, rests.messages.extremes(), digests);
    } else {
        padded_in_memory(bank, shape, rests, digests);
    }
}

/// Ends messages that have their own states, and only their tails left.
#[inline(never)]
fn padded_in_memory(bank: &mut dyn Bank, shape: Shape, group: &Group<'_>, digests: &mut [u8]) {
    let mut paddings = ArrayVec::<Padding, MAX_LANES>::new();
    for _ in 0..group.count().min(lanes_in_a_call(shape)) {
        paddings.push(Padding::new());
    }
    in_windows(group, paddings.len(), digests, &mut |group, digests| {
        let (count, mut slots, mut runs) = (group.count(), [0; MAX_LANES], [&[][..]; MAX_LANES]);
        for (place, padding) in paddings[..count].iter_mut().enumerate() {
            let (Origin { slot, length }, tail) = (group.origin(place), group.messages.get(place));
            bank.pad(slot, tail, length.wrapping_add(tail.len() as u64), padding);
            (slots[place], runs[place]) = (slot, padding.bytes());
        }
        absorb(bank, &slots[..count], &mut runs[..count], Layout::Contiguous, Until::Drained);
        for place in 0..count {
            bank.output(slots[place], &mut digests[place * group.digest_len..][..group.digest_len]);
        }
    });
}

/// Writes the digests of whole messages under an algorithm of the registry.
#[cfg(feature = "any-chunked")]
pub(crate) fn digest_by_entry(
    entry: &hashlanes_core::erased::Entry,
    cpu: hashlanes_primitives::Cpu,
    messages: Messages<'_>,
    digests: &mut [u8],
) {
    match entry.blocks() {
        Some(blocks) => blocks.with_initial(cpu, entry.digest_len, &mut |bank| {
            digest(bank, &Group::of(messages, entry.digest_len), digests);
        }),
        None => entry.digest_each(cpu, messages, digests),
    }
}
