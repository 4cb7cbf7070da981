//! `hashlanes check`: sets the library's verifier going, and prints what it reports.

mod hints;
mod printer;

use std::io;
use std::path::PathBuf;

use hashlanes::Cpu;
use hashlanes::files::list::{Cause, Claim, Dialect};
use hashlanes::files::name;
use hashlanes::files::verify::{List, Verifier};

use self::printer::Printer;
use crate::args::Options;
use crate::escape::{Message, Shown, about};
use crate::output::Console;
use crate::{pipeline, walk};

pub fn run(options: &Options, cpu: Cpu, console: &mut Console) -> io::Result<bool> {
    let (lists, mut verifier) = (lists(options)?, verifier(options, cpu));
    let (walk, mut printer) = (walk::template(options, console)?, Printer::new(options));
    if let Some(directory) = &options.checking.audit {
        let audit = verifier.audit(walk.at(directory), lists);
        let mut audit = audit.map_err(|error| about(&name::of(directory), &error))?;
        while let Some(report) =
            pipeline::wait(console, |timeout| (audit.next_timeout(timeout), audit.progress()))?
        {
            printer.print(console, report)?;
        }
        return name_unmet(audit.unmet(), console).map(|()| audit.passed());
    }
    if options.choosing.tree {
        verifier = verifier.trees(move |root| walk.at(root));
    }
    let mut checks = verifier.check(lists);
    while let Some(report) =
        pipeline::wait(console, |timeout| (checks.next_timeout(timeout), checks.progress()))?
    {
        printer.print(console, report)?;
    }
    name_unmet(checks.unmet(), console).map(|()| checks.passed())
}

fn name_unmet(mut paths: impl Iterator<Item = PathBuf>, console: &mut Console) -> io::Result<()> {
    paths.try_for_each(|path| {
        console.warn(format_args!("--only {}: no entry lies under it", Shown(&name::of(&path))))
    })
}

fn verifier(options: &Options, cpu: Cpu) -> Verifier {
    let Options { algorithms, choosing, checking, gnu, .. } = options;
    let dialect = match options.stand_in {
        Some(own) if own.shasum => Dialect::Shasum(algorithms.first().copied()),
        Some(own) => Dialect::Gnu(own.algorithm),
        None if gnu.zero => Dialect::Zero(algorithms.clone()),
        None => Dialect::Any(algorithms.clone()),
    };
    let verifier = Verifier::new(pipeline::hasher(options, cpu))
        .dialect(dialect)
        .strict(if options.stand_in.is_some() { gnu.strict } else { !checking.lenient })
        .ignore_missing(gnu.ignore_missing)
        .find_moves(checking.moves);
    let verifier = options.part_size.into_iter().fold(verifier, Verifier::part_size);
    let verifier = choosing.directory.iter().fold(verifier, Verifier::directory);
    let verifier = choosing.shard.into_iter().fold(verifier, Verifier::shard);
    let verifier = checking.strip_prefix.iter().fold(verifier, Verifier::strip_prefix);
    checking.only.iter().fold(verifier, Verifier::only)
}

fn lists(options: &Options) -> io::Result<Vec<List>> {
    let claim = options.checking.expect.as_ref().map(|text| expected(text, options)).transpose()?;
    let list = |name: &Vec<u8>| match claim {
        Some(claim) => List::expect(name::path(name), claim),
        None if name == b"-" => List::stdin(),
        None => List::file(name::path(name)),
    };
    Ok(options.files.iter().map(list).collect())
}

fn expected(text: &str, options: &Options) -> io::Result<Claim> {
    Claim::parse(text, &options.algorithms).map_err(|cause| {
        let cause = match cause {
            Cause::Short(32) => format!("{cause}: add -a crc32c, or -a crc32"),
            Cause::Short(64) => format!("{cause}: add -a crc64nvme, -a xxh64 or -a xxh3"),
            Cause::Length(_) if options.algorithms.is_empty() => {
                format!("{cause}; if it is whole, name its algorithm with -a")
            }
            Cause::NotAChecksum | Cause::Binary if name::path(text.as_bytes()).exists() => {
                "this is a file; the digest comes first, as in --expect DIGEST FILE".into()
            }
            Cause::NotAChecksum | Cause::Binary => "not a digest in hex or base64".into(),
            cause => cause.to_string(),
        };
        io::Error::other(format!("--expect '{}': {cause}", Message::cut(text.as_bytes(), 200)))
    })
}
