//! `sum --update`: what it reads, what it keeps and what it refuses.

use std::fs::{self, File};
use std::time::{Duration, SystemTime};

use crate::oracle::installed;
use crate::support::*;

pub const UPDATE: &str = "sum -r t --update L";

/// `t` holds `a`, `b` and `sub/c`, which are an hour old.
pub fn tree() -> Sandbox {
    let sandbox = Sandbox::new();
    for name in ["t/a", "t/b", "t/sub/c"] {
        sandbox.write(name, name);
        set_time(&sandbox, name, SystemTime::now() - Duration::from_secs(3600));
    }
    sandbox
}

/// The tree, and its list `L`.
pub fn collection() -> Sandbox {
    let sandbox = tree();
    sandbox.run(UPDATE).gives(0, "t/a: ADDED\nt/b: ADDED\nt/sub/c: ADDED\n").says("3 added");
    sandbox
}

pub fn time_of(sandbox: &Sandbox, name: &str) -> SystemTime {
    sandbox.path(name).metadata().unwrap().modified().unwrap()
}

pub fn set_time(sandbox: &Sandbox, name: &str, time: SystemTime) {
    File::open(sandbox.path(name)).unwrap().set_modified(time).unwrap();
}

/// Changes a file's content, and neither its size nor its time.
pub fn rot(sandbox: &Sandbox, name: &str) {
    let time = time_of(sandbox, name);
    sandbox.write(name, sandbox.read(name).to_uppercase());
    set_time(sandbox, name, time);
}

/// Dates a list that another command has just written, so that an edit now comes after it.
fn age(sandbox: &Sandbox, list: &str) {
    set_time(sandbox, list, SystemTime::now() - Duration::from_secs(60));
}

#[track_caller]
pub fn assert_fresh(sandbox: &Sandbox) {
    assert_eq!(sandbox.read("L"), sandbox.run("sum -r t").out);
}

#[test]
fn new_and_modified_files_are_reported_and_take_their_places() {
    let sandbox = collection();
    assert_fresh(&sandbox);
    let times = || ["L", "L.journal"].map(|name| time_of(&sandbox, name));
    let before = times();
    sandbox.run(UPDATE).gives(0, "").says("L: 0 added, 0 changed, 3 unchanged\n");
    sandbox.run(&format!("{UPDATE} --quiet")).gives(0, "").silently();
    assert_eq!(times(), before);

    for (name, content) in
        [("t/a", "t/a"), ("t/b", "edited"), ("t/a\nb", ""), ("t/z", ""), ("t/0", "")]
    {
        sandbox.write(name, content);
    }
    let report = "t/b: CHANGED\nt/0: ADDED\n\\t/a\\nb: ADDED\nt/z: ADDED\n";
    sandbox.run(UPDATE).gives(0, report).says("3 added, 1 changed, 2 unchanged");
    assert_fresh(&sandbox);
    assert_eq!(sandbox.names(), ["L", "L.journal", "abc", "t"]);
}

#[test]
fn a_copied_list_keeps_the_digests_of_earlier_edits() {
    let sandbox = collection();
    sandbox.write("t/a", "edited");
    sandbox.shell("cp L copy; $H sum -r t --update copy").gives(0, "");
    assert_eq!(sandbox.read("copy"), sandbox.read("L"));
}

#[test]
fn a_stamp_in_the_future_is_brought_back() {
    let sandbox = collection();
    set_time(&sandbox, "L", SystemTime::now() + Duration::from_secs(86_400));
    sandbox.run(UPDATE).gives(0, "");
    sandbox.write("t/a", "edited");
    sandbox.run(UPDATE).gives(0, "t/a: CHANGED\n");
}

#[test]
fn lines_of_files_that_are_gone_stay_until_pruned() {
    let sandbox = collection();
    let list = sandbox.read("L");
    sandbox.shell("rm -r t/a t/sub; mkdir t/a; mkfifo t/sub").gives(0, "");
    sandbox.run(UPDATE).gives(0, "t/a: MISSING\nt/sub/c: MISSING\n").says("2 missing and kept");
    assert_eq!(sandbox.read("L"), list);
    sandbox.run(&format!("{UPDATE} --quiet")).gives(0, "");
    let ran = sandbox.run(&format!("{UPDATE} --prune"));
    ran.gives(1, "t/a: MISSING\nt/sub/c: MISSING\n").says("2 of its 3 files are gone");
    assert_eq!(sandbox.read("L"), list);
    sandbox.run(&format!("{UPDATE} --prune --force")).gives(0, "t/a: REMOVED\nt/sub/c: REMOVED\n");
    assert_fresh(&sandbox);
}

