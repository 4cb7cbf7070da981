//! A construction of one's own: `cargo run --release --example own_construction`.
//!
//! The equations are all that it takes. Streaming, every back end, batches and lane modes follow.

use hashlanes::digest::consts::U32;
use hashlanes::primitives::{Blocks, array::xor, cipher::rijndael256};
use hashlanes::{Compression, Construction, Cpu, Digest, Family, Info, Lanes, Security};

/// Miyaguchi–Preneel on Rijndael-256: `E_V(M) ^ M ^ V`.
struct MiyaguchiPreneel;

impl Compression for MiyaguchiPreneel {
    const INFO: Info = Info::new("mp-rijndael256", Family::Construction, Security::Research);
    type StateSize = U32;
    type BlockSize = U32;

    #[inline(always)]
    fn compress<B: Blocks>(v: [B; 2], m: [B; 2]) -> [B; 2] {
        let [encrypted] = rijndael256(v, [m]);
        xor(encrypted, xor(m, v))
    }
}

type MyHash = Construction<MiyaguchiPreneel>;

fn main() {
    let digest = MyHash::digest(b"abc");
    println!("serial:   {}", hex::encode(digest));
    println!("8 lanes:  {}", hex::encode(Lanes::<MyHash, 8>::digest(b"abc")));

    assert_eq!(MyHash::with_cpu(Cpu::PORTABLE).chain_update(b"abc").finalize(), digest);
    assert_eq!(hashlanes::hash_many::<MyHash>(&["abc"; 20]), [digest; 20]);

    // The compression function alone, with no padding.
    let mut state = MiyaguchiPreneel::initial();
    MiyaguchiPreneel::compress_blocks(Cpu::detect(), &mut state, &[0; 32]);
    println!("one step: {}", hex::encode(state));
}

#[test]
fn agrees_across_back_ends_and_lanes() {
    main();
}
