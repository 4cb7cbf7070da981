//! `hashlanes bench`, from its arguments to its output.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use hashlanes::Cpu;

use crate::args::{Action, CompareArgs};
use crate::filter::Filter;
use crate::plan::Selection;
use crate::record::Run;
use crate::report::{self, Format, Saved};
use crate::{BenchArgs, Error, measure, sampler};

/// Runs `hashlanes bench` on `cpu`, unless `args` name another back end. The report goes to
/// standard output, and progress to standard error.
pub fn run(args: BenchArgs, cpu: Cpu) -> Result<(), Error> {
    if let Some(Action::Compare(args)) = args.action {
        return compare(&args);
    }
    let cpu = args.backend.unwrap_or(cpu);
    let selection =
        Selection { suites: args.suites, algorithms: args.algorithms, lengths: args.lengths };
    let cases = selection.cases(cpu)?;
    if let Some(filter) = args.criterion {
        return sampler::run_alone(cases, &filter);
    }
    if args.json.is_some() && args.json == args.html {
        return Err(Error::new("--json and --html need different files"));
    }
    args.json.iter().chain(&args.html).try_for_each(|path| check_writable(path))?;

    let run = measure::run(cases, cpu, args.passes, selection.lengths.is_empty());
    // Files first: a closed pipe on standard output must not lose the run.
    let saved = save(&run, args.json.as_deref(), args.html.as_deref());
    print(&report::report(&run, args.full), Format::Terminal)?;
    saved
}

fn save(run: &Run, json: Option<&Path>, html: Option<&Path>) -> Result<(), Error> {
    json.map_or(Ok(()), |path| write(path, &run.to_json()))?;
    html.map_or(Ok(()), |path| {
        write(path, &report::page(&[Saved { label: run.cpu.name.clone(), run: run.clone() }])?)
    })
}

fn compare(args: &CompareArgs) -> Result<(), Error> {
    let mut runs = Saved::read_all(&args.files)?;
    if let Some(filter) = &args.filter {
        keep_matching(&mut runs, &Filter::new(filter)?)?;
    }
    if let Some(path) = &args.html {
        let target = fs::canonicalize(path).ok();
        if args.files.iter().any(|file| target.is_some() && fs::canonicalize(file).ok() == target) {
            return Err(Error::in_file(path, "the page would overwrite a saved run"));
        }
        write(path, &report::page(&runs)?)?;
    }
    print(&report::comparison(&runs, args.format, args.full || args.filter.is_some()), args.format)
}

fn keep_matching(runs: &mut [Saved], filter: &Filter) -> Result<(), Error> {
    for Saved { run, .. } in runs.iter_mut() {
        let matching = run.measurements.iter().filter(|found| filter.matches(&found.id));
        run.measurements = matching.cloned().collect::<Vec<_>>().into();
    }
    let nothing_left = runs.iter().all(|saved| saved.run.measurements.is_empty());
    if nothing_left { Err(filter.unmatched()) } else { Ok(()) }
}

/// Finds a bad path before the measuring, and leaves the file as it was.
fn check_writable(path: &Path) -> Result<(), Error> {
    match fs::metadata(path) {
        // Opening a pipe would end its reader's input.
        Ok(found) if !found.is_file() && !found.is_dir() => Ok(()),
        Ok(_) => fs::OpenOptions::new().append(true).open(path).map(drop),
        Err(_) if path.is_symlink() => Ok(()),
        Err(_) => fs::File::create_new(path).map(drop).and_then(|()| fs::remove_file(path)),
    }
    .map_err(|cause| Error::in_file(path, cause))
}

fn write(path: &Path, text: &str) -> Result<(), Error> {
    fs::write(path, text).map_err(|cause| Error::in_file(path, cause))
}

fn print(tables: &[report::Table], format: Format) -> Result<(), Error> {
    let text: Vec<_> = tables.iter().map(|table| table.render(format)).collect();
    let mut out = io::stdout().lock();
    match out.write_all(text.join("\n").as_bytes()).and_then(|()| out.flush()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::new(format_args!("standard output: {cause}")))
        }
        _ => Ok(()),
    }
}
