//! What the arguments of `sum`, `check` and `diff` boil down to.

use std::path::{Path, PathBuf};

use clap::ArgMatches;
use hashlanes::files::list::{Form, Style, algorithm_of_list};
use hashlanes::files::name;
use hashlanes::{Algorithm, AlgorithmError};

use super::checking::CheckingArgs;
use super::choosing::ChoosingArgs;
use super::conflicts;
use super::gnu::{GnuArgs, StandIn};
use super::grammar::{DiffArgs, SumArgs};
use super::reading::ReadingArgs;
use super::updating::UpdatingArgs;
use crate::algorithms;
use crate::escape::Shown;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Action {
    #[default]
    Sum,
    Tree,
    Lines,
    Sidecars,
    Update,
    Check,
    Diff,
}

#[derive(Default)]
pub struct Options {
    pub action: Action,
    /// The command that we were started as, if it is another program's.
    pub stand_in: Option<StandIn>,
    /// Empty only for a check or an update with no `-a`.
    pub algorithms: Vec<Algorithm>,
    pub part_size: Option<u64>,
    pub style: Style,
    pub files: Vec<Vec<u8>>,
    /// None, one, or one for each algorithm.
    pub outputs: Vec<PathBuf>,
    pub force: bool,
    pub choosing: ChoosingArgs,
    pub reading: ReadingArgs,
    pub updating: UpdatingArgs,
    pub checking: CheckingArgs,
    pub gnu: GnuArgs,
}

impl Options {
    /// With `-C`, all but a check change the working directory here. The error is one line.
    pub(super) fn new(
        args: SumArgs,
        matches: &ArgMatches,
        stand_in: Option<StandIn>,
    ) -> Result<Self, String> {
        if let Some(conflict) = conflicts::first(&args, matches) {
            return Err(conflict.into());
        }
        let SumArgs { writing, choosing, reading, updating, gnu, checking } = args;
        let jobs = [
            (gnu.check, Action::Check),
            (updating.update.is_some(), Action::Update),
            (choosing.tree, Action::Tree),
            (writing.lines, Action::Lines),
            (writing.sidecars, Action::Sidecars),
        ];
        let forms =
            [(writing.json, Form::Json), (gnu.tag, Form::Tagged), (gnu.binary, Form::Binary)];
        let mut this = Self {
            action: jobs.iter().find(|job| job.0).map_or(Action::Sum, |job| job.1),
            stand_in,
            algorithms: Vec::new(),
            part_size: writing.part_size,
            style: Style {
                form: forms.iter().find(|form| form.0).map_or(Form::Plain, |form| form.1),
                base64: writing.base64,
                zero: gnu.zero,
            },
            files: Vec::new(),
            outputs: writing.output,
            force: writing.force,
            choosing,
            reading,
            updating,
            checking,
            gnu,
        };
        this.choose_algorithms(&writing.algorithm)?;
        this.apply_part_size()?;
        this.enter_directory()?;
        this.files = this.choosing.files(std::mem::take(&mut this.gnu.files));
        Ok(this)
    }

    pub(super) fn of_diff(DiffArgs { first, second, json, reading }: DiffArgs) -> Self {
        Self {
            action: Action::Diff,
            // One large file fills every core with this one.
            algorithms: vec!["blake3".parse().unwrap_or(Algorithm::SHA256)],
            style: Style { form: if json { Form::Json } else { Form::Plain }, ..Style::default() },
            files: [first, second].map(|root| name::of(root.as_ref()).into_owned()).into(),
            reading,
            ..Self::default()
        }
    }

    pub fn json(&self) -> bool {
        self.style.form == Form::Json
    }

    /// Settles the algorithms, and which outputs they go to.
    fn choose_algorithms(&mut self, names: &[String]) -> Result<(), String> {
        let check = self.action == Action::Check;
        // In a check, shasum heeds -a only where a digest's length cannot tell the algorithm.
        let is_any = |own: &StandIn| {
            own.shasum && check && !own.algorithm.to_string().starts_with("sha512-")
        };
        let mut all = Vec::from_iter(
            self.stand_in.iter().filter(|own| !is_any(own)).map(|own| own.algorithm),
        );
        for name in names {
            let algorithm = algorithms::from_argument(name)?;
            all.extend(Some(algorithm).filter(|algorithm| !all.contains(algorithm)));
        }
        if all.is_empty() && !check && self.action != Action::Update {
            let named = |path: &PathBuf| {
                algorithm_of_list(path).map_err(|cause| {
                    format!(
                        "{}: its name gives an algorithm, but {cause}; choose one with -a",
                        Shown(&name::of(path))
                    )
                })
            };
            let named: Vec<_> = self.outputs.iter().map(named).collect::<Result<_, _>>()?;
            let is_distinct = named
                .iter()
                .enumerate()
                .all(|(at, own)| own.is_some() && !named[..at].contains(own));
            all = named[if is_distinct { 0 } else { named.len() - 1 }..]
                .iter()
                .flatten()
                .copied()
                .collect();
            all.extend(all.is_empty().then_some(Algorithm::SHA256));
        }
        if check || all.len() == 1 {
            self.outputs = Vec::from_iter(self.outputs.pop());
        } else if self.outputs.len() > 1 && self.outputs.len() != all.len() {
            return Err(format!("{0} algorithms take one -o, or {0}: one for each", all.len()));
        } else if self.action == Action::Lines {
            return Err("--lines takes one algorithm".into());
        }
        self.algorithms = all;
        Ok(())
    }

    /// Gives `--part-size` to the algorithms that have one.
    fn apply_part_size(&mut self) -> Result<(), String> {
        let Some(size) = self.part_size else { return Ok(()) };
        // A check finds its algorithms in its lists.
        let any = "s3-etag"
            .parse()
            .ok()
            .filter(|_| self.algorithms.is_empty() && self.action == Action::Check);
        let mut used = false;
        for algorithm in self.algorithms.iter_mut().chain(&mut Vec::from_iter(any)) {
            match algorithm.with_part_size(size) {
                Ok(sized) => (*algorithm, used) = (sized, true),
                // In a check, `-a crc32` also stands for the composite checksum.
                Err(AlgorithmError::NoPartSize(_)) => {
                    used |= self.action == Action::Check
                        && format!("s3-{algorithm}")
                            .replace("md5", "etag")
                            .parse::<Algorithm>()
                            .is_ok()
                }
                Err(error) => return Err(format!("--part-size: {error}")),
            }
        }
        used.then_some(())
            .ok_or("--part-size needs -a s3-etag, or another of the s3- digests".to_owned())
    }

    fn enter_directory(&mut self) -> Result<(), String> {
        let Some(directory) = &self.choosing.directory else { return Ok(()) };
        let about = |error: std::io::Error| {
            format!("-C {}: {}", Shown(&name::of(directory)), crate::escape::describe(&error))
        };
        if self.action == Action::Check {
            return std::fs::metadata(directory.join(".")).map(drop).map_err(about);
        }
        let others = self.updating.update.iter_mut().chain(&mut self.choosing.files0_from);
        for path in self.outputs.iter_mut().chain(&mut self.reading.exclude_from).chain(others) {
            if path != Path::new("-") {
                *path = std::path::absolute(&*path).map_err(about)?;
            }
        }
        std::env::set_current_dir(directory).map_err(about)
    }
}
