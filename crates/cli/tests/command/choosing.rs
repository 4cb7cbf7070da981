//! Which files are hashed: `--exclude`, `--exclude-from`, `--gitignore` and `--files0-from`.

use std::io::{BufRead, BufReader, Write};

use crate::oracle::installed;
use crate::support::*;

#[test]
fn exclude_knows_what_a_shell_knows() {
    let names = [
        "d/1.o",
        "d/a*b",
        "d/a.log",
        "d/a.tgz",
        "d/axb",
        "d/s/target/f",
        "d/target/f",
        "d/{x}",
        "d/é",
    ];
    let sandbox = with_files(&names);
    let from_the_top = format!("{}/target", sandbox.path("d").display());
    for (pattern, gone) in [
        ("/target", &["d/target/f"][..]),
        ("*.{log,tgz}", &["d/a.log", "d/a.tgz"]),
        ("{a.{l,x}og,s/target}", &["d/a.log", "d/s/target/f"]),
        ("{x}", &["d/{x}"]),
        ("[[:digit:]].o", &["d/1.o"]),
        ("[![:alpha:]{].*", &["d/1.o"]),
        (r"a\*b", &["d/a*b"]),
        ("?", &["d/s/target/f", "d/target/f", "d/é"]),
        ("d/target", &["d/target/f"]),
        ("./d/*.log", &["d/a.log"]),
        (&from_the_top, &["d/target/f"]),
    ] {
        let kept: Vec<_> = names.into_iter().filter(|name| !gone.contains(name)).collect();
        sandbox.run(&format!("sum -r d --exclude {pattern}")).gives(0, lines(&kept)).silently();
    }
    for (pattern, cause) in
        [("[[:nice:]]", "class"), ("a\\", "backslash"), (&"{a,b}".repeat(40), "1,024")]
    {
        sandbox.run(&format!("sum -r d --exclude {pattern}")).gives(1, "").says(cause);
    }
}

#[test]
fn a_pattern_that_starts_with_the_root_is_never_taken_the_wrong_way() {
    let sandbox = with_files(&["d/d/inner", "d/d/x", "d/outer", "d/x"]);
    let run = |pattern| sandbox.run(&format!("sum -r d --exclude {pattern}"));
    run("d/inner").gives(0, lines(&["d/d/x", "d/outer", "d/x"]));
    run("d/outer").gives(0, lines(&["d/d/inner", "d/d/x", "d/x"]));
    run("d/x").gives(1, "").says("start it with '/'");
    run("/d/x").gives(0, lines(&["d/d/inner", "d/outer", "d/x"]));
}

#[test]
fn patterns_are_read_from_a_file_however_it_was_saved() {
    let sandbox = with_files(&["d/#x", "d/a.o", "d/keep", "d/s/f", "d/é "]);
    let text = "*.o  \n\n#x\n  s/\né\\ ";
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let windows = format!("\u{feff}{}\r\n", text.replace('\n', "\r\n"));
    for saved in [text.into(), windows.into_bytes(), utf16] {
        sandbox.write("patterns", saved);
        sandbox.run("sum -r d --exclude-from patterns").gives(0, lines(&["d/#x", "d/keep"]));
    }
    sandbox.pipe("sum -r d --exclude-from -", "ok\n[").gives(1, "").says("line 2");
    sandbox.pipe("sum -r d --exclude-from -", "!keep").gives(1, "").says("line 1");
    sandbox.run("sum -r d --exclude-from /dev/zero").gives(1, "").says("too long");
    sandbox.run("sum -r d --exclude-from gone").gives(1, "").says("gone: No such file");
    sandbox.run("sum -r d --exclude-from patterns -o patterns").gives(1, "").says("not replaced");
}

#[test]
fn gitignore_leaves_out_what_git_does() {
    let sandbox = with_files(&[
        "d/a.log",
        "d/local",
        "d/s/b.log",
        "d/s/build",
        "d/s/keep.log",
        "d/s/t/only",
        "d/s/t/x",
        "d/s/top",
        "d/top",
        "d/u/build/f",
    ]);
    sandbox.write("d/.gitignore", "\u{feff}*.log\r\n/top\r\nbuild/\r\ns/t/x\r\n.gitignore\r\n");
    sandbox.write("d/s/.gitignore", "!keep.log\n/t/only\n");
    let below = ["d/s/build", "d/s/keep.log", "d/s/top"];
    sandbox.run("sum -r d --gitignore").gives(0, lines(&["d/local"]) + &lines(&below)).silently();
    if installed("git") {
        sandbox.shell("git init -q d 2>&1 >/dev/null; echo local >>d/.git/info/exclude");
        let git = sandbox.shell("cd d; git -c core.excludesFile= ls-files -o --exclude-standard");
        git.gives(0, below.map(|name| format!("{}\n", &name[2..])).concat());
        for root in ["d", "d/s"] {
            sandbox.run(&format!("sum -r {root} --gitignore")).gives(0, lines(&below));
        }
    }
}

