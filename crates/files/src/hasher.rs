//! The settings of a run, and the ways to start one.

use std::path::{Path, PathBuf};

use hashlanes_registry::{Algorithm, Cpu, DigestBytes};

use crate::pipeline::hash_if_short;
use crate::settings::Settings;
use crate::{EntryKind, FileError, HashedFile, Input, OwnFile, Queue, Run, TreeRun, Walk};

/// No more threads or reads in flight than this, whatever is asked for.
const MAX_PARALLEL: usize = 1024;

/// Hashes files on every core, several at once in each core's lanes, and gives the results in
/// order. Each file is read once, however many algorithms there are.
///
/// ```
/// use hashlanes::files::{FileHasher, Walk};
///
/// let hasher = FileHasher::new("sha256".parse()?);
/// for file in hasher.hash(Walk::new("src")) {
///     let file = file?;
///     println!("{}  {}", file.digests[0], file.path.display());
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct FileHasher(pub(crate) Settings);

/// Builds a [`FileHasher`].
#[derive(Clone, Debug)]
#[must_use]
pub struct FileHasherBuilder(Settings);

impl FileHasher {
    /// A hasher for one algorithm, with the default settings.
    pub fn new(algorithm: Algorithm) -> Self {
        Self::builder().algorithms([algorithm]).build()
    }

    /// Starts from SHA-256, the fastest back end and one thread for each core.
    pub fn builder() -> FileHasherBuilder {
        FileHasherBuilder(Settings {
            algorithms: [Algorithm::SHA256].into_iter().collect(),
            cpu: Cpu::detect(),
            threads: None,
            io_depth: None,
            sequential: false,
            in_order: true,
            maps: false,
            times: true,
            written: None,
            #[cfg(test)]
            faults: None,
        })
    }

    /// The algorithms of an input that names none.
    pub fn algorithms(&self) -> &[Algorithm] {
        &self.0.algorithms
    }

    /// The instructions that it may use.
    pub fn cpu(&self) -> Cpu {
        self.0.cpu
    }

    /// Hashes one file of any kind, on as many cores as its algorithms can use.
    pub fn hash_file(&self, path: impl AsRef<Path>) -> Result<HashedFile, FileError> {
        let run = || self.hash_paths([path.as_ref()]).next().expect("each input has a result");
        hash_if_short(&self.0, path.as_ref()).map_or_else(run, Ok)
    }

    /// Hashes the files at `paths`, as [`Input::path`] does.
    pub fn hash_paths<P: IntoIterator<Item: Into<PathBuf>>>(
        &self,
        paths: P,
    ) -> impl Iterator<Item = Result<HashedFile, FileError>> + use<P> {
        self.run(paths.into_iter().map(|path| Input::path((), path))).filter_map(|((), file)| file)
    }

    /// Hashes the regular files of a walk, and passes over links and special files.
    pub fn hash(&self, walk: Walk) -> impl Iterator<Item = Result<HashedFile, FileError>> + use<> {
        let inputs = self.adapt(walk).sparing_stats().into_iter().filter_map(|found| match found {
            Ok(entry) => (entry.kind == EntryKind::File).then(|| Input::entry((), entry)),
            Err(error) => Some(Input::failed((), error)),
        });
        self.run(inputs).filter_map(|((), file)| file)
    }

    /// Hashes any inputs. The iterator is advanced on the caller's thread, ahead of the results.
    pub fn run<T, I: IntoIterator<Item = Input<T>>>(&self, inputs: I) -> Run<I::IntoIter, T> {
        Run::new(self.queue(), inputs.into_iter())
    }

    /// A run whose inputs are pushed one by one.
    pub fn queue<T>(&self) -> Queue<T> {
        Queue::new(self.0.clone())
    }

    /// Starts on the [tree digest](TreeRun) of a directory.
    pub fn tree(&self, walk: Walk) -> TreeRun {
        TreeRun::new(&self.0, self.adapt(walk))
    }

    /// The [tree digest](TreeRun) of a directory in each algorithm, or the first error.
    pub fn tree_digest(&self, walk: Walk) -> Result<Vec<DigestBytes>, FileError> {
        self.tree(walk).next().expect("a tree gives an error or its digests")
    }

    /// Its settings, from which to build another.
    pub fn to_builder(&self) -> FileHasherBuilder {
        FileHasherBuilder(self.0.clone())
    }

    /// Makes a walk as gentle with the storage as this hasher is.
    #[doc(hidden)]
    pub fn adapt(&self, walk: Walk) -> Walk {
        walk.or_io_depth(if self.0.sequential { Some(1) } else { self.0.io_depth })
    }
}

impl FileHasherBuilder {
    /// The algorithms of an input that names none.
    pub fn algorithms(self, algorithms: impl IntoIterator<Item = Algorithm>) -> Self {
        Self(Settings { algorithms: algorithms.into_iter().collect(), ..self.0 })
    }

    /// Uses only the instructions in `cpu`.
    pub fn cpu(self, cpu: Cpu) -> Self {
        Self(Settings { cpu, ..self.0 })
    }

    /// Hashes on at most this many threads, from 1 to 1,024. The default is one for each core, up
    /// to 32.
    pub fn threads(self, threads: usize) -> Self {
        Self(Settings { threads: Some(threads.clamp(1, MAX_PARALLEL)), ..self.0 })
    }

    /// Lets at most this many files wait for storage at once, from 1 to 1,024. The default is 64,
    /// and falls to 1 while that proves faster, as it does on a spinning disk.
    pub fn io_depth(self, depth: usize) -> Self {
        Self(Settings { io_depth: Some(depth.clamp(1, MAX_PARALLEL)), ..self.0 })
    }

    /// Reads one file at a time, in order, and each from its start to its end.
    pub fn sequential(self, sequential: bool) -> Self {
        Self(Settings { sequential, ..self.0 })
    }

    /// Maps large cached files into memory where that is faster than reading them. The results are
    /// the same, even if a file shrinks or its disk fails. It is off by default, because it installs
    /// a handler for SIGBUS in the whole process, which passes on every fault that is not its own.
    pub fn map_files(self, maps: bool) -> Self {
        Self(Settings { maps, ..self.0 })
    }

    /// With `false`, [`HashedFile::modified`] may be missing, which spares most small files of a
    /// walk a system call.
    pub fn times(self, times: bool) -> Self {
        Self(Settings { times, ..self.0 })
    }

    /// With `false`, results come as they are finished. Barriers and streams still keep their
    /// places.
    pub fn in_order(self, in_order: bool) -> Self {
        Self(Settings { in_order, ..self.0 })
    }

    /// Names the file that the results are being written to. What it holds depends on when it is
    /// read, so if [`Input::path`] names it, it waits its turn as a stream does.
    pub fn writing_to(self, file: Option<OwnFile>) -> Self {
        Self(Settings { written: file, ..self.0 })
    }

    /// The hasher.
    pub fn build(self) -> FileHasher {
        FileHasher(self.0)
    }
}
