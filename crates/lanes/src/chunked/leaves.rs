//! The scheme of every chunked digest.
//!
//! A leaf that lies whole in the caller's data is hashed there, in lanes with the other whole
//! leaves of the call. A leaf that arrives in pieces is a plain stream. So small leaves fill the
//! lanes from one buffer, and leaves of megabytes fill them from one stream each.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::Range;

use hashlanes_core::Messages;
use hashlanes_primitives::Cpu;

use super::{Chunking, Join, Root};
use crate::batch::{Digests, LeafScheme, Scheme, place};
use crate::engine::Until;
use crate::schedule::digest_by_entry;

#[derive(Clone)]
pub(super) struct Leaves {
    chunking: Chunking,
    cpu: Cpu,
    /// Plain stream `i` is the incomplete leaf of message `i`.
    plain: Box<dyn LeafScheme>,
    messages: Vec<Message>,
}

#[derive(Clone)]
struct Message {
    /// How many of its bytes come before the next that it takes.
    position: u64,
    sink: Sink,
}

/// Where the values of a message's leaves go.
enum Sink {
    Join(Box<dyn Join>),
    /// The stream is one part of a [`Split`](crate::Split), which is joined elsewhere.
    Part {
        values: Vec<u8>,
        end: u64,
        is_last: bool,
    },
}

impl Clone for Sink {
    fn clone(&self) -> Self {
        match self {
            Self::Join(join) => Self::Join(join.duplicate()),
            Self::Part { values, end, is_last } => {
                Self::Part { values: values.clone(), end: *end, is_last: *is_last }
            }
        }
    }
}

impl Message {
    fn push(&mut self, bytes: &[u8]) {
        match &mut self.sink {
            Sink::Join(join) => join.push(bytes),
            Sink::Part { values, .. } => values.extend_from_slice(bytes),
        }
    }
}

impl Leaves {
    pub(super) fn new(chunking: &Chunking, cpu: Cpu) -> Self {
        Self {
            chunking: *chunking,
            cpu,
            plain: <dyn LeafScheme>::of(chunking.leaf, cpu),
            messages: Vec::new(),
        }
    }

    /// Its back end, if a message has taken in nothing.
    pub(super) fn cpu_if_fresh(&self, stream: usize) -> Option<Cpu> {
        (self.messages[stream].position == 0).then_some(self.cpu)
    }

    fn hash_roots(&self, messages: Messages<'_>, digests: &mut Digests) {
        let root = self.chunking.root;
        digest_by_entry(root, self.cpu, messages, digests.room(messages.count(), root.digest_len));
    }

    /// The bytes that a message's current leaf has.
    fn filled(&self, stream: usize) -> u64 {
        self.messages[stream].position % self.chunking.leaf_len
    }

    fn is_raw(&self, stream: usize) -> bool {
        self.chunking.first_leaf_is_raw && self.messages[stream].position < self.chunking.leaf_len
    }

    /// The start of `data` that fits in a message's current leaf.
    fn piece<'a>(&self, stream: usize, data: &'a [u8]) -> &'a [u8] {
        let room = self.chunking.leaf_len - self.filled(stream);
        &data[..room.min(data.len() as u64) as usize]
    }

    /// Takes each piece of data that is not a whole leaf, up to the end of its leaf.
    fn take_pieces(&mut self, ready: &mut [(usize, &[u8])], until: Until) {
        let (mut pieces, mut owners) = (Vec::new(), Vec::new());
        for (i, (stream, data)) in ready.iter_mut().enumerate() {
            if self.is_raw(*stream) {
                let piece = self.piece(*stream, data);
                self.messages[*stream].push(piece);
                self.messages[*stream].position += piece.len() as u64;
                *data = &data[piece.len()..];
            }
            let piece = self.piece(*stream, data);
            if !piece.is_empty() && piece.len() as u64 != self.chunking.leaf_len {
                pieces.push((*stream, piece));
                owners.push((i, piece.len()));
            }
        }
        self.plain.update(&mut pieces, until);
        let mut complete = Vec::new();
        for ((stream, left), (i, len)) in pieces.into_iter().zip(owners) {
            let taken = len - left.len();
            ready[i].1 = &ready[i].1[taken..];
            self.messages[stream].position += taken as u64;
            if taken != 0 && self.filled(stream) == 0 {
                complete.push(stream);
            }
        }
        self.end_leaves(&complete);
    }

    /// Passes on the digest of each message's incomplete leaf, and starts its next.
    fn end_leaves(&mut self, streams: &[usize]) {
        let mut digests = Digests::default();
        self.plain.finish(streams, &mut digests);
        for (&stream, digest) in
            streams.iter().zip(digests.bytes().chunks(self.chunking.leaf.digest_len))
        {
            self.messages[stream].push(digest);
            self.plain.open(stream, None);
        }
    }

    fn take_whole_leaves(&mut self, ready: &mut [(usize, &[u8])]) {
        let Ok(leaf_len) = usize::try_from(self.chunking.leaf_len) else { return };
        let mut runs = Vec::new();
        for (stream, data) in ready {
            if data.len() >= leaf_len && self.filled(*stream) == 0 {
                let leaves;
                (leaves, *data) = data.split_at(data.len() - data.len() % leaf_len);
                runs.push((*stream, leaves));
            }
        }
        let digests_len = |leaves: &[u8]| leaves.len() / leaf_len * self.chunking.leaf.digest_len;
        let leaves =
            Vec::from_iter(runs.iter().flat_map(|(_, leaves)| leaves.chunks_exact(leaf_len)));
        let mut digests = Digests::default();
        self.plain.digest_each(Messages::Slices(&leaves), &mut digests);
        let mut digests = digests.bytes();
        for (stream, leaves) in runs {
            let own;
            (own, digests) = digests.split_at(digests_len(leaves));
            self.messages[stream].push(own);
            self.messages[stream].position += leaves.len() as u64;
        }
    }

    /// Appends each message's trailer, and ends its last leaf.
    fn end_messages(&mut self, mut streams: Vec<usize>) {
        let trailer =
            |&stream: &usize| (stream, (self.chunking.trailer)(self.messages[stream].position));
        self.update(&mut streams.iter().map(trailer).collect::<Vec<_>>(), Until::Drained);
        streams.retain(|&stream| self.filled(stream) != 0 && !self.is_raw(stream));
        self.end_leaves(&streams);
    }
}

