//! A misused call gives no digest. Its panic names the fault and the caller's line.

use std::cell::RefCell;
use std::panic;

use hashlanes::{
    Batch, Column, Cpu, Digest, MerkleKind, MerkleTree, Sha224, Sha256, Start, StreamId,
    finalize_many, hash_after, hash_column, hash_into, hash_many_into, hash_nodes, hash_records,
    hmac_many, merkle_root_of_digests,
};

thread_local!(static LAST_PANIC: RefCell<String> = const { RefCell::new(String::new()) });

macro_rules! panics {
    ($($message:literal: $misuse:expr;)*) => {$(
        panic::set_hook(Box::new(|info| LAST_PANIC.set(info.to_string())));
        let result = panic::catch_unwind(|| _ = $misuse);
        drop(panic::take_hook());
        let text = LAST_PANIC.take();
        assert!(result.is_err() && text.contains(file!()) && text.contains($message), "{}: {text}", $message);
    )*};
}

fn with_stream<T>(call: impl FnOnce(&mut Batch, StreamId) -> T) -> T {
    let mut batch = Batch::new::<Sha256>();
    let id = batch.open(Start::Fresh);
    call(&mut batch, id)
}

/// One test, because the panic hook belongs to the process.
#[test]
fn each_fault_is_named() {
    let (cpu, two) = (Cpu::detect(), || [[0; 32]; 2]);
    panics! {
        "1 message, but room for 2 digests": hash_into::<Sha256>(["a"], &mut two());
        "more than 2 messages": hash_into::<Sha256>(std::iter::repeat("a"), &mut two());
        "3 messages, but room for 2": hash_many_into::<Sha256>(cpu, &["a"; 3], &mut two());
        "3 messages, but room for 2": hash_nodes::<Sha256>(cpu, &[[0; 64]; 3], &mut two());
        "3 messages, but room for 2": hash_records::<Sha256>("abc", 1, &mut two());
        "1 message, but room for 2": hash_after(&Sha256::new(), ["a"], &mut two());
        "1 message, but room for 2": hmac_many::<Sha256>("key", ["a"], &mut two());
        "1 message, but room for 2": finalize_many([Sha256::new()], &mut two());
        "33 bytes are not a whole number of digests": hash_into::<Sha256>(["a"], &mut [0; 33]);
        "3 bytes are not a whole number of records": hash_records::<Sha256>("abc", 2, &mut two());
        "row 1 do not ascend": hash_column::<Sha256>("abc", &[0, 2, 1], &mut two());
        "row 0 do not ascend": hash_column::<Sha256>("abc", &[-1, 1, 2], &mut two());
        "row 1 do not ascend": hash_column::<Sha256>("abc", &[0, 1, 4], &mut two());
        "2 rows, but the bitmap has bits for 1": Column::new("ab", &[0, 1, 2]).with_validity(&[0], 7);
        "2 messages, but room for 1 digest": Column::new("ab", &[0, 1, 2]).hash_to_hex::<Sha256>(&mut [0; 64]);
        "digest 0 has 3 bytes": merkle_root_of_digests::<Sha256>(["abc"]);
        "digest 0 has 3 bytes": MerkleTree::<Sha256>::of_digests(MerkleKind::Plain, ["abc"]);
        "another algorithm": Batch::new::<Sha256>().open(Start::Saved(&Sha224::new()));
        "stream 1 of this call is of another batch":
            with_stream(|batch, own| with_stream(|_, other| batch.update(&[(own, b"a"), (other, b"b")])));
        "streams 0 and 1 of this call are the same":
            with_stream(|batch, id| batch.finish(&[id, id], &mut |_, _| {}));
        "stream 0 of this call is closed": with_stream(|batch, stale| {
            batch.discard(stale);
            batch.open(Start::Fresh);
            batch.update(&[(stale, b"a")]);
        });
    }
}
