//! Usage errors, which quote the user's arguments.

use std::ffi::OsString;

use clap::error::{ContextKind, ContextValue, ErrorKind};

use crate::escape::Message;

/// A usage error quotes no more of one argument than this many bytes.
const MAX_QUOTED_LEN: usize = 200;

/// Parses `arguments`. The parser quotes a bad argument raw and whole, so an error is made again
/// from copies that are short and safe on a terminal.
pub fn matches(
    mut grammar: clap::Command,
    arguments: &[OsString],
) -> Result<clap::ArgMatches, clap::Error> {
    grammar.try_get_matches_from_mut(arguments).map_err(|error| {
        let safe =
            |word: &OsString| Message::cut(word.as_encoded_bytes(), MAX_QUOTED_LEN).to_string();
        match grammar.try_get_matches_from_mut(arguments.iter().map(safe)) {
            Err(again) if again.kind() == error.kind() => again,
            _ => clap::Error::new(error.kind()).with_cmd(&grammar),
        }
    })
}

/// Adds a tip to the error of someone who runs `hashlanes FILE` as they would `sha256sum FILE`.
pub fn point_to_sum(mut error: clap::Error, arguments: &[OsString]) -> clap::Error {
    let Some(first) = arguments.get(1) else { return error };
    let is_file = std::fs::exists(first).unwrap_or(false);
    let wanted = match error.kind() {
        ErrorKind::InvalidSubcommand if first == "help" => false,
        ErrorKind::InvalidSubcommand => {
            is_file || error.get(ContextKind::SuggestedSubcommand).is_none()
        }
        ErrorKind::UnknownArgument => first.as_encoded_bytes().starts_with(b"-"),
        _ => false,
    };
    let meant =
        match first.to_str().filter(|_| !is_file && error.kind() == ErrorKind::InvalidSubcommand) {
            Some("audit") => Some("to audit a directory, run 'hashlanes check --audit DIR LIST'"),
            Some("update") => Some("to update a list, run 'hashlanes sum -r DIR --update LIST'"),
            Some("verify") => Some("to verify files, run 'hashlanes check LIST'"),
            Some("compare") => Some("to compare directories, run 'hashlanes diff A B'"),
            _ => None,
        };
    if wanted || meant.is_some() {
        let first = Message::cut(first.as_encoded_bytes(), MAX_QUOTED_LEN);
        let rest = if arguments.len() > 2 { " ..." } else { "" };
        let tip = meant.map_or_else(
            || format!("to hash files, run 'hashlanes sum {first}{rest}'"),
            String::from,
        );
        error.remove(ContextKind::SuggestedSubcommand);
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error
}
