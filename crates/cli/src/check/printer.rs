//! Turns the verifier's reports into results, warnings and counts.

use std::io;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use hashlanes::files::list::{Basis, Cause, Signature, digest_text};
use hashlanes::files::verify::{AuditSummary, Checked, Diagnosis, Report, Summary, Verdict};
use hashlanes::files::{FileErrorKind, name};

use super::hints::Hints;
use crate::args::Options;
use crate::escape::{Shown, describe};
use crate::output::{Console, counted, verdict};
use crate::walk::Skipped;

/// How many bad lines of each list are named, unless all are asked for.
const MAX_BAD_LINES: u64 = 10;

pub struct Printer<'a> {
    options: &'a Options,
    /// GNU's commands give no hints and no notices.
    explains: bool,
    list: Listed,
}

/// What has become of the current list.
#[derive(Default)]
struct Listed {
    name: Vec<u8>,
    bad_lines: u64,
    /// Whether a bad line has said that the list as a whole is not read.
    is_refused: bool,
    respelled: u64,
    /// The last notice about an algorithm or a part size, which is not given twice in a row.
    notice: String,
    hints: Hints,
}

impl<'a> Printer<'a> {
    pub fn new(options: &'a Options) -> Self {
        let explains = options.stand_in.is_none() && !options.gnu.status;
        Self { options, explains, list: Listed::default() }
    }

