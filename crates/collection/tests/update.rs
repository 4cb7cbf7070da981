//! Random lives of a collection. Whatever happens, damage never passes and no digest is lost.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use hashlanes::Algorithm;
use hashlanes::files::update::{Event, Update};
use hashlanes::files::verify::{List, Report, Verdict, Verifier};
use hashlanes::files::{FileHasher, Walk, journal_of};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

const NAMES: [&str; 10] = ["a", "b", "c", "d-", "d.e/f", "d/a", "d/b", "d/e/f", "e/a", "z"];

#[derive(Clone, Debug)]
enum Step {
    Edit(usize),
    /// Other bytes at the same size, under the old time or a new one.
    Damage(usize, bool),
    Empty(usize),
    Move(usize, usize),
    MoveFolder,
    Delete(usize),
    CopyWithoutTimes,
    LoseJournal,
    /// An update while the tree is an empty directory.
    Unmounted,
    /// An update that is ended after this many events.
    Interrupt(usize),
    Finish {
        prune: bool,
    },
}

fn step() -> impl Strategy<Value = Step> {
    let name = || 0..NAMES.len();
    prop_oneof![
        12 => name().prop_map(Step::Edit),
        4 => (name(), any::<bool>()).prop_map(|(name, keep)| Step::Damage(name, keep)),
        2 => name().prop_map(Step::Empty),
        2 => (name(), name()).prop_map(|(from, to)| Step::Move(from, to)),
        2 => Just(Step::MoveFolder),
        1 => name().prop_map(Step::Delete),
        1 => Just(Step::CopyWithoutTimes),
        1 => Just(Step::LoseJournal),
        1 => Just(Step::Unmounted),
        3 => (0..6usize).prop_map(Step::Interrupt),
        8 => any::<bool>().prop_map(|prune| Step::Finish { prune }),
    ]
}

struct Collection {
    root: PathBuf,
    list: PathBuf,
    /// What the folder `d` is now called.
    folder: &'static str,
    /// Counts writes. It gives each a later time and a size of its own, with no need to wait.
    clock: u64,
    start: SystemTime,
    /// Files that were damaged while the journal had a record of them.
    damaged: BTreeSet<PathBuf>,
    /// Files whose present content and place an update has recorded in this journal.
    recorded: BTreeSet<PathBuf>,
    /// Every digest that the list has had since this journal began.
    digests: BTreeSet<String>,
}

impl Collection {
    fn path(&self, name: usize) -> PathBuf {
        match NAMES[name].strip_prefix("d/") {
            Some(rest) => self.root.join(self.folder).join(rest),
            None => self.root.join(NAMES[name]),
        }
    }

    fn files(&self) -> impl Iterator<Item = PathBuf> {
        (0..NAMES.len()).map(|name| self.path(name)).filter(|path| path.exists())
    }

    fn write(&mut self, path: &Path, len: u64, time: Option<SystemTime>) {
        self.clock += 1;
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        let content = self.clock.to_le_bytes().into_iter().cycle().take(len as usize);
        fs::write(path, content.collect::<Vec<_>>()).unwrap();
        self.stamp(path, time);
    }

    fn stamp(&self, path: &Path, time: Option<SystemTime>) {
        let now = self.start + Duration::from_millis(10_001 * self.clock);
        let file = File::options().write(true).open(path).unwrap();
        file.set_modified(time.unwrap_or(now)).unwrap();
    }

    fn forget(&mut self, path: &Path) {
        self.damaged.remove(path);
        self.recorded.remove(path);
    }

    fn lines(&self) -> BTreeMap<PathBuf, String> {
        let list = fs::read_to_string(&self.list).unwrap_or_default();
        list.lines().map(|line| (line[66..].into(), line[..64].to_owned())).collect()
    }

