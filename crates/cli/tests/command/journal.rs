//! What the journal lets an update and a check tell apart.

use crate::support::*;
use crate::update::{UPDATE, assert_fresh, collection, rot};

/// Shell functions: `up` updates, and `rot` damages a file under its old size and time.
const TOOLS: &str = "up() { $H sum -r t --update L \"$@\"; }
    rot() { touch -r $1 time; printf X | dd of=$1 conv=notrunc status=none; touch -r time $1; };";

fn after(changes: &str) -> Sandbox {
    let sandbox = collection();
    sandbox.shell(&format!("{TOOLS} {{ {changes}; }} >/dev/null 2>&1; true")).gives(0, "");
    sandbox
}

#[test]
fn damage_is_suspect_until_it_is_restored_or_accepted() {
    let good = digest("sha256", "t/a");
    for (changes, name, reason) in [
        (": >t/a", "t/a", "now empty"),
        ("rot t/a; touch t/a", "t/a", "size is the same"),
        ("touch -r t/a time; echo >t/a; touch -r time t/a", "t/a", "time is the same"),
        ("echo >t/a; touch -t 200101010000 t/a", "t/a", "older"),
        ("echo >t/a; touch -d '+9 years' t/a", "t/a", "future"),
        ("rm t/a; up; echo >t/a", "t/a", "was missing"),
        ("cp -R t u; rm -r t; mv u t; echo >t/a", "t/a", "most files with a new time"),
        ("mv t/sub/c t/a", "t/a", "another listed file"),
        ("rot t/a; mkdir t/x; mv t/a t/b t/x", "t/x/a", "time is the same"),
        ("rot t/a; mv t/a t/z", "t/z", "time is the same"),
        ("rot t/a; mv t/a t/sub; touch t/sub/a", "t/sub/a", "size is the same"),
        ("mv t/a away; up --prune; rot away; mv away t/a", "t/a", "time is the same"),
        ("rot t/a; : >L", "t/a", "time is the same"),
        ("echo >t/a; echo junk >L.journal", "t/a", "record is lost"),
    ] {
        let sandbox = after(changes);
        // Nothing has been reported yet, so there is nothing to accept.
        let ran = sandbox.run(&format!("{UPDATE} --prune --accept"));
        let line = ran.out.lines().find(|line| line.starts_with(&format!("{name}: SUSPECT (")));
        assert!(
            line.is_some_and(|line| line.contains(reason)),
            "{changes}: {}{}",
            ran.out,
            ran.err
        );
        for again in [UPDATE, "sum abc --update L --accept --quiet", "check L"] {
            assert_eq!(sandbox.run(again).code, Some(1), "{changes}: {again}");
            assert!(sandbox.read("L").contains(&format!("{good}  {name}\n")), "{changes}");
        }
        sandbox
            .run(&format!("sum {name} --update L --accept"))
            .gives(0, format!("{name}: CHANGED\n"));
        assert!(sandbox.read("L.journal").contains(&good), "{changes}");
        sandbox.run("check --quiet L").gives(0, "");

        let sandbox = after(changes);
        sandbox.run(&format!("{UPDATE} --prune"));
        sandbox.write(name, "t/a");
        sandbox.run(&format!("{UPDATE} --quiet")).gives(0, "").silently();
    }
}

#[test]
fn only_what_was_reported_is_accepted() {
    let sandbox = after(": >t/a; up; echo other >t/a");
    let accept = format!("{UPDATE} --accept");
    sandbox.run(&accept).gives(1, "t/a: SUSPECT (it is not yet restored or accepted)\n");
    sandbox.run(&accept).gives(0, "t/a: CHANGED\n");
}

#[test]
fn a_dry_run_reports_the_same_and_writes_nothing() {
    let sandbox = after("echo edited >t/a; : >t/b; mv t/sub t/x; echo >t/new");
    let state = || (sandbox.read("L"), sandbox.read("L.journal"), sandbox.names());
    let before = state();
    let dry = sandbox.run(&format!("{UPDATE} --dry-run")).says("nothing was written");
    assert_eq!((state(), dry.out.lines().count()), (before, 4));
    sandbox.run(UPDATE).gives(1, dry.out);
    sandbox.run("sum -r t --update other --dry-run --quiet").gives(0, "");
    assert!(!sandbox.path("other").exists());
}

