//! One file on its way through a lane: opening it, and reading it a buffer at a time.

use std::fs::File;
use std::io;
use std::sync::Arc;
use std::time::Instant;

use hashlanes_registry::StreamId;
use smallvec::SmallVec;

use super::buffer::Buffer;
use super::depth::{Rank, Ticket};
use super::job::{Access, Job, LARGE};
use super::parts::Part;
use super::shared::Shared;
use super::window::{LEAST_MAPPED, Window};
use crate::FileErrorKind;
use crate::sys::{self, Cached, Kind, Links, Opener, Seen};

pub(super) struct Reading {
    pub job: Job,
    /// Whether the plan gave it a core to itself.
    pub alone: bool,
    /// Which part of the file this is, unless it is all of it.
    pub part: Option<Part>,
    /// From when it is opened until its last byte has been read.
    pub file: Option<Arc<File>>,
    /// Where the file should end, or where the part does.
    pub len: u64,
    /// The whole file, as it was when it was opened.
    pub seen: Seen,
    /// Whether it has proved to be a file that its walk leaves out.
    pub is_left_out: bool,
    /// Whether its size has left the job's algorithms alone, so that the job could start anew.
    pub is_as_given: bool,
    /// Where the next read starts.
    pub offset: u64,
    /// Whether a part has tried to get a descriptor of its own.
    pub reopened: bool,
    /// Whether it is open, and only its first read or an `fstat` will show that it is regular.
    pub unchecked: bool,
    /// Whether the next bytes may be mapped.
    pub maps: bool,
    /// Whether the descriptor's own position has been left behind.
    at_offsets: bool,
    /// While there is one, it holds the bytes in place of the buffer.
    pub window: Option<Window>,
    pub buffer: Buffer,
    pub filled: usize,
    pub at_end: bool,
    pub ticket: Option<Ticket>,
    /// When it last missed the cache.
    pub parked: Option<Instant>,
    /// One for each algorithm.
    pub streams: SmallVec<[Stream; 2]>,
}

pub(super) struct Stream {
    /// Which of the worker's batches it is in.
    pub batch: usize,
    pub id: StreamId,
    /// How much of the buffer it has taken.
    pub taken: usize,
}

/// What came of trying to read without waiting.
pub(super) enum Attempt {
    Read(io::Result<usize>),
    /// It needed its `fstat` after all, and starts over as a file that has just been opened.
    Checked(Result<(), FileErrorKind>),
    /// The window has so many bytes.
    Mapped(usize),
    /// Bytes that were mapped may not have been the file's.
    Spoilt,
    /// The bytes are not in memory.
    Miss,
    /// The read cannot be tried, and reads have been slow.
    Slow,
}

impl Reading {
    pub(super) fn new(job: Job, alone: bool) -> Box<Self> {
        Box::new(Self {
            job,
            alone,
            part: None,
            file: None,
            len: 0,
            seen: Seen::default(),
            is_left_out: false,
            is_as_given: true,
            maps: false,
            at_offsets: false,
            window: None,
            offset: 0,
            reopened: false,
            unchecked: false,
            buffer: Buffer::default(),
            filled: 0,
            at_end: false,
            ticket: None,
            parked: None,
            streams: SmallVec::new(),
        })
    }

    /// The file is missing if another part has failed.
    pub(super) fn of_part(part: Part) -> Box<Self> {
        let (mut this, range) = (Self::new(part.cut.job.clone(), false), part.range());
        (this.file, this.seen, this.maps) = (part.cut.file(), part.cut.seen, this.job.maps);
        (this.offset, this.len, this.part) = (range.start, range.end, Some(part));
        this
    }

    /// Takes over what the part before it had of the file.
    pub(super) fn go_on_from(&mut self, before: Box<Self>) {
        let Self { file, ticket, reopened, maps, window, .. } = *before;
        (self.file, self.ticket, self.reopened, self.maps, self.window) =
            (file, ticket, reopened, maps, window);
    }

    /// How many bytes to ask for, of the `most` that a buffer should take.
    pub(super) fn read_len(&self, most: usize) -> usize {
        if self.part.is_some() { (self.len - self.offset).min(most as u64) as usize } else { most }
    }

    /// A whole file is read without offsets, since a few regular files refuse them.
    fn position(&self) -> Option<u64> {
        (self.part.is_some() || self.at_offsets).then_some(self.offset)
    }

    pub(super) fn rank(&self) -> Rank {
        (self.job.index, self.part.as_ref().map_or(0, |part| part.number))
    }

