//! The kubectl plugin: `kubectl fleetwarden` runs the `fleetwarden` that is installed beside it.

use std::process::{Command, ExitCode};
use std::{env, io};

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
    hand_over(Command::new(program).args(env::args_os().skip(1)))
}

/// The program takes this process's place, so that signals reach it.
#[cfg(unix)]
fn hand_over(command: &mut Command) -> io::Result<ExitCode> {
    Err(std::os::unix::process::CommandExt::exec(command))
}

#[cfg(not(unix))]
fn hand_over(command: &mut Command) -> io::Result<ExitCode> {
    let code = command.status()?.code();
    let code = code.and_then(|code| u8::try_from(code).ok());
    Ok(ExitCode::from(code.unwrap_or(2)))
}
