//! A run, and its JSON form. docs/performance/README.md defines the format.

use std::collections::{BTreeSet, HashMap};
use std::fmt;
use std::fs::File;
use std::io::Read;
use std::ops::{Deref, RangeInclusive};
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::Error;
use crate::case::{Id, Kind};
use crate::plan::Suite;

pub(crate) const FORMAT: &str = "hashlanes-bench";
pub(crate) const VERSION: u64 = 1;

/// The longest message.
pub(crate) const MAX_LEN: u64 = 1 << 30;
/// The most message lengths in a run, each of which is a column in its tables.
pub(crate) const MAX_LENGTHS: usize = 33;
const MAX_FILE_LEN: usize = 16 << 20;
const MAX_TEXT_LEN: usize = 256;
/// Wider than any real figure, and narrow enough to plot.
pub(crate) const FIGURES: RangeInclusive<f64> = 1e-6..=1e12;

/// All that one `hashlanes bench` found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub format: String,
    pub version: u64,
    pub hashlanes: String,
    pub cpu: Processor,
    pub backend: String,
    pub hardware_aes: bool,
    pub compiler: String,
    pub optimized: bool,
    pub method: Method,
    pub passes: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub openssl: Option<Rival>,
    pub measurements: Measurements,
}

/// What another program reported of itself during the run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rival {
    pub version: String,
    pub speeds: Vec<RivalSpeed>,
}

/// A rival's time for one byte of a message of `len` bytes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RivalSpeed {
    pub name: String,
    pub len: u64,
    pub nanoseconds: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Processor {
    pub name: String,
    pub arch: String,
    pub features: Vec<String>,
}

/// Where the cycles came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Method {
    Perf,
    Calibrated,
    Mixed,
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// One case's result, for one byte or, if it is a primitive, one operation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Measurement {
    #[serde(flatten)]
    pub id: Id,
    pub suites: Vec<Suite>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub block_len: Option<u64>,
    /// The algorithm's label, for builds that lack the algorithm.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub security: Option<String>,
    pub cycles: f64,
    pub nanoseconds: f64,
    /// How much slower the median pass was, as a fraction.
    pub spread: f64,
}

/// Measurements in their order, with an index by case and one by algorithm.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<Measurement>", into = "Vec<Measurement>")]
pub struct Measurements {
    list: Vec<Measurement>,
    index: HashMap<Id, usize>,
    by_name: HashMap<String, usize>,
}

impl From<Vec<Measurement>> for Measurements {
    fn from(list: Vec<Measurement>) -> Self {
        let index = list.iter().map(|found| found.id.clone()).zip(0..).collect();
        let by_name = list.iter().map(|found| found.id.name.clone()).zip(0..).collect();
        Self { list, index, by_name }
    }
}

impl From<Measurements> for Vec<Measurement> {
    fn from(measurements: Measurements) -> Self {
        measurements.list
    }
}

impl Deref for Measurements {
    type Target = [Measurement];

    fn deref(&self) -> &[Measurement] {
        &self.list
    }
}

impl Run {
    /// Reads and checks a saved run.
    pub fn from_json(bytes: &[u8]) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Header {
            format: String,
            version: u64,
        }

        let damaged = |cause| Error::new(format_args!("damaged, or not a saved run: {cause}"));
        if bytes.len() > MAX_FILE_LEN {
            return Err(damaged(format!("it is over {} MiB", MAX_FILE_LEN >> 20)));
        }
        // The header alone first: the rest of a newer file may have any shape.
        match serde_json::from_slice(bytes).map_err(|cause| damaged(cause.to_string()))? {
            Header { format, version } if format != FORMAT || version == 0 => {
                return Err(damaged(format!("its format is not {FORMAT} {VERSION}")));
            }
            Header { version, .. } if version > VERSION => {
                return Err(Error::new(format_args!(
                    "format version {version} is newer than this hashlanes reads ({VERSION})"
                )));
            }
            _ => {}
        }
        let run: Self =
            serde_json::from_slice(bytes).map_err(|cause| damaged(cause.to_string()))?;
        run.check().map_err(damaged)?;
        Ok(run)
    }

    pub fn read(path: &Path) -> Result<Self, Error> {
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(MAX_FILE_LEN as u64 + 1).read_to_end(&mut bytes))
            .map_err(|cause| Error::in_file(path, cause))?;
        Self::from_json(&bytes).map_err(|cause| Error::in_file(path, cause))
    }

    /// With one measurement to a line, so that two runs diff well.
    pub fn to_json(&self) -> String {
        let json = serde_json::to_string(self).expect("a run has only string keys");
        // A quotation mark inside a string is escaped, so this matches only between values.
        json.replace("{\"kind\":", "\n{\"kind\":") + "\n"
    }

    fn check(&self) -> Result<(), String> {
        let Self { hashlanes, cpu, backend, compiler, openssl, measurements, .. } = self;
        let names = measurements.iter().map(|found| &found.id.name).chain(&cpu.features);
        let names = names.chain(openssl.iter().map(|rival| &rival.version));
        let mut texts = names.chain([hashlanes, &cpu.name, &cpu.arch, backend, compiler]);
        if texts.any(|text| text.len() > MAX_TEXT_LEN) || cpu.features.len() > MAX_TEXT_LEN {
            return Err(format!("a text is over {MAX_TEXT_LEN} bytes"));
        }
        let mut speeds = openssl.iter().flat_map(|rival| &rival.speeds);
        if speeds.any(|speed| !FIGURES.contains(&speed.nanoseconds)) {
            return Err("a figure of OpenSSL is out of range".into());
        }
        if measurements.is_empty() {
            return Err("it has no measurements".into());
        }
        for (position, found) in measurements.iter().enumerate() {
            let lengths = if found.id.kind == Kind::Primitive { 0..=0 } else { 1..=MAX_LEN };
            if measurements.index[&found.id] != position {
                return Err(format!("{} occurs twice", found.id));
            } else if !(lengths.contains(&found.id.len)
                && FIGURES.contains(&found.cycles)
                && FIGURES.contains(&found.nanoseconds)
                && (0.0..=*FIGURES.end()).contains(&found.spread))
            {
                return Err(format!("a figure of {} is out of range", found.id));
            }
        }
        let lengths: BTreeSet<_> = measurements.iter().map(|found| found.id.len).collect();
        if lengths.len() > MAX_LENGTHS {
            return Err("it has too many message lengths".into());
        }
        Ok(())
    }

    pub(crate) fn get(&self, id: &Id) -> Option<&Measurement> {
        self.measurements.index.get(id).map(|&position| &self.measurements[position])
    }

    /// The hash `name` on one message of `len` bytes.
    pub(crate) fn hash(&self, name: &str, len: u64) -> Option<&Measurement> {
        self.get(&Id::new(Kind::Hash, name, len))
    }

    /// The name of an algorithm of this run, marked as [`Measurement::marked_name`] does.
    pub(crate) fn marked(&self, name: &str) -> String {
        let found = self.measurements.by_name.get(name);
        found.map_or(name.into(), |&position| self.measurements[position].marked_name())
    }

    pub(crate) fn primitive(&self, name: &str) -> Option<&Measurement> {
        self.get(&Id::new(Kind::Primitive, name, 0))
    }

    pub(crate) fn suite(&self, suite: Suite) -> impl Iterator<Item = &Measurement> + Clone {
        self.measurements.iter().filter(move |found| found.suites.contains(&suite))
    }
}
