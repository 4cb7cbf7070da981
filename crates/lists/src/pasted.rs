//! One digest, as a person copies it from a web page or a terminal.

use std::path::Path;

use hashlanes_registry::Algorithm;

use crate::cause::Cause;
use crate::digest::is_hex;
use crate::entry::{Basis, Claim, Event};
use crate::reader::Reader;
use crate::rules::{Dialect, Rules};

/// No digest is longer, whatever stands around it.
const MAX_LEN: usize = 1024;

impl Claim {
    /// Reads a digest in hex or base64, perhaps in groups, in quotes or with a label such as
    /// `sha256:` or `sha384-`. If `asked` is not empty, the algorithm is one of those. Otherwise a
    /// digest with no label is MD5, SHA-1, SHA-2, SHA-3, BLAKE2b or BLAKE3, by its length.
    ///
    /// ```
    /// use hashlanes::Algorithm;
    /// use hashlanes::files::list::Claim;
    ///
    /// let claim = Claim::parse(" 'sha256-ungWv48Bz+pBQUDeXa4iI7ADYaOWF3qctBD/YfIAFa0=' ", &[])?;
    /// assert_eq!(claim.digest, Algorithm::SHA256.digest(b"abc"));
    /// # Ok::<(), hashlanes::files::list::Cause>(())
    /// ```
    pub fn parse(text: &str, asked: &[Algorithm]) -> Result<Self, Cause> {
        if text.len() > MAX_LEN {
            return Err(Cause::NotAChecksum);
        }
        let is_stray = |c: char| "\"'`\\<>“”‘’„«»,;\u{200b}\u{200e}\u{feff}".contains(c);
        let text = text.replace(is_stray, " ");
        let words: Vec<_> = text.trim().trim_end_matches('.').split_whitespace().collect();
        // A page or a terminal may have broken the digest anywhere.
        let joined = words.concat();
        let hex = joined.strip_prefix("0x").filter(|rest| is_hex(rest.as_bytes()));
        let dialect = Dialect::Any(asked.to_vec());
        let word = Rules::new(dialect.clone(), Path::new(""))
            .word(None, hex.unwrap_or(&joined).as_bytes());
        let claim = word.or_else(|cause| match as_line(&words.join(" "), dialect) {
            Err(_) if cause != Cause::NotAChecksum => Err(cause),
            claim => claim,
        })?;
        match claim.digest.len() {
            len @ ..16 if claim.basis == Basis::Length => Err(Cause::Short(8 * len)),
            _ => Ok(claim),
        }
    }
}

/// Reads `line` as all that a `FILE.checksum` holds, so a file's name may stand beside the digest.
fn as_line(line: &str, dialect: Dialect) -> Result<Claim, Cause> {
    match Reader::new(line.as_bytes(), dialect, "file.checksum").next().and_then(Result::ok) {
        Some((_, Event::Entry(entry))) if entry.claims.len() == 1 => Ok(entry.claims[0]),
        Some((_, Event::Unchecked(_, cause) | Event::Bad(cause))) => Err(cause),
        _ => Err(Cause::NotAChecksum),
    }
}
