//! The checksum-file parser: entries are well formed, and the size of the reads does not matter.

#![no_main]

use hashlanes_cli::list::{Dialect, Event, Events, Markers, Parser};

fn parse(dialect: Dialect, name: &[u8], list: &[u8], piece_len: usize) -> Events {
    let (mut markers, mut events) = (Markers::default(), Events::new());
    let mut parser = Parser::new(dialect, name, &mut markers);
    for piece in list.chunks(piece_len).chain([&[][..]]) {
        parser.feed(piece, &mut events);
    }
    events
}

libfuzzer_sys::fuzz_target!(|list: &[u8]| {
    let algorithms = ["sha256", "sha512"].map(|name| name.parse().unwrap());
    let settings: [(_, &[u8]); 4] = [
        (Dialect::Gnu(algorithms[0]), b"-"),
        (Dialect::Extended(&[]), b"-"),
        (Dialect::Extended(&[]), b"file.sha256"),
        (Dialect::Extended(&algorithms), b"SHA512SUMS"),
    ];
    for (dialect, name) in settings {
        let events = parse(dialect, name, list, usize::MAX);
        assert_eq!(parse(dialect, name, list, 1 + list.len() % 13), events);
        for (line, event) in events {
            assert!((1..=list.len() as u64 + 1).contains(&line));
            match event {
                Event::Entry(entry) => {
                    assert_eq!(entry.digest.len(), entry.algorithm.digest_len());
                    assert!(entry.other_start <= entry.name.len() && !entry.name.contains(&0));
                }
                Event::Malformed(cause) | Event::Refused(cause) => {
                    assert!(!cause.to_string().contains(char::is_control));
                }
                Event::Signed => {}
            }
        }
    }
});
