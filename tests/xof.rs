//! Output of any length, against the `shake` and `k12` crates.

use hashlanes::digest::{ExtendableOutput, ExtendableOutputReset, XofReader};
use hashlanes::{Batched, Cpu, Digest, Kt128, Shake128, Shake256};
use hashlanes_testkit::noise;

fn output_of<D: ExtendableOutput + Default>(message: &[u8], len: usize) -> Vec<u8> {
    let mut output = vec![0; len];
    D::digest_xof(message, &mut output);
    output
}

fn check<Ours, Oracle>(with_cpu: fn(Cpu) -> Ours)
where
    Ours: Batched + Digest + ExtendableOutputReset + Default,
    Oracle: ExtendableOutput + Default,
{
    let data = noise(0, 30_000);
    let lens =
        (0..350).step_by(7).chain([135, 136, 167, 168, 8190, 8191, 8192, 8193, 16_384, 29_000]);
    let all = Vec::from_iter(lens.map(|len| &data[len % 100..][..len]));
    let expected = Vec::from_iter(all.iter().map(|message| output_of::<Oracle>(message, 700)));
    for mut hasher in Cpu::variants().map(with_cpu) {
        for (message, expected) in all.iter().zip(&expected) {
            Digest::update(&mut hasher, message);
            let (mut reader, mut output) = (hasher.finalize_xof_reset(), [0; 700]);
            output.chunks_mut(1 + message.len() % 300).for_each(|piece| reader.read(piece));
            assert_eq!(output[..], expected[..], "{} bytes", message.len());
            assert!(expected.starts_with(&Ours::digest(message)));
        }
    }
    for len in (1..40).chain([64, 135, 136, 137, 167, 168, 169, 175, 272, 336, 504, 700]) {
        for count in [0, 1, 2, 5, all.len()] {
            let mut outputs = vec![0; count * len];
            hashlanes::xof_many::<Ours>(&all[..count], len, &mut outputs);
            for (output, expected) in outputs.chunks(len).zip(&expected) {
                assert_eq!(output, &expected[..len], "{count} outputs of {len} bytes");
            }
        }
    }
}

#[test]
fn shake128() {
    check::<_, shake::Shake128>(Shake128::with_cpu);
}

#[test]
fn shake256() {
    check::<_, shake::Shake256>(Shake256::with_cpu);
}

#[test]
fn kt128() {
    check::<_, k12::Kt128>(Kt128::with_cpu);
}
