//! A scratch directory to run the command in.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::Write;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;
use std::process::{Child, Command, Output, Stdio};
use std::sync::LazyLock;

use hashlanes::Algorithm;

/// The built command, or a script that runs the one for Windows.
pub static BINARY: LazyLock<OsString> = LazyLock::new(|| {
    std::env::var_os("HASHLANES_TESTED").unwrap_or(env!("CARGO_BIN_EXE_hashlanes").into())
});

pub fn is_on_windows() -> bool {
    *BINARY != env!("CARGO_BIN_EXE_hashlanes")
}

/// SHA-256 of "abc", from FIPS 180-4's examples, and of nothing.
pub const ABC: &str = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
pub const EMPTY: &str = "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855";

pub fn digest(algorithm: &str, message: impl AsRef<[u8]>) -> String {
    algorithm.parse::<Algorithm>().unwrap().digest(message.as_ref()).to_string()
}

/// Bytes that differ from file to file and from block to block.
pub fn noise(seed: u64, len: usize) -> Vec<u8> {
    let step = |state: &u64| {
        Some(state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407))
    };
    std::iter::successors(Some(seed), step).flat_map(u64::to_le_bytes).take(len).collect()
}

pub struct Sandbox(tempfile::TempDir);

pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Sandbox {
    /// With a file `abc`, which holds "abc".
    pub fn new() -> Self {
        let sandbox = Self(tempfile::tempdir().unwrap());
        sandbox.write("abc", "abc");
        sandbox
    }

    pub fn path(&self, name: impl AsRef<[u8]>) -> PathBuf {
        self.0.path().join(OsStr::from_bytes(name.as_ref()))
    }

    pub fn write(&self, name: impl AsRef<[u8]>, content: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn link(&self, name: &str, target: impl AsRef<OsStr>) {
        std::os::unix::fs::symlink(target.as_ref(), self.path(name)).unwrap();
    }

    pub fn fifo(&self, name: &str) {
        assert!(self.command("mkfifo").arg(name).status().unwrap().success());
    }

    pub fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.path("")).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.path(""))
            .env_remove("NO_COLOR")
            .env_remove("POSIXLY_CORRECT")
            .env("H", &*BINARY);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn spawn(&self, arguments: &str) -> Child {
        self.command(&*BINARY).args(arguments.split_whitespace()).spawn().unwrap()
    }

    pub fn run(&self, arguments: &str) -> Ran {
        self.pipe(arguments, "")
    }

    pub fn pipe(&self, arguments: &str, input: impl AsRef<[u8]>) -> Ran {
        finish(self.spawn(arguments), input.as_ref()).into()
    }

    /// Runs a script, in which `$H` is the command.
    pub fn shell(&self, script: &str) -> Ran {
        finish(self.command("sh").args(["-c", script]).spawn().unwrap(), b"").into()
    }
}

pub fn finish(mut child: Child, input: &[u8]) -> Output {
    let mut stdin = child.stdin.take().unwrap();
    std::thread::scope(|scope| {
        // The command need not read its input.
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    })
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Self { code: output.status.code(), out: text(&output.stdout), err: text(&output.stderr) }
    }
}

impl Ran {
    #[track_caller]
    pub fn gives(self, code: i32, out: impl AsRef<str>) -> Self {
        assert_eq!((self.code, &self.out[..]), (Some(code), out.as_ref()), "stderr: {}", self.err);
        self
    }

    #[track_caller]
    pub fn says(self, part: &str) -> Self {
        let on_windows = || {
            let words = self
                .err
                .replace("File not found", "No such file")
                .replace("Path not found", "No such file");
            is_on_windows() && words.contains(part)
        };
        assert!(self.err.contains(part) || on_windows(), "no {part:?} in {:?}", self.err);
        self
    }

    #[track_caller]
    pub fn silently(self) {
        assert_eq!(self.err, "");
    }
}

/// A text as editors and other systems save it, each with a word on how.
#[cfg(feature = "checksums")]
pub fn saved_forms(text: &str) -> [(&'static str, Vec<u8>); 3] {
    let windows = format!("\u{feff}{}", text.replace("\r\n", "\n").replace('\n', "\r\n"));
    [
        ("in UTF-16", windows.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("with CRLF and a byte-order mark", windows.into()),
        ("with blank lines", format!("\n{}\n \n", text.replace('\n', "\n\n")).into()),
    ]
}

/// What `sum` prints for these files of [`with_files`].
pub fn lines(names: &[&str]) -> String {
    names.iter().map(|name| format!("{ABC}  {name}\n")).collect()
}

/// A sandbox in which each of these files holds `abc`.
pub fn with_files(names: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    names.iter().for_each(|name| sandbox.write(name, "abc"));
    sandbox
}
