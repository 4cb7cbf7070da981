//! The workers' threads, and the plan that they take their work from.

use std::io;
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;

use crossbeam_channel::{Receiver, Sender};

use super::lock::lock;
use super::plan::Plan;
use super::reading::Reading;
use super::shared::Shared;
use crate::FileErrorKind;
use crate::sys::{self, Role};

/// What a worker is told.
pub(super) enum Mail {
    Wake,
    Opened(Box<Reading>, Result<(), FileErrorKind>),
    /// With the number of bytes that were asked for.
    Read(Box<Reading>, io::Result<usize>, usize),
}

pub(super) type Mailbox = (Sender<Mail>, Receiver<Mail>);
/// What the thread of the worker with this number does.
type Work = fn(Arc<Crew>, usize, Mailbox);

pub(super) struct Crew {
    pub shared: Arc<Shared>,
    pub plan: Mutex<Plan>,
    /// The workers that have threads, from number 1. Number 0 is the caller's.
    members: Mutex<Vec<(Sender<Mail>, JoinHandle<()>)>>,
    work: Work,
}

impl Crew {
    pub(super) fn new(shared: Arc<Shared>, work: Work) -> Arc<Self> {
        let plan = Mutex::new(Plan::new(shared.settings.cpu, shared.most_files));
        Arc::new(Self { shared, plan, members: Mutex::default(), work })
    }

    /// Makes sure that the first `count` threads exist and look at the plan. Returns whether there
    /// is any thread at all.
    pub(super) fn call(self: &Arc<Self>, count: usize) -> bool {
        let mut members = lock(&self.members);
        while members.len() < count.min(self.shared.threads()) && !self.shared.is_stopped() {
            let mailbox = crossbeam_channel::unbounded();
            let (crew, id, address) = (self.clone(), members.len() + 1, mailbox.0.clone());
            let work = move || crew.shared.guard(|| (crew.work)(crew.clone(), id, mailbox));
            let Some(thread) = sys::spawn(Role::Hash, work) else { break };
            members.push((address, thread));
        }
        let idle = lock(&self.plan).take_idle(count);
        for (address, _) in idle.into_iter().filter_map(|id| members.get(id - 1)) {
            let _ = address.send(Mail::Wake);
        }
        !members.is_empty()
    }

    /// Ends every thread, and closes every file.
    pub(super) fn stop(&self) {
        self.shared.stop();
        let members = std::mem::take(&mut *lock(&self.members));
        members.iter().for_each(|(address, _)| drop(address.send(Mail::Wake)));
        members.into_iter().for_each(|(_, thread)| drop(thread.join()));
        self.shared.pool.stop();
    }
}
