//! Finds the kind and size of named files, many at once, and lets them through in order.
//!
//! Nothing after a stream may be read until the stream has ended, and nobody knows that a name is a
//! stream until it has been looked at. So what was learned about the names behind one is thrown
//! away, and they are looked at again.

use std::collections::VecDeque;
use std::sync::Arc;

use super::job::{Access, Done, Finding, Job, Looked, Name};
use super::shared::{Report, Shared};
use crate::sys::{Kind, Links, Opener};

/// This many names are looked at by the caller, before a thread is worth starting.
const FEW: usize = 32;
/// How many names go to the pool together, on quick storage and on slow.
const RUN_LEN: usize = 128;
const SLOW_RUN_LEN: usize = 4;

/// What may go on.
pub(super) enum Cleared {
    Regular(Job),
    Failed(Done),
}

#[derive(Default)]
pub(super) struct Look {
    waiting: VecDeque<Name>,
    /// The runs that are in the pool or back from it, in order, and the number of the first.
    runs: VecDeque<Option<Vec<(Name, Finding)>>>,
    first_run: u64,
    /// Names that came back from behind the stream.
    again: Vec<Name>,
    /// The stream that holds everything back: its place, and its job until that has started.
    stream: Option<(u64, Option<Job>)>,
    looked_here: usize,
}

impl Look {
    pub(super) fn push(&mut self, name: Name, shared: &Arc<Shared>, out: &mut Vec<Cleared>) {
        let first = self.stream.is_none() && self.waiting.is_empty() && self.runs.is_empty();
        if first && name.1 {
            return out.push(Cleared::Regular(name.0));
        }
        self.waiting.push_back(name);
        if first || self.waiting.len() >= RUN_LEN {
            self.advance(shared, false, out);
        }
    }

    /// Starts on the names that wait: on whole runs of them, or with `all` on every one.
    pub(super) fn advance(&mut self, shared: &Arc<Shared>, all: bool, out: &mut Vec<Cleared>) {
        while self.stream.is_none() && !self.waiting.is_empty() {
            let slow = shared.stat_pace.is_slow();
            if shared.sequential || self.runs.is_empty() && self.looked_here < FEW && !slow {
                self.looked_here += 1;
                let findings = look(shared, self.waiting.drain(..1));
                self.clear(findings, out);
                continue;
            }
            let (len, most) =
                if slow { (SLOW_RUN_LEN, usize::MAX) } else { (RUN_LEN, 2 * shared.threads()) };
            if self.runs.len() >= most.min(256) || self.waiting.len() < len && !all {
                break;
            }
            let run: Vec<_> = self.waiting.drain(..len.min(self.waiting.len())).collect();
            let number = self.first_run + self.runs.len() as u64;
            self.runs.push_back(None);
            shared.in_pool(move |shared| {
                shared.report(Report::Looked(Looked(number, look(shared, run.into_iter()))));
            });
        }
    }

    pub(super) fn receive(&mut self, Looked(number, findings): Looked, out: &mut Vec<Cleared>) {
        self.runs[(number - self.first_run) as usize] = Some(findings);
        while let Some(findings) = self.runs.front_mut().and_then(Option::take) {
            self.runs.pop_front();
            self.first_run += 1;
            self.clear(findings, out);
        }
    }

    fn clear(&mut self, findings: Vec<(Name, Finding)>, out: &mut Vec<Cleared>) {
        for ((mut job, known), finding) in findings {
            match finding {
                _ if self.stream.is_some() => self.again.push((job, known)),
                Finding::Regular(seen) => out.push(Cleared::Regular(Job { seen, ..job })),
                Finding::Failed(kind) => out.push(Cleared::Failed(job.fail(kind))),
                Finding::Stream => {
                    if job.access == Access::AnyKind {
                        job.access = Access::Stream;
                    }
                    self.stream = Some((job.index, Some(job)));
                }
            }
        }
    }

    pub(super) fn has_stream(&self) -> bool {
        self.stream.is_some()
    }

    /// The stream, if it is at `index`, has not started, and nothing else is in flight.
    pub(super) fn take_stream(&mut self, index: u64) -> Option<Job> {
        self.stream.as_mut().filter(|(at, _)| *at == index && self.runs.is_empty())?.1.take()
    }

    /// Hears that the input at `index` has been handed back, and whether it was the last for now.
    pub(super) fn passed(&mut self, index: u64, last: bool) {
        if self.stream.take_if(|(at, _)| *at == index).is_some() {
            self.again.drain(..).rev().for_each(|name| self.waiting.push_front(name));
            self.looked_here = 0;
        } else if last {
            self.looked_here = 0;
        }
    }
}

fn look(shared: &Shared, names: impl ExactSizeIterator<Item = Name>) -> Vec<(Name, Finding)> {
    let mut opener = Opener::new(shared.keeps_handles && names.len() > 1);
    let mut find = |job: &Job| {
        let (path, links) = match &job.access {
            Access::Stdin => return Finding::Stream,
            Access::NoLinks(real) => (&**real, Links::None),
            Access::NotLink => (&*job.path, Links::NotLast),
            _ => (&*job.path, Links::Any),
        };
        let stat = match shared.stat_pace.sample(job.index, || opener.stat(path, links)) {
            Ok(stat) => stat,
            Err(error) => return Finding::Failed(error.into()),
        };
        let any_kind = job.access == Access::AnyKind;
        let is_written = || {
            shared.settings.written.as_ref().is_some_and(|own| own.is(&stat, path).unwrap_or(true))
        };
        match stat.kind {
            Kind::File if any_kind && is_written() => Finding::Stream,
            Kind::File => Finding::Regular(stat.seen()),
            Kind::Special if any_kind => Finding::Stream,
            other => Finding::Failed(super::reading::not_regular(other)),
        }
    };
    let each = |(job, known): Name| {
        let finding = if known { Finding::Regular(job.seen) } else { find(&job) };
        ((job, known), finding)
    };
    names.map(each).collect()
}
