//! Cutting a line into words. A no-break space, which web pages leave in pasted text, is a blank.

const NO_BREAK_SPACE: &[u8] = "\u{a0}".as_bytes();

/// `text` less the one blank that it starts with.
pub fn after_blank(text: &[u8]) -> Option<&[u8]> {
    match text {
        [b' ' | b'\t', rest @ ..] => Some(rest),
        _ => text.strip_prefix(NO_BREAK_SPACE),
    }
}

fn before_blank(text: &[u8]) -> Option<&[u8]> {
    match text {
        [rest @ .., b' ' | b'\t' | b'\r'] => Some(rest),
        _ => text.strip_suffix(NO_BREAK_SPACE),
    }
}

pub fn trim_start(mut text: &[u8]) -> &[u8] {
    while let Some(rest) = after_blank(text) {
        text = rest;
    }
    text
}

pub fn trim_end(mut text: &[u8]) -> &[u8] {
    while let Some(rest) = before_blank(text) {
        text = rest;
    }
    text
}

pub fn trim(text: &[u8]) -> &[u8] {
    trim_start(trim_end(text))
}

/// `text` less any of `marks` at its two ends.
pub fn trim_marks<'a>(text: &'a [u8], marks: &[u8]) -> &'a [u8] {
    let start = text.iter().position(|byte| !marks.contains(byte)).unwrap_or(text.len());
    let end = text.iter().rposition(|byte| !marks.contains(byte)).map_or(start, |last| last + 1);
    &text[start..end]
}

/// Splits `text` before its first blank.
pub fn split_word(text: &[u8]) -> (&[u8], &[u8]) {
    let mut blanks = memchr::memchr3_iter(b' ', b'\t', NO_BREAK_SPACE[0], text);
    text.split_at(blanks.find(|&at| after_blank(&text[at..]).is_some()).unwrap_or(text.len()))
}

/// Splits `text` after its last blank.
pub fn split_last_word(text: &[u8]) -> (&[u8], &[u8]) {
    let mut blanks = memchr::memchr3_iter(b' ', b'\t', NO_BREAK_SPACE[1], text).rev();
    text.split_at(blanks.find(|&at| before_blank(&text[..=at]).is_some()).map_or(0, |at| at + 1))
}

pub fn words(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let word;
        (word, text) = split_word(trim_start(text));
        Some(word).filter(|word| !word.is_empty())
    })
}

pub fn number(word: &[u8]) -> Option<u64> {
    word.first().filter(|byte| byte.is_ascii_digit())?;
    str::from_utf8(word).ok()?.parse().ok()
}

pub fn is_one_of(word: &[u8], words: &[&str]) -> bool {
    words.iter().any(|known| word.eq_ignore_ascii_case(known.as_bytes()))
}

pub fn contains(text: &[u8], part: &[u8]) -> bool {
    memchr::memmem::find(text, part).is_some()
}

/// Punctuation that people put between a name and its digest.
pub fn is_separator(word: &[u8]) -> bool {
    matches!(word, b"=" | b":" | b"-" | b"--" | b"=>" | b"->")
}

/// Whether `line` has no control character that text would lack.
pub fn is_printable(line: &[u8]) -> bool {
    !line.iter().any(|byte| byte.is_ascii_control() && !b"\t\r\x0c\x1b".contains(byte))
}

pub fn is_comment(line: &[u8]) -> bool {
    matches!(line, [b'#' | b';', ..] | [b'/', b'/', b' ', ..]) && is_printable(line)
}

/// Whether `name` ends as a path does, and has none of the marks of prose or of a program's text.
pub fn is_like_a_file(name: &[u8]) -> bool {
    let (before, last) = split_last_word(name);
    last.iter().any(|byte| b"./\\".contains(byte))
        && (before.is_empty() || !name.contains(&b'='))
        && !contains(name, b": ")
}
