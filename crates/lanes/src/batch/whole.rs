//! The scheme of a hasher that the engine cannot see into, such as a CRC: one after another.

use alloc::boxed::Box;
use alloc::vec::Vec;

use hashlanes_core::Messages;
use hashlanes_core::erased::{Entry, Stream};
use hashlanes_primitives::Cpu;

use super::{Digests, LeafScheme, Scheme};
use crate::engine::Until;

pub(crate) struct Whole {
    entry: Entry,
    cpu: Cpu,
    hashers: Vec<Box<dyn Stream>>,
}

impl Whole {
    pub(crate) fn new(entry: &Entry, cpu: Cpu) -> Self {
        Self { entry: *entry, cpu, hashers: Vec::new() }
    }
}

impl LeafScheme for Whole {
    fn duplicate(&self) -> Box<dyn LeafScheme> {
        Box::new(Self {
            hashers: self.hashers.iter().map(|hasher| hasher.duplicate()).collect(),
            ..*self
        })
    }
}

impl Scheme for Whole {
    fn width(&self) -> usize {
        1
    }

    fn open(&mut self, stream: usize, like: Option<usize>) {
        if stream == self.hashers.len() {
            self.hashers.push(self.entry.hasher(self.cpu));
        }
        match like {
            Some(like) => self.hashers[stream] = self.hashers[like].duplicate(),
            None => self.hashers[stream].reset(),
        }
    }

    fn update(&mut self, ready: &mut [(usize, &[u8])], _: Until) {
        for (stream, data) in ready {
            self.hashers[*stream].update(core::mem::take(data));
        }
    }

    fn finish(&mut self, streams: &[usize], digests: &mut Digests) {
        streams.iter().for_each(|&stream| digests.push(&self.hashers[stream].finish()));
    }

    fn digest_each(&mut self, messages: Messages<'_>, digests: &mut Digests) -> bool {
        self.entry.digest_each(
            self.cpu,
            messages,
            digests.room(messages.count(), self.entry.digest_len),
        );
        true
    }
}
