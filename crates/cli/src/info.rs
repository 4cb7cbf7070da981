//! `hashlanes list` and `hashlanes cpu`.

use hashlanes::{Algorithm, Cpu, Security};

use crate::output::json::Object;

/// What most people need, and what each is for. A build may lack some.
const COMMON: [(&str, &str); 7] = [
    ("sha256", "the default, as sha256sum"),
    ("sha512", "as sha512sum"),
    ("blake3", "as b3sum; one large file uses every core"),
    ("blake2b", "as b2sum"),
    ("sha3-256", "SHA-3"),
    ("sha1", "as sha1sum, for old lists"),
    ("md5", "as md5sum, for old lists"),
];

/// Examples of the lane modes, which are too many to list.
const MODES: [(&str, &str); 2] = [
    ("sha256-x16", "one file in 16 lanes of sha256: sha256-x16 is not SHA-256"),
    ("sha512-x8", "likewise ALG-x<j>, j from 2 to 256; only hashlanes checks these"),
];

/// One table, so that scripts can read it, in three groups: common, lane modes, and the rest.
pub fn list() -> Vec<u8> {
    let described = |group: &[(&str, &str)]| -> Vec<(Algorithm, String)> {
        group.iter().filter_map(|&(name, text)| Some((name.parse().ok()?, text.into()))).collect()
    };
    let mut common = described(&COMMON);
    for (algorithm, text) in &mut common {
        *text = format!("{}: {text}", algorithm.info().source);
    }
    let rest = Algorithm::all()
        .filter(|algorithm| common.iter().all(|(known, _)| known != algorithm))
        .map(|algorithm| (algorithm, algorithm.info().source.to_owned()))
        .collect();

    let width = Algorithm::all().map(|algorithm| algorithm.to_string().len()).max().unwrap_or(0);
    let row = |(algorithm, text): (Algorithm, String)| {
        // A lane mode is built on a standard, and is none itself.
        let label = if algorithm.lane_count().is_some() {
            Security::Sound
        } else {
            algorithm.info().security
        };
        let (name, label) = (algorithm.to_string(), label.to_string());
        format!("{name:width$}  {:>4}  {label:8}  {text}\n", 8 * algorithm.digest_len())
    };
    let groups = [common, described(&MODES), rest]
        .map(|group| String::from_iter(group.into_iter().map(row)));
    format!("{:width$}  BITS  {:8}  SOURCE\n{}", "NAME", "LABEL", groups.join("\n")).into_bytes()
}

pub fn list_as_json() -> Vec<u8> {
    let mut out = Vec::new();
    for algorithm in Algorithm::all() {
        let info = algorithm.info();
        Object::new(&mut out)
            .text("name", algorithm)
            .literal("digest_bits", &(8 * algorithm.digest_len()).to_string())
            .text("label", info.security)
            .text("source", info.source)
            .end();
    }
    out
}

pub fn cpu(in_use: Cpu) -> Vec<u8> {
    let brand =
        Cpu::brand().map_or_else(|| std::env::consts::ARCH.to_owned(), |brand| brand.to_string());
    let features: Vec<_> = Cpu::detect().features().collect();
    let features = if features.is_empty() { "none".to_owned() } else { features.join(" ") };
    let available: Vec<_> = Cpu::available().map(|cpu| cpu.to_string()).collect();
    let available = available.join(" ");
    format!(
        "cpu:       {brand}\nfeatures:  {features}\nback end:  {in_use}\navailable: {available}\n"
    )
    .into_bytes()
}
