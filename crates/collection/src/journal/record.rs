//! What the journal records of one file, and how its fields are written.

use std::borrow::Cow;
use std::io::Write;

use super::time::Time;
use crate::packed;

/// What keeps a record from being trusted.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mark {
    /// Its time was so close to its reading that an edit could have kept it.
    pub doubtful: bool,
    pub missing: bool,
    pub suspect: bool,
}

/// A file as it was when its digest was taken.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Record {
    /// Unknown if the file has not been seen since its line was adopted.
    pub size: Option<u64>,
    /// With no size, this is the list's time when the line was adopted, if that can be trusted.
    pub time: Option<Time>,
    pub mark: Mark,
}

impl Record {
    /// Reads `MARKS SIZE TIME DIGESTS SEEN NAME`, and gives the name with its escapes.
    pub(super) fn parse<'a>(
        text: &'a [u8],
        digests: &mut Vec<u8>,
        seen: &mut Vec<u8>,
    ) -> Option<(Self, &'a [u8])> {
        let mut rest = text;
        let mut field = || {
            let at = memchr::memchr(b' ', rest)?;
            let field;
            (field, rest) = (&rest[..at], &rest[at + 1..]);
            Some(Some(field).filter(|field| *field != b"-"))
        };
        let marks = field()?.unwrap_or_default();
        let has = |letter| marks.contains(&letter);
        let mark = Mark { doubtful: has(b'd'), missing: has(b'm'), suspect: has(b's') };
        let size = field()?
            .map_or(Some(None), |size| str::from_utf8(size).ok()?.parse().ok().map(Some))?;
        let time = field()?.map_or(Some(None), |time| Time::parse(time).map(Some))?;
        for all in [digests, seen] {
            all.clear();
            for digest in field()?.into_iter().flat_map(|field| field.split(|&byte| byte == b',')) {
                packed::push(all, 0, &str::from_utf8(digest).ok()?.parse().ok()?);
            }
        }
        Some((Self { size, time, mark }, rest))
    }

    /// Writes the fields that come before the name.
    pub(super) fn write(&self, out: &mut Vec<u8>, digests: &[u8], seen: &[u8]) {
        let Mark { doubtful, missing, suspect } = self.mark;
        let mut field = |write: &dyn Fn(&mut Vec<u8>)| {
            let start = out.len();
            write(out);
            out.extend(if out.len() == start { &b"- "[..] } else { b" " });
        };
        let letters = [(doubtful, b'd'), (missing, b'm'), (suspect, b's')];
        field(&|out| out.extend(letters.iter().filter(|letter| letter.0).map(|letter| letter.1)));
        field(&|out| drop(self.size.map(|size| write!(out, "{size}"))));
        field(&|out| drop(self.time.map(|time| write!(out, "{time}"))));
        for all in [digests, seen] {
            field(&|out| {
                for (at, digest) in packed::digests(all).enumerate() {
                    let _ = write!(out, "{}{digest}", if at > 0 { "," } else { "" });
                }
            });
        }
    }
}

pub(super) fn unescape(text: &[u8]) -> Cow<'_, [u8]> {
    match memchr::memchr(b'\\', text) {
        Some(_) => hashlanes_lists::unescape(text).map_or(text.into(), Cow::Owned),
        None => text.into(),
    }
}
