//! The kubectl plugin: `kubectl fleetwarden` runs the `fleetwarden` that is installed beside it.

use std::env;
use std::io;
use std::process::{Command, ExitCode};

fn main() -> ExitCode {
    run().unwrap_or_else(|error| {
        eprintln!(
            "error: cannot run the fleetwarden that belongs beside kubectl-fleetwarden: {error}"
        );
        ExitCode::from(2)
    })
}

fn run() -> io::Result<ExitCode> {
    let name = format!("fleetwarden{}", env::consts::EXE_SUFFIX);
    let program = env::current_exe()?.canonicalize()?.with_file_name(name);
    let status = Command::new(program)
        .args(env::args_os().skip(1))
        .status()?;
    Ok(ExitCode::from(
        status
            .code()
            .and_then(|it| u8::try_from(it).ok())
            .unwrap_or(2),
    ))
}
