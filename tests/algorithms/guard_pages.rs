//! Buffers that touch an inaccessible page: a kernel that strays by one byte kills the test.

use hashlanes::primitives::{Simd, SimdKernel, Vector};
use hashlanes::{Batched, Cpu, Digest, Sha256};
use hashlanes_memcheck::Fenced;
use hashlanes_testkit::noise;

use crate::algorithms;

fn fenced_noise() -> Fenced {
    let mut pages = Fenced::new(4096);
    let bytes = noise(1, pages.len());
    pages.copy_from_slice(&bytes);
    pages
}

/// The `len` bytes after the first guard page, and those before the second.
fn both_ends(pages: &[u8], len: usize) -> [&[u8]; 2] {
    [&pages[..len], &pages[pages.len() - len..]]
}

#[test]
fn one_message() {
    let pages = fenced_noise();
    for algorithm in algorithms().flat_map(|inner| [Ok(inner), inner.lanes(3)]).flatten() {
        // Only whole blocks or rows reach a kernel in place; the rest is copied.
        let unit = match algorithm.inner().block_len() {
            Some(len) => algorithm.lane_count().map_or(len, |j| j * 64usize.next_multiple_of(len)),
            None => 1024,
        };
        for message in [unit, 2 * unit, 3 * unit].map(|len| both_ends(&pages, len)).concat() {
            let expected = algorithm.digest(message);
            for cpu in Cpu::variants() {
                assert_eq!(algorithm.digest_on(cpu, message), expected, "{algorithm} on {cpu}");
            }
        }
    }
}

#[test]
fn every_lane_of_a_batch() {
    let pages = fenced_noise();
    for algorithm in algorithms() {
        let Some(block_len) = algorithm.block_len() else { continue };
        for cpu in Cpu::variants().filter(|&cpu| algorithm.width(cpu) > 1) {
            for end in 0..2 {
                // Lanes end one after another, so kernels of every width meet the guard.
                let message = |n| both_ends(&pages, n * block_len)[end];
                let messages = Vec::from_iter((1..=algorithm.width(cpu)).map(message));
                let expected = Vec::from_iter(messages.iter().map(|bytes| algorithm.digest(bytes)));
                assert_eq!(algorithm.hash_many(cpu, &messages), expected, "{algorithm} on {cpu}");
            }
        }
    }
}

/// The standard hashes load the ends of a message where they lie, after a prefix or without one.
#[test]
fn ends_of_short_messages() {
    fn check<D: Batched + Digest + Clone>(with_cpu: fn(Cpu) -> D) {
        let (pages, mut output) = (fenced_noise(), Fenced::new(20_000));
        let mixed = Vec::from_iter((0..=150).flat_map(|len| both_ends(&pages, len)));
        let alike = (0..=150).step_by(5).map(|len| both_ends(&pages, len).repeat(8));
        for messages in alike.chain([mixed]) {
            for (cpu, prefix) in Cpu::variants().flat_map(|cpu| [(cpu, ""), (cpu, "prefix")]) {
                let start = with_cpu(cpu).chain_update(prefix);
                let each =
                    messages.iter().flat_map(|own| start.clone().chain_update(own).finalize());
                let expected = Vec::from_iter(each);
                let first = output.len() - expected.len();
                hashlanes::hash_after(&start, &messages, &mut output[first..]);
                assert_eq!(output[first..], expected, "{cpu}");
            }
        }
    }
    check(hashlanes::Sha224::with_cpu);
    check(hashlanes::Sha512::with_cpu);
    #[cfg(feature = "sha3")]
    check(hashlanes::Keccak224::with_cpu);
    #[cfg(feature = "blake3")]
    check(hashlanes::Blake3::with_cpu);
}

#[test]
fn nodes_and_their_digests() {
    let (pages, mut output) = (fenced_noise(), Fenced::new(4096));
    for (cpu, count) in Cpu::variants().flat_map(|cpu| (1..=17).map(move |count| (cpu, count))) {
        let starts = [0, output.len() - 32 * count];
        for (nodes, start) in both_ends(&pages, 64 * count).into_iter().zip(starts) {
            let digests = &mut output[start..][..32 * count];
            hashlanes::hash_nodes::<Sha256>(cpu, nodes.as_chunks().0, digests);
            assert_eq!(digests, Vec::from_iter(nodes.chunks(64).flat_map(Sha256::digest)), "{cpu}");
        }
    }
}

/// Every kernel's writes go through `Vector::store`. This swaps the two ends of the pages with it.
struct SwapEnds<'a>(&'a mut [u8]);

impl SimdKernel for SwapEnds<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        swap_ends::<S::V128>(simd, self.0);
        swap_ends::<S::V256>(simd, self.0);
        swap_ends::<S::V512>(simd, self.0);
    }
}

#[inline(always)]
fn swap_ends<V: Vector>(token: V::Token, pages: &mut [u8]) {
    let expected = both_ends(pages, 16 * V::LANES).map(<[u8]>::to_vec);
    let last = pages.len() - 16 * V::LANES;
    let (head, tail) = (V::load(token, pages), V::load(token, &pages[last..]));
    tail.store(pages);
    head.store(&mut pages[last..]);
    assert_eq!(both_ends(pages, 16 * V::LANES), [&expected[1], &expected[0]]);
}

#[test]
fn loads_and_stores() {
    Cpu::variants().for_each(|cpu| cpu.simd(SwapEnds(&mut fenced_noise())));
}