    pub(super) fn open(
        &mut self,
        shared: &Shared,
        opener: &mut Opener,
    ) -> Result<(), FileErrorKind> {
        let (path, links) = match &self.job.access {
            Access::Stdin => return Ok(()),
            Access::Stream => {
                self.file = Some(sys::open_stream(&self.job.path)?.into());
                return Ok(());
            }
            Access::AnyKind | Access::Regular => (&*self.job.path, Links::Any),
            Access::NotLink => (&*self.job.path, Links::NotLast),
            Access::NoLinks(real) => (&**real, Links::None),
        };
        let file = shared.open_pace.sample(self.job.index, || {
            #[cfg(test)]
            super::tests::Faults::open(&shared.settings.faults, path)?;
            opener.open(path, links)
        })?;
        (self.file, self.len, self.seen) = (Some(file.into()), self.job.seen.len, self.job.seen);
        if self.unchecked { Ok(()) } else { self.check() }
    }

    /// Lets a file that is probably short and cached do without its `fstat`, if its first read
    /// proves to be [whole](Self::is_whole).
    pub(super) fn spare_check(
        &mut self,
        shared: &Shared,
        read_len: usize,
        blind_device: Option<u64>,
    ) {
        let Seen { len, device, .. } = self.job.seen;
        self.unchecked = !(self.alone || self.job.is_stream() || shared.sequential)
            && match &self.job.unseen {
                Some(own) => !(shared.settings.times || own.need_stat() || blind_device.is_some()),
                None => len < read_len as u64 && self.is_whole(len) && blind_device != Some(device),
            };
    }

    /// Whether a short read from the cache, at an offset, has shown the file to be regular and to
    /// have `len` bytes. A FIFO or a directory refuses such a read, and `/dev/zero` fills the buffer.
    /// It also ends where the cache does, but that is never inside a sector.
    fn is_whole(&self, len: u64) -> bool {
        let ends_in_sector = !len.is_multiple_of(512);
        match self.job.unseen {
            Some(_) => ends_in_sector,
            None => len == self.job.seen.len && (ends_in_sector || len == 0),
        }
    }

    /// Makes sure that what was opened is a regular file, and learns its size now.
    fn check(&mut self) -> Result<(), FileErrorKind> {
        let stat = sys::stat_file(&**self.file.as_ref().expect("it is open"))?;
        if stat.kind != Kind::File {
            return Err(not_regular(stat.kind));
        }
        (self.len, self.seen) = (stat.len, stat.seen());
        if let Some(own) = &self.job.unseen {
            self.is_left_out = own.has(&stat, &self.job.path, false)?;
        }
        for algorithm in &mut self.job.algorithms {
            let sized = algorithm.for_len(stat.len).map_err(FileErrorKind::TooLong)?;
            self.is_as_given &= sized == *algorithm;
            *algorithm = sized;
        }
        self.maps = self.job.maps && stat.len >= LEAST_MAPPED && self.is_as_given;
        Ok(())
    }

    /// Reads `len` bytes if that takes no waiting. `blind_device` is the last file system that
    /// could not tell.
    pub(super) fn try_read(
        &mut self,
        shared: &Shared,
        len: usize,
        blind_device: &mut Option<u64>,
    ) -> Attempt {
        if std::mem::take(&mut self.unchecked) {
            let file = self.file.as_ref().expect("it is open");
            let read = read_cached(shared, &self.job, file, self.buffer.with_len(len), Some(0));
            match read {
                Cached::Read(read) if read < len && self.is_whole(read as u64) => {
                    self.len = read as u64;
                    return Attempt::Read(Ok(read));
                }
                _ => {
                    let result = self.check();
                    let stays =
                        result.is_ok() && !self.is_left_out && self.len < LARGE && self.is_as_given;
                    let (Cached::Read(read @ 1..), true) = (read, stays) else {
                        return Attempt::Checked(result);
                    };
                    self.at_offsets = true;
                    return Attempt::Read(Ok(read));
                }
            }
        }
        if let Some(attempt) = self.try_map(len) {
            return attempt;
        }
        let (file, at) = (self.file.as_ref().expect("it is open"), self.position());
        if !shared.sequential && *blind_device != Some(self.seen.device) {
            match read_cached(shared, &self.job, file, self.buffer.with_len(len), at) {
                // Linux 5.9 and 5.10 can give 0 before the end.
                Cached::Read(0) if self.offset < self.len => {}
                Cached::Read(len) => return Attempt::Read(Ok(len)),
                Cached::Miss => return Attempt::Miss,
                Cached::Unknown => *blind_device = Some(self.seen.device),
            }
        }
        if shared.read_pace.is_slow() && !shared.sequential {
            return Attempt::Slow;
        }
        Attempt::Read(self.read(shared, len))
    }

