//! The seventeen constructions, one to a file.

/// Compiles a built-in construction's kernels once, in this crate, and not in each that uses it.
macro_rules! compile_here {
    () => {
        #[inline(never)]
        fn compress_blocks(
            cpu: hashlanes_primitives::Cpu,
            state: &mut crate::compression::Bytes<Self::StateSize>,
            blocks: &[u8],
        ) {
            crate::iterated::serial::<Self>(cpu, state, blocks);
        }

        #[inline(never)]
        fn compress_lanes(
            cpu: hashlanes_primitives::Cpu,
            states: &mut [crate::compression::Bytes<Self::StateSize>],
            inputs: hashlanes_core::Inputs<'_>,
        ) {
            hashlanes_core::widths::aes_lanes::<crate::Iterated<Self>>(cpu, states, inputs);
        }
    };
}

mod abreast_dm;
mod dm_rijndael256;
mod hirose;
mod knudsen_preneel;
mod lane_star;
mod lp231;
mod lp362;
mod luffa_star;
mod mdc2_aes;
mod mjh;
mod mjh_double;
mod mjh_lee_stam;
mod peyrin1;
mod peyrin2;
mod qpb;
mod shrimpton_stam;
mod tandem_dm;

pub use abreast_dm::AbreastDm;
pub use dm_rijndael256::DmRijndael256;
pub use hirose::Hirose;
pub use knudsen_preneel::KnudsenPreneel;
pub use lane_star::LaneStar;
pub use lp231::Lp231;
pub use lp362::Lp362;
pub use luffa_star::LuffaStar;
pub use mdc2_aes::Mdc2Aes;
pub use mjh::Mjh;
pub use mjh_double::MjhDouble;
pub use mjh_lee_stam::MjhLeeStam;
pub use peyrin1::Peyrin1;
pub use peyrin2::Peyrin2;
pub use qpb::Qpb;
pub use shrimpton_stam::ShrimptonStam;
pub use tandem_dm::TandemDm;
