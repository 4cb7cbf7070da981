//! The threads that wait for storage, so that those that hash need not. One starts only when all
//! the others are busy.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;

use crossbeam_channel::{Receiver, Sender};

use super::lock::lock;
use crate::sys::{self, Role};

type Task = Box<dyn FnOnce() + Send>;
type Threads = Vec<JoinHandle<()>>;

pub(super) struct Pool {
    most: usize,
    /// Tasks that wait or run.
    busy: Arc<AtomicUsize>,
    receiver: Receiver<Task>,
    /// Gone once the pool has stopped.
    running: Mutex<Option<(Sender<Task>, Threads)>>,
}

impl Pool {
    pub(super) fn new(most: usize) -> Self {
        let (sender, receiver) = crossbeam_channel::unbounded();
        Self { most, busy: Arc::default(), receiver, running: Mutex::new(Some((sender, vec![]))) }
    }

    /// Runs `task` on a thread of the pool or, if none can be had, right here.
    pub(super) fn run(&self, task: impl FnOnce() + Send + 'static) {
        let mut running = lock(&self.running);
        let Some((sender, threads)) = &mut *running else { return };
        if self.busy.load(Relaxed) >= threads.len() && threads.len() < self.most {
            let (tasks, busy) = (self.receiver.clone(), self.busy.clone());
            threads.extend(sys::spawn(Role::Wait, move || {
                for task in tasks {
                    task();
                    busy.fetch_sub(1, Relaxed);
                }
            }));
        }
        if threads.is_empty() {
            drop(running);
            return task();
        }
        self.busy.fetch_add(1, Relaxed);
        let _ = sender.send(Box::new(task));
    }

    /// Drops the tasks that have not started, and waits for the others.
    pub(super) fn stop(&self) {
        let Some((sender, threads)) = lock(&self.running).take() else { return };
        drop(sender);
        self.receiver.try_iter().for_each(drop);
        threads.into_iter().for_each(|thread| drop(thread.join()));
    }
}
