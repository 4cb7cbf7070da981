//! Whether a file holds nothing but what an earlier run wrote, so that replacing it loses no data.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use hashlanes::Algorithm;
use hashlanes::files::list::{Basis, Cause, Claim, Dialect, Event, MAX_LINE_LEN, Parser};

use crate::args::Action;

const VERDICTS: [&str; 6] = ["OK", "FAILED", "FAILED open or read", "MISSING", "NEW", "MOVED"];

/// Whether the file at `path` is of the kind that `action` writes. `each` sees a list's names.
pub fn is_own(
    path: &Path,
    action: Action,
    algorithms: &[Algorithm],
    mut each: impl FnMut(&[u8]),
) -> io::Result<bool> {
    let (mut file, mut start) = (File::open(path)?, Vec::new());
    (&mut file).take(64 << 10).read_to_end(&mut start)?;
    let (end, dialect) = if start.contains(&0) {
        (0, Dialect::Zero(Vec::new()))
    } else {
        (b'\n', Dialect::default())
    };
    let mut parser = Parser::new(dialect, path);
    algorithms.first().into_iter().for_each(|&algorithm| parser.suggest(algorithm));
    let (mut input, mut line) = (BufReader::new(start.chain(file)), Vec::new());
    let (mut lines, mut sums) = (0, 0);
    while !parser.has_ended() {
        line.clear();
        (&mut input).take(MAX_LINE_LEN as u64).read_until(end, &mut line)?;
        match (line.strip_suffix(&[end]), action) {
            (None, _) if line.is_empty() => parser.end(),
            (Some(line), Action::Check) if is_verdict(line) => {}
            (Some(line), Action::Lines) if is_digest(line, algorithms) => {}
            (None, _) | (_, Action::Check | Action::Lines) => return Ok(false),
            (Some(line), _) => {
                parser.line(line);
                lines += 1;
            }
        }
        while let Some((_, event)) = parser.pop() {
            match event {
                Event::Entry(entry) if entry.style.is_some() && is_evident(&entry.claims[0]) => {
                    each(&entry.name)
                }
                Event::Bad(Cause::RecordedError) => {}
                _ => return Ok(false),
            }
            sums += 1;
        }
    }
    // A comment or a title is somebody's work.
    Ok(sums == lines)
}

/// A short digest with no tag could as well be a date in a diary.
fn is_evident(claim: &Claim) -> bool {
    claim.digest.len() >= 16 || claim.basis != Basis::Length
}

fn is_verdict(line: &[u8]) -> bool {
    let text = String::from_utf8_lossy(line);
    let text = text
        .strip_suffix(" files)")
        .and_then(|text| text.rsplit_once(" ("))
        .map_or(&*text, |split| split.0);
    let is_json =
        |word| text.starts_with("{\"path") && text.contains(&format!("\"status\":\"{word}\""));
    VERDICTS.iter().any(|word| text.ends_with(&format!(": {word}")) || is_json(word))
}

fn is_digest(line: &[u8], algorithms: &[Algorithm]) -> bool {
    let is_bare = line.iter().all(|byte| byte.is_ascii_alphanumeric() || b"+/=-".contains(byte));
    is_bare
        && str::from_utf8(line).is_ok_and(|text| {
            [algorithms, &[]].iter().any(|asked| Claim::parse(text, asked).is_ok())
        })
}
