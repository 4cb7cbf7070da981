//! Properties of the checksum-list parser and writer.

use std::io::{self, Read};

use hashlanes::Algorithm;
use hashlanes::files::list::{Dialect, Event, Form, LineWriter, Reader, Style};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const DIGEST: &str = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
const PIECES: [&str; 42] = [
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
    "BA7816BF ",
    "sha256:",
    "[",
    "]",
    "3",
    "-3",
    " ?SHA256*",
    "\u{a0}",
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

/// Gives its bytes at most so many at a time.
struct Pieces<'a>(&'a [u8], usize);

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = buffer.len().min(self.1);
        self.0.read(&mut buffer[..len])
    }
}

fn parse(dialect: Dialect, bytes: &[u8], piece_len: usize) -> Vec<(u64, Event)> {
    Reader::new(Pieces(bytes, piece_len), dialect, "x.sha256").map(Result::unwrap).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn neither_the_split_nor_the_encoding_matters(text in text(), piece_len in 1..9usize) {
        let text = format!("\u{feff}\n{text}");
        let whole = parse(Dialect::default(), text.as_bytes(), usize::MAX);
        let utf16 = |to_bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(to_bytes).collect();
        for saved in [text.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
            // Entries before a signed message are refused one by one only while they are unread.
            let piece_len = if text.contains("PGP") { usize::MAX } else { piece_len };
            prop_assert_eq!(&parse(Dialect::default(), &saved, piece_len), &whole);
        }
        for (_, event) in whole {
            if let Event::Entry(entry) = event {
                prop_assert!(entry.claims.iter().all(|x| x.digest.len() == x.algorithm.digest_len()));
                prop_assert!(!entry.claims.is_empty() && !entry.name.contains(&0));
            }
        }
    }

    #[test]
    fn a_line_that_gnu_accepts_keeps_its_meaning(name in "[a-z*(),:\"][ -~]{0,9}", tag: bool) {
        let list = if tag { format!("SHA256 ({name}) = {DIGEST}\n") } else { format!("{DIGEST}  {name}\n") };
        let gnu = parse(Dialect::Gnu("sha256".parse().unwrap()), list.as_bytes(), usize::MAX);
                let meaning = |(line, event): &(u64, Event)| match event {
            Event::Entry(entry) => Some((*line, entry.name.clone(), entry.claims[0].algorithm, entry.claims[0].digest)),
            _ => None,
        };
        let wanted = meaning(gnu.last().unwrap()).unwrap();
        let ours = parse(Dialect::default(), list.as_bytes(), usize::MAX);
        prop_assert!(ours.iter().filter_map(meaning).any(|found| found == wanted));
    }

    #[test]
    fn what_is_written_is_read_back(
        name in prop::collection::vec(prop::sample::select(&b"a3 *\\\n\r\t\"()=\x1b\xff"[..]), 1..9),
        form in prop::sample::select(&[Form::Plain, Form::Binary, Form::Tagged, Form::Json][..]),
        algorithm in prop::sample::select(&[Algorithm::SHA256, Algorithm::SHA384][..]),
        (base64, zero) in any::<(bool, bool)>(),
    ) {
        let style = Style { form, base64, zero: zero && form != Form::Json };
        let (mut list, digest) = (Vec::new(), algorithm.digest(&name));
        LineWriter::new(algorithm, style).write(&mut list, &name, &digest, Some(1));
                let dialect = if style.zero { Dialect::Zero(Vec::new()) } else { Dialect::default() };
        let events: Vec<_> = Reader::new(&list[..], dialect, "-").map(Result::unwrap).collect();
        let [(1, Event::Entry(entry))] = &events[..] else { panic!("{events:?}") };
        prop_assert_eq!((&entry.name, entry.claims[0].digest, entry.style), (&name, digest, Some(style)));
    }
}

#[test]
fn a_tag_may_be_only_the_start_of_a_name() {
    for tag in ["rsa", "RSA-", "r-s-a", "sha2-", "blake2b-"] {
        assert_eq!(hashlanes::files::list::algorithm_of_tag(tag.as_bytes()), None, "{tag}");
    }
}
