//! `LIST.journal`: what is known about a list's files besides their digests.
//!
//! It is text. After the first line, which has the format's version, each line starts with the
//! CRC-32 of the rest of it, so damage costs only the lines that it touches. The format is in
//! `docs/reference/journal.md`.

mod record;
mod time;

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use hashlanes_files::internal::{Kind, beside, stat_if_present};
use hashlanes_files::{OwnFile, Replacement, Walk, link_chain};
use hashlanes_lists::escape;
use hashlanes_registry::Algorithm;

use self::record::unescape;
pub use self::record::{Mark, Record};
pub use self::time::Time;

const MAGIC: &[u8] = b"hashlanes journal ";
const SUFFIX: &str = ".journal";
const VERSION: &[u8] = b"1";
/// No line that is written is longer.
const MAX_LINE_LEN: u64 = 4 << 20;
/// With more damage than this, the file is taken to be something else.
const MAX_DAMAGE: usize = 64 << 20;

/// The journal of the list at `list`, which need not exist. It lies beside the list's real file.
///
/// # Errors
///
/// Fails if the system cannot tell whether `list` is a link.
pub fn journal_of(list: &Path) -> io::Result<PathBuf> {
    let mut path = link_chain(list)?.pop().unwrap_or_default().into_os_string();
    path.push(SUFFIX);
    Ok(path.into())
}

/// The file whose lock lets only one update of `target` run.
pub fn lock_of(target: &Path) -> PathBuf {
    beside(target, "lock")
}

/// A list, its journal and the files that stand beside them while they are written, for a walk to
/// leave out.
///
/// # Errors
///
/// Fails if the system cannot tell where the list is.
pub fn own_files(list: &Path) -> io::Result<Vec<OwnFile>> {
    let own = OwnFile::at(list)?;
    let (target, mut journal) = (PathBuf::from(own.name()), own.name().to_owned());
    journal.push(SUFFIX);
    let journal = PathBuf::from(journal);
    let others = [
        Replacement::draft_of(&target),
        Replacement::draft_of(&journal),
        lock_of(&target),
        journal,
    ];
    Ok(others
        .iter()
        .filter_map(|other| own.beside(other.file_name()?))
        .chain([own.clone()])
        .collect())
}

/// Whether the file at `path` starts as a journal does.
pub fn is_journal(path: &Path) -> bool {
    let mut start = [0; MAGIC.len()];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok_and(|()| start == MAGIC)
}

/// What holds for the whole list.
#[derive(Clone, Default, PartialEq)]
pub struct Settings {
    /// With their part size, if one was chosen.
    pub algorithms: Vec<Algorithm>,
    /// The list's time when it was adopted. Unknown once the journal has been damaged.
    pub adopted: Option<Time>,
    /// Patterns that start where the list's names do.
    pub exclude: Vec<String>,
    pub gitignore: bool,
    /// Of the files that an interrupted run read for their time, how many were the same, and all.
    pub unfinished: (u64, u64),
}

impl Settings {
    /// A walk that has the exclusions, for [`Walk::excluding_as`].
    pub fn exclusions(&self) -> Walk {
        let patterns = self.exclude.iter().filter_map(|pattern| pattern.parse().ok());
        Walk::new("").exclude(patterns).gitignore(self.gitignore)
    }

    fn take(&mut self, key: &[u8], value: &[u8]) -> Option<()> {
        let text = str::from_utf8(value).ok()?;
        match (key, text.split_once(' ')) {
            (b"algorithm", None) => self.algorithms.extend(text.parse::<Algorithm>()),
            (b"algorithm", Some((name, size))) => {
                let sized = name
                    .parse::<Algorithm>()
                    .and_then(|own| own.with_part_size(size.parse().unwrap_or(0)));
                self.algorithms.extend(sized);
            }
            (b"adopted", _) => self.adopted = Some(Time::parse(value)?),
            (b"exclude", _) => self.exclude.push(String::from_utf8(unescape(value).into()).ok()?),
            (b"gitignore", _) => self.gitignore = true,
            (b"unfinished", Some((same, all))) => {
                self.unfinished = (same.parse().ok()?, all.parse().ok()?)
            }
            _ => return None,
        }
        Some(())
    }
}