#[test]
fn moves_are_followed() {
    for (changes, report) in [
        ("mv t/a t/z", "t/a -> t/z: MOVED\n"),
        ("mkdir t/x; mv t/a t/b t/sub t/x", "t/ -> t/x/: MOVED (3 files)\n"),
        ("mv t/b t/c; mv t/a t/b", "t/a -> t/b: MOVED\nt/b -> t/c: MOVED\n"),
        ("mv t/a x; mv t/b t/a; mv x t/b", "t/a -> t/b: MOVED\nt/b -> t/a: MOVED\n"),
        ("mv t/a away; up; mv away t/z", "t/a -> t/z: MOVED\n"),
        (
            "mv t/a t/sub; mv t/b t/sub; echo more >>t/sub/b",
            "t/a -> t/sub/a: MOVED\nt/b -> t/sub/b: MOVED\nt/sub/b: CHANGED\n",
        ),
        ("cp t/a t/z", "t/z: ADDED\n"),
    ] {
        let sandbox = after(changes);
        sandbox.run(UPDATE).gives(0, report);
        assert_fresh(&sandbox);
        sandbox.run(&format!("{UPDATE} --quiet")).gives(0, "").silently();
    }
    let sandbox = after("mv t u");
    sandbox.run("sum -r u --update L").gives(0, "t/ -> u/: MOVED (3 files)\n");
}

#[test]
fn a_name_in_another_unicode_form_keeps_its_digest() {
    let sandbox = after("printf t/x >t/e\u{301}; up; mv t/e\u{301} t/é; : >t/é");
    let ran = sandbox.run(&format!("{UPDATE} --prune"));
    ran.gives(1, "t/e\u{301} -> t/é: MOVED\nt/é: SUSPECT (it is now empty)\n");
    assert!(sandbox.read("L").contains(&format!("{}  t/é\n", digest("sha256", "t/x"))));
}

#[test]
fn an_edit_within_a_coarse_tick_is_read() {
    let sandbox = after("touch -d @$(date +%s) t/a time; up; printf T/A >t/a; touch -r time t/a");
    sandbox.run(UPDATE).gives(1, "t/a: SUSPECT (it differs, but its time is the same)\n");
}

#[test]
fn a_damaged_journal_is_reported_and_mended() {
    for damage in [
        "truncate -s 200",
        "truncate -s 0",
        "sed -i 3d",
        "sed -i '/t.a$/s/ 3 / 4 /'",
        "sed -i 1s/j/x/",
    ] {
        let sandbox = after(&format!("echo edited >t/b; up; {damage} L.journal"));
        let list = sandbox.read("L");
        sandbox.run(UPDATE).gives(1, "").says("journal is damaged");
        sandbox.run(&format!("{UPDATE} --quiet")).gives(0, "").silently();
        assert_eq!(sandbox.read("L"), list);
        let is_kept = sandbox.read("L.journal").contains(&digest("sha256", "t/b"));
        assert_eq!(is_kept, damage.starts_with("sed"), "{damage}");
    }
    let sandbox = after("sed -i 1s/1/2/ L.journal");
    sandbox.run(UPDATE).gives(1, "").says("a later version");
    sandbox.run("check --quiet L").gives(0, "").says("a later version");
}

#[test]
fn another_program_may_edit_the_list() {
    let sandbox =
        after("echo edited >t/a; sleep .05; sed -i -e '1i # Mine' -e s,t/b,t/x, L; mv t/b t/x");
    sandbox.shell("echo line >t/y; $H sum t/y >>L").gives(0, "");
    rot(&sandbox, "t/y");
    let ran = sandbox.run(UPDATE);
    ran.gives(1, "t/a: CHANGED\nt/y: SUSPECT (it differs, and is older than its digest)\n");
}

