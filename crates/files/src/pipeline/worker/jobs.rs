//! How a worker gets work from the plan, and where an open file goes: to a lane, to a relay, or
//! back to the plan as parts.

use std::sync::Arc;

use hashlanes_registry::Start;

use super::Worker;
use crate::FileErrorKind;
use crate::lock::lock;
use crate::pipeline::job::{Job, LARGE};
use crate::pipeline::parts::{Cut, Part, Value};
use crate::pipeline::plan::{Asker, Work};
use crate::pipeline::reading::Reading;
use crate::pipeline::relay::{Relay, Turn};
use crate::pipeline::window::Window;
use crate::sys::{self, Opener};

impl Worker {
    /// Starts on one more job, if there is one.
    pub(super) fn admit(&mut self) -> bool {
        let mut next = self.hand.pop_front().map(|job| (job, false));
        if next.is_none() && self.takes_work && self.relays.is_empty() && self.helping.is_none() {
            let sleeps = self.id > 0 && self.lanes.is_empty();
            let asker = Asker { id: self.id, is_empty: self.is_empty(), parts: self.parts, sleeps };
            self.settle();
            let work = lock(&self.crew.plan).take(asker, &mut self.hand);
            match work {
                Some(Work::Handful) => next = self.hand.pop_front().map(|job| (job, false)),
                Some(Work::Lane(job)) => next = Some((job, false)),
                Some(Work::Alone(job)) => next = Some((job, true)),
                Some(Work::Part(part)) => {
                    let file = self.open_part(part);
                    if file.file.is_some() {
                        self.read(file)
                    } else {
                        self.fail(file, FileErrorKind::Changed)
                    }
                    return true;
                }
                Some(Work::Help(relay)) => self.helping = Some(relay),
                None => {}
            }
        }
        let Some((job, alone)) = next else { return false };
        self.files += 1;
        let mut file = Reading::new(job, alone);
        if self.shared.open_pace.is_slow() && !self.shared.sequential && !file.job.is_stream() {
            self.wait_for_storage(file);
        } else {
            file.spare_check(&self.shared, self.lanes.read_len(), self.blind_device);
            let result = file.open(&self.shared, &mut self.opener);
            self.opened(file, result);
        }
        true
    }

    fn open_part(&mut self, part: Part) -> Box<Reading> {
        (self.files, self.parts) = (self.files + 1, self.parts + 1);
        let (algorithm, start) = part.start();
        let stream = self.lanes.open(algorithm, start);
        let mut file = Reading::of_part(part);
        file.streams.push(stream);
        file
    }

    /// Hands in a part's value, and goes on to the next of its run with the same descriptor.
    pub(super) fn finish_part(&mut self, mut finished: Box<Reading>, value: Value) {
        finished.streams.clear();
        self.spare_buffers.push(std::mem::take(&mut finished.buffer));
        if finished.window.as_ref().is_some_and(Window::is_spoilt) {
            return self.read_anew(finished);
        }
        let part = finished.part.take().expect("it is a part");
        (self.files, self.parts) = (self.files - 1, self.parts - 1);
        match part.following().map(|next| self.open_part(next)) {
            Some(next) if next.file.is_none() => self.fail(next, FileErrorKind::Changed),
            Some(mut next) => {
                next.go_on_from(finished);
                self.hungry.push_back(next);
            }
            None => drop(finished),
        }
        self.done.extend(part.finish(Ok(value)));
    }

    /// Throws away what came of a mapping, and has the part read from its start.
    pub(super) fn read_anew(&mut self, mut file: Box<Reading>) {
        self.lanes.discard(&mut file);
        (self.files, self.parts) = (self.files - 1, self.parts - 1);
        let mut again = self.open_part(file.part.take().expect("only a part is mapped"));
        (again.file, again.maps) = (file.file, false);
        self.hungry.push_back(again);
    }

    fn plan_again(&mut self, planned_len: u64, job: Job) {
        lock(&self.crew.plan).again(planned_len, job);
        if self.id > 0 || !self.takes_work {
            self.crew.call(self.shared.threads());
        }
    }

    /// Cuts an open file into parts for all the workers, if that is worth while.
    fn cut(&mut self, file: &Reading) -> Option<()> {
        let cut = match &file.file {
            Some(_) if file.job.is_stream() => None,
            Some(open) => Cut::new(&self.shared, &file.job, open, file.seen),
            None => {
                sys::with_whole_stdin(|open, seen| Cut::new(&self.shared, &file.job, open, seen))
            }
        }?;
        let threads = self.shared.threads();
        lock(&self.crew.plan).add_cut(cut, threads);
        self.crew.call(threads - usize::from(self.id == 0 && self.takes_work));
        Some(())
    }

    pub(super) fn opened(&mut self, mut file: Box<Reading>, result: Result<(), FileErrorKind>) {
        if file.job.unseen.is_some() && !file.unchecked && result.is_ok() {
            (file.job.unseen, self.bytes_found) = (None, self.bytes_found + file.len);
        }
        match result {
            Ok(()) if file.is_left_out => {
                self.files -= 1;
                self.done.push(file.job.leave_out());
            }
            // The plan took it for a small file, and may have a better place for it.
            Ok(()) if file.len >= LARGE && file.job.seen.len < LARGE && file.is_as_given => {
                self.files -= 1;
                file.file = None;
                self.plan_again(file.job.seen.len, Job { seen: file.seen, ..file.job });
            }
            Ok(()) if self.cut(&file).is_some() => self.files -= 1,
            Ok(()) if file.alone && !file.job.algorithms.is_empty() || file.job.is_stream() => {
                self.files -= 1;
                let relay = Arc::new(Relay::new(&self.shared, *file));
                lock(&self.crew.plan).relays.push(relay.clone());
                self.relays.push_back(relay);
            }
            Ok(()) => {
                let Reading { job, streams, .. } = &mut *file;
                streams.extend(job.algorithms.iter().map(|&a| self.lanes.open(a, Start::Fresh)));
                self.read(file);
            }
            Err(FileErrorKind::Io(error)) if sys::is_out_of_descriptors(&error) => {
                self.files -= 1;
                self.opener = Opener::default();
                self.settle();
                let hopeless = lock(&self.crew.plan).put_back(file.job);
                self.done.extend(hopeless.map(|job| job.fail(error)));
                if !self.takes_work {
                    self.crew.call(1);
                }
            }
            Err(kind) => self.fail(file, kind),
        }
    }

    /// Takes one turn in a relay. Returns whether there was one to take it in.
    pub(super) fn take_turn(&mut self) -> bool {
        let own = self.helping.is_none();
        let Some(relay) = self.helping.take().or_else(|| self.relays.pop_front()) else {
            return false;
        };
        match relay.take_turn(&self.shared, &mut self.chunk) {
            Turn::Again => self.relays.extend(own.then_some(relay)),
            Turn::CallHelp => {
                let others = relay.seats().min(self.shared.threads()) - usize::from(self.id == 0);
                self.crew.call(others);
                self.relays.extend(own.then_some(relay));
            }
            Turn::Over => {}
            Turn::Finished(result) => {
                lock(&self.crew.plan).relays.retain(|other| !Arc::ptr_eq(other, &relay));
                match result {
                    Ok(done) => self.done.push(done),
                    Err(job) => self.plan_again(job.seen.len, Job { maps: false, ..*job }),
                }
            }
        }
        true
    }
}
