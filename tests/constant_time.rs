//! No branch and no address depends on a message's bytes. `.ci/run valgrind` runs this.

#![cfg(target_arch = "x86_64")]

use std::hint::black_box;

use hashlanes::{Algorithm, Cpu, DigestBytes, Sha256};
use hashlanes_memcheck::valgrind;
use hashlanes_testkit::noise;

/// More than a row of the widest mode, and no multiple of a block.
const LEN: usize = 1024 + 301;

fn secret(len: usize) -> Vec<u8> {
    let mut bytes = noise(1, len);
    valgrind::mark_secret(&mut bytes);
    bytes
}

fn leaks(work: impl FnOnce()) -> bool {
    let before = valgrind::errors();
    work();
    valgrind::errors() != before
}

/// Reaches the serial kernel, lane kernels of every width, and the lane mode.
fn digests(algorithm: Algorithm, cpu: Cpu) -> Vec<DigestBytes> {
    let mut digests = vec![algorithm.digest_on(cpu, secret(LEN))];
    let block_len = algorithm.block_len().unwrap_or(100);
    // With a step, lanes end one after another, so every number of them is busy at some time.
    for step in [0, block_len] {
        let messages = Vec::from_iter((0..algorithm.width(cpu)).map(|n| secret(n * step + 33)));
        digests.extend(algorithm.hash_many(cpu, &messages));
    }
    if let Ok(mode) = algorithm.lanes(2) {
        digests.push(mode.digest_on(cpu, secret(2 * block_len + 133)));
    }
    digests
}

/// One test, because valgrind has one count of errors for all threads.
#[test]
#[ignore = "needs valgrind"]
fn nothing_depends_on_the_message() {
    assert!(valgrind::is_running(), "run this under valgrind");
    println!("valgrind should now report one table look-up, which proves that it sees them");
    let table = black_box([1u8; 256]);
    assert!(leaks(|| _ = black_box(table[usize::from(secret(1)[0])])));

    // The model is for tests only.
    let cpus = Vec::from_iter(Cpu::variants().filter(|cpu| cpu.to_string() != "model"));
    let mut leaking = Vec::new();
    // A CRC looks bytes up in tables, and protects no secret.
    let algorithms = Algorithm::all().filter(|algorithm| !algorithm.info().name.contains("crc"));
    for algorithm in algorithms.clone() {
        for &cpu in &cpus {
            let mut results = Vec::new();
            if leaks(|| results = digests(algorithm, cpu)) {
                leaking.push(format!("{algorithm} on {cpu}"));
            } else {
                let traced = results.iter().all(|digest| valgrind::is_secret(digest));
                assert!(traced, "valgrind lost track of the message in {algorithm} on {cpu}");
            }
        }
    }
    let (nodes, mut parents) = (secret(19 * 64), [[0u8; 32]; 19]);
    for &cpu in &cpus {
        if leaks(|| hashlanes::hash_nodes::<Sha256>(cpu, nodes.as_chunks().0, &mut parents)) {
            leaking.push(format!("hash_nodes on {cpu}"));
        }
    }
    println!("checked {} algorithms on {cpus:?}", algorithms.count());
    assert!(leaking.is_empty(), "these depend on the message: {leaking:#?}");
}
