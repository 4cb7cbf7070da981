//! What a name may have been before an editor, a web page or another system had it.

use hashlanes_files::name::{split_base, with_slashes};
use hashlanes_lists::{Entry, Naming};
use unicode_normalization::UnicodeNormalization;

/// No system has longer paths, and each spelling is a copy.
const MAX_LEN: usize = 32 << 10;
const MAX_SPELLINGS: usize = 64;

/// Other entries that `entry` may stand for, likeliest first. With `dotted`, they include the names
/// that release sites make of one with blanks or punctuation.
pub fn respellings(entry: &Entry, dotted: bool) -> Vec<Entry> {
    type Change<'a> = &'a dyn Fn(&[u8]) -> Vec<u8>;
    let of_text: [Change; 6] = [
        // macOS ends the name of a folder's icon in CR, and shasum does not escape that.
        &|name| [name, if entry.naming == Naming::BeforeCr { b"\r" } else { b"" }].concat(),
        &trimmed,
        // The marker of a list whose first line has none.
        &|name| name.strip_prefix(b"*").unwrap_or(name).to_vec(),
        &|name| match name {
            [open @ (b'"' | b'\'' | b'`'), inner @ .., close] if open == close => inner.to_vec(),
            _ => name.to_vec(),
        },
        &with_slashes,
        // BagIt escapes these three, and the percent sign must come last.
        &|name| {
            let escapes =
                [("%0A", "\n"), ("%0a", "\n"), ("%0D", "\r"), ("%0d", "\r"), ("%25", "%")];
            as_text(name, |text| escapes.iter().fold(text.to_owned(), |x, y| x.replace(y.0, y.1)))
        },
    ];
    let of_any: [Change; 2] = [&|name| as_text(name, |text| text.nfc().collect()), &|name| {
        as_text(name, |text| text.nfd().collect())
    }];
    let is_text = matches!(entry.naming, Naming::Text | Naming::BeforeCr);
    if entry.name.len() > MAX_LEN {
        return Vec::new();
    }
    let mut all = Vec::from_iter(
        [entry.clone()].into_iter().chain(entry.without_columns().filter(|_| is_text)),
    );
    let mut respell = |change: Change| {
        for at in 0..all.len() {
            let name = change(&all[at].name);
            if !name.is_empty()
                && all.len() < MAX_SPELLINGS
                && all.iter().all(|known| known.name != name)
            {
                let mut other = all[at].clone();
                other.name = name;
                all.push(other);
            }
        }
    };
    of_text.into_iter().filter(|_| is_text).chain(of_any).for_each(&mut respell);
    if dotted {
        respell(&|name| with_dots(name, |c| c.is_whitespace()));
        respell(&|name| with_dots(name, |c| !c.is_alphanumeric() && !"-_+@".contains(c)));
        respell(&|name| with_dots(name, |c| !c.is_ascii_alphanumeric() && !"-_".contains(c)));
        respell(&|name| {
            let (directory, base) = split_base(name);
            let pieces = base.split(|&byte| byte == b'.').filter(|piece| !piece.is_empty());
            let single = [directory, &pieces.collect::<Vec<_>>().join(&b'.')].concat();
            // A name that had no other change is not one that a site has made.
            if name == entry.name { name.to_vec() } else { single }
        });
    }
    all.split_off(1)
}

fn as_text(name: &[u8], change: impl Fn(&str) -> String) -> Vec<u8> {
    str::from_utf8(name).map_or(name.to_vec(), |text| change(text).into_bytes())
}

fn with_dots(name: &[u8], replaced: fn(char) -> bool) -> Vec<u8> {
    let (directory, base) = split_base(name);
    [directory, &as_text(base, |text| text.replace(replaced, "."))].concat()
}

fn trimmed(name: &[u8]) -> Vec<u8> {
    let is_space = |c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{200e}');
    match str::from_utf8(name) {
        Ok(text) => text.trim_matches(is_space).into(),
        // The no-break space of Windows-1252.
        Err(_) => name.strip_prefix(b"\xa0").unwrap_or(name).trim_ascii().to_vec(),
    }
}