/// Why a digest left the list.
#[derive(Clone, Copy, PartialEq)]
pub enum Fate {
    Replaced,
    Removed,
    /// Another program took its line out, or changed it.
    Dropped,
}

const FATES: [(Fate, &str); 3] =
    [(Fate::Replaced, "replaced"), (Fate::Removed, "removed"), (Fate::Dropped, "dropped")];

/// A line about one file.
pub struct Item<'a> {
    /// Why its digests left the list, if they have.
    pub fate: Option<Fate>,
    pub name: &'a [u8],
    /// These are [packed](crate::packed).
    pub digests: &'a [u8],
    pub record: Record,
    /// For a suspect file, the digests that were reported.
    pub seen: &'a [u8],
}

pub struct Reader {
    input: BufReader<File>,
    line: Vec<u8>,
    /// Whether `line` is yet to be taken.
    pending: bool,
    count: u64,
    ended: bool,
    pub settings: Settings,
    /// How many bytes are damaged. A missing end counts as one.
    pub damaged: u64,
    /// If it is wanted, the lines of old digests and of damage, as they are to be written again.
    pub history: Option<Lines>,
}

impl Reader {
    /// Opens the journal at `path`, if there is one, and reads its settings.
    pub fn open(path: &Path, keeps_history: bool) -> io::Result<Option<Self>> {
        match stat_if_present(path, true)? {
            None => return Ok(None),
            Some(stat) if stat.kind != Kind::File => {
                return Err(io::Error::other("not a regular file"));
            }
            Some(_) => {}
        }
        let mut this = Self {
            input: BufReader::with_capacity(64 << 10, File::open(path)?),
            line: Vec::new(),
            pending: false,
            count: 0,
            ended: false,
            settings: Settings::default(),
            damaged: 0,
            history: keeps_history.then(Lines::default),
        };
        this.read_line()?;
        match this.line.strip_prefix(MAGIC) {
            Some(VERSION) => {}
            Some(other @ [b'2'..=b'9', ..]) if other.iter().all(u8::is_ascii_digit) => {
                return Err(io::Error::other("a later version of hashlanes wrote it"));
            }
            _ => this.note_damage()?,
        }
        while this.read_line()? {
            match checked(&this.line) {
                Some((b"file" | b"old" | b"damaged" | b"end", _)) => {
                    this.pending = true;
                    break;
                }
                Some((key, value)) if this.settings.take(key, value).is_some() => this.count += 1,
                _ => this.note_damage()?,
            }
        }
        Ok(Some(this))
    }

    fn read_line(&mut self) -> io::Result<bool> {
        if std::mem::take(&mut self.pending) {
            return Ok(true);
        }
        self.line.clear();
        let len = (&mut self.input).take(MAX_LINE_LEN).read_until(b'\n', &mut self.line)?;
        // A program that copies text may have changed the line ends.
        for end in [b'\n', b'\r'] {
            self.line.pop_if(|last| *last == end);
        }
        Ok(len > 0)
    }

    /// Keeps a damaged line, since it may still hold a digest that a person can use.
    fn note_damage(&mut self) -> io::Result<()> {
        self.damaged += self.line.len() as u64 + 1;
        if self.damaged > MAX_DAMAGE as u64 {
            return Err(io::Error::other(
                "it is damaged beyond use, or is no journal; move it away",
            ));
        }
        self.line.retain(|&byte| byte != 0);
        for piece in self.line.chunks(4096) {
            self.history
                .iter_mut()
                .for_each(|history| history.add("damaged", |out| out.extend(piece.escape_ascii())));
        }
        Ok(())
    }

