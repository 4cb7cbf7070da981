//! Prints the cost of each hash, alone and in a batch, in the profile that built this program.
//! `benches/profiles/run` sets the profiles side by side.
//!
//! The first argument is `time` for nanoseconds, or `count` for instructions. A second one keeps
//! only the rows that start with it.

use std::hint::black_box;
use std::time::{Duration, Instant};

use hashlanes::{Batched, Cpu, Digest, Output};

/// Enough messages to fill the lanes of every kernel but MD5's.
const BATCH: usize = 16;

struct Rows {
    counts: bool,
    only: String,
    data: Vec<u8>,
}

impl Rows {
    fn print(&self, name: &str, work: &mut dyn FnMut()) {
        if !name.starts_with(&self.only) {
            return;
        }
        work();
        let cost = if self.counts { hashlanes_memcheck::instructions(work) } else { time(work) };
        println!("{name} {cost}");
    }

    /// Each shape of work, as its name, its messages' length and their number. Counting is slow,
    /// so it takes less input.
    fn shapes(&self) -> [(&'static str, usize, usize); 3] {
        let [one, long, short] = if self.counts { [2048, 512, 32] } else { [16384, 2048, 256] };
        [("one", one, 1), ("long", long, BATCH), ("short", 40, short)]
    }

    fn messages(&self, len: usize, count: usize) -> Vec<&[u8]> {
        self.data.chunks(len).take(count).collect()
    }

    fn of<D: Batched>(&self, name: &str, cpu: Cpu) {
        for (shape, len, count) in self.shapes() {
            let messages = self.messages(len, count);
            let mut digests = vec![Output::<D>::default(); count];
            self.print(&format!("{name}/{shape}"), &mut || {
                hashlanes::hash_many_into::<D>(cpu, black_box(&messages), black_box(&mut digests));
            });
        }
    }

    fn in_a_loop<D: Digest>(&self, name: &str) {
        for (shape, len, count) in self.shapes() {
            let messages = self.messages(len, count);
            self.print(&format!("{name}/{shape}"), &mut || {
                for message in &messages {
                    black_box(D::digest(black_box(message)));
                }
            });
        }
    }
}

/// The fastest of many runs, in nanoseconds.
fn time(work: &mut dyn FnMut()) -> u64 {
    let (start, mut best) = (Instant::now(), Duration::MAX);
    while start.elapsed() < Duration::from_millis(40) {
        let run = Instant::now();
        work();
        best = best.min(run.elapsed());
    }
    best.as_nanos() as u64
}

fn main() {
    let mut arguments = std::env::args().skip(1);
    let counts = arguments.next().expect("`time` or `count`") == "count";
    let rows = Rows { counts, only: arguments.next().unwrap_or_default(), data: vec![7; 1 << 16] };
    // The limits on counts were set with AVX2, so that they hold on a CPU with more too.
    let cpu = "avx2".parse().ok().filter(|_| counts).unwrap_or(Cpu::detect());
    let vectors = format!("{cpu},-sha").parse().expect("a back end");

    rows.in_a_loop::<sha2::Sha256>("sha256/sha2");
    rows.in_a_loop::<hashlanes::Sha256>("sha256/loop");
    rows.of::<hashlanes::Sha256>("sha256", cpu);
    rows.of::<hashlanes::Sha256>("vectors/sha256", vectors);
    rows.of::<hashlanes::Sha512>("sha512", cpu);
    rows.of::<hashlanes::Keccak256>("keccak-256", cpu);
    rows.of::<hashlanes::Md5>("md5", cpu);
    rows.of::<hashlanes::Sha1>("sha1", cpu);
    rows.of::<hashlanes::Sha1>("vectors/sha1", vectors);
    rows.of::<hashlanes::Blake2b>("blake2b", cpu);
    rows.of::<hashlanes::Blake3>("blake3", cpu);
    #[cfg(feature = "constructions")]
    {
        rows.of::<hashlanes::Hirose>("hirose", cpu);
        rows.of::<hashlanes::MjhLeeStam>("mjh-lee-stam", cpu);
        rows.of::<hashlanes::Lp231>("lp231", cpu);
        rows.of::<hashlanes::DmRijndael256>("dm-rijndael256", cpu);
        rows.of::<hashlanes::KnudsenPreneel>("knudsen-preneel", cpu);
        rows.of::<hashlanes::LuffaStar>("luffa-star", cpu);
    }
}
