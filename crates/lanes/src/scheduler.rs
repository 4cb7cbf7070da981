//! The multi-buffer scheduler: keeps every lane of a kernel busy with some message.

use hashlanes_constructions::{
    BlockHash, Inputs, MAX_DIGEST_LEN, MAX_WIDTH, Padding, digest_in_step,
};
use hashlanes_primitives::Cpu;

/// A source of messages. Each open message has a slot, below the algorithm's width.
pub(crate) trait Feed {
    /// Starts the next message in `slot`; false if there is none.
    fn open(&mut self, slot: usize) -> bool;
    /// Whether a message has turned up since `open` found none.
    fn has_more(&mut self) -> bool {
        false
    }
    /// The bytes that are ready and not yet consumed.
    fn pending(&self, slot: usize) -> &[u8];
    fn consume(&mut self, slot: usize, len: usize);
    /// Called when less than a block is pending.
    fn refill(&mut self, slot: usize) -> Refill;
    /// Takes the digest, and closes the message.
    fn finish(&mut self, slot: usize, digest: &[u8]);
}

#[cfg_attr(not(feature = "std"), allow(dead_code))]
pub(crate) enum Refill {
    /// More bytes are pending.
    More,
    /// The pending bytes are the last.
    End,
    /// The message is closed, and gets no digest.
    Failed,
}

type InStep = fn(Cpu, &[&[u8]], &mut [Padding; MAX_WIDTH], &mut [u8]);

/// The scheduler of one algorithm, with its type erased.
#[derive(Clone, Copy)]
pub struct Scheduler {
    /// How many messages it hashes at once.
    pub width: fn(Cpu) -> usize,
    pub(crate) run: fn(Cpu, &mut dyn Feed),
    pub(crate) in_step: InStep,
    pub(crate) digest_len: usize,
}

impl Scheduler {
    /// The scheduler of `H`.
    pub const fn of<H: BlockHash>() -> Self {
        Self {
            width: width::<H>,
            run: run::<H>,
            in_step: digest_in_step::<H>,
            digest_len: H::DIGEST_LEN,
        }
    }
}

pub(crate) fn width<H: BlockHash>(cpu: Cpu) -> usize {
    H::width(cpu).clamp(1, MAX_WIDTH)
}

#[derive(Clone, Copy)]
enum Phase {
    Idle,
    /// This many bytes of the message are compressed.
    Body(u64),
    /// This many bytes of its padded end are compressed.
    Padding(usize),
}

/// Busy lanes come first, because a kernel wants their states side by side.
struct Bank<H: BlockHash> {
    cpu: Cpu,
    busy: usize,
    states: [H::State; MAX_WIDTH],
    lanes: [(usize, Phase); MAX_WIDTH],
    /// By slot.
    paddings: [Padding; MAX_WIDTH],
    /// The feed has said that it has no more messages.
    drained: bool,
}

fn run<H: BlockHash>(cpu: Cpu, feed: &mut dyn Feed) {
    let mut bank = Bank::<H> {
        cpu,
        busy: width::<H>(cpu),
        states: [H::initial(); MAX_WIDTH],
        lanes: core::array::from_fn(|slot| (slot, Phase::Idle)),
        paddings: [const { Padding::new() }; MAX_WIDTH],
        drained: false,
    };
    loop {
        if bank.drained && feed.has_more() {
            (bank.drained, bank.busy) = (false, width::<H>(cpu));
        }
        let mut lane = 0;
        while lane < bank.busy {
            if bank.make_ready(lane, feed) {
                lane += 1;
            } else {
                bank.busy -= 1;
                bank.states[lane] = bank.states[bank.busy];
                bank.lanes.swap(lane, bank.busy);
            }
        }
        if bank.busy == 0 {
            return;
        }
        bank.compress(feed);
    }
}

impl<H: BlockHash> Bank<H> {
    /// Moves a lane on until it has a block to compress; false if no message is left for it.
    fn make_ready(&mut self, lane: usize, feed: &mut dyn Feed) -> bool {
        let (state, (slot, phase)) = (&mut self.states[lane], &mut self.lanes[lane]);
        let (slot, padding) = (*slot, &mut self.paddings[*slot]);
        loop {
            *phase = match *phase {
                Phase::Idle if self.drained || !feed.open(slot) => {
                    self.drained = true;
                    return false;
                }
                Phase::Idle => {
                    *state = H::initial();
                    Phase::Body(0)
                }
                Phase::Body(_) if feed.pending(slot).len() >= H::BLOCK_LEN => return true,
                Phase::Body(done) => match feed.refill(slot) {
                    Refill::More => continue,
                    Refill::Failed => Phase::Idle,
                    Refill::End => {
                        let tail = feed.pending(slot);
                        padding.finish::<H>(state, tail, done + tail.len() as u64);
                        Phase::Padding(0)
                    }
                },
                Phase::Padding(done) if done < padding.bytes().len() => return true,
                Phase::Padding(_) => {
                    let digest = &mut [0; MAX_DIGEST_LEN][..H::DIGEST_LEN];
                    H::output(self.cpu, state, digest);
                    feed.finish(slot, digest);
                    Phase::Idle
                }
            };
        }
    }

    /// Runs all busy lanes until the first has no whole block left.
    fn compress(&mut self, feed: &mut dyn Feed) {
        let lanes = &mut self.lanes[..self.busy];
        let inputs = &mut [&[][..]; MAX_WIDTH][..lanes.len()];
        let mut shortest = usize::MAX;
        for (input, &(slot, phase)) in inputs.iter_mut().zip(&*lanes) {
            *input = match phase {
                Phase::Padding(done) => &self.paddings[slot].bytes()[done..],
                _ => feed.pending(slot),
            };
            shortest = shortest.min(input.len());
        }
        let len = shortest - shortest % H::BLOCK_LEN;
        H::lanes(self.cpu, &mut self.states[..lanes.len()], Inputs::contiguous(inputs, len));
        for (slot, phase) in lanes {
            match phase {
                Phase::Body(done) => {
                    *done += len as u64;
                    feed.consume(*slot, len);
                }
                Phase::Padding(done) => *done += len,
                Phase::Idle => unreachable!("a busy lane has a message"),
            }
        }
    }
}
