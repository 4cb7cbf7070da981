//! A [`BlockHash`] as a table of functions. All that uses the table is generic only over the state,
//! which most algorithms share with others.

use hashlanes_primitives::Cpu;

use crate::{BlockHash, Blocking, Group, Inputs, MAX_BLOCK_LEN, MAX_LANES, Padding, Plain};

/// What the engine must know of an algorithm on a back end.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    /// How it takes blocks.
    pub blocking: Blocking,
    /// How many states fill the widest kernel, from 1 to [`MAX_LANES`].
    pub width: usize,
    /// See [`BlockHash::DIGESTS_GROUPS`].
    pub digests_groups: bool,
}

type Finish<S> = fn(Cpu, &mut S, &[u8], u64, &mut [u8]);
type DigestGroup<S> = fn(Cpu, &[S], &Group<'_>, &mut [u8]) -> usize;

/// The functions of a hash whose state is an `S`.
pub struct Kernels<S> {
    pub(super) blocking: Blocking,
    /// It takes the digest's length.
    #[cfg_attr(
        not(feature = "alloc"),
        allow(dead_code, reason = "only the registry starts a state")
    )]
    pub(super) initial: fn(usize) -> S,
    pub(super) serial: fn(Cpu, &mut S, &[u8]),
    pub(super) lanes: fn(Cpu, &mut [S], Inputs<'_>),
    pub(super) pad: fn(&mut S, &[u8], u64, &mut Padding),
    pub(super) output: fn(Cpu, &S, &mut [u8]),
    width: fn(Cpu) -> usize,
    /// The ways to a digest of a hash that pads in its kernels.
    pub(super) padding_itself: Option<(Finish<S>, DigestGroup<S>)>,
}

impl<S: Plain> Kernels<S> {
    /// The table of `H`.
    pub const fn of<H: BlockHash<State = S>>() -> Self {
        Self {
            blocking: H::BLOCKING,
            initial: |_| H::initial(),
            serial: H::serial,
            lanes: H::lanes,
            pad: |state, tail, length, padding| _ = padding.finish::<H>(state, tail, length),
            output: H::output,
            width: H::width,
            padding_itself: if H::DIGESTS_GROUPS {
                Some((H::finish, H::digest_group))
            } else {
                None
            },
        }
    }

    /// The same for a hash whose initial state depends on the digest's length.
    pub const fn starting_at(self, initial: fn(usize) -> S) -> Self {
        Self { initial, ..self }
    }

    /// The hash's shape on a back end.
    pub fn shape_on(&self, cpu: Cpu) -> Shape {
        Shape {
            blocking: self.blocking,
            width: (self.width)(cpu).clamp(1, MAX_LANES),
            digests_groups: self.padding_itself.is_some(),
        }
    }

    /// [`BlockHash::finish`].
    #[inline]
    pub(super) fn finish(
        &self,
        cpu: Cpu,
        state: &mut S,
        rest: &[u8],
        length: u64,
        digest: &mut [u8],
    ) {
        match self.padding_itself {
            Some((finish, _)) => finish(cpu, state, rest, length, digest),
            None => self.pad_and_output(cpu, state, rest, length, digest),
        }
    }

    #[inline(never)]
    fn pad_and_output(&self, cpu: Cpu, state: &mut S, rest: &[u8], length: u64, digest: &mut [u8]) {
        let (blocks, tail) = self.blocking.split(rest);
        if !blocks.is_empty() {
            (self.serial)(cpu, state, blocks);
        }
        let mut padding = Padding::new();
        (self.pad)(state, tail, length, &mut padding);
        (self.serial)(cpu, state, padding.bytes());
        (self.output)(cpu, state, digest);
        padding.wipe();
    }

    /// Writes the digest of `head` and `message`, after a state that has compressed `length` bytes.
    #[inline]
    pub(super) fn digest_after(
        &self,
        cpu: Cpu,
        (mut state, length): (S, u64),
        [head, message]: [&[u8]; 2],
        digest: &mut [u8],
    ) {
        let mut buffer;
        let length = length.wrapping_add((head.len() + message.len()) as u64);
        let mut rest = message;
        if !head.is_empty() {
            buffer = [0; MAX_BLOCK_LEN];
            buffer[..head.len()].copy_from_slice(head);
            if self.blocking.fill(&mut buffer, head.len() as u64, message).buffer_is_due {
                (self.serial)(cpu, &mut state, &buffer[..self.blocking.block_len]);
                rest = &message[self.blocking.block_len - head.len()..];
            } else {
                rest = &buffer[..head.len() + message.len()];
            }
        }
        self.finish(cpu, &mut state, rest, length, digest);
    }
}
