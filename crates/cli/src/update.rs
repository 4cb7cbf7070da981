//! `hashlanes sum --update`: prints what the update does.

use std::io;
use std::ops::ControlFlow;
use std::path::Path;

use anstyle::AnsiColor;
use hashlanes::Cpu;
use hashlanes::files::name;
use hashlanes::files::update::{Error, ErrorKind, Event, Summary, Update};

use crate::args::Options;
use crate::escape::{Shown, about, describe};
use crate::names::{Name, Names};
use crate::output::{Console, verdict};
use crate::pipeline;
use crate::signals::Signals;
use crate::walk::{self, Skipped};

pub fn run(options: &Options, cpu: Cpu, console: &mut Console) -> io::Result<bool> {
    let (updating, list) =
        (&options.updating, options.updating.update.as_ref().expect("it is an update"));
    let mut update = Update::new(list)
        .hasher(pipeline::builder(options, cpu))
        .algorithms(options.algorithms.iter().copied())
        .style(options.style)
        .prune(updating.prune)
        .force(options.force)
        .accept(updating.accept)
        .dry_run(updating.dry_run)
        .forget_exclusions(!options.reading.exclude_from.is_empty());
    let template = walk::template(options, console)?;
    for name in Names::new(options, console)? {
        let path = match name {
            Name::Given(name) => name::into_path(name),
            Name::Awaited => continue,
            Name::Bad(error) => return Err(about(&name::of(&error.path), &error.kind.into())),
        };
        // A directory that is missing is still walked, so that the lines under it are safe.
        let walked = options.choosing.recursive && !path.is_file();
        update = if walked { update.walk(template.at(path)) } else { update.file(path) };
    }

    let (signals, mut printed) = (Signals::catch()?, Ok(()));
    let ran = update.run(|event| {
        if printed.is_ok() {
            printed = signals.printing(|| print(event, list, options, console));
        }
        if printed.is_ok() && !signals.is_caught() {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    });
    let passed = signals.printing(|| {
        printed.and_then(|()| console.flush())?;
        let summary = ran.map_err(explain)?;
        sum_up(&summary, list, options, console).map(|()| summary.passed())
    });
    console.end_progress();
    if passed.is_ok() {
        signals.die_if_caught();
    }
    passed
}

fn print(
    event: Event<'_>,
    list: &Path,
    options: &Options,
    console: &mut Console,
) -> io::Result<()> {
    let shown = |path: &Path| Shown(&name::of(path)).to_string();
    let (path, word, reason) = match event {
        Event::Added(_) | Event::StillMissing(_) if options.gnu.quiet => return Ok(()),
        Event::Added(path) => (path, "ADDED", None),
        Event::Changed(path) => (path, "CHANGED", None),
        Event::Suspect(path, reason) => (path, "SUSPECT", Some(format!(" ({reason})"))),
        Event::Missing(path) | Event::StillMissing(path) => (path, "MISSING", None),
        Event::Removed(path) => (path, "REMOVED", None),
        Event::Moved(moved) => return verdict::moved(options, console, moved),
        Event::Empty(path) => {
            return console.warn(format_args!(
                "{}: no files found, so its lines are kept; is it mounted?",
                shown(path)
            ));
        }
        Event::NotPruned(path, gone, all) => {
            let path = shown(path);
            return console.warn(format_args!("{path}: not pruned: {gone} of its {all} files are gone; if that is right, add --force"));
        }
        Event::Failed(error) => {
            return console
                .warn_about(&name::of(&error.path), &io::Error::other(error.kind.to_string()));
        }
        Event::JournalDamaged => {
            let list = shown(list);
            return console.warn(format_args!(
                "{list}: its journal is damaged; files that have lost their records are read again"
            ));
        }
        Event::Assumed(algorithm) => {
            return console.warn(format_args!("WARNING: no file that was tried matches its line; using {algorithm}. Check the list"));
        }
        Event::Progress(progress) => {
            if progress.bytes_found > 0 {
                console.show_progress(progress.bytes_read, progress.bytes_found);
            }
            return console.flush();
        }
        _ => return Ok(()),
    };
    verdict::text(
        options,
        console,
        &[&name::of(path)],
        word,
        AnsiColor::Yellow,
        &reason.unwrap_or_default(),
    )
}

fn sum_up(
    summary: &Summary,
    list: &Path,
    options: &Options,
    console: &mut Console,
) -> io::Result<()> {
    let Summary {
        added,
        changed,
        unchanged,
        suspect,
        moved,
        missing,
        removed,
        failed,
        links,
        special,
        ..
    } = *summary;
    // A nightly job mails whatever it prints.
    if options.gnu.quiet && summary.passed() && added + changed + moved + removed == 0 {
        return Ok(());
    }
    Skipped { links, special }.report(console)?;
    let mut counts = format!("{added} added, {changed} changed, {unchanged} unchanged");
    let others = [
        (moved, "moved"),
        (removed, "removed"),
        (failed, "failed"),
        (missing, "missing and kept (see --prune)"),
        (suspect, "suspect (restore, or see --accept)"),
    ];
    for (count, what) in others.into_iter().filter(|(count, _)| *count > 0) {
        counts += &format!(", {count} {what}");
    }
    let (list, dry) =
        (name::of(list), if options.updating.dry_run { "; nothing was written" } else { "" });
    console.warn(format_args!("{}: {counts}{dry}", Shown(&list)))?;
    if summary.stopped {
        console.warn(format_args!("{}: interrupted, and no line was changed or removed; run the same command again to resume", Shown(&list)))?;
    }
    Ok(())
}

fn explain(Error { list, kind }: Error) -> io::Error {
    let cause = match kind {
        ErrorKind::Io(error) => describe(&error),
        ErrorKind::UnknownAlgorithm | ErrorKind::NamedAlgorithm(_) => format!("{kind}; add -a"),
        refusal => refusal.to_string(),
    };
    about(&name::of(&list), &io::Error::other(format!("not updated: {cause}")))
}
