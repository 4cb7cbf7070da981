//! The one macro with which every built-in family implements `BlockHash`.

/// Implements [`BlockHash`](crate::BlockHash) for one size of a family.
///
/// The functions are written as closures. `lanes` is left out where there is no lane kernel, and
/// it is never inlined, so that its kernels are compiled once, in the family's crate. `oid`, `finish`
/// and `group` are optional too, and any further items of the trait follow in `also { .. }`.
#[doc(hidden)]
#[macro_export]
macro_rules! block_hash {
    ($type:ty {
        info: $info:expr,
        $(oid: $oid:literal,)?
        sizes: [$block:ty, $output:ty],
        state: $state:ty = $initial:expr,
        serial: |$s_cpu:pat_param, $s_state:pat_param, $blocks:pat_param| $serial:expr,
        pad: |$p_state:pat_param, $length:pat_param, $last:pat_param| $pad:expr,
        output: |$o_cpu:pat_param, $o_state:pat_param, $digest:pat_param| $write:expr,
        $(width: $width:expr, lanes: $lanes:expr,)?
        $(finish: $finish:expr,)?
        $(group: $group:expr,)?
        $(also { $($item:tt)* })?
    }) => {
        impl $crate::BlockHash for $type {
            const INFO: $crate::Info = $info;
            type BlockSize = $block;
            type OutputSize = $output;
            type State = $state;

            #[inline]
            fn initial() -> $state {
                $initial
            }

            #[inline]
            fn serial($s_cpu: $crate::Cpu, $s_state: &mut $state, $blocks: &[u8]) {
                $serial;
            }

            #[inline]
            fn pad($p_state: &mut $state, $length: u64, $last: &mut $crate::Padding) {
                $pad;
            }

            #[inline]
            fn output($o_cpu: $crate::Cpu, $o_state: &$state, $digest: &mut [u8]) {
                $write;
            }

            $(
                #[inline]
                fn width(cpu: $crate::Cpu) -> usize {
                    $width(cpu)
                }

                #[inline(never)]
                fn lanes(cpu: $crate::Cpu, states: &mut [$state], inputs: $crate::Inputs<'_>) {
                    $lanes(cpu, states, inputs);
                }
            )?

            $(
                #[inline]
                fn finish(cpu: $crate::Cpu, state: &mut $state, rest: &[u8], length: u64, digest: &mut [u8]) {
                    $finish(cpu, state, rest, length, digest);
                }
            )?

            $(
                const DIGESTS_GROUPS: bool = true;

                #[inline]
                fn digest_group(
                    cpu: $crate::Cpu,
                    states: &[$state],
                    group: &$crate::Group<'_>,
                    digests: &mut [u8],
                ) -> usize {
                    $group(cpu, states, group, digests)
                }
            )?

            $($($item)*)?
        }

        $($crate::associated_oid!($type, $oid);)?
    };
}

/// Implements `AssociatedOid` if this crate has the `oid` feature.
#[cfg(feature = "oid")]
#[doc(hidden)]
#[macro_export]
macro_rules! associated_oid {
    ($type:ty, $oid:literal) => {
        impl $crate::digest::const_oid::AssociatedOid for $type {
            const OID: $crate::digest::const_oid::ObjectIdentifier =
                $crate::digest::const_oid::ObjectIdentifier::new_unwrap($oid);
        }
    };
}

/// Implements `AssociatedOid` if this crate has the `oid` feature.
#[cfg(not(feature = "oid"))]
#[doc(hidden)]
#[macro_export]
macro_rules! associated_oid {
    ($type:ty, $oid:literal) => {};
}
