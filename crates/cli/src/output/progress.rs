//! A progress bar on standard error, which appears only once the work has proved long.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

const PATIENCE: Duration = Duration::from_secs(1);
const WITH_TOTAL: &str = "{wide_bar} {bytes}/{total_bytes}, {bytes_per_sec}, {eta} left";
const WITHOUT_TOTAL: &str = "{spinner} {bytes}, {bytes_per_sec}";

pub struct Progress {
    start: Instant,
    bar: Option<ProgressBar>,
    template: &'static str,
}

impl Progress {
    pub fn new() -> Self {
        Self { start: Instant::now(), bar: None, template: "" }
    }

    /// `expected` counts the files found so far, and no streams.
    pub fn show(&mut self, read: u64, expected: u64) {
        if self.start.elapsed() < PATIENCE {
            return;
        }
        let first = self.bar.is_none();
        let new_bar = || {
            ProgressBar::with_draw_target(None, ProgressDrawTarget::hidden())
                .with_finish(ProgressFinish::AndClear)
        };
        let bar = self.bar.get_or_insert_with(new_bar);
        let template = if read <= expected { WITH_TOTAL } else { WITHOUT_TOTAL };
        if template != self.template {
            self.template = template;
            bar.set_style(ProgressStyle::with_template(template).expect("a valid template"));
        }
        bar.update(|state| {
            state.set_len(expected.max(read));
            state.set_pos(read);
        });
        if first {
            // Or the bytes read before it appeared would count as read in no time.
            bar.reset_eta();
            bar.set_draw_target(ProgressDrawTarget::stderr());
        }
    }

    /// Takes the bar off the screen while `print` runs.
    pub fn suspend<R>(&self, print: impl FnOnce() -> R) -> R {
        match &self.bar {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }
}
