//! `--only` and `--shard`.

use crate::support::*;

#[test]
fn only_takes_the_entries_under_a_path() {
    let sandbox = with_files(&["t/a/x", "t/ab/x", "t/b"]);
    sandbox.write("L", lines(&["./t/a/x", "t/ab/x", "t/b", "t/gone"]));
    sandbox.write("M", lines(&["abc"]));
    sandbox.run("check L M --only t/a/ --only ./t/b").gives(0, "./t/a/x: OK\nt/b: OK\n").silently();
    sandbox
        .run("check L --only t/a --only t/c")
        .gives(1, "./t/a/x: OK\n")
        .says("--only t/c: no entry");
    for name in ["t/a/new", "t/new"] {
        sandbox.write(name, "");
    }
    for path in ["a", "t/a"] {
        sandbox.run(&format!("check --audit t L --only {path}")).gives(1, "a/x: OK\na/new: NEW\n");
    }
    sandbox.pipe("check --only abc", lines(&["abc"]) + "junk\n").gives(1, "abc: OK\n");
}

#[test]
fn shards_divide_the_files_alike_in_every_job() {
    let sandbox = Sandbox::new();
    for n in 0..40 {
        sandbox.write(format!("t/{}/{n}", n % 3), "abc");
    }
    sandbox.run("sum -r t -o L").gives(0, "");
    let mut all = Vec::new();
    for shard in ["1/3", "2/3", "3/3"] {
        let part = sandbox.run(&format!("sum -r t --shard {shard}")).out;
        let verdicts = String::from_iter(part.lines().map(|line| format!("{}: OK\n", &line[66..])));
        sandbox.run(&format!("check L --shard {shard}")).gives(0, &verdicts);
        sandbox
            .run(&format!("check L --audit t --shard {shard}"))
            .gives(0, verdicts.replace("t/", ""));
        sandbox
            .shell(&format!("$H sum --shard {shard} ./t/*/* | wc -l"))
            .gives(0, format!("{}\n", part.lines().count()));
        all.extend(part.lines().map(|line| format!("{line}\n")));
    }
    all.sort();
    assert_eq!(all.concat(), sandbox.read("L"));
}

#[test]
fn a_name_keeps_its_shard_and_a_shard_may_be_empty() {
    let sandbox = Sandbox::new();
    // The SHA-256 of "abc" starts with 0xba7816bf8f01cfea, which leaves 74 over when divided by 100.
    sandbox.run("sum abc --shard 75/100 -o L").gives(0, "");
    assert_eq!(sandbox.read("L"), lines(&["abc"]));
    sandbox.run("check L --shard 1/100").gives(0, "").silently();
    sandbox.run("sum abc --shard 1/100 -o L").gives(0, "").silently();
    for shard in ["0/2", "3/2", "2", "1/0"] {
        sandbox.run(&format!("sum abc --shard {shard}")).gives(1, "").says("K from 1 to N");
    }
}