#[test]
fn names_come_from_a_file_or_a_pipe() {
    let sandbox = with_files(&["d/f", "two words"]);
    for names in ["two words\0d\0abc", "two words\0d\0abc\0", "\u{feff}two words\0d\0abc\0\n"] {
        sandbox.write("names", names);
        let expected = lines(&["two words", "d/f", "abc"]);
        sandbox.run("sum -r --files0-from names").gives(0, &expected).silently();
        sandbox.pipe("sum -r --files0-from -", names).gives(0, &expected).silently();
    }
    let tree = sandbox.run("sum --tree d").out;
    sandbox.pipe("sum --tree --files0-from -", "d\0").gives(0, tree);
    sandbox.run("sum --files0-from -").gives(0, "").silently();
}

#[test]
fn a_bad_file_of_names_is_named_as_the_cause() {
    let sandbox = Sandbox::new();
    sandbox.pipe("sum --files0-from -", "abc\nabc\n").gives(1, "").says("must end in NUL");
    sandbox.pipe("sum --files0-from -", "-\0abc\0").gives(1, lines(&["abc"])).says("name 1 is '-'");
    sandbox.pipe("sum --files0-from -", b"\xff\xfea\0b\0").gives(1, "").says("UTF-16");
    sandbox.run("sum --files0-from /dev/zero").gives(1, "").says("name 1 is empty");
    sandbox.run("sum --files0-from gone").gives(1, "").says("gone: No such file");
    sandbox.run("sum --files0-from - abc").gives(1, "").says("cannot be combined");
    sandbox.write("out", lines(&["old"]));
    sandbox.pipe("sum --files0-from - -o out", "abc\0gone\0").gives(1, "").says("not replaced");
    assert_eq!(sandbox.read("out"), lines(&["old"]));
}

#[test]
fn names_on_a_pipe_are_answered_one_by_one() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.spawn("sum --files0-from -");
    let mut results = BufReader::new(child.stdout.take().unwrap()).lines();
    for _ in 0..3 {
        child.stdin.as_ref().unwrap().write_all(b"abc\0").unwrap();
        assert_eq!(results.next().unwrap().unwrap(), format!("{ABC}  abc"));
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn odd_gitignore_patterns_match_as_in_git() {
    if !installed("git") {
        return;
    }
    let names = [
        "a.jpg",
        "a.{jpg,png}",
        "a ",
        "a\\",
        "#a",
        "!a",
        "[a",
        "]",
        "é",
        "b/a",
        "b/b/a",
        "ab/b",
        "\t",
    ];
    let sandbox = Sandbox::new();
    names.iter().for_each(|name| sandbox.write(format!("d/x/{name}"), "abc"));
    sandbox.shell("git init -q d 2>&-");
    let patterns = [
        "*.{jpg,png}",
        "a\\ ",
        "a  ",
        "a\\",
        "a\\\\",
        "\\#a",
        "\\!a",
        "[a",
        "[]]",
        "[!a-z]*",
        "[^a]",
        "[[:alpha:]]",
        "[[:bad:]]",
        "?",
        "??",
        "**/a",
        "b/**",
        "b/**/a",
        "**",
        "***/a",
        "x/*/a",
        "/x/b/",
        "b//a",
        "a**",
        "\t",
        "*\n!*/\n!a",
        "b\n!b/a",
        "/",
        "!",
    ];
    // With many patterns, only those that share a piece with a path are tried.
    let filler = String::from_iter((0..20).map(|n| format!("none{n}*\n")));
    for (pattern, filler) in patterns.iter().flat_map(|pattern| [(pattern, ""), (pattern, &filler)])
    {
        sandbox.write("d/.gitignore", format!("{pattern}\n{filler}.gitignore\n"));
        let git = sandbox.shell("cd d; git -c core.excludesFile= ls-files -oz --exclude-standard");
        let ours =
            sandbox.shell("cd d; $H sum -rz --gitignore").out.replace(&format!("{ABC}  ./"), "");
        assert_eq!(ours, git.out, "{pattern:?}");
    }
}

#[test]
fn too_many_patterns_are_refused_and_many_are_used() {
    let sandbox = with_files(&["d/7/f", "d/7/g", "d/x9y"]);
    sandbox.shell("seq -f %g/g 50000 >many; seq -f '*x%gy*' 9000 >>many").gives(0, "");
    sandbox.run("sum -r d --exclude-from many").gives(0, lines(&["d/7/f"]));
    sandbox.shell("yes | $H sum -r d --exclude-from -").gives(1, "").says("100,000 patterns");
    sandbox
        .shell("seq -f '[%g]' 2000 | $H sum -r d --exclude-from -")
        .gives(1, "")
        .says("1,000 patterns");
    sandbox
        .shell("truncate -s 2G d/.gitignore; $H sum -r d --gitignore")
        .gives(1, "")
        .says("8 MiB");
}
