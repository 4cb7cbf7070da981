//! `sum --sidecars`.

use crate::support::*;

#[test]
fn each_file_gets_a_list_beside_it_and_no_list_gets_one() {
    let sandbox = with_files(&["d/a.iso", "d/s/-"]);
    for inputs in ["d/a.iso", "-r d", "-r d", "d/a.*"] {
        sandbox
            .shell(&format!("$H sum --sidecars -a sha256,sha512 {inputs}"))
            .gives(0, "")
            .silently();
    }
    assert_eq!(sandbox.read("d/a.iso.sha256"), lines(&["a.iso"]));
    assert_eq!(sandbox.read("d/a.iso.sha512"), format!("{}  a.iso\n", digest("sha512", "abc")));
    sandbox.shell("find d -type f | wc -l").gives(0, "6\n");
    sandbox.run("check d/a.iso.sha256 d/s/-.sha512").gives(0, "d/a.iso: OK\nd/s/-: OK\n");
}

#[test]
fn a_sidecar_replaces_only_its_own_kind() {
    let sandbox = with_files(&["a", "b"]);
    sandbox.write("a.sha256", "My notes\n");
    sandbox.run("sum --sidecars a gone b").gives(1, "").says("a.sha256: not replaced").says("gone");
    assert_eq!(
        [sandbox.read("a.sha256"), sandbox.read("b.sha256")],
        ["My notes\n".into(), lines(&["b"])]
    );
    sandbox.run("sum --sidecars --force --tag a").gives(0, "");
    assert_eq!(sandbox.read("a.sha256"), format!("SHA256 (a) = {ABC}\n"));
    sandbox.run("sum --sidecars").gives(1, "").says("not standard input");
    sandbox.run("sum --sidecars /dev/null").gives(1, "").says("not a regular file");
}