#[cfg(feature = "checksums")]
#[test]
fn the_journal_remembers_how_the_list_was_made() {
    let sandbox = Sandbox::new();
    for name in ["t/a", "t/x.tmp", "t/raw/b", "t/sub/raw/c"] {
        sandbox.write(name, noise(1, 5000));
    }
    let first =
        "sum -r t --update L --quiet -a s3-etag --part-size 2KiB --exclude *.tmp --exclude /raw";
    sandbox.run(first).gives(0, "").says("2 added");
    let list = sandbox.read("L");
    sandbox.shell("cp -a t u; touch t/a").gives(0, "");
    for command in [
        "sum -r t --update L",
        "sum -r t/sub --update L",
        "check L",
        "check --audit t L",
        "check --audit u --strip-prefix t L",
    ] {
        sandbox.run(&format!("{command} --quiet")).gives(0, "").silently();
    }
    assert_eq!(sandbox.read("L"), list);
    sandbox.run("sum -r t --update L -a s3-etag --part-size 4KiB").gives(1, "").says("2048 bytes");
    sandbox.run("sum -r t --update L --exclude raw/").gives(0, "t/x.tmp: ADDED\n");
    sandbox.run("sum -r t --update L --exclude-from /dev/null").gives(0, "t/raw/b: ADDED\n");
}

#[cfg(feature = "checksums")]
#[test]
fn an_adopted_list_keeps_its_algorithm_and_part_size() {
    for options in [
        "-a blake3",
        "-a kt128",
        "-a s3-etag --part-size 5MiB",
        "-a s3-etag --part-size 5MiB --tag",
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("t/empty", "");
        for name in ["t/a", "u/b"] {
            sandbox.write(name, noise(1, if options.contains("s3") { 11_000_000 } else { 9 }));
        }
        sandbox
            .shell(&format!("$H sum -r t {options} >L; $H sum -r u --update L"))
            .gives(0, "u/b: ADDED\n");
        assert_eq!(sandbox.read("L"), sandbox.run(&format!("sum -r t u {options}")).out);
    }
    let sandbox = after("rm -r t L.journal");
    sandbox.run("sum abc --update L").gives(1, "").says("add -a");
}

#[test]
fn a_check_says_why_a_file_differs_only_if_it_can_know() {
    for (changes, why, word) in [
        ("rot t/a", "likely corruption", "corrupt"),
        ("echo edited >t/a", "looks edited", "edited"),
        (
            "cp -p t/a old; echo edited >t/a; up; cp old t/a",
            "an out-of-date copy: the list",
            "out-of-date",
        ),
        ("echo >t/a; touch -t 200101010000 t/a", "older than the file that was listed", "older"),
        (": >t/a", "does not look edited", "suspect"),
    ] {
        let sandbox = after(changes);
        sandbox.run("check --quiet L").gives(1, "t/a: FAILED\n").says(why);
        sandbox.run("check --quiet --audit t L").gives(1, "a: FAILED\n").says(why);
        assert!(sandbox.run("check --json L").out.contains(&format!("\"diagnosis\":\"{word}\"")));
        assert!(!sandbox.shell("rm L.journal; $H check L").err.contains("t/a"));
    }
}

#[test]
fn a_run_leaves_out_its_own_files_and_an_audit_their_copies() {
    let sandbox = with_files(&["t/a", "t/other.journal", "t/x.hashlanes-new"]);
    let ran =
        sandbox.shell("cd t; $H sum -r --update L; cp -a . ../u; touch a; $H sum -r --update L");
    ran.gives(0, "./a: ADDED\n./other.journal: ADDED\n./x.hashlanes-new: ADDED\n");
    for root in ["t", "u"] {
        sandbox.run(&format!("check --quiet --audit {root} t/L")).gives(0, "").silently();
    }
    sandbox
        .shell("echo >>u/L; $H check --quiet --audit u t/L")
        .gives(1, "L: NEW\nL.journal: NEW\n");
}
