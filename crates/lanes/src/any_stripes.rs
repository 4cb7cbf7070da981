//! `<inner>-x<j>` with the algorithm and j chosen at run time, whole or shared between threads.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;
use core::ops::Range;

use digest::consts::U64;
use digest::{Output, Reset, Update};
use hashlanes_core::DigestBytes;
use hashlanes_core::erased::{Entry, OwnedBank, Stream};
use hashlanes_primitives::Cpu;

use crate::mode::{Mode, Tree};
use crate::stripes::Stripes;

/// The bank holds the j lanes.
struct AnyStripes {
    entry: &'static Entry,
    stripes: Stripes,
    bank: Box<dyn OwnedBank>,
    /// The lanes that it hashes: all, unless it is one of several groups.
    own: Range<usize>,
}

impl Clone for AnyStripes {
    fn clone(&self) -> Self {
        Self { bank: self.bank.duplicate(), own: self.own.clone(), ..*self }
    }
}

impl AnyStripes {
    fn copy_own_lanes_of(&mut self, other: &Self) {
        other.own.clone().for_each(|lane| self.bank.load(lane, &other.bank.save(lane)));
    }

    /// Each share of `share` lanes.
    fn shares(&self, share: usize) -> impl Iterator<Item = Range<usize>> + use<> {
        let j = self.stripes.j;
        (0..j).step_by(share).map(move |first| first..j.min(first + share))
    }
}

impl Mode for AnyStripes {
    /// The digest is the start of it.
    type OutputSize = U64;
    type Buffer = Vec<u8>;

    fn buffer(&self) -> Vec<u8> {
        alloc::vec![0; self.row_len()]
    }

    fn row_len(&self) -> usize {
        self.stripes.row_len()
    }

    fn start(&mut self, _: Cpu) {
        (0..self.stripes.j).for_each(|lane| self.bank.set(lane, None));
        self.bank.with(&mut |bank| self.stripes.start(bank));
    }

    fn absorb(&mut self, _: Cpu, rows: &[u8]) {
        self.bank.with(&mut |bank| self.stripes.absorb(bank, 0, self.own.clone(), rows));
    }

    #[cfg(feature = "rayon")]
    fn absorb_parallel(&mut self, cpu: Cpu, rows: &[u8]) {
        use rayon::prelude::*;

        let Some(share) = crate::threads::lanes_per_thread(&self.stripes, rows) else {
            return self.absorb(cpu, rows);
        };
        let mut groups: Vec<_> =
            self.shares(share).map(|own| Self { own, ..self.clone() }).collect();
        groups.par_iter_mut().for_each(|group| group.absorb(cpu, rows));
        groups.iter().for_each(|group| self.copy_own_lanes_of(group));
    }

    fn finish(&mut self, cpu: Cpu, tail: &[u8], length: u64, digest: &mut Output<Tree<Self>>) {
        let (mut root, len) = (self.entry.hasher(cpu), self.entry.digest_len);
        self.bank.with(&mut |bank| {
            self.stripes.finish(bank, (tail, length), len, &mut |bytes| root.update(bytes))
        });
        digest[..len].copy_from_slice(&root.finish());
    }

    fn name(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-x{}", self.entry.info.name, self.stripes.j)
    }
}

/// A hasher of some of the lanes of `<inner>-x<j>`. It takes every byte of the message.
#[derive(Clone, Debug)]
pub struct LaneGroup(Tree<AnyStripes>);

impl LaneGroup {
    /// A hasher of all the lanes of `<entry>-x<j>`. Panics if there is no such mode.
    #[doc(hidden)]
    pub fn whole(entry: &'static Entry, cpu: Cpu, j: usize) -> Self {
        let blocks = entry.blocks().expect("a block hash");
        let (bank, stripes) =
            (blocks.bank(cpu, entry.digest_len), Stripes::new(blocks.shape(cpu), j));
        Self(Tree::start(AnyStripes { entry, stripes, bank, own: 0..j }, cpu))
    }

    /// Appends bytes to the message.
    pub fn update(&mut self, data: impl AsRef<[u8]>) {
        self.0.update(data.as_ref());
    }

    fn digest(&mut self) -> DigestBytes {
        let mut digest = Output::<Tree<AnyStripes>>::default();
        self.0.finish(&mut digest);
        DigestBytes::new(&digest[..self.0.lanes.entry.digest_len])
    }
}

impl Stream for LaneGroup {
    fn update(&mut self, data: &[u8]) {
        self.0.update(data);
    }

    #[cfg(feature = "rayon")]
    fn update_parallel(&mut self, data: &[u8]) {
        self.0.update_parallel(data);
    }

    fn finish(&mut self) -> DigestBytes {
        self.digest()
    }

    fn reset(&mut self) {
        self.0.reset();
    }

    fn duplicate(&self) -> Box<dyn Stream> {
        Box::new(self.clone())
    }
}

/// One `<inner>-x<j>` hasher as groups of lanes, which different threads can update.
///
/// ```
/// use hashlanes::{Algorithm, Cpu, LaneGroups};
///
/// let (algorithm, message) = (Algorithm::SHA256.lanes(64)?, vec![7; 100_000]);
/// let mut groups = algorithm.lane_groups(Cpu::detect(), 2).expect("a lane mode").into_groups();
/// std::thread::scope(|scope| {
///     for group in &mut groups {
///         scope.spawn(|| group.update(&message));
///     }
/// });
/// assert_eq!(LaneGroups::join(groups), algorithm.digest(&message));
/// # Ok::<(), hashlanes::AlgorithmError>(())
/// ```
#[derive(Clone, Debug)]
pub struct LaneGroups(Vec<LaneGroup>);

impl LaneGroups {
    /// Cuts a new hasher into at most `most` groups, each of whole kernels.
    #[doc(hidden)]
    pub fn new(whole: &LaneGroup, most: usize) -> Self {
        let lanes = &whole.0.lanes;
        let group = |own| {
            let mut group = whole.clone();
            group.0.lanes.own = own;
            group
        };
        Self(lanes.shares(lanes.stripes.lanes_per_share(most)).map(group).collect())
    }

    /// The groups. There is only one where all the lanes fit in one kernel.
    pub fn into_groups(self) -> Vec<LaneGroup> {
        self.0
    }

    /// The digest of the message that every group has taken in.
    ///
    /// # Panics
    /// Unless these are all the groups of one hasher, in order, and have taken equally many bytes.
    pub fn join(groups: impl IntoIterator<Item = LaneGroup>) -> DigestBytes {
        const ALL: &str = "all the groups, in order";
        let mut groups = groups.into_iter();
        let mut first = groups.next().expect(ALL);
        for LaneGroup(group) in groups {
            assert_eq!(group.length, first.0.length, "every group takes the whole message");
            assert_eq!(group.lanes.own.start, first.0.lanes.own.end, "{ALL}");
            first.0.lanes.copy_own_lanes_of(&group.lanes);
            first.0.lanes.own.end = group.lanes.own.end;
        }
        assert_eq!(first.0.lanes.own, 0..first.0.lanes.stripes.j, "{ALL}");
        first.digest()
    }
}
