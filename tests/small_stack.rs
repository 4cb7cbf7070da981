//! Every kernel fits a small stack. It matters under `--profile unoptimized`, where inlined
//! functions share no stack slots, as in a user's debug build.

use hashlanes::{Algorithm, Cpu, Sha256};
use hashlanes_testkit::message;

fn on_small_stack(name: String, work: impl FnOnce() + Send + 'static) {
    // An overflow aborts the process, and names the thread.
    let thread = std::thread::Builder::new().name(name).stack_size(512 * 1024).spawn(work);
    thread.unwrap().join().unwrap();
}

#[test]
fn every_algorithm_runs_on_512_kib() {
    for cpu in Cpu::variants() {
        for algorithm in Algorithm::all() {
            on_small_stack(format!("{algorithm} on {cpu}"), move || {
                let message = message(if algorithm.block_len().is_some() { 70 } else { 1100 });
                let expected = algorithm.digest(&message);
                for count in [1, 2, algorithm.width(cpu)] {
                    let digests = algorithm.hash_many(cpu, &vec![&message; count]);
                    assert_eq!(digests, vec![expected; count]);
                }
                if let Ok(lanes) = algorithm.lanes(2) {
                    assert_eq!(lanes.digest_on(cpu, &message), lanes.digest(&message));
                }
            });
        }
        on_small_stack(format!("nodes on {cpu}"), move || {
            let mut digests = [[0u8; 32]; 16];
            hashlanes::hash_nodes::<Sha256>(cpu, &[[1; 64]; 16], &mut digests);
            assert_eq!(digests[15], <Sha256 as hashlanes::Digest>::digest([1; 64]).0);
        });
    }
}
