//! The `hashlanes` command.

fn main() -> std::process::ExitCode {
    hashlanes_cli::main()
}
