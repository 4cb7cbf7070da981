//! Every back end against the portable one: a stream in pieces, a lane mode, and a batch.

#![no_main]

use hashlanes::{Algorithm, Cpu};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let &[choice, j, count, ref message @ ..] = input else { return };
    let all = Algorithm::all();
    let inner = all.clone().nth(usize::from(choice) % all.count()).unwrap();
    // Most values are no lane count, and leave the algorithm serial.
    let algorithm = inner.lanes(usize::from(j).saturating_sub(224)).unwrap_or(inner);

    // The message's first bytes also say where to cut it.
    let mut rest = message;
    let mut pieces = Vec::new();
    for &len in message.iter().take(usize::from(count % 20)) {
        pieces.push(rest.split_off(..rest.len().min(2 * usize::from(len))).unwrap());
    }
    pieces.push(rest);

    let whole = algorithm.digest_on(Cpu::PORTABLE, message);
    let each = Vec::from_iter(pieces.iter().map(|piece| inner.digest_on(Cpu::PORTABLE, piece)));
    for cpu in Cpu::variants().skip(1) {
        let mut hasher = algorithm.hasher_on(cpu);
        pieces.iter().for_each(|piece| hasher.update(piece));
        assert_eq!(hasher.finalize(), whole, "{algorithm} on {cpu}");
        assert_eq!(inner.hash_many(cpu, &pieces), each, "a batch of {inner} on {cpu}");
    }
});
