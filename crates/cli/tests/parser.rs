//! Properties of the checksum-file parser.

use hashlanes_cli::list::{Dialect, Event, Events, Markers, Parser};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const DIGEST: &str = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
const PIECES: [&str; 34] = [
    DIGEST,
    DIGEST,
    DIGEST,
    "ungWv48Bz+pBQUDeXa4iI7ADYaOWF3qctBD/YfIAFa0=",
    "\n",
    "\n",
    "\n",
    "\r\n",
    " ",
    "  ",
    "    ",
    "\t",
    "*",
    "\\",
    "#",
    "\0",
    "name",
    "𝄞",
    "…",
    "\u{feff}",
    "SHA256",
    "MD5",
    " (",
    ") = ",
    ":",
    ",",
    "\"",
    " hash of ",
    "CertUtil:",
    "Hash : ",
    "Path : ",
    "Hash,Path\n",
    "%%%% size,sha256,filename\n3,",
    "-----BEGIN PGP SIGNED MESSAGE-----\n\n",
];

fn text() -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(&PIECES[..]), 0..40)
        .prop_map(|pieces| pieces.concat())
}

fn parse(dialect: Dialect, bytes: &[u8], piece_len: usize) -> Events {
    let (mut markers, mut events) = (Markers::default(), Events::new());
    let mut parser = Parser::new(dialect, b"x.sha256", &mut markers);
    for piece in bytes.chunks(piece_len).chain([&[][..]]) {
        parser.feed(piece, &mut events);
    }
    events
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn neither_the_split_nor_the_encoding_matters(text in text(), piece_len in 1..9usize) {
        let extended = Dialect::Extended(&[]);
        let text = format!("\u{feff}{text}");
        let whole = parse(extended, text.as_bytes(), usize::MAX);
        let utf16 = |to_bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(to_bytes).collect();
        for saved in [text.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
            prop_assert_eq!(&parse(extended, &saved, piece_len), &whole);
        }
        for (_, event) in whole {
            if let Event::Entry(entry) = event {
                prop_assert_eq!(entry.digest.len(), entry.algorithm.digest_len());
                prop_assert!(entry.other_start <= entry.name.len() && !entry.name.contains(&0));
            }
        }
    }

    #[test]
    fn a_line_that_gnu_accepts_keeps_its_meaning(before in text(), name in "[a-z*(),:\"][ -~]{0,9}") {
        let before = before.replace("PGP", "");
        let list = format!("{before}\nSHA256 ({name}) = {DIGEST}\n");
        let gnu = parse(Dialect::Gnu("sha256".parse().unwrap()), list.as_bytes(), usize::MAX);
        prop_assert!(parse(Dialect::Extended(&[]), list.as_bytes(), usize::MAX).contains(gnu.last().unwrap()));
    }
}
