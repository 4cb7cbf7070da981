//! `cargo bench`: the cases of `hashlanes bench`, their rivals, and two threads against one.

mod rivals;
mod threads;

use std::process::ExitCode;

use hashlanes::Cpu;
use hashlanes_lab::plan::Selection;
use hashlanes_lab::sampler;

fn main() -> ExitCode {
    let Err(error) = bench() else { return ExitCode::SUCCESS };
    eprintln!("error: {error}");
    ExitCode::FAILURE
}

fn bench() -> Result<(), Box<dyn std::error::Error>> {
    let cpu = Cpu::from_env().map_err(|cause| format!("HASHLANES_BACKEND: {cause}"))?;
    let mut criterion = sampler::criterion().configure_from_args();
    eprintln!("hashlanes runs on the back end {cpu}; its rivals choose their own.");

    let mut cases = Selection::default().cases(cpu)?;
    cases.extend(rivals::cases());
    cases.extend(threads::cases(cpu)?);
    // Each rival runs straight after what it is compared with, under much the same load and clock.
    cases.sort_by_cached_key(|case| {
        let algorithm = case.id.name.rsplit("::").next().map(String::from);
        (case.id.kind, case.id.len, algorithm)
    });
    sampler::run(&mut criterion, &cases);
    criterion.final_summary();
    Ok(())
}
