//! The file hasher and the walk, through their public interface.
#![cfg(unix)]

use std::cell::Cell;
use std::fs::{self, File};
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, SystemTime};

use hashlanes::Algorithm;
use hashlanes::files::*;
use tempfile::TempDir;

fn with_files<N: AsRef<Path>>(names: impl IntoIterator<Item = N>) -> TempDir {
    let directory = tempfile::tempdir().unwrap();
    for name in names {
        let path = directory.path().join(&name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, name.as_ref().as_os_str().as_encoded_bytes()).unwrap();
    }
    directory
}

fn hasher() -> FileHasher {
    FileHasher::new(Algorithm::SHA256)
}

fn make_fifo(path: &Path) {
    assert!(Command::new("mkfifo").arg(path).status().unwrap().success());
}

#[test]
fn a_wide_and_deep_tree_comes_in_path_order_at_any_depth() {
    let flat =
        (0..700).map(|n| format!("flat/{}{}", n * 7919 % 1009, ["", "-", "_/f", ".d/g"][n % 4]));
    let mut names: Vec<_> =
        flat.chain((0..300).map(|n| format!("{}/{}/{n}", n % 7, n % 11))).collect();
    let directory = with_files(&names);
    names.sort();
    for depth in [1, 2, 64] {
        let walk = Walk::new(directory.path()).io_depth(depth).into_iter().map(Result::unwrap);
        let found: Vec<_> = walk.map(|entry| (entry.relative().to_owned(), entry.len)).collect();
        assert!(found.into_iter().eq(names.iter().map(|name| (name.into(), name.len() as u64))));
    }
    let digests = hasher().hash(Walk::new(directory.path())).map(|file| file.unwrap().digests[0]);
    assert!(digests.eq(names.iter().map(|name| Algorithm::SHA256.digest(name.as_bytes()))));
}

#[test]
fn each_input_may_have_its_own_algorithms_or_be_a_note() {
    let directory = with_files(["file"]);
    let path = directory.path().join("file");
    let time = SystemTime::UNIX_EPOCH - Duration::new(86_400, 250_000_000);
    File::options().write(true).open(&path).unwrap().set_modified(time).unwrap();
    let all: Vec<Algorithm> =
        ["sha512", "sha256", "sha256", "sha224-x4"].map(|a| a.parse().unwrap()).into();
    let set = |n: usize| &all[n % 4..][..n / 4 % (5 - n % 4)];
    let input = |n| match n % 9 {
        8 => Input::note(n),
        _ => Input::path(n, &path).algorithms(set(n)),
    };
    let outputs: Vec<_> = hasher().run((0..500).map(input)).collect();
    assert!(outputs.iter().map(|(n, _)| *n).eq(0..500));
    for (n, result) in outputs {
        assert_eq!(result.is_none(), n % 9 == 8);
        let Some(file) = result.map(Result::unwrap) else { continue };
        let expected: Digests = set(n).iter().map(|algorithm| algorithm.digest(b"file")).collect();
        assert_eq!((file.digests, file.len, file.modified), (expected, 4, Some(time)));
    }
}

#[test]
fn nothing_is_taken_from_the_iterator_until_a_barrier_has_come_back() {
    let directory = with_files(["file"]);
    let taken = Cell::new(0);
    let inputs = (0..300).inspect(|_| taken.set(taken.get() + 1)).map(|n| match n {
        99 | 199 => Input::barrier(n),
        _ => Input::path(n, directory.path().join("file")),
    });
    for (n, _) in hasher().run(inputs) {
        assert!(taken.get() <= (n / 100 + 1) * 100);
    }
    assert_eq!(taken.get(), 300);
}

#[test]
fn nothing_beneath_a_root_is_reached_through_a_link_or_from_outside() {
    let directory = with_files(["in/d/f", "out/f"]);
    let at = |name| directory.path().join(name);
    symlink("../out", at("in/away")).unwrap();
    symlink("f", at("in/d/link")).unwrap();
    symlink("in", at("root")).unwrap();
    make_fifo(&at("in/fifo"));
    let outside = at("out/f");
    let names = ["./d/f", "away/f", "d/link", "../out/f", outside.to_str().unwrap(), "fifo", "d"];
    let verdicts = |root: Root| -> Vec<String> {
        // Many of each, so that the handle on the last directory is used too.
        let inputs =
            names.iter().flat_map(|name| [name; 50]).map(|name| Input::beneath((), &root, name));
        let verdict = |((), result): Output<()>| match result.unwrap() {
            Ok(_) => "Ok".to_owned(),
            Err(error) => format!("{:?}", error.kind),
        };
        let all: Vec<_> = hasher().run(inputs).map(verdict).collect();
        assert!(all.chunks(50).all(|same| same.iter().all(|verdict| *verdict == same[0])));
        all.into_iter().step_by(50).collect()
    };
    let root = Root::new(at("root")).unwrap();
    let rest = ["Outside", "Outside", "NotRegular", "Directory"];
    assert_eq!(verdicts(root.clone()), [&["Ok", "Link", "Link"], &rest[..]].concat());
    assert_eq!(verdicts(root.follow_links(true)), [&["Ok", "Ok", "Ok"], &rest[..]].concat());
}

/// How many of this process's descriptors lead below `directory`.
#[cfg(target_os = "linux")]
fn open_below(directory: &Path) -> usize {
    let directory = directory.canonicalize().unwrap();
    let targets =
        fs::read_dir("/proc/self/fd").unwrap().flatten().flat_map(|fd| fd.path().read_link());
    targets.filter(|target: &PathBuf| target.starts_with(&directory)).count()
}