    fn list(&self) -> Shown<'_> {
        Shown(if self.list.name == b"-" { b"standard input" } else { &self.list.name })
    }

    pub fn print(&mut self, console: &mut Console, report: Report) -> io::Result<()> {
        let options = self.options;
        match report {
            Report::Start(name) => {
                self.list = Listed { name: name::of(&name).into_owned(), ..Listed::default() };
                Ok(())
            }
            Report::File(file) => self.file(console, file),
            Report::Malformed(line, cause) | Report::Refused(line, cause) => {
                self.bad_line(console, line, &cause)
            }
            Report::Signed(_) if options.gnu.status || options.gnu.quiet => Ok(()),
            Report::Signed(signature) => {
                let (kind, command) = match signature {
                    Signature::Signify => ("signify", "signify -C"),
                    _ => ("PGP", "gpg --verify"),
                };
                let list = self.list();
                console.warn(format_args!(
                    "{list}: the {kind} signature was not checked; use {command}"
                ))
            }
            Report::Journal(error) => console.warn(format_args!(
                "{}: its journal is not used in full: {}",
                self.list(),
                describe(&error)
            )),
            Report::End(summary) => self.sum_up(console, &summary),
            Report::New(path) => verdict::new(options, console, &name::of(&path)),
            Report::Moved(moved) => verdict::moved(options, console, &moved),
            Report::Unsearched(error) => {
                console.warn_about(&name::of(&error.path), &error.kind.into())
            }
            Report::Audited(summary) if !options.gnu.status => self.audited(console, &summary),
            _ => Ok(()),
        }
    }

    fn file(&mut self, console: &mut Console, mut file: Checked) -> io::Result<()> {
        let options = self.options;
        console.reads(&name::of(&file.path))?;
        if self.explains {
            self.list.hints.observe(&file, &self.list.name, options);
        }
        console.caution(file.expected.algorithm)?;
        match (file.verdict, file.error.take()) {
            (Verdict::Missing, _) if options.gnu.ignore_missing => return Ok(()),
            (Verdict::Missing, _) if options.checking.audit.is_some() => {}
            (_, Some(error)) => {
                let error = io::Error::from(error);
                console.warn_about(&name::of(&file.path), &error)?;
                file.error = Some(FileErrorKind::Io(error));
            }
            (_, None) => {}
        }
        verdict::file(options, console, &mut file)?;
        if self.explains { self.explain(console, &file) } else { Ok(()) }
    }

    /// Says what a person cannot see in the verdict alone.
    fn explain(&mut self, console: &mut Console, file: &Checked) -> io::Result<()> {
        let (name, options) = (Shown(&file.name), self.options);
        if file.verdict == Verdict::Ok && options.gnu.quiet {
            return Ok(());
        }
        if let Some(listed) = &file.listed_as {
            self.list.respelled += 1;
            if self.list.respelled == 1 || options.gnu.warn {
                let (list, line, listed) = (self.list(), file.line, Shown(listed));
                console.warn(format_args!(
                    "{list}: {line}: '{name}' was checked for the listed '{listed}'"
                ))?;
            }
        }
        if file.verdict == Verdict::Failed {
            return self
                .why_failed(file)
                .iter()
                .try_for_each(|why| console.warn(format_args!("{name}: {why}")));
        }
        let (algorithm, parts) = (file.expected.algorithm, file.expected.digest.parts());
        let had_choice = self.options.algorithms.len() != 1 && file.expected.basis != Basis::Stated;
        let notice = match (parts, algorithm.part_size()) {
            _ if file.verdict != Verdict::Ok => return Ok(()),
            (Some(_), Some(size)) => format!("{algorithm} with a part size of {}", in_units(size)),
            (Some(_), None) => format!("{algorithm} in one part"),
            _ if file.unexpected_algorithm || (options.checking.expect.is_some() && had_choice) => {
                algorithm.to_string()
            }
            _ => return Ok(()),
        };
        if notice != self.list.notice {
            console.warn(format_args!("{name}: matches as {notice}"))?;
            self.list.notice = notice;
        }
        Ok(())
    }

    fn why_failed(&self, file: &Checked) -> Vec<String> {
        let algorithm = file.expected.algorithm;
        let sizes = file.listed_size.zip(file.size).filter(|(listed, size)| listed != size);
        let actual =
            self.options.checking.expect.as_ref().zip(file.actual).map(|(given, actual)| {
                let text = digest_text(algorithm, &actual);
                let in_base64 = given
                    .contains(STANDARD.encode(file.expected.digest).trim_end_matches('='))
                    && text == actual.to_string();
                let also = if in_base64 {
                    format!(", or in base64 {}", STANDARD.encode(actual))
                } else {
                    String::new()
                };
                format!("its {algorithm} is {text}{also}")
            });
        let diagnosis = file.diagnosis.map(|diagnosis| match diagnosis {
            Diagnosis::LikelyCorrupt => {
                "likely corruption: it differs, although its time is as recorded"
            }
            Diagnosis::Edited => "it looks edited since the list was updated",
            Diagnosis::OutOfDate => "an out-of-date copy: the list had this digest for it before",
            Diagnosis::Older => {
                "it is older than the file that was listed: an out-of-date copy, or a damaged one"
            }
            Diagnosis::ListItself => "the list names itself, and no list can hold its own digest",
            _ => "it has a later time, and yet does not look edited",
        });
        let reasons = [
            sizes.map(|(listed, size)| format!("it has {size} bytes instead of {listed}")),
            file.partly_matched.then(|| {
                format!("some of its digests match, but not the one taken for {algorithm}")
            }),
            actual,
            diagnosis.map(String::from),
        ];
        reasons.into_iter().flatten().collect()
    }

    fn bad_line(&mut self, console: &mut Console, line: u64, cause: &Cause) -> io::Result<()> {
        self.list.hints.malformed(cause);
        self.list.bad_lines += 1;
        self.list.is_refused |= matches!(cause, Cause::Foreign(_));
        let list = self.list();
        if self.options.gnu.warn && !cause.is_fatal() {
            console
                .warn(format_args!("{list}: {line}: improperly formatted checksum line: {cause}"))
        } else if cause.is_fatal() || self.explains && self.list.bad_lines <= MAX_BAD_LINES {
            console.warn(format_args!("{list}: {line}: {cause}"))
        } else {
            Ok(())
        }
    }

    fn sum_up(&self, console: &mut Console, summary: &Summary) -> io::Result<()> {
        let (list, options) = (self.list(), self.options);
        if summary.skipped > 0 {
            console.has_work();
        }
        if let Some(error) = &summary.error {
            console.warn_about(list.0, error)?;
        } else if summary.entries() + summary.skipped == 0 && !self.list.is_refused {
            console.warn(format_args!("{list}: no properly formatted checksum lines found"))?;
        } else if !options.gnu.status && !self.list.is_refused {
            self.warnings(console, summary)?;
        }
        if self.explains || summary.error.is_some() && options.stand_in.is_none() {
            for hint in self.list.hints.after(&self.list.name, summary, options) {
                console.warn(format_args!("hint: {hint}"))?;
            }
        }
        Ok(())
    }

    fn warnings(&self, console: &mut Console, summary: &Summary) -> io::Result<()> {
        let (list, options) = (self.list(), self.options);
        if self.list.respelled > 1 && !options.gnu.warn {
            let count = self.list.respelled;
            console
                .warn(format_args!("{list}: {count} names were respelled; -w shows them all"))?;
        }
        // An audit counts its files by path, at its end.
        let by_line = u64::from(options.checking.audit.is_none());
        let missing = if options.gnu.ignore_missing { 0 } else { summary.missing };
        for (count, one, many, what) in [
            (summary.malformed + summary.refused, "line is", "lines are", "improperly formatted"),
            (
                by_line * (summary.unreadable + missing),
                "listed file",
                "listed files",
                "could not be read",
            ),
            (
                by_line * summary.mismatched,
                "computed checksum",
                "computed checksums",
                "did NOT match",
            ),
        ] {
            if count > 0 {
                console.warn(format_args!("WARNING: {} {what}", counted(count, one, many)))?;
            }
        }
        if options.gnu.ignore_missing && summary.matched == 0 && summary.entries() > 0 {
            console.warn(format_args!("{list}: no file was verified"))?;
        }
        Ok(())
    }

    fn audited(&self, console: &mut Console, summary: &AuditSummary) -> io::Result<()> {
        let AuditSummary { ok, failed, unreadable, missing, new, moved, .. } = *summary;
        // A nightly job mails whatever it prints.
        if self.options.gnu.quiet && summary.passed {
            return Ok(());
        }
        Skipped { links: summary.links, special: summary.special }.report(console)?;
        let outcome = if summary.passed { "passed" } else { "failed" };
        let corrupt = match summary.likely_corrupt {
            0 => String::new(),
            count => format!(" ({count} likely corrupt)"),
        };
        let moved =
            if self.options.checking.moves { format!(", {moved} moved") } else { String::new() };
        console.warn(format_args!(
            "audit {outcome}: {ok} OK, {failed} failed{corrupt}, {unreadable} unreadable, \
             {missing} missing, {new} new{moved}"
        ))
    }
}

/// A part size as `--part-size` takes it.
fn in_units(bytes: u64) -> String {
    match bytes.trailing_zeros() {
        30.. => format!("{} GiB", bytes >> 30),
        20.. => format!("{} MiB", bytes >> 20),
        _ => format!("{bytes} bytes"),
    }
}