#[test]
fn an_unmounted_disk_keeps_its_lines() {
    let sandbox = collection();
    let list = sandbox.read("L");
    sandbox.write("u/new", "");
    for unmount in ["mv t away", "mkdir t"] {
        let script = format!("{unmount}; $H sum -r t u --update L --prune --quiet");
        sandbox.shell(&script).gives(1, "").says("t: no files found");
        assert_eq!(sandbox.read("L"), format!("{list}{EMPTY}  u/new\n"));
    }
    sandbox.shell("rmdir t; mv away t; $H sum -r t u --update L").gives(0, "");
    let ran = sandbox.shell("mv t away; $H sum -r u --update L --prune");
    ran.gives(0, "t/a: MISSING\nt/b: MISSING\nt/sub/c: MISSING\n");

    sandbox.run("sum -r typo --update new").gives(1, "").says("typo: No such file");
    assert!(!sandbox.path("new").exists());
}

#[test]
fn a_run_over_a_part_hides_no_edit_elsewhere() {
    for part in ["-r t/sub", "-r t/sub/c"] {
        let sandbox = collection();
        sandbox.write("t/a", "edited");
        sandbox.write("t/sub/c", "edited later");
        let ran = sandbox.run(&format!("sum {part} --update L --prune"));
        ran.gives(0, "t/sub/c: CHANGED\n");
        sandbox.run(UPDATE).gives(0, "t/a: CHANGED\n");
        assert_fresh(&sandbox);
    }
}

#[test]
fn several_directories_keep_the_order_of_a_fresh_list() {
    let sandbox = tree();
    sandbox.write("u/a", "");
    sandbox.run("sum -r u abc t t/sub --update L --quiet").gives(0, "");
    for name in ["u/z", "t/0", "t/sub/d"] {
        sandbox.write(name, "");
    }
    sandbox.run("sum -r u abc t t/sub --update L --quiet").gives(0, "").says("3 added");
    assert_eq!(sandbox.read("L"), sandbox.run("sum -r u abc t").out);
}

#[test]
fn the_algorithm_and_the_form_are_kept() {
    let forms = ["-b", "-z", "--tag", "--tag -z", "--json", "--base64", "--tag --base64"];
    let algorithms =
        ["-a sha512", "-a sha512-256", "-a sha3-256", "-a sha256-x16", "-a sha512,sha256"];
    for options in forms.into_iter().chain(algorithms) {
        let sandbox = tree();
        sandbox.run(&format!("sum -r t {options} -o L")).gives(0, "");
        sandbox.run(&format!("sum -r t {options} --update made --quiet")).gives(0, "");
        assert_eq!(sandbox.read("made"), sandbox.read("L"), "{options}");
        age(&sandbox, "L");
        sandbox.write("t/b", "edited");
        sandbox.write("t/new\\", "");
        sandbox.run(UPDATE).gives(0, "t/b: CHANGED\nt/new\\: ADDED\n");
        assert_eq!(sandbox.read("L"), sandbox.run(&format!("sum -r t {options}")).out, "{options}");
    }
}

#[test]
fn comments_and_the_habits_of_an_editor_are_kept() {
    let sandbox = tree();
    let line = |name: &str| {
        let hex = digest("sha256", sandbox.read(&format!("t/{name}"))).to_uppercase();
        format!("{hex} *{name}\r\n")
    };
    let (head, note) = ("\u{feff}# Head\r\n", "\r\n# About c\r\n");
    sandbox.write("t/L", [head, &line("a"), &line("b"), note, &line("sub/c"), "# End\r"].concat());
    age(&sandbox, "t/L");
    for name in ["t/0", "t/b", "t/c", "t/z"] {
        sandbox.write(name, "edited");
    }
    sandbox
        .shell("cd t; $H sum -r --update L")
        .gives(0, "b: CHANGED\n0: ADDED\nc: ADDED\nz: ADDED\n");
    let above = ["0", "a", "b", "c"].map(line).concat();
    let expected = [head, &above, note, &line("sub/c"), &line("z"), "# End\r\n"].concat();
    assert_eq!(sandbox.read("t/L"), expected);
}

