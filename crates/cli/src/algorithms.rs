//! Algorithm names, as people type them and as checksum files spell them.

use hashlanes::files::list::algorithm_of_tag;
use hashlanes::{Algorithm, AlgorithmError};

use crate::escape::Message;

/// Well-known families. A name in one of them is no misspelling of a function outside it.
const FAMILIES: [&str; 7] = ["md", "sha1", "sha-1", "sha3-", "blake2", "blake3", "crc"];

/// What people mean by the name of a family.
const USUAL_MEMBERS: [(&str, &str); 10] = [
    ("sha", "sha256"),
    ("sha2", "sha256"),
    ("sha-2", "sha256"),
    ("sha3", "sha3-256"),
    ("sha-3", "sha3-256"),
    ("blake2", "blake2b"),
    ("b2", "blake2b"),
    ("b3", "blake3"),
    ("crc", "crc32"),
    ("etag", "s3-etag"),
];

/// No algorithm's name comes near this length.
const MAX_NAME_LEN: usize = 200;

/// Reads the value of `-a`. The error is one line that names the value.
pub fn from_argument(name: &str) -> Result<Algorithm, String> {
    if name.len() > MAX_NAME_LEN {
        return Err(format!("unknown algorithm '{}'", Message::cut(name.as_bytes(), MAX_NAME_LEN)));
    }
    algorithm_of_tag(name.as_bytes()).map_or_else(|| name.parse(), Ok).map_err(|error| {
        match (&error, closest(name)) {
            (AlgorithmError::Unknown(_), Some(close)) => {
                format!("{error}; did you mean '{close}'?")
            }
            (AlgorithmError::Unknown(_), None) => format!("{error}; see 'hashlanes list'"),
            _ => error.to_string(),
        }
    })
}

fn closest(name: &str) -> Option<String> {
    let name = name.to_ascii_lowercase();
    // People also type the name of the command, such as `sha256sum`.
    let name = name.strip_suffix("sum").unwrap_or(&name).to_owned();
    if let Some((_, member)) = USUAL_MEMBERS.iter().find(|(family, _)| *family == name) {
        return member.parse::<Algorithm>().ok().map(|member| member.to_string());
    }
    let (inner, lanes) = match name.rsplit_once("-x") {
        Some((inner, j)) if j.parse::<u64>().is_ok() => name.split_at(inner.len()),
        _ => (name.as_str(), ""),
    };
    let distance = |known: &String| {
        let edits = strsim::damerau_levenshtein(inner, known);
        // A family's name, such as `skein`, is close to its members however long they are.
        if edits > 2 && inner.len() > 2 && known.starts_with(inner) { 2 } else { edits }
    };
    let best = Algorithm::all().map(|known| known.to_string()).min_by_key(distance)?;
    let other_function = |family: &&str| name.starts_with(family) && !best.starts_with(family);
    (distance(&best) <= 2 && !FAMILIES.iter().any(other_function)).then(|| best + lanes)
}
