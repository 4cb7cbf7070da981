//! What only Windows does. `.ci/run wine` runs these on the command for Windows.

use crate::support::*;

#[test]
#[ignore = "it needs the command for Windows"]
fn wildcards_are_expanded_and_lists_have_slashes() {
    let sandbox = with_files(&["p/x/a.jpg", "p/x/B.JPG", "p/x/bare"]);
    sandbox.run(r"sum p\x\a*.jpg").gives(0, lines(&["p/x/a.jpg"]));
    let all = lines(&["p/x/B.JPG", "p/x/a.jpg", "p/x/bare"]);
    for command in [r"sum p\x\*.*", r"sum -r p\x", r"sum -r p\"] {
        sandbox.run(command).gives(0, &all);
    }
    sandbox.run(r"sum -r p\x --update p\L --quiet").gives(0, "");
    sandbox.write("p/x/bare", "edited");
    sandbox.run(r"sum -r p --update p\L").gives(0, "p/x/bare: CHANGED\n");
    sandbox.shell("sha256sum --quiet --strict -c p/L").gives(0, "");
    sandbox.run(r"check --quiet --audit p p\L").gives(0, "");
    sandbox.shell(r"cp -R p q; echo >q/x/bare; $H diff 'p\' q").gives(1, "x/bare: DIFFERS\n");
}

#[test]
#[ignore = "it needs the command for Windows"]
fn a_name_that_windows_would_change_is_not_taken_for_another() {
    let sandbox = with_files(&["d/a.", "d/aux.c", "d/e /f", "d/nul"]);
    sandbox.write("d/a", "");
    let all = format!("{EMPTY}  d/a\n{}", lines(&["d/a.", "d/aux.c", "d/e /f", "d/nul"]));
    sandbox.run("sum -r d").gives(0, &all);
    sandbox.pipe("check --quiet", &all).gives(0, "");
}

#[test]
#[ignore = "it needs the command for Windows"]
fn a_redirected_list_leaves_itself_out() {
    let sandbox = Sandbox::new();
    sandbox.shell(r#"wine cmd /c "$(winepath -w "$H.exe") sum -r . >out""#).gives(0, "");
    assert_eq!(sandbox.read("out"), lines(&["./abc"]));
}