#[test]
fn a_list_that_cannot_be_written_back_is_refused() {
    let sandbox = collection();
    let list = sandbox.read("L");
    sandbox.write("t/new", "");
    let utf16 = format!("\u{feff}{list}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let tree_digest = sandbox.run("sum --tree t").out;
    for (content, cause) in [
        (
            format!("-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\n{list}").into_bytes(),
            "signed",
        ),
        (utf16, "UTF-16"),
        (format!("{list}{}  t/x\n", &ABC[1..]).into(), "line 4 is damaged"),
        (format!("{list}\0\0\0\0").into(), "is damaged"),
        (format!("{list}{ABC}{ABC}  t/x\n").into(), "line 4 has no tag"),
        ("Dear diary\n".into(), "line 1 is damaged"),
        (format!("{list}{ABC}  t/a\n").into(), "line 4 gives a file a second"),
        (format!("t/a {ABC}\n").into(), "cannot write back"),
        (tree_digest.into(), "one digest for the whole"),
    ] {
        sandbox.write("L", &content);
        sandbox.run(&format!("{UPDATE} --prune")).gives(1, "").says("L: not updated").says(cause);
        assert_eq!(fs::read(sandbox.path("L")).unwrap(), content);
    }
    sandbox.write("L", &list);
    for algorithm in ["sha512", "sha3-256", "sha256,sha512"] {
        sandbox.run(&format!("{UPDATE} -a {algorithm}")).gives(1, "").says("holds sha256 digests");
    }
    sandbox.shell(&format!("chmod a-w L; $H {UPDATE}")).gives(1, "").says("read-only");
    assert_eq!(sandbox.read("L"), list);
}

#[test]
fn a_list_that_names_its_files_differently_is_refused() {
    for (made, updated) in [
        ("(cd t; $H sum -r) >L", "$H sum -r t --update L"),
        ("$H sum -r t >L", "cd t; $H sum -r --update ../L"),
        ("$H sum -r t >L", "$H sum -r $PWD/t --update L"),
        ("$H sum -r $PWD/t >L", "$H sum -r t --update L"),
        ("mkdir u; cp abc u; $H sum -r t u >L", "$H sum -r $PWD/t u --update L"),
        (r"$H sum -r t | sed 's,b/c,b\\c,' >L", "$H sum -r t --update L"),
    ] {
        let sandbox = tree();
        let list = sandbox.shell(&format!("{made}; cat L")).out;
        sandbox.shell(&format!("{updated} --prune")).gives(1, "").says("names differently");
        assert_eq!(sandbox.read("L"), list);
    }
    let sandbox = collection();
    sandbox.run("sum -r ./t// --update L").gives(0, "").says("3 unchanged");
    sandbox.shell("cp -r t u; $H sum -r u --update L --quiet").gives(0, "").says("3 added");
}

#[test]
fn options_that_do_not_fit_an_update_are_refused() {
    let sandbox = tree();
    for options in
        ["-r t --prune", "--update L", "- --update L", "-r t --update -", "-c --update L abc"]
    {
        assert_ne!(sandbox.run(&format!("sum {options}")).gives(1, "").err, "", "{options}");
    }
    for option in ["--tree", "-o out"] {
        sandbox.run(&format!("sum --update L {option}")).gives(1, "").says("--update");
    }
    assert_eq!(sandbox.names(), ["abc", "t"]);
}

#[cfg(target_os = "linux")]
#[test]
fn unchanged_files_are_not_opened() {
    if !installed("strace") {
        return;
    }
    let sandbox = collection();
    let opened = |list: &str| {
        let script = format!("strace -f -y -o trace -e trace=/open $H sum -r t --update {list}");
        assert_eq!(sandbox.shell(&script).code, Some(0));
        let trace = sandbox.read("trace");
        let names = ["t/a", "t/b", "t/sub/c", "t/new"].into_iter();
        names.filter(|name| trace.contains(&format!("/{name}>"))).collect::<Vec<_>>()
    };
    assert_eq!(opened("L"), [""; 0]);
    sandbox.shell("cp L SHA256SUMS; cp L M; touch -d '1 min ago' SHA256SUMS M").gives(0, "");
    sandbox.shell("echo edited >t/b; echo >t/new").gives(0, "");
    assert_eq!(opened("L"), ["t/b", "t/new"]);
    assert_eq!(opened("SHA256SUMS"), ["t/b", "t/new"]);
    // Nothing says which algorithm `M` has, so its smallest file is asked, once.
    assert_eq!(opened("M"), ["t/a", "t/b", "t/new"]);
    assert_eq!(opened("M"), [""; 0]);
}

#[cfg(feature = "checksums")]
#[test]
fn an_sfv_list_and_semicolon_comments_are_updated() {
    let sandbox = Sandbox::new();
    for name in ["t/#1", "t/a"] {
        sandbox.write(name, "abc");
    }
    sandbox.write("x.sfv", "; A note\r\nt/#1 352441C2\r\n");
    sandbox.run("sum -r t --update x.sfv").gives(0, "t/a: ADDED\n");
    assert_eq!(sandbox.read("x.sfv"), "; A note\r\nt/#1 352441C2\r\nt/a 352441C2\r\n");
    sandbox.write("t/new\nline", "");
    sandbox.run("sum -r t --update x.sfv").gives(1, "").says("cannot hold this name");
}

#[test]
fn a_list_with_a_long_name_is_updated_or_refused_at_once() {
    let sandbox = tree();
    sandbox.run(&format!("sum -r t --quiet --update {}", "x".repeat(245))).gives(0, "");
    sandbox.run(&format!("sum -r t --update {}", "x".repeat(250))).gives(1, "").says("too long");
    assert_eq!(sandbox.names().len(), 4);
}
