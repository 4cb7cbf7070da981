//! The batch engine: the one loop that keeps the lanes of a kernel busy with whole blocks.
//!
//! A *run* is some whole blocks to compress into one state. The engine gives each lane a run, goes
//! on until the shortest has ended, and gives that lane the next. It sees an algorithm only as a
//! `dyn Bank`, so it is compiled once for all of them, and it allocates nothing.

use hashlanes_core::erased::{Bank, Shape, WINDOW};
use hashlanes_core::{Inputs, MAX_LANES, MAX_WIDTH, Messages};

use crate::order::Order;

/// Where the blocks of the runs lie.
#[derive(Clone, Copy)]
pub(crate) enum Layout {
    Contiguous,
    /// A run starts at its stripe of the first row, and goes on to the end of the last row.
    #[cfg(feature = "alloc")]
    Striped {
        stripe_len: usize,
        row_len: usize,
    },
}

/// How far the engine goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Until {
    /// Every run has ended.
    Drained,
    /// A run has ended, and the others are too few to fill the lanes.
    #[cfg_attr(not(feature = "alloc"), allow(dead_code, reason = "only a `Batch` pauses"))]
    Starved,
}

/// Each slot's own number.
pub(crate) static SLOTS: [usize; 256] = {
    let (mut slots, mut i) = ([0; 256], 0);
    while i < slots.len() {
        slots[i] = i;
        i += 1;
    }
    slots
};

/// How many lanes go to one call of the bank when they end together: enough to spread its cost.
pub(crate) fn lanes_in_a_call(shape: Shape) -> usize {
    shape.width.max(MAX_WIDTH)
}

/// Compresses each of up to [`WINDOW`] runs into the state in its slot, and shortens it to what is
/// left. A run may be empty.
pub(crate) fn absorb(
    bank: &mut dyn Bank,
    slots: &[usize],
    runs: &mut [&[u8]],
    layout: Layout,
    until: Until,
) {
    /// Runs of up to this many blocks end so often that the calls cost more than moving the states.
    const SHORT: usize = 8;
    debug_assert!(runs.len() <= WINDOW);
    let (shortest, longest) = Messages::Slices(runs).extremes();
    if longest == 0 {
        return;
    }
    if shortest == longest && matches!(layout, Layout::Contiguous) {
        return all_in_step(bank, slots, runs);
    }
    let shape = bank.shape();
    let end_together = shortest == longest || longest <= SHORT * shape.blocking.block_len;
    let wanted = if end_together { lanes_in_a_call(shape) } else { shape.width };
    let mut order = Order::new();
    // Lanes end closest together when the longest runs start first.
    let sorts = !end_together && runs.len() > wanted && until == Until::Drained;
    let mut waiting = if sorts {
        order.longest_first(runs, shortest, longest)
    } else {
        Order::as_given(runs.len())
    }
    .iter();

    let (mut places, mut lane_slots, mut inputs) =
        ([0; MAX_LANES], [0; MAX_LANES], [&[][..]; MAX_LANES]);
    let (mut busy, mut any_ended) = (0, false);
    loop {
        while busy < wanted
            && let Some(&place) = waiting.next()
        {
            let place = usize::from(place);
            (places[busy], lane_slots[busy], inputs[busy]) = (place, slots[place], runs[place]);
            busy += usize::from(!runs[place].is_empty());
        }
        if busy == 0 || until == Until::Starved && any_ended && busy < shape.width {
            return;
        }
        let (len, _) = Messages::Slices(&inputs[..busy]).extremes();
        let (len, blocks) = match layout {
            Layout::Contiguous => (len, Inputs::contiguous(&inputs[..busy], len)),
            #[cfg(feature = "alloc")]
            Layout::Striped { stripe_len, row_len } => {
                let rows = len.div_ceil(row_len);
                (rows * row_len, Inputs::striped(&inputs[..busy], stripe_len, row_len, rows))
            }
        };
        bank.compress(&lane_slots[..busy], blocks);
        for lane in 0..core::mem::take(&mut busy) {
            let (place, rest) = (places[lane], inputs[lane].get(len..).unwrap_or_default());
            runs[place] = rest;
            (places[busy], lane_slots[busy], inputs[busy]) = (place, lane_slots[lane], rest);
            busy += usize::from(!rest.is_empty());
        }
        any_ended = true;
    }
}

/// [`absorb`] for runs of one length.
fn all_in_step(bank: &mut dyn Bank, slots: &[usize], runs: &mut [&[u8]]) {
    /// The level-2 cache holds this much more, with room to spare.
    const MOST_AHEAD: usize = 128 << 10;
    let len = runs[0].len();
    if runs.len() <= MAX_LANES {
        bank.compress(&slots[..runs.len()], Inputs::contiguous(runs, len));
        return runs.iter_mut().for_each(|run| *run = &run[len..]);
    }
    let width = bank.shape().width;
    let at_once = MAX_LANES - MAX_LANES % width;
    let distance = |from: usize| {
        Some(runs.get(from + width)?.as_ptr().addr().wrapping_sub(runs[from].as_ptr().addr()))
    };
    for first in (0..runs.len()).step_by(at_once) {
        let lanes = first..runs.len().min(first + at_once);
        // The leaves of a tree lie evenly apart, so each lane can ask for its next one.
        let ahead = distance(first).filter(|&ahead| {
            ahead <= MOST_AHEAD && distance(lanes.end - 1).is_none_or(|last| last == ahead)
        });
        bank.compress(
            &slots[lanes.clone()],
            Inputs::contiguous(&runs[lanes], len).followed_at(ahead),
        );
    }
    runs.iter_mut().for_each(|run| *run = &run[len..]);
}