    /// Finds up to `len` bytes in a window. The end of a whole file is always left to a read.
    fn try_map(&mut self, len: usize) -> Option<Attempt> {
        let (file, offset) = (self.file.as_ref().expect("it is open"), self.offset);
        if let Some(window) = self.window.take_if(|window| window.bytes(offset, len).is_empty())
            && (window.is_spoilt() || self.part.is_none() && !self.seen.is_still(file))
        {
            return Some(Attempt::Spoilt);
        }
        if self.window.is_none() && self.maps && offset < self.len {
            self.window = Window::around(file, offset, self.seen.len);
            self.maps = self.window.is_some();
            self.at_offsets |= self.maps;
        }
        Some(Attempt::Mapped(self.window.as_ref()?.bytes(offset, len).len()))
    }

    /// The bytes that were read last, and the streams that take them.
    pub(super) fn bytes_and_streams(&mut self) -> (&[u8], &mut [Stream]) {
        let bytes = match &self.window {
            Some(window) => window.bytes(self.offset - self.filled as u64, self.filled),
            None => &self.buffer[..self.filled],
        };
        (bytes, &mut self.streams)
    }

    /// Reads up to `len` bytes, however long that takes.
    pub(super) fn read(&mut self, shared: &Shared, len: usize) -> io::Result<usize> {
        let (file, at) = (self.file.as_ref().expect("it is open"), self.position());
        shared.read_pace.time(|| read(shared, &self.job, file, self.buffer.with_len(len), at))
    }

    /// Notes that a read of `asked` bytes gave `len`.
    ///
    /// A size cannot be trusted, so a file is read until a read gives nothing. But a short read that
    /// stops exactly at the size has shown both to be right, which saves a small file a system call.
    pub(super) fn count(&mut self, len: usize, asked: usize) {
        self.offset += len as u64;
        (self.filled, self.parked) = (len, None);
        self.streams.iter_mut().for_each(|stream| stream.taken = 0);
        self.at_end = len == 0 || self.offset == self.len && (len < asked || self.part.is_some());
        if self.at_end && self.part.is_none() {
            (self.file, self.ticket) = (None, None);
        }
    }

    /// Has the kernel fetch the next `len` bytes, while the worker does other things.
    ///
    /// Newer kernels have started on that at the miss itself. To ask for more would replace their
    /// own read-ahead, which takes half the time because it uses larger pages. The kernel keeps its
    /// state for that with the descriptor, so a cold run of parts gets one of its own.
    pub(super) fn fetch(&mut self, shared: &Shared, len: usize) {
        if self.part.is_some()
            && shared.keeps_handles
            && !std::mem::replace(&mut self.reopened, true)
        {
            self.file = self.file.take().map(|file| sys::reopen(&file).map_or(file, Arc::new));
        }
        if let Some(file) = &self.file {
            sys::advise(file, self.offset..self.len.min(self.offset + len as u64));
        }
    }
}

pub(super) fn not_regular(kind: Kind) -> FileErrorKind {
    match kind {
        Kind::Directory => FileErrorKind::Directory,
        Kind::Link => FileErrorKind::Link,
        _ => FileErrorKind::NotRegular,
    }
}

#[cfg_attr(not(test), allow(unused_variables, reason = "tests inject their faults here"))]
fn read_cached(
    shared: &Shared,
    job: &Job,
    file: &File,
    buffer: &mut [u8],
    offset: Option<u64>,
) -> Cached {
    #[cfg(test)]
    if let Some(faults) = &shared.settings.faults {
        return faults.read_cached(&job.path, file, buffer, offset);
    }
    sys::read_cached(file, buffer, offset)
}

/// One read of a regular file, repeated if a signal interrupts it.
#[cfg_attr(not(test), allow(unused_variables, reason = "tests inject their faults here"))]
pub(super) fn read(
    shared: &Shared,
    job: &Job,
    file: &File,
    buffer: &mut [u8],
    offset: Option<u64>,
) -> io::Result<usize> {
    loop {
        #[cfg(test)]
        let result =
            super::tests::Faults::read(&shared.settings.faults, &job.path, file, buffer, offset);
        #[cfg(not(test))]
        let result = sys::read(file, buffer, offset);
        if !result.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::Interrupted) {
            return result;
        }
    }
}
