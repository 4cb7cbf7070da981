//! `hashlanes diff`: prints how two directories differ.

use std::io;

use anstyle::AnsiColor;
use hashlanes::Cpu;
use hashlanes::files::diff::{Comparison, Difference};
use hashlanes::files::name;

use crate::args::Options;
use crate::escape::{Shown, describe};
use crate::output::{Console, verdict};
use crate::{pipeline, walk};

pub fn run(options: &Options, cpu: Cpu, console: &mut Console) -> io::Result<bool> {
    let template = walk::template(options, console)?;
    let [first, second] = [0, 1].map(|side| template.at(name::path(&options.files[side])));
    let mut comparison = Comparison::new(&pipeline::hasher(options, cpu), first, second);
    let mut same = true;
    while let Some(difference) = pipeline::wait(console, |timeout| {
        (comparison.next_timeout(timeout), comparison.progress())
    })? {
        same = false;
        print(options, console, difference)?;
    }
    Ok(same)
}

fn print(options: &Options, console: &mut Console, difference: Difference) -> io::Result<()> {
    let (name, side) = match difference {
        Difference::Differs(name) => (name, None),
        Difference::OnlyInFirst(name) => (name, Some(0)),
        Difference::OnlyInSecond(name) => (name, Some(1)),
        Difference::Moved(moved) => return verdict::moved(options, console, &moved),
        Difference::Failed(error) => {
            let (name, cause) = (name::of(&error.path), pipeline::cause(error.kind));
            if options.json() {
                verdict::json(options, console, &name, |object| {
                    object.text("error", describe(&cause))
                })?;
            }
            return console.warn_about(&name, &cause);
        }
        _ => return Ok(()),
    };
    match side {
        _ if options.json() => {
            let status = side.map_or("DIFFERS", |side| ["ONLY IN A", "ONLY IN B"][side]);
            verdict::json(options, console, &name, |object| object.text("status", status))
        }
        None => verdict::text(options, console, &[&name], "DIFFERS", AnsiColor::Red, ""),
        Some(side) => {
            let root = format!(" {}", Shown(&options.files[side]));
            verdict::text(options, console, &[&name], "ONLY IN", AnsiColor::Yellow, &root)
        }
    }
}