    /// Shows `each` every line about a file, to the end.
    pub fn read(&mut self, mut each: impl FnMut(Item<'_>)) -> io::Result<()> {
        let (mut digests, mut seen) = (Vec::new(), Vec::new());
        while self.read_line()? {
            let fields = match checked(&self.line) {
                Some((b"file", fields)) => Some((None, fields)),
                Some((b"old", rest)) => {
                    let mut words = rest.splitn(3, |&byte| byte == b' ').skip(1);
                    let fate = words
                        .next()
                        .and_then(|word| FATES.iter().find(|fate| fate.1.as_bytes() == word));
                    fate.zip(words.next()).map(|(fate, fields)| (Some(fate.0), fields))
                }
                Some((b"damaged", _)) => {
                    self.history.iter_mut().for_each(|history| history.copy(&self.line));
                    self.count += 1;
                    continue;
                }
                Some((b"end", count)) => {
                    self.ended = count == self.count.to_string().as_bytes();
                    continue;
                }
                _ => None,
            };
            let parsed = fields.and_then(|(fate, fields)| {
                Some((fate, Record::parse(fields, &mut digests, &mut seen)?))
            });
            let Some((fate, (record, name))) = parsed else {
                self.note_damage()?;
                continue;
            };
            each(Item { fate, name: &unescape(name), digests: &digests, record, seen: &seen });
            self.history
                .iter_mut()
                .filter(|_| fate.is_some())
                .for_each(|history| history.copy(&self.line));
            (self.count, self.ended) = (self.count + 1, false);
        }
        self.damaged += u64::from(!self.ended);
        Ok(())
    }
}

/// The first word and the rest of a line whose CRC holds.
fn checked(line: &[u8]) -> Option<(&[u8], &[u8])> {
    let ((written, text), mut crc) = (line.split_at_checked(9)?, [0; 4]);
    const_hex::decode_to_slice(written.strip_suffix(b" ")?, &mut crc).ok()?;
    let mut words = text.splitn(2, |&byte| byte == b' ');
    let key = words.next().filter(|_| u32::from_be_bytes(crc) == crc32fast::hash(text))?;
    Some((key, words.next().unwrap_or_default()))
}

/// Lines of a journal, in memory.
#[derive(Default)]
pub struct Lines {
    text: Vec<u8>,
    count: u64,
}

impl Lines {
    fn add(&mut self, key: &str, value: impl FnOnce(&mut Vec<u8>)) {
        let start = self.text.len();
        self.text.extend([b"00000000 ", key.as_bytes(), b" "].iter().copied().flatten());
        value(&mut self.text);
        let crc = crc32fast::hash(&self.text[start + 9..]).to_be_bytes();
        const_hex::encode_to_slice(crc, &mut self.text[start..start + 8])
            .expect("it has eight digits");
        self.text.push(b'\n');
        self.count += 1;
    }

    fn add_text(&mut self, key: &str, value: impl ToString) {
        self.add(key, |out| escape(out, value.to_string().as_bytes()));
    }

    fn copy(&mut self, line: &[u8]) {
        self.text.extend(line);
        self.text.push(b'\n');
        self.count += 1;
    }

    pub fn add_item(&mut self, item: &Item<'_>) {
        let fate = FATES.iter().find(|fate| Some(fate.0) == item.fate);
        self.add(if fate.is_some() { "old" } else { "file" }, |out| {
            if let Some((_, fate)) = fate {
                out.extend(format!("{} {fate} ", Time::now().date()).bytes());
            }
            item.record.write(out, item.digests, item.seen);
            escape(out, item.name);
        });
    }
}

/// Writes a whole journal.
pub fn write<'a>(
    out: &mut impl Write,
    settings: &Settings,
    items: impl Iterator<Item = Item<'a>>,
    history: &Lines,
) -> io::Result<()> {
    let mut lines = Lines { text: [MAGIC, VERSION, b"\n"].concat(), count: history.count };
    for algorithm in &settings.algorithms {
        let is_default = algorithm.to_string().parse() == Ok(*algorithm);
        match algorithm.part_size().filter(|_| !is_default) {
            Some(size) => lines.add_text("algorithm", format_args!("{algorithm} {size}")),
            None => lines.add_text("algorithm", algorithm),
        }
    }
    settings.adopted.iter().for_each(|time| lines.add_text("adopted", time));
    settings.exclude.iter().for_each(|pattern| lines.add_text("exclude", pattern));
    if settings.gitignore {
        lines.add_text("gitignore", "yes");
    }
    if let (same, all @ 1..) = settings.unfinished {
        lines.add_text("unfinished", format_args!("{same} {all}"));
    }
    for item in items {
        lines.add_item(&item);
        if lines.text.len() >= 64 << 10 {
            out.write_all(&lines.text)?;
            lines.text.clear();
        }
    }
    out.write_all(&std::mem::take(&mut lines.text))?;
    out.write_all(&history.text)?;
    lines.add_text("end", lines.count);
    out.write_all(&lines.text)
}