    fn update(&mut self, mut events_left: usize, change: impl Fn(Update) -> Update) -> bool {
        let update = change(Update::new(&self.list).walk(Walk::new(&self.root)));
        let update = update.hasher(FileHasher::builder().sequential(true));
        let before = self.lines();
        let mut reported = BTreeSet::new();
        let summary = update.save_interval(Duration::ZERO).run(|event| {
            if let Event::Changed(path) = event {
                reported.insert(path.to_owned());
            }
            events_left = events_left.saturating_sub(1);
            if events_left == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let (summary, after) = (summary.unwrap(), self.lines());
        for (path, digest) in &before {
            let is_replaced = !after.values().any(|own| own == digest) && after.contains_key(path);
            assert!(!is_replaced || reported.contains(path) || summary.moved > 0, "{path:?}");
        }
        let journal = fs::read_to_string(journal_of(&self.list).unwrap()).unwrap_or_default();
        self.digests.extend(before.into_values());
        for digest in &self.digests {
            assert!(
                after.values().any(|own| own == digest) || journal.contains(digest),
                "{digest}"
            );
        }
        summary.passed()
    }

    /// The files that pass a check, and whether the list does.
    fn check(&self) -> (BTreeSet<PathBuf>, bool) {
        let mut checks = Verifier::default().check([List::file(&self.list)]);
        let intact = checks.by_ref().filter_map(|report| match report {
            Report::File(file) if file.verdict == Verdict::Ok => Some(file.path),
            _ => None,
        });
        (intact.collect(), checks.passed())
    }

    fn apply(&mut self, step: &Step) {
        match *step {
            Step::Edit(name) => {
                self.write(&self.path(name), 8 + self.clock, None);
                self.forget(&self.path(name));
            }
            Step::Damage(name, _) | Step::Empty(name) => {
                let path = self.path(name);
                let Ok(old) = path.metadata() else { return };
                match step {
                    Step::Damage(_, true) => self.write(&path, old.len(), old.modified().ok()),
                    Step::Damage(..) => self.write(&path, old.len(), None),
                    _ => self.write(&path, 0, None),
                }
                if self.recorded.contains(&path) && old.len() > 0 {
                    self.damaged.insert(path);
                }
            }
            Step::Move(from, to) => {
                let (from, to) = (self.path(from), self.path(to));
                fs::create_dir_all(to.parent().unwrap()).unwrap();
                if fs::rename(&from, &to).is_ok() {
                    self.forget(&from);
                    self.forget(&to);
                }
            }
            Step::MoveFolder => self.move_folder(),
            Step::Delete(name) => {
                drop(fs::remove_file(self.path(name)));
                self.forget(&self.path(name));
            }
            Step::CopyWithoutTimes => {
                self.clock += 1;
                self.files().for_each(|path| self.stamp(&path, None));
            }
            Step::LoseJournal => {
                drop(fs::remove_file(journal_of(&self.list).unwrap()));
                (self.damaged, self.recorded, self.digests) = Default::default();
                if self.list.exists() {
                    self.stamp(&self.list, None);
                }
            }
            Step::Unmounted => {
                let (away, before) = (self.root.with_extension("away"), self.lines());
                fs::rename(&self.root, &away).unwrap();
                fs::create_dir(&self.root).unwrap();
                let passed = self.update(usize::MAX, |update| update.prune(true));
                assert!(before.is_empty() || !passed && self.lines() == before);
                fs::remove_dir(&self.root).unwrap();
                fs::rename(away, &self.root).unwrap();
            }
            Step::Interrupt(events) => drop(self.update(events, |update| update)),
            Step::Finish { prune } => {
                self.update(usize::MAX, |update| update.prune(prune));
                let (intact, _) = self.check();
                assert!(self.files().all(|path| self.lines().contains_key(&path)));
                assert!(intact.is_disjoint(&self.damaged), "{:?}", self.damaged);
                self.recorded
                    .extend(intact.into_iter().filter(|x| x.metadata().unwrap().len() > 0));
            }
        }
    }

    fn move_folder(&mut self) {
        let new = if self.folder == "d" { "moved" } else { "d" };
        let (from, to) = (self.root.join(self.folder), self.root.join(new));
        if fs::rename(&from, &to).is_ok() {
            // Only an intact file shows where the folder went.
            let is_traced = self.recorded.difference(&self.damaged).any(|x| x.starts_with(&from));
            let follow = |path: &PathBuf| match path.strip_prefix(&from) {
                Ok(rest) => is_traced.then(|| to.join(rest)),
                Err(_) => Some(path.clone()),
            };
            self.damaged = self.damaged.iter().filter_map(follow).collect();
            self.recorded = self.recorded.iter().filter_map(follow).collect();
            self.folder = new;
            self.apply(&Step::Finish { prune: false });
        }
    }
}

#[test]
fn damage_never_passes_and_no_digest_is_lost() {
    let config =
        Config { rng_seed: RngSeed::Fixed(16), failure_persistence: None, ..Config::default() };
    let config = Config { cases: config.cases / 4, ..config };
    proptest!(config, |(steps in prop::collection::vec(step(), 10..70))| {
        let directory = tempfile::tempdir().unwrap();
        let mut collection = Collection {
            root: directory.path().join("tree"),
            list: directory.path().join("SHA256SUMS"),
            folder: "d",
            clock: 0,
            start: SystemTime::now() - Duration::from_secs(100_000),
            damaged: BTreeSet::new(),
            recorded: BTreeSet::new(),
            digests: BTreeSet::new(),
        };
        fs::create_dir(&collection.root).unwrap();
        let last = [Step::Edit(0), Step::CopyWithoutTimes, Step::Finish { prune: false }];
        steps.iter().chain(&last).for_each(|step| collection.apply(step));

        // All that differs has been reported by now, so accepting it leaves a fresh list.
        assert!(collection.update(usize::MAX, |update| update.accept(true).prune(true).force(true)));
        let digest = |path: &Path| Algorithm::SHA256.digest(fs::read(path).unwrap()).to_string();
        let fresh: BTreeMap<_, _> = collection.files().map(|path| (path.clone(), digest(&path))).collect();
        prop_assert_eq!(collection.lines(), fresh);
        prop_assert!(collection.check().1);
    });
}
