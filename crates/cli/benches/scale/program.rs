//! The programs that the benchmark runs.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::Result;

use crate::cost::fleetwarden;

/// The first argument by which the benchmark's own program becomes the playground.
pub const AS_PLAYGROUND: &str = "--as-playground";

/// The playground's clock, in Unix seconds: two months after the fleet was made.
const PRESENT: u32 = 1_772_442_000;

#[derive(Clone, Copy)]
pub enum Program {
    /// The command `fleetwarden`.
    Command,
    /// The function that the playground's page calls, built for this machine and not for Wasm.
    Playground,
}

impl Program {
    /// The program with these arguments, to run in a folder. `FOLDER/*` stands for its files.
    pub fn command(self, args: &str, folder: &Path) -> Result<Command> {
        let mut command = match self {
            Self::Command => fleetwarden(),
            Self::Playground => {
                let mut own = Command::new(env::current_exe()?);
                own.arg(AS_PLAYGROUND);
                own
            }
        };
        for word in args.split(' ') {
            let Some(inner) = word.strip_suffix("/*") else {
                command.arg(word);
                continue;
            };
            for file in fs::read_dir(folder.join(inner))? {
                command.arg(Path::new(inner).join(file?.file_name()));
            }
        }
        Ok(command)
    }
}

/// Prints what the page gets for a file.
pub fn run_playground(file: &str) -> Result<()> {
    let input = fs::read_to_string(file)?;
    println!("{}", fleetwarden_playground::check(&input, "", "", PRESENT));
    Ok(())
}
