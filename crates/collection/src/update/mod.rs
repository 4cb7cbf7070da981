//! Bringing a checksum list up to date, without reading what has not changed and without losing a
//! good digest.
//!
//! The list is the truth for digests. Its journal, `LIST.journal`, has each file's size and time,
//! and every digest that has left the list. A run loads both, walks the files, and reads those that
//! are new or no longer as recorded. It saves new files as it goes. What would change or remove a
//! line is decided only at the end, when it is known what moved and whether times mean anything,
//! and is reported before it is saved. So an interrupted run decides nothing.

mod decide;
mod error;
mod identify;
mod load;
mod look;
mod merge;
mod report;
mod rows;
mod run;
mod scan;
mod scope;
mod settings;
mod settle;
mod store;
mod table;

use std::ops::ControlFlow;

pub use self::decide::Suspicion;
pub use self::error::{Error, ErrorKind};
pub use self::report::{Event, Summary};
pub use self::settings::Update;
pub use crate::moves::Move;

impl Update {
    /// Runs the update, and tells `observer` what happens. If the observer breaks, the new files
    /// that are finished are saved and the run ends. No digest is then replaced or removed.
    ///
    /// # Errors
    ///
    /// A file that cannot be read is an [`Event`], not an error. After an error the list is whole,
    /// as it was last saved.
    pub fn run(
        &self,
        mut observer: impl FnMut(Event<'_>) -> ControlFlow<()>,
    ) -> Result<Summary, Error> {
        let mut report = report::Report::new(&mut observer);
        match run::run(self, &mut report) {
            Ok(()) => Ok(report.summary),
            Err(kind) => Err(Error { list: self.list.clone(), kind }),
        }
    }
}
