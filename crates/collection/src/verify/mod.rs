//! Checking files against checksum lists, and auditing a directory.
//!
//! A [`Verifier`] reads lists, finds the files that they name, hashes those on every core, and
//! gives a [`Report`] for each in the lists' order. It never reports [`Verdict::Ok`] for a file
//! that it did not hash, and a line that it cannot read fails its list.
//!
//! ```
//! use hashlanes::Algorithm;
//! use hashlanes::files::verify::{List, Report, Verdict, Verifier};
//!
//! let digest = Algorithm::SHA256.digest(&std::fs::read("Cargo.toml")?);
//! let list = List::bytes("SHA256SUMS", format!("{digest}  Cargo.toml\n"));
//! let mut checks = Verifier::default().check([list]);
//! for report in &mut checks {
//!     if let Report::File(file) = report {
//!         assert_eq!(file.verdict, Verdict::Ok, "{}", file.path.display());
//!     }
//! }
//! assert!(checks.passed());
//! # Ok::<(), std::io::Error>(())
//! ```

mod attempt;
mod audit;
mod checks;
mod diagnose;
mod feed;
mod ledger;
mod lists;
mod place;
mod report;
mod respell;
mod settings;
mod source;
mod strays;

use std::io;

use hashlanes_files::{Root, Walk};

pub use self::audit::Audit;
pub use self::checks::Checks;
pub use self::place::Ambiguous;
pub use self::report::{AuditSummary, Checked, Diagnosis, Report, Summary, Verdict};
pub use self::settings::Verifier;
pub use self::source::{List, MAX_STREAM_LEN};

pub use crate::moves::Move;

impl Verifier {
    /// Checks the files of `lists`.
    ///
    /// Unless a [`directory`](Self::directory) is given, names start in the working directory. A
    /// list below that directory whose names exist only beside it is checked there. One whose names
    /// are different files in the two places fails as [`Ambiguous`].
    pub fn check(&self, lists: impl IntoIterator<Item = List>) -> Checks {
        Checks::new(self.clone(), lists.into_iter().collect(), None)
    }

    /// Checks the files of `lists` below the root of `walk`, and then reports the files of `walk`
    /// that no list has. A walk that excludes nothing takes the exclusions of the first journal.
    ///
    /// # Errors
    ///
    /// Fails only if the root cannot be read.
    pub fn audit(&self, walk: Walk, lists: impl IntoIterator<Item = List>) -> io::Result<Audit> {
        let root = Root::new(walk.root())?.follow_links(walk.follows_links());
        let verifier = Self { ignore_missing: false, trees: None, directory: None, ..self.clone() };
        Ok(Audit::new(Checks::new(verifier, lists.into_iter().collect(), Some(root)), walk))
    }
}
