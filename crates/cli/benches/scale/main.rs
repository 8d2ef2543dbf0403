//! What each command costs on a fleet of 100 hosted clusters and of 1,000. Fails if it misses a target.
//!
//! Arguments choose the rows that contain one of them. `$CLUSTERS` sets the larger fleet's size, and
//! `$RUNS` the most runs at each size. The output is the table of `docs/performance.md`.

mod api;
mod cost;
mod fleet;
mod inputs;
mod program;
mod rows;
#[path = "../../tests/cli/cluster/server.rs"]
mod server;

use std::path::Path;
use std::sync::atomic::Ordering;
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use self::cost::{Cost, OUTPUT, count_in_output};
use self::program::{AS_PLAYGROUND, run_playground};
use self::rows::{Growth, Row, TABLE};

/// A run of this length is steady enough to count alone, unless it misses a target.
const LONG_RUN: Duration = Duration::from_secs(1);

/// The folder with a fleet's input, and the number of clusters in that fleet.
type Fleet<'a> = (&'a Path, usize);

fn main() -> Result<()> {
    let chosen = Vec::from_iter(env::args().skip(1).filter(|word| word != "--bench"));
    if let [first, .., file] = &chosen[..]
        && first == AS_PLAYGROUND
    {
        return run_playground(file);
    }
    let setting = |name, default| env::var(name).map_or(Ok(default), |number| number.parse());
    let (clusters, runs) = (setting("CLUSTERS", 1000)?, setting("RUNS", 3)?);
    let sizes = [clusters / 10, clusters];
    println!(
        "| Input | Command | {} clusters | {clusters} clusters | Growth in time, memory | Requests |",
        sizes[0]
    );
    println!("|---|---|---:|---:|---:|---:|");
    let mut missed = Vec::new();
    for (input, write, rows) in TABLE {
        let title = |row: &Row| format!("{input}: {}", row.args);
        let is_chosen = |row: &&Row| match &chosen[..] {
            [] => !row.is_optional,
            words => words.iter().any(|word| title(row).contains(word)),
        };
        let rows = Vec::from_iter(rows.iter().filter(is_chosen));
        if rows.is_empty() {
            continue;
        }
        let folders = [tempfile::tempdir()?, tempfile::tempdir()?];
        let fleets = [0, 1].map(|at| (folders[at].path(), sizes[at]));
        for (folder, clusters) in fleets {
            write(folder, clusters)?;
        }
        for (position, row) in rows.into_iter().enumerate() {
            match row.measure(fleets, runs) {
                Ok([small, large]) => {
                    let input = if position == 0 { input } else { "" };
                    let (time, memory) = large.growth_from(small);
                    let requests = match api::REQUESTS.load(Ordering::Relaxed) {
                        0 => String::new(),
                        count => count.to_string(),
                    };
                    println!(
                        "| {input} | `{}` | {small} | {large} | {time:.1}, {memory:.1} | {requests} |",
                        row.args
                    );
                    missed.extend((!row.meets_targets(small, large)).then(|| title(row)));
                }
                Err(error) => missed.push(format!("{}: {error:#}", title(row))),
            }
        }
    }
    ensure!(
        missed.is_empty(),
        "these miss a target:\n{}",
        missed.join("\n")
    );
    Ok(())
}

impl Row {
    /// The cost at each size. The sizes take turns, so that a busy machine slows both.
    fn measure(&self, fleets: [Fleet<'_>; 2], most_runs: usize) -> Result<[Cost; 2]> {
        let mut costs = [Vec::new(), Vec::new()];
        for _ in 0..most_runs {
            let [small, large] = [self.run(fleets[0])?, self.run(fleets[1])?];
            if costs[0].is_empty() && large.time >= LONG_RUN && self.meets_targets(small, large) {
                return Ok([small, large]);
            }
            costs[0].push(small);
            costs[1].push(large);
        }
        let [small, large] = costs.map(typical);
        small.zip(large).map(Into::into).context("there was no run")
    }

    fn meets_targets(&self, small: Cost, large: Cost) -> bool {
        let time = match self.growth {
            Growth::Linear => small.time,
            Growth::Square => small.time * 10,
        };
        large.meets_targets(Cost { time, ..small })
    }

    /// A run that fails early is cheap, so its answer is checked too.
    fn run(&self, (folder, clusters): Fleet<'_>) -> Result<Cost> {
        let Self { words, per_ten, .. } = *self;
        api::REQUESTS.store(0, Ordering::Relaxed);
        let (cost, ended) = Cost::of(self.program.command(self.args, folder)?, folder)?;
        let (count, expected) = (count_in_output(folder, words)?, per_ten * clusters / 10);
        ensure!(
            ended == Some(self.status) && count > 0 && (per_ten == 0 || count == expected),
            "for {clusters} clusters it ended with {ended:?} and printed {words} {count} times, starting\n{:.1000}",
            fs::read_to_string(folder.join(OUTPUT))?
        );
        Ok(cost)
    }
}

/// The median CPU time and the highest peak memory of some runs.
fn typical(mut runs: Vec<Cost>) -> Option<Cost> {
    runs.sort_by_key(|run| run.time);
    Some(Cost {
        time: runs.get(runs.len() / 2)?.time,
        memory: runs.iter().map(|run| run.memory).max()?,
    })
}
