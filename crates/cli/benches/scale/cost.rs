//! What one run of the command costs, and the targets for that.

use std::fmt;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use wait4::Wait4;

const MAX_MEMORY: u64 = 1 << 30;

/// Ten times the input may cost this many times as much.
const MAX_GROWTH: f64 = 12.0;

/// A run that takes longer than this by the clock is ended.
const PATIENCE: Duration = Duration::from_secs(600);

/// The file in the run's folder that takes all that it prints.
pub const OUTPUT: &str = "output";

/// The command, or another build of it that `$FLEETWARDEN` names.
pub fn fleetwarden() -> Command {
    let other = std::env::var_os("FLEETWARDEN");
    Command::new(other.unwrap_or(env!("CARGO_BIN_EXE_fleetwarden").into()))
}

#[derive(Clone, Copy)]
pub struct Cost {
    /// The CPU time, with that of the programs that the command ran.
    pub time: Duration,
    /// The peak resident size.
    pub memory: u64,
}

impl Cost {
    /// Runs a program in a folder, and gives its exit status too.
    pub fn of(mut command: Command, folder: &Path) -> Result<(Self, Option<i32>)> {
        let output = File::create(folder.join(OUTPUT))?;
        command.current_dir(folder).stdin(Stdio::null());
        command.env("KUBECONFIG", "kubeconfig");
        let mut child = command.stderr(output.try_clone()?).stdout(output).spawn()?;
        let start = Instant::now();
        while start.elapsed() < PATIENCE {
            if let Some(usage) = child.try_wait4()? {
                let time = usage.rusage.utime + usage.rusage.stime;
                let memory = usage.rusage.maxrss;
                return Ok((Self { time, memory }, usage.status.code()));
            }
            sleep(Duration::from_millis(20));
        }
        child.kill()?;
        child.wait()?;
        bail!("no answer in {PATIENCE:?}")
    }

    /// The ratios of this run's time and memory to those of a smaller run.
    pub fn growth_from(self, small: Self) -> (f64, f64) {
        let memory = self.memory as f64 / small.memory as f64;
        (self.time.div_duration_f64(small.time), memory)
    }

    /// Whether this cost is within the targets, compared with a run on a tenth of the input.
    pub fn meets_targets(self, small: Self) -> bool {
        let (time, memory) = self.growth_from(small);
        self.memory <= MAX_MEMORY && time.max(memory) <= MAX_GROWTH
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = self.time.as_secs_f64();
        write!(f, "{seconds:.2} s, {} MiB", self.memory >> 20)
    }
}

/// How often the last run in a folder printed these words. It reads a line at a time, because a
/// child's peak memory starts from its parent's.
pub fn count_in_output(folder: &Path, words: &str) -> Result<usize> {
    let lines = BufReader::new(File::open(folder.join(OUTPUT))?).lines();
    lines.map(|line| Ok(line?.matches(words).count())).sum()
}