#[cfg(target_os = "linux")]
#[test]
fn dropping_a_run_stops_it_in_the_middle_of_files_and_of_a_silent_stream() {
    let directory = tempfile::tempdir().unwrap();
    let (huge, fifo) = (directory.path().join("huge"), directory.path().join("fifo"));
    File::create(&huge).unwrap().set_len(1 << 40).unwrap();
    make_fifo(&fifo);
    for paths in [vec![&huge], vec![&huge; 9], vec![&fifo]] {
        let mut run = hasher().run(paths.iter().map(|path| Input::path((), path)));
        while open_below(directory.path()) == 0
            || paths[0] == &huge && run.progress().bytes_read == 0
        {
            assert!(matches!(run.next_timeout(Duration::from_millis(5)), Next::Pending));
        }
        assert_eq!(run.progress().files_done, 0);
        drop(run);
        assert_eq!(open_below(directory.path()), 0);
    }
}

#[test]
fn polling_with_no_timeout_gets_there() {
    let directory = with_files(["file"]);
    let mut run = hasher().run([Input::path((), directory.path().join("file"))]);
    while let Next::Pending = run.next_timeout(Duration::ZERO) {}
    let Progress { bytes_read, bytes_found, files_done, .. } = run.progress();
    assert_eq!((bytes_read, bytes_found, files_done), (4, 4, 1));
}

#[test]
fn a_walk_leaves_out_an_open_file_under_any_name_but_not_another_link_to_a_named_one() {
    let directory = with_files(["list", "staging"]);
    let at = |name| directory.path().join(name);
    fs::hard_link(at("list"), at("copy")).unwrap();
    let staging = OwnFile::open(&File::open(at("staging")).unwrap()).unwrap().unwrap();
    fs::rename(at("staging"), at(".hidden")).unwrap();
    let walk = Walk::new(directory.path()).skip(staging).skip(OwnFile::named(&at("list")).unwrap());
    assert!(walk.into_iter().map(|entry| entry.unwrap().path).eq([at("copy")]));
}

#[test]
fn a_tree_has_a_digest_or_an_error() {
    let directory = with_files(["d/f"]);
    let digest = |bytes: &[u8]| Algorithm::SHA256.digest(bytes);
    let expected = digest(&[&b"hashlanes/tree\0fd/f\0"[..], &digest(b"d/f")].concat());
    assert_eq!(hasher().tree_digest(Walk::new(directory.path())).unwrap(), [expected]);
    assert!(
        hasher().tree_digest(Walk::new(directory.path().join("gone"))).unwrap_err().is_not_found()
    );
}

/// A short file is opened without an `fstat`, on the strength of what the walk saw.
#[test]
#[cfg(unix)]
fn a_file_that_changes_after_the_walk_is_read_as_it_is_or_refused() {
    let directory = tempfile::tempdir().unwrap();
    let at = |name: &str| directory.path().join(name);
    let names = ["directory", "empty-fifo", "fifo", "grown", "same", "shrunk", "zero"];
    for name in names {
        std::fs::write(at(name), if name == "empty-fifo" { "" } else { "12345" }).unwrap();
    }
    let entries: Vec<_> = Walk::new(directory.path()).follow_links(true).into_iter().collect();
    for name in ["directory", "empty-fifo", "fifo", "zero"] {
        std::fs::remove_file(at(name)).unwrap();
    }
    std::fs::create_dir(at("directory")).unwrap();
    make_fifo(&at("empty-fifo"));
    make_fifo(&at("fifo"));
    std::os::unix::fs::symlink("/dev/zero", at("zero")).unwrap();
    std::fs::write(at("grown"), "1234567").unwrap();
    std::fs::write(at("shrunk"), "1").unwrap();

    let inputs = entries.into_iter().map(|entry| Input::entry((), entry.unwrap()));
    let run = FileHasher::new(Algorithm::SHA256).run(inputs);
    let digests: Vec<_> = run.map(|((), file)| Some(file?.ok()?.digests[0])).collect();
    let of = |text: &str| Some(Algorithm::SHA256.digest(text.as_bytes()));
    assert_eq!(digests, [None, None, None, of("1234567"), of("12345"), of("1"), None]);
}

#[test]
fn a_walk_of_many_small_files_still_finds_the_large_the_empty_and_its_own() {
    let directory = tempfile::tempdir().unwrap();
    let len = |n: usize| if n % 101 == 100 { (n << 12) + n % 2 } else { n % 5 * 256 };
    let paths = Vec::from_iter((0..700).map(|n| directory.path().join(format!("{n:03}"))));
    paths.iter().enumerate().for_each(|(n, path)| fs::write(path, vec![n as u8; len(n)]).unwrap());
    let own = OwnFile::open(&File::open(&paths[333]).unwrap()).unwrap().unwrap();
    for (times, skipped) in [(true, None), (false, None), (false, Some(own))] {
        let numbers = (0..700).filter(|&n| n != 333 || skipped.is_none());
        let walk = skipped.iter().cloned().fold(Walk::new(directory.path()), Walk::skip);
        let files: Vec<_> = FileHasher::builder().times(times).build().hash(walk).collect();
        assert_eq!(files.len(), numbers.clone().count());
        for (file, n) in files.into_iter().map(Result::unwrap).zip(numbers) {
            let digest = Algorithm::SHA256.digest(vec![n as u8; len(n)]);
            assert_eq!((&file.path, file.len, file.digests[0]), (&paths[n], len(n) as u64, digest));
            assert!(!times || file.modified == paths[n].metadata().unwrap().modified().ok());
        }
    }
}
