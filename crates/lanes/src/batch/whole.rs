//! The scheme of a hasher that the engine cannot see into, such as a CRC: one after another.

use alloc::boxed::Box;
use alloc::vec::Vec;

use hashlanes_core::DigestBytes;
use hashlanes_core::erased::Stream;

use super::{LeafScheme, Scheme, place};

pub(super) struct Whole {
    fresh: Box<dyn Stream>,
    hashers: Vec<Box<dyn Stream>>,
}

impl Whole {
    pub(super) fn new(fresh: Box<dyn Stream>) -> Self {
        Self { fresh, hashers: Vec::new() }
    }
}

impl LeafScheme for Whole {
    fn leaf_digests(&mut self, streams: &[usize]) -> Vec<u8> {
        streams.iter().flat_map(|&stream| self.hashers[stream].finish().to_vec()).collect()
    }

    fn digest_whole(&mut self, messages: &mut dyn Iterator<Item = &[u8]>, mut digests: &mut [u8]) {
        for message in messages {
            self.fresh.update(message);
            let digest = self.fresh.finish();
            self.fresh.reset();
            digests.split_off_mut(..digest.len()).expect("a place").copy_from_slice(&digest);
        }
    }

    fn duplicate(&self) -> Box<dyn LeafScheme> {
        let hashers = self.hashers.iter().map(|hasher| hasher.duplicate()).collect();
        Box::new(Self { fresh: self.fresh.duplicate(), hashers })
    }
}

impl Scheme for Whole {
    fn width(&self) -> usize {
        1
    }

    fn open(&mut self, stream: usize, like: Option<usize>) {
        let hasher = like.map_or(&self.fresh, |like| &self.hashers[like]).duplicate();
        place(&mut self.hashers, stream, hasher);
    }

    fn update(&mut self, ready: &mut [(usize, &[u8])], _: bool) {
        for (stream, data) in ready {
            self.hashers[*stream].update(core::mem::take(data));
        }
    }

    fn finish(&mut self, streams: &[usize], digests: &mut Vec<DigestBytes>) {
        digests.extend(streams.iter().map(|&stream| self.hashers[stream].finish()));
    }
}