impl Scheme for Leaves {
    fn width(&self) -> usize {
        self.plain.width()
    }

    fn open(&mut self, stream: usize, like: Option<usize>) {
        self.plain.open(stream, like);
        let message = match like {
            Some(like) => self.messages[like].clone(),
            None => {
                let join = (self.chunking.join)(&self.chunking, self.cpu);
                Message { position: 0, sink: Sink::Join(join) }
            }
        };
        place(&mut self.messages, stream, message);
    }

    fn make_part(&mut self, stream: usize, range: Range<u64>, is_last: bool) {
        assert!(
            range.start.is_multiple_of(self.chunking.leaf_len),
            "the split is of this algorithm"
        );
        let sink = Sink::Part { values: Vec::new(), end: range.end, is_last };
        self.messages[stream] = Message { position: range.start, sink };
    }

    fn update(&mut self, ready: &mut [(usize, &[u8])], until: Until) {
        let waiting =
            |ready: &[(usize, &[u8])]| ready.iter().filter(|(_, data)| !data.is_empty()).count();
        let at_first = waiting(ready);
        while waiting(ready) != 0 && (until == Until::Drained || waiting(ready) == at_first) {
            self.take_pieces(ready, until);
            self.take_whole_leaves(ready);
        }
    }

    fn finish(&mut self, streams: &[usize], digests: &mut Digests) {
        let lengths: Vec<_> =
            streams.iter().map(|&stream| self.messages[stream].position).collect();
        self.end_messages(streams.to_vec());
        let finish = |(&stream, len): (&usize, u64)| match &mut self.messages[stream].sink {
            Sink::Join(join) => join.finish(len),
            Sink::Part { .. } => panic!("a part is finished by `finish_parts`"),
        };
        let roots: Vec<_> = streams.iter().zip(lengths).map(finish).collect();
        let last_messages = Vec::from_iter(roots.iter().filter_map(|root| match root {
            Root::HashOf(message) => Some(&message[..]),
            Root::Digest(_) => None,
        }));
        if last_messages.len() == roots.len() {
            return self.hash_roots(Messages::Slices(&last_messages), digests);
        }
        let mut hashed = Digests::default();
        self.hash_roots(Messages::Slices(&last_messages), &mut hashed);
        let mut hashed = hashed.iter();
        for root in &roots {
            digests.push(&match root {
                Root::Digest(digest) => *digest,
                Root::HashOf(_) => hashed.next().expect("a digest for each message"),
            });
        }
    }

    fn digest_each(&mut self, messages: Messages<'_>, digests: &mut Digests) -> bool {
        let are_short = self.chunking.is_short(messages.extremes().1);
        if are_short {
            self.hash_roots(messages, digests);
        }
        are_short
    }

    fn finish_parts(&mut self, streams: &[usize]) -> Vec<Vec<u8>> {
        let is_last = |&stream: &usize| match self.messages[stream] {
            Message { position, sink: Sink::Part { end, is_last, .. } } if position == end => {
                is_last
            }
            _ => panic!("a stream is no part, or has not taken exactly its range"),
        };
        self.end_messages(streams.iter().copied().filter(is_last).collect());
        let values = |&stream: &usize| match &mut self.messages[stream].sink {
            Sink::Part { values, .. } => core::mem::take(values),
            Sink::Join(_) => unreachable!("each stream is a part"),
        };
        streams.iter().map(values).collect()
    }
}
