//! The scheme of BLAKE3.
//!
//! A stream's last chunk so far waits in a buffer, because it may be the end of the message. So no
//! node that an update makes is a root. The `blake3` crate takes a stream that starts with a long
//! piece, and the parts of a large message.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::Range;

use arrayvec::ArrayVec;
use blake3::hazmat::{ChainingValue, HasherExt};
use blake3::{CHUNK_LEN, OUT_LEN};
use hashlanes_core::Messages;
use hashlanes_core::erased::WINDOW;
use hashlanes_primitives::Cpu;

use super::forest::{Forest, Keeper};
use super::{Blake3, Places, long};
use crate::Batched;
use crate::batch::{Digests, Scheme};
use crate::engine::Until;

pub(super) struct Streams {
    cpu: Cpu,
    streams: Vec<Stream>,
    /// For each stream and each level of its tree, the node that waits for its right sibling.
    waiting: Vec<Vec<ChainingValue>>,
}

#[derive(Clone, Default)]
struct Stream {
    /// The number of chunks before the buffer's.
    position: u64,
    buffer: ArrayVec<u8, CHUNK_LEN>,
    /// If it has this, it has no position and an empty buffer.
    long: Option<Box<blake3::Hasher>>,
    /// Its length, if it is a part.
    part: Option<u64>,
}

impl Streams {
    pub(super) fn new(cpu: Cpu) -> Self {
        Self { cpu, streams: Vec::new(), waiting: Vec::new() }
    }
}

/// The keeper of a fold whose message `i` is stream `streams[i]`.
struct Results<'a> {
    streams: &'a [usize],
    waiting: &'a mut [Vec<ChainingValue>],
    digests: &'a mut [u8],
}

impl Keeper for Results<'_> {
    fn waiting(&mut self, message: usize, level: usize) -> &mut ChainingValue {
        let levels = &mut self.waiting[self.streams[message]];
        levels.resize(levels.len().max(level + 1), [0; OUT_LEN]);
        &mut levels[level]
    }

    fn done(&mut self, message: usize, digest: &ChainingValue) {
        Places(self.digests).done(message, digest);
    }
}

impl Scheme for Streams {
    /// A file of a few kilobytes has that many chunks, so half as many streams as lanes fill them.
    fn width(&self) -> usize {
        Blake3::width(self.cpu).div_ceil(2)
    }

    fn open(&mut self, stream: usize, like: Option<usize>) {
        if stream == self.streams.len() {
            self.streams.push(Stream::default());
            self.waiting.push(Vec::new());
        }
        if let Some(like) = like {
            (self.streams[stream], self.waiting[stream]) =
                (self.streams[like].clone(), self.waiting[like].clone());
        } else {
            let Stream { position, buffer, long, part } = &mut self.streams[stream];
            (*position, *long, *part) = (0, None, None);
            buffer.clear();
        }
    }

    fn make_part(&mut self, stream: usize, range: Range<u64>, _: bool) {
        let Stream { long, part, .. } = &mut self.streams[stream];
        long.insert(Box::default()).set_input_offset(range.start);
        *part = Some(range.end - range.start);
    }

    fn update(&mut self, ready: &mut [(usize, &[u8])], _: Until) {
        // Those with more than fits in the buffer: its chunk if it has one, then the rest.
        let (mut numbers, mut rests) = (Vec::new(), Vec::new());
        for (number, data) in ready {
            let (stream, mut data) = (&mut self.streams[*number], core::mem::take(data));
            if let Some(long) = &mut stream.long {
                long.update(data);
            } else if stream.position == 0 && data.len() >= long(self.cpu).max(CHUNK_LEN) {
                stream.long.insert(Box::default()).update(&stream.buffer).update(data);
                stream.buffer.clear();
            } else if stream.buffer.try_extend_from_slice(data).is_err() {
                if !stream.buffer.is_empty() {
                    let fill = data
                        .split_off(..stream.buffer.remaining_capacity())
                        .expect("more than fits");
                    stream.buffer.try_extend_from_slice(fill).expect("it fits");
                }
                numbers.push(*number);
                rests.push(data);
            }
        }
        let whole = |rest: &[u8]| (rest.len() - 1) / CHUNK_LEN * CHUNK_LEN;
        let mut forest = Forest::new(self.cpu);
        let results =
            &mut Results { streams: &numbers, waiting: &mut self.waiting, digests: &mut [] };
        for (message, (&number, rest)) in numbers.iter().zip(&rests).enumerate() {
            let Stream { mut position, ref buffer, .. } = self.streams[number];
            let (mut first, mut chunks) = (&buffer[..], &rest[..whole(rest)]);
            while !first.is_empty() || !chunks.is_empty() {
                if first.is_empty() {
                    (first, chunks) = chunks.split_at(CHUNK_LEN);
                }
                let more;
                (more, chunks) = chunks.split_at(chunks.len().min((forest.room() - 1) * CHUNK_LEN));
                forest.add(message, position, core::mem::take(&mut first), more, false);
                position += 1 + (more.len() / CHUNK_LEN) as u64;
                if forest.room() == 0 {
                    forest.fold(results);
                }
            }
        }
        forest.fold(results);
        drop(forest);
        for (&number, rest) in numbers.iter().zip(rests) {
            let (stream, (chunks, last)) = (&mut self.streams[number], rest.split_at(whole(rest)));
            stream.position += ((stream.buffer.len() + chunks.len()) / CHUNK_LEN) as u64;
            stream.buffer.clear();
            stream.buffer.try_extend_from_slice(last).expect("at most a chunk");
        }
    }

    fn finish(&mut self, streams: &[usize], digests: &mut Digests) {
        for numbers in streams.chunks(WINDOW) {
            let (streams, digests) = (
                numbers.iter().map(|&number| &self.streams[number]),
                digests.room(numbers.len(), OUT_LEN),
            );
            assert!(
                streams.clone().all(|stream| stream.part.is_none()),
                "a part is finished by `finish_parts`"
            );
            if streams.clone().all(|stream| stream.position == 0) {
                let chunks = ArrayVec::<_, WINDOW>::from_iter(
                    streams.clone().map(|stream| &stream.buffer[..]),
                );
                Blake3::with_cpu(self.cpu).digest_each(Messages::Slices(&chunks), OUT_LEN, digests);
            } else {
                let mut forest = Forest::new(self.cpu);
                for (message, stream) in streams.clone().enumerate() {
                    forest.add(message, stream.position, &stream.buffer, &[], true);
                }
                forest.fold(&mut Results { streams: numbers, waiting: &mut self.waiting, digests });
            }
            for (message, stream) in streams.enumerate() {
                if let Some(long) = &stream.long {
                    Places(digests).done(message, long.finalize().as_bytes());
                }
            }
        }
    }

    fn finish_parts(&mut self, streams: &[usize]) -> Vec<Vec<u8>> {
        let value = |&stream: &usize| match &self.streams[stream] {
            Stream { long: Some(long), part, .. } if *part == Some(long.count()) => {
                long.finalize_non_root().to_vec()
            }
            _ => panic!("a stream is no part, or has not taken exactly its range"),
        };
        streams.iter().map(value).collect()
    }

    fn digest_each(&mut self, messages: Messages<'_>, digests: &mut Digests) -> bool {
        Blake3::with_cpu(self.cpu).digest_each(
            messages,
            OUT_LEN,
            digests.room(messages.count(), OUT_LEN),
        );
        true
    }
}
