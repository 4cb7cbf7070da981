//! A chunked digest as a streaming hasher: its scheme, with one message.

use alloc::boxed::Box;

use hashlanes_core::DigestBytes;
use hashlanes_core::erased::Stream;
use hashlanes_primitives::Cpu;

use super::Chunking;
use super::leaves::Leaves;
use crate::batch::{Digests, Scheme};
use crate::engine::Until;

#[derive(Clone)]
pub(super) struct OneMessage(pub(super) Leaves);

impl OneMessage {
    pub(super) fn new(chunking: &Chunking, cpu: Cpu) -> Self {
        let mut hasher = Self(Leaves::new(chunking, cpu));
        hasher.reset();
        hasher
    }
}

impl Stream for OneMessage {
    fn update(&mut self, data: &[u8]) {
        self.0.update(&mut [(0, data)], Until::Drained);
    }

    fn finish(&mut self) -> DigestBytes {
        let mut digests = Digests::default();
        self.0.finish(&[0], &mut digests);
        digests.iter().next().expect("one digest")
    }

    fn reset(&mut self) {
        self.0.open(0, None);
    }

    fn duplicate(&self) -> Box<dyn Stream> {
        Box::new(self.clone())
    }
}

/// Defines the hasher type of a chunking whose digest is 32 plain bytes.
macro_rules! typed_hasher {
    ($(#[$doc:meta])* $name:ident: $chunking:path) => {
        $(#[$doc])*
        ///
        /// It has RustCrypto's traits, and `std::io::Write` under the `std` feature. Its leaves run
        /// in lanes when one update holds several. The `zeroize` feature wipes only its current leaf.
        #[derive(Clone)]
        pub struct $name(super::hasher::OneMessage);

        impl $name {
            /// The name, origin and standing.
            pub const INFO: Info = $chunking.entry.info;

            /// A hasher that uses only the instructions in `cpu`.
            pub fn with_cpu(cpu: Cpu) -> Self {
                Self(OneMessage::new(&$chunking, cpu))
            }
        }

        impl Default for $name {
            fn default() -> Self {
                Self::with_cpu(Cpu::detect())
            }
        }

        const _: () = {
            use hashlanes_core::erased::Stream;

            hashlanes_core::hasher_traits!($name {
                output: digest::consts::U32,
                update: |hasher, data| hasher.0.update(data),
                digest: |hasher| hasher.0.finish(),
                reset: |hasher| hasher.0.reset(),
            });
        };

        impl crate::Batched for $name {
            fn after(cpu: Cpu, prefix: &[u8]) -> Self {
                Self::with_cpu(cpu).chain_update(prefix)
            }

            fn digest_each(&self, messages: hashlanes_core::Messages<'_>, _: usize, digests: &mut [u8]) {
                match self.0.0.cpu_if_fresh(0) {
                    Some(cpu) => Self::batch(cpu).write_each(messages, digests),
                    None => crate::typed::one_by_one(self, messages, digests),
                }
            }

            fn width(cpu: Cpu) -> usize {
                Self::batch(cpu).width()
            }

            fn batch(cpu: Cpu) -> crate::Batch {
                $chunking.batch(cpu)
            }
        }
    };
}
pub(super) use typed_hasher;
