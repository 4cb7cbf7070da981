//! Random lives of a collection: edits, moves, deletions, corruption and interrupted updates.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use hashlanes::Algorithm;
use hashlanes::files::update::{Event, Update};
use hashlanes::files::{FileHasher, Walk};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

const NAMES: [&str; 10] = ["a", "b", "c", "d-", "d.e/f", "d/a", "d/b", "d/e/f", "e/a", "z"];

#[derive(Clone, Debug)]
enum Step {
    Write(usize),
    Move(usize, usize),
    Delete(usize),
    Corrupt(usize),
    /// An update that is ended after this many files, or at once.
    Interrupt(usize),
    Finish,
}

fn step() -> impl Strategy<Value = Step> {
    let name = || 0..NAMES.len();
    prop_oneof![
        8 => name().prop_map(Step::Write),
        2 => (name(), name()).prop_map(|(from, to)| Step::Move(from, to)),
        1 => name().prop_map(Step::Delete),
        2 => name().prop_map(Step::Corrupt),
        2 => (0..3usize).prop_map(Step::Interrupt),
        2 => Just(Step::Finish),
    ]
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|metadata| metadata.modified()).ok()
}

struct Collection {
    root: PathBuf,
    list: PathBuf,
    writes: u32,
    /// The digest that a name must keep, since its content changed under an old time.
    stale: BTreeMap<PathBuf, String>,
}

impl Collection {
    fn write(&mut self, path: &Path) {
        self.writes += 1;
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, self.writes.to_string()).unwrap();
    }

    /// Records what follows from new content at `path` that has the time `time`.
    fn content_changed(&mut self, path: &Path, time: SystemTime) {
        let list = fs::read_to_string(&self.list).unwrap_or_default();
        let listed = list.lines().find(|line| Path::new(&line[66..]) == path);
        match listed.filter(|_| Some(time) <= modified(&self.list)) {
            Some(line) => self.stale.insert(path.to_owned(), line[..64].to_owned()),
            None => self.stale.remove(path),
        };
    }

    fn update(&self, mut files_left: usize) -> bool {
        let update = Update::new(&self.list).walk(Walk::new(&self.root)).prune(true);
        let update = update.hasher(FileHasher::builder().sequential(true));
        let summary = update.save_interval(Duration::ZERO).run(|event| {
            if matches!(event, Event::Added(_) | Event::Changed(_)) {
                files_left = files_left.saturating_sub(1);
            }
            if files_left == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let summary = summary.unwrap();
        assert_eq!(summary.failed, 0);
        !summary.stopped
    }

    /// A fresh list, but for the digests that must have stayed.
    fn expected(&self) -> String {
        let paths = NAMES.iter().chain(&["zz"]).map(|name| self.root.join(name));
        let lines = paths.filter_map(|path| {
            let fresh = Algorithm::SHA256.digest(&fs::read(&path).ok()?).to_string();
            Some(format!("{}  {}\n", self.stale.get(&path).unwrap_or(&fresh), path.display()))
        });
        lines.collect()
    }

    fn apply(&mut self, step: &Step) {
        let root = self.root.clone();
        let path = |name: usize| root.join(NAMES[name]);
        match *step {
            Step::Write(name) => {
                self.write(&path(name));
                self.stale.remove(&path(name));
            }
            Step::Move(from, to) => {
                let Some(time) = modified(&path(from)) else { return };
                fs::create_dir_all(path(to).parent().unwrap()).unwrap();
                fs::rename(path(from), path(to)).unwrap();
                self.content_changed(&path(to), time);
            }
            Step::Delete(name) => drop(fs::remove_file(path(name))),
            Step::Corrupt(name) => {
                let Some(time) = modified(&path(name)) else { return };
                self.write(&path(name));
                File::options().write(true).open(path(name)).unwrap().set_modified(time).unwrap();
                self.content_changed(&path(name), time);
            }
            Step::Interrupt(files) => drop(self.update(files)),
            Step::Finish => {
                assert!(self.update(usize::MAX));
                assert_eq!(fs::read_to_string(&self.list).unwrap(), self.expected());
                // No file looks modified now, so any corruption from here on must be caught.
                assert!((0..NAMES.len()).all(|name| modified(&path(name)) <= modified(&self.list)));
            }
        }
    }
}

#[test]
fn a_finished_update_equals_a_fresh_list_except_for_silent_changes() {
    let config = Config {
        cases: 40,
        rng_seed: RngSeed::Fixed(16),
        failure_persistence: None,
        ..Config::default()
    };
    proptest!(config, |(steps in prop::collection::vec(step(), 10..60))| {
        let directory = tempfile::tempdir().unwrap();
        let root = directory.path().to_owned();
        let mut collection =
            Collection { list: root.join("SHA256SUMS"), root, writes: 0, stale: BTreeMap::new() };
        // With no file at all, the tree would be taken for an unmounted disk.
        collection.write(&collection.root.join("zz"));
        steps.iter().chain([&Step::Finish]).for_each(|step| collection.apply(step));
    });
}
