//! Lists as other programs write them, each intact and with a corrupt file.
//!
//! In each folder of `tests/cases`, which were made for this project, `case.json` gives the
//! arguments, the exit status, and text that the output must have or lack.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::support::*;

fn run_case(folder: &Path, how: &str) {
    let case: Value = serde_json::from_slice(&fs::read(folder.join("case.json")).unwrap()).unwrap();
    let texts = |key| case[key].as_array().unwrap().iter().map(|text| text.as_str().unwrap());
    let output = Command::new(&*BINARY).current_dir(folder).args(texts("args")).output().unwrap();
    let Ran { code, out, err } = output.into();
    let context = format!("{}, {how}\n{out}{err}", case["about"]);
    assert_eq!(code.map(i64::from), case["status"].as_i64(), "{context}");
    // On Windows a listed name with backslashes needs no other spelling.
    let has = |text: &str| {
        out.contains(text) || is_on_windows() && out.contains(&text.replace('/', "\\"))
    };
    assert!(texts("stdout_has").all(has), "{context}");
    assert!(!texts("stdout_lacks").any(|text| out.contains(text)), "{context}");
    assert!(texts("stderr_has").all(|text| err.contains(text)), "{context}");
}

#[test]
fn every_case_however_it_was_saved() {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    let folders: Vec<_> = fs::read_dir(here.join("tests/cases")).unwrap().flatten().collect();
    assert!(folders.len() > 50);
    for folder in folders.iter().map(|entry| entry.path()).filter(|path| path.is_dir()) {
        run_case(&folder, "as it is");
        let sandbox = Sandbox::new();
        assert!(sandbox.command("cp").arg("-R").arg(&folder).arg("c").status().unwrap().success());
        let case: Value = serde_json::from_str(&sandbox.read("c/case.json")).unwrap();
        let list = case["args"].as_array().unwrap().last().unwrap().as_str().unwrap();
        let list = format!("c/{list}");
        for (how, saved) in saved_forms(&sandbox.read(&list)) {
            sandbox.write(&list, saved);
            run_case(&sandbox.path("c"), how);
        }
    }
}
