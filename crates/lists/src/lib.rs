//! Reading and writing checksum lists. Nothing here opens a file that a list names.
//!
//! A list has one format, which its first lines decide. From then on each line is an entry, a
//! comment, part of that format, or [bad](Event::Bad). No line is skipped because it fits nothing.
//!
//! ```
//! use hashlanes::Algorithm;
//! use hashlanes::files::list::{Dialect, Event, LineWriter, Reader, Style};
//!
//! let (mut list, digest) = (Vec::new(), Algorithm::SHA256.digest(b"abc"));
//! LineWriter::new(Algorithm::SHA256, Style::default()).write(&mut list, b"a.txt", &digest, None);
//!
//! let mut reader = Reader::new(&list[..], Dialect::default(), "SHA256SUMS");
//! let (line, Event::Entry(entry)) = reader.next().unwrap()? else { panic!("a bad line") };
//! assert_eq!((line, &entry.name[..], entry.claims[0].digest), (1, &b"a.txt"[..], digest));
//! # Ok::<(), std::io::Error>(())
//! ```

mod body;
mod cause;
mod columns;
mod digest;
mod entry;
mod formats;
mod head;
mod label;
mod list_name;
mod parser;
mod pasted;
mod reader;
mod rules;
mod signed;
mod words;
mod writer;

pub use cause::Cause;
pub use digest::digest_text;
pub use entry::{Basis, Claim, Entry, Event, Form, Naming, Signature, Style};
#[doc(hidden)]
pub use formats::gnu::{escape, unescape};
pub use label::{algorithm_of_tag, tag};
pub use list_name::{algorithm_of_list, subject_of_list};
pub use parser::Parser;
pub use reader::{MAX_LINE_LEN, Reader};
pub use rules::{Dialect, Markers};
pub use writer::{LineWriter, write_json_text};
