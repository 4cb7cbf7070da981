//! States that the caller holds, each with its own run of blocks.

use hashlanes_constructions::{BlockHash, Hasher, Inputs, MAX_DIGEST_LEN, MAX_WIDTH, Padding};
use hashlanes_primitives::Cpu;

use crate::scheduler::width;

/// Updates each hasher with its chunk, in SIMD lanes. Chunks may have any lengths.
///
/// This is the streaming form for data that arrives by itself, as from many sockets. All the work
/// runs on the back end of the first hasher.
///
/// ```
/// use hashlanes_constructions::{Sha256, digest::Digest};
///
/// let mut hashers = [Sha256::new(), Sha256::new()];
/// hashlanes_lanes::update_many(hashers.iter_mut().zip([&b"ab"[..], b"x"]));
/// hashlanes_lanes::update_many(hashers.iter_mut().zip([&b"c"[..], b"yz"]));
/// assert_eq!(hashers.map(Sha256::finalize), ["abc", "xyz"].map(Sha256::digest));
/// ```
pub fn update_many<'a, H: BlockHash>(
    chunks: impl IntoIterator<Item = (&'a mut Hasher<H>, &'a [u8])>,
) {
    let mut chunks = chunks.into_iter().peekable();
    let Some(cpu) = chunks.peek().map(|(hasher, _)| hasher.cpu()) else { return };
    compress_uneven::<H>(
        cpu,
        &mut chunks.map(|(hasher, chunk)| {
            let blocks = hasher.absorb_edges(chunk);
            (hasher.state_mut(), blocks)
        }),
    );
}

/// Compresses each run of whole blocks into its state. A lane whose run ends takes the next.
fn compress_uneven<'a, H: BlockHash>(
    cpu: Cpu,
    runs: &mut dyn Iterator<Item = (&'a mut H::State, &'a [u8])>,
) {
    let mut runs = runs.filter(|(_, blocks)| !blocks.is_empty()).fuse();
    let mut homes = [const { None }; MAX_WIDTH];
    let mut states = [H::initial(); MAX_WIDTH];
    let mut inputs = [&[][..]; MAX_WIDTH];
    let (width, mut busy) = (width::<H>(cpu), 0);
    loop {
        for (home, blocks) in runs.by_ref().take(width - busy) {
            (states[busy], inputs[busy]) = (*home, blocks);
            homes[busy] = Some(home);
            busy += 1;
        }
        let Some(len) = inputs[..busy].iter().map(|input| input.len()).min() else { return };
        H::lanes(cpu, &mut states[..busy], Inputs::contiguous(&inputs[..busy], len));
        for lane in (0..busy).rev() {
            inputs[lane] = &inputs[lane][len..];
            if inputs[lane].is_empty() {
                busy -= 1;
                homes.swap(lane, busy);
                *homes[busy].take().expect("a busy lane has a home") = states[lane];
                (states[lane], inputs[lane]) = (states[busy], inputs[busy]);
            }
        }
    }
}

/// Ends the lanes of a tree hash, and passes their digests to `done` in order. Lane `i` has
/// compressed `length` bytes, and `rest(i)` is what remains of it.
pub(crate) fn finish_lanes<'a, H: BlockHash>(
    cpu: Cpu,
    states: &mut [H::State],
    length: u64,
    rest: impl Fn(usize) -> &'a [u8],
    mut done: impl FnMut(&[u8]),
) {
    let mut paddings = [const { Padding::new() }; MAX_WIDTH];
    let mut digests = [0; MAX_WIDTH * MAX_DIGEST_LEN];
    for (states, first) in states.chunks_mut(MAX_WIDTH).zip((0..).step_by(MAX_WIDTH)) {
        let runs = &mut [&[][..]; MAX_WIDTH][..states.len()];
        for (run, i) in runs.iter_mut().zip(first..) {
            *run = rest(i);
        }
        compress_in_place::<H>(cpu, states, runs);
        for (i, (run, padding)) in runs.iter_mut().zip(&mut paddings).enumerate() {
            *run = padding.finish::<H>(&mut states[i], run, length + rest(first + i).len() as u64);
        }
        compress_in_place::<H>(cpu, states, runs);
        let digests = &mut digests[..states.len() * H::DIGEST_LEN];
        for (state, digest) in states.iter().zip(digests.chunks_mut(H::DIGEST_LEN)) {
            H::output(cpu, state, digest);
        }
        done(digests);
    }
}

/// Compresses the whole blocks of each run, and leaves what remains of it. Only neighbours share a
/// kernel, which suits a tree's lanes and spares moving their states.
fn compress_in_place<H: BlockHash>(cpu: Cpu, states: &mut [H::State], runs: &mut [&[u8]]) {
    let has_block = |run: &&[u8]| run.len() >= H::BLOCK_LEN;
    while let Some(first) = runs.iter().position(has_block) {
        let count = runs[first..].iter().copied().take_while(has_block).count();
        let runs = &mut runs[first..][..count];
        let shortest = runs.iter().map(|run| run.len()).min().unwrap_or_default();
        let len = shortest - shortest % H::BLOCK_LEN;
        H::lanes(cpu, &mut states[first..][..count], Inputs::contiguous(runs, len));
        runs.iter_mut().for_each(|run| *run = &run[len..]);
    }
}
