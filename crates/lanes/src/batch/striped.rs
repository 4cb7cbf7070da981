//! The scheme of `<inner>-x<j>`: each message is j plain streams, which take its stripes in turn.
//!
//! Plain streams `0..j` hold the lanes' prefixes and stream `j` the root's, so they are compressed
//! once for the batch. Where j lanes do not fill a kernel, those of several messages share it.

use alloc::vec::Vec;

use hashlanes_core::Messages;
use hashlanes_core::erased::{Entry, WINDOW};
use hashlanes_primitives::Cpu;

use super::plain::{Plain, slot};
use super::{Digests, Scheme, place};
use crate::engine::{Layout, Until, absorb};
use crate::stripes::Stripes;

pub(super) struct Striped {
    plain: Plain,
    stripes: Stripes,
    /// How many bytes of its current row each message has.
    positions: Vec<usize>,
}

impl Striped {
    pub(super) fn new(entry: &Entry, cpu: Cpu, j: usize) -> Self {
        let mut plain = Plain::new(entry, cpu);
        let stripes = Stripes::new(plain.shape, j);
        (0..=j).for_each(|stream| plain.open(stream, None));
        let prefixes: Vec<_> = (0..=j).map(|index| stripes.prefix(index)).collect();
        let prefixes = prefixes.iter().map(|prefix| &prefix[..stripes.stripe_len]);
        plain.update(&mut prefixes.enumerate().collect::<Vec<_>>(), Until::Drained);
        Self { plain, stripes, positions: Vec::new() }
    }

    /// The plain stream of a message's first lane.
    fn first_lane(&self, stream: usize) -> usize {
        (stream + 1) * self.stripes.j + 1
    }

    /// Takes each message's bytes up to the end of its row, if it is inside one or `begin` is set.
    fn take_partial_rows(&mut self, ready: &mut [(usize, &[u8])], begin: bool) {
        let (stripe_len, row_len) = (self.stripes.stripe_len, self.stripes.row_len());
        let mut pieces = Vec::new();
        for (stream, data) in ready {
            let mut position = self.positions[*stream];
            while (begin || position != 0) && !data.is_empty() {
                let piece;
                (piece, *data) = data.split_at(data.len().min(stripe_len - position % stripe_len));
                pieces.push((self.first_lane(*stream) + position / stripe_len, piece));
                position = (position + piece.len()) % row_len;
            }
            self.positions[*stream] = position;
        }
        self.plain.update(&mut pieces, Until::Drained);
    }

    fn take_whole_rows(&mut self, ready: &mut [(usize, &[u8])]) {
        let stripes @ Stripes { j, stripe_len, .. } = self.stripes;
        let row_len = stripes.row_len();
        let (mut slots, mut runs) = (Vec::new(), Vec::new());
        for (stream, data) in ready.iter_mut().filter(|(_, data)| data.len() >= row_len) {
            let rows;
            (rows, *data) = data.split_at(data.len() - data.len() % row_len);
            let first = self.first_lane(*stream);
            (first..first + j).for_each(|lane| self.plain.count(lane, rows.len() / j));
            if j >= self.plain.width() {
                self.plain.bank.with(&mut |bank| stripes.absorb(bank, slot(first), 0..j, rows));
            } else {
                slots.extend(slot(first)..slot(first + j));
                runs.extend((0..j).map(|lane| &rows[lane * stripe_len..]));
            }
        }
        let layout = Layout::Striped { stripe_len, row_len };
        for (slots, runs) in slots.chunks(WINDOW).zip(runs.chunks_mut(WINDOW)) {
            self.plain.bank.with(&mut |bank| absorb(bank, slots, runs, layout, Until::Drained));
        }
    }
}

impl Scheme for Striped {
    fn width(&self) -> usize {
        self.plain.width().div_ceil(self.stripes.j)
    }

    fn open(&mut self, stream: usize, like: Option<usize>) {
        let (from, to) = (like.map_or(0, |like| self.first_lane(like)), self.first_lane(stream));
        (0..self.stripes.j).for_each(|lane| self.plain.open(to + lane, Some(from + lane)));
        let position = like.map_or(0, |like| self.positions[like]);
        place(&mut self.positions, stream, position);
    }

    fn update(&mut self, ready: &mut [(usize, &[u8])], _: Until) {
        self.take_partial_rows(ready, false);
        self.take_whole_rows(ready);
        self.take_partial_rows(ready, true);
    }

    fn finish(&mut self, streams: &[usize], digests: &mut Digests) {
        let (mut lanes, mut leaves) = (Vec::new(), Digests::default());
        for &stream in streams {
            lanes.extend(self.first_lane(stream)..self.first_lane(stream + 1));
        }
        self.plain.finish(&lanes, &mut leaves);
        let roots = Messages::records(leaves.bytes(), self.stripes.j * self.plain.digest_len);
        self.plain.digest_after(Some(self.stripes.j), roots, digests);
    }
}
