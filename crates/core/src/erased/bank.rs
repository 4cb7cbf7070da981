//! The states of one algorithm, as the batch engine sees them.

#[cfg(feature = "alloc")]
use alloc::{boxed::Box, vec::Vec};

use arrayvec::ArrayVec;
use hashlanes_primitives::Cpu;

use super::{Kernels, Shape};
use crate::{BlockHash, Group, Inputs, MAX_LANES, Padding, Plain};

/// The most messages that are scheduled together. It is a multiple of every kernel's width.
pub const WINDOW: usize = 192;

/// A row of states, each named by its slot. Every method panics if a slot is absent.
pub trait Bank {
    /// The algorithm's shape.
    fn shape(&self) -> Shape;
    /// Compresses lane `i` of `inputs` into the state in `slots[i]`, for up to [`MAX_LANES`] lanes.
    fn compress(&mut self, slots: &[usize], inputs: Inputs<'_>);
    /// Makes the last blocks of a message of `length` bytes, which ends with `tail`.
    fn pad(&mut self, slot: usize, tail: &[u8], length: u64, padding: &mut Padding);
    /// Writes the digest of a final state.
    fn output(&self, slot: usize, digest: &mut [u8]);
    /// [`BlockHash::digest_group`].
    fn digest_group(&self, group: &Group<'_>, digests: &mut [u8]) -> usize;
    /// Writes the digest of the group's message at a place, with no lanes.
    fn digest_one(&self, group: &Group<'_>, place: usize, digests: &mut [u8]);
    /// Lends a bank of up to [`WINDOW`] copies of a state.
    fn with_copies(&self, slot: usize, count: usize, work: &mut dyn FnMut(&mut dyn Bank));
}

/// A [`Bank`] over states that the caller holds.
pub struct States<'a, S: 'static> {
    kernels: &'static Kernels<S>,
    cpu: Cpu,
    states: &'a mut [S],
}

impl<'a, S: Plain> States<'a, S> {
    /// A bank of `H`.
    #[inline]
    pub fn of<H: BlockHash<State = S>>(cpu: Cpu, states: &'a mut [S]) -> Self {
        Self::new(const { &Kernels::of::<H>() }, cpu, states)
    }

    #[inline]
    pub(super) fn new(kernels: &'static Kernels<S>, cpu: Cpu, states: &'a mut [S]) -> Self {
        Self { kernels, cpu, states }
    }
}

fn are_neighbours(slots: &[usize]) -> bool {
    slots.windows(2).all(|pair| pair[0] + 1 == pair[1])
}

impl<S: Plain> Bank for States<'_, S> {
    fn shape(&self) -> Shape {
        self.kernels.shape_on(self.cpu)
    }

    fn compress(&mut self, slots: &[usize], inputs: Inputs<'_>) {
        if are_neighbours(slots) {
            let states = &mut self.states[slots[0]..][..slots.len()];
            return (self.kernels.lanes)(self.cpu, states, inputs);
        }
        let mut lanes = ArrayVec::<S, MAX_LANES>::new();
        for &slot in slots {
            lanes.push(self.states[slot]);
        }
        (self.kernels.lanes)(self.cpu, &mut lanes, inputs);
        for i in 0..slots.len() {
            self.states[slots[i]] = lanes[i];
        }
    }

    fn pad(&mut self, slot: usize, tail: &[u8], length: u64, padding: &mut Padding) {
        (self.kernels.pad)(&mut self.states[slot], tail, length, padding);
    }

    fn output(&self, slot: usize, digest: &mut [u8]) {
        (self.kernels.output)(self.cpu, &self.states[slot], digest);
    }

    fn digest_group(&self, group: &Group<'_>, digests: &mut [u8]) -> usize {
        match self.kernels.padding_itself {
            Some((_, digest_group)) => digest_group(self.cpu, self.states, group, digests),
            None => 0,
        }
    }

    fn digest_one(&self, group: &Group<'_>, place: usize, digests: &mut [u8]) {
        let origin = group.origin(place);
        let digest = &mut digests[place * group.digest_len..][..group.digest_len];
        let start = (self.states[origin.slot], origin.length);
        self.kernels.digest_after(self.cpu, start, [group.head, group.messages.get(place)], digest);
    }

    fn with_copies(&self, slot: usize, count: usize, work: &mut dyn FnMut(&mut dyn Bank)) {
        let mut copies = ArrayVec::<S, WINDOW>::new();
        for _ in 0..count {
            copies.push(self.states[slot]);
        }
        work(&mut States { kernels: self.kernels, cpu: self.cpu, states: &mut copies });
    }
}

/// States that are kept between calls. With the `zeroize` feature, they are overwritten when
/// dropped.
#[cfg(feature = "alloc")]
pub trait OwnedBank: Send + Sync {
    /// Lends the states.
    fn with(&mut self, work: &mut dyn FnMut(&mut dyn Bank));
    /// Puts a copy of the state in slot `like`, or the initial state, in a slot. That may be the
    /// one after the last.
    fn set(&mut self, slot: usize, like: Option<usize>);
    /// A state's byte form.
    fn save(&self, slot: usize) -> Vec<u8>;
    /// Reads a state's byte form.
    fn load(&mut self, slot: usize, bytes: &[u8]);
    /// A copy of the whole bank.
    fn duplicate(&self) -> Box<dyn OwnedBank>;
}

#[cfg(feature = "alloc")]
#[derive(Clone)]
pub(super) struct Owned<S: Plain> {
    pub(super) kernels: &'static Kernels<S>,
    pub(super) cpu: Cpu,
    pub(super) initial: S,
    pub(super) states: Vec<S>,
}

#[cfg(all(feature = "alloc", feature = "zeroize"))]
impl<S: Plain> Drop for Owned<S> {
    fn drop(&mut self) {
        self.states.fill(self.initial);
        zeroize::optimization_barrier(&self.states[..]);
    }
}

#[cfg(feature = "alloc")]
impl<S: Plain> OwnedBank for Owned<S> {
    fn with(&mut self, work: &mut dyn FnMut(&mut dyn Bank)) {
        work(&mut States { kernels: self.kernels, cpu: self.cpu, states: &mut self.states });
    }

    fn set(&mut self, slot: usize, like: Option<usize>) {
        if slot == self.states.len() {
            self.states.push(self.initial);
        }
        self.states[slot] = *like.map_or(&self.initial, |like| &self.states[like]);
    }

    fn save(&self, slot: usize) -> Vec<u8> {
        let mut bytes = alloc::vec![0; S::LEN];
        self.states[slot].write_bytes(&mut bytes);
        bytes
    }

    fn load(&mut self, slot: usize, bytes: &[u8]) {
        self.states[slot] = Plain::read_bytes(bytes);
    }

    fn duplicate(&self) -> Box<dyn OwnedBank> {
        Box::new(self.clone())
    }
}
