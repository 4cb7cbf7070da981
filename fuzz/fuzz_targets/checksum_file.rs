//! The checksum-list parser: entries are well formed, the size of the reads does not matter, and a
//! line that `sum` could have written is read back. The seeds have a list in each format.

#![no_main]

use std::io::{self, Read};

use hashlanes::Algorithm;
use hashlanes::files::list::{Claim, Dialect, Entry, Event, Form, LineWriter, Reader};

/// Gives its bytes at most so many at a time.
struct Pieces<'a>(&'a [u8], usize);

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = buffer.len().min(self.1);
        self.0.read(&mut buffer[..len])
    }
}

fn parse(dialect: &Dialect, name: &str, list: &[u8], piece_len: usize) -> Vec<(u64, Event)> {
    Reader::new(Pieces(list, piece_len), dialect.clone(), name).map(Result::unwrap).collect()
}

fn read_back(entry: &Entry) {
    let (Some(style), [claim]) = (entry.style, &entry.claims[..]) else { return };
    let (writer, mut line) = (LineWriter::new(claim.algorithm, style), Vec::new());
    if !writer.can_write(&entry.name) || style.form == Form::Sfv || entry.name.is_empty() {
        return;
    }
    writer.write(&mut line, &entry.name, &claim.digest, None);
    let dialect = if style.zero { Dialect::Zero } else { Dialect::Any }(vec![claim.algorithm]);
    let events = parse(&dialect, "-", &line, usize::MAX);
    let [(1, Event::Entry(again))] = &events[..] else { panic!("{entry:?}: {events:?}") };
    assert_eq!((&again.name, again.claims[0].digest), (&entry.name, claim.digest));
}

libfuzzer_sys::fuzz_target!(|list: &[u8]| {
    let asked = vec![Algorithm::SHA256, Algorithm::SHA512];
    let settings = [
        (Dialect::default(), "-"),
        (Dialect::default(), "file.sha256"),
        (Dialect::default(), "set.sfv"),
        (Dialect::Any(asked.clone()), "SHA512SUMS"),
        (Dialect::Zero(Vec::new()), "-"),
        (Dialect::Gnu(Algorithm::SHA256), "-"),
        (Dialect::Gnu(Algorithm::BLAKE2B), "-"),
        (Dialect::Shasum(None), "-"),
    ];
    let (dialect, name) = &settings[list.len() % settings.len()];
    let events = parse(dialect, name, list, usize::MAX);
    // Entries before a signed message are refused one by one only while they are still unread.
    if !events.iter().any(|(_, event)| matches!(event, Event::Signed(_))) {
        assert_eq!(parse(dialect, name, list, 1 + list.len() % 13), events);
    }
    for (line, event) in events {
        assert!((1..=list.len() as u64 + 1).contains(&line));
        match event {
            Event::Entry(entry) => {
                assert!(!entry.claims.is_empty() && !entry.name.contains(&0));
                assert!(entry.claims.iter().all(|x| x.digest.len() == x.algorithm.digest_len()));
                read_back(&entry);
            }
            Event::Bad(cause) | Event::Unchecked(_, cause) => {
                let text = cause.to_string();
                assert!(text.len() < 200 && !text.contains(char::is_control));
            }
            _ => {}
        }
    }
    if let Ok(Ok(claim)) = str::from_utf8(list).map(|text| Claim::parse(text, &[])) {
        assert_eq!(claim.digest.len(), claim.algorithm.digest_len());
    }
});
