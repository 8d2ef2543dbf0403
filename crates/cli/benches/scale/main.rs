//! What each command costs on a fleet of 100 hosted clusters and of 1,000. Fails if it misses a target.
//!
//! Arguments choose the rows that contain one of them. `$CLUSTERS` sets the larger fleet's size, and
//! `$RUNS` the number of runs at each size.

mod api;
mod cost;
mod fleet;
mod inputs;
#[path = "../../tests/cli/cluster/server.rs"]
mod server;

use std::env;
use std::fs;
use std::path::Path;
use std::sync::atomic::Ordering;

use anyhow::{Context, Result, ensure};

use self::cost::{Cost, OUTPUT, count_in_output};

/// A run's arguments and exit status, and words that it prints so often for each ten clusters. A run
/// that prints them a fixed number of times has 0 there, and must print them at least once.
struct Row(&'static str, i32, &'static str, usize);

const BLOCKS_DRAIN: &str = r#""rule": "blocks-drain""#;
const HANGS: &str = r#""outcome": "hangs""#;
const STUCK: &str = r#""since":"#;
const PROTECTED: &str = r#""kind": "HostedCluster""#;
const MISSING_BUDGET: &str = r#""rule": "missing-budget""#;

/// The report lists each target once, and again under each of the ten findings that they share.
const LISTED_TARGET: &str = r#"  "files/team-"#;

const ON_A_DUMP: &[Row] = &[
    Row("check dump -o json", 1, BLOCKS_DRAIN, 1),
    Row("can-drain --from dump -o json", 1, HANGS, 3),
    Row("stuck --from dump -o json", 1, STUCK, 1),
    Row("protected --from dump -o json", 0, PROTECTED, 10),
];

/// Each input, with the runs on it.
#[rustfmt::skip]
const TABLE: &[(&str, inputs::Writer, &[Row])] = &[
    ("Live", inputs::live, &[
        Row("check --cluster -o json", 1, BLOCKS_DRAIN, 1),
        Row("can-drain -o json", 1, HANGS, 3),
        Row("stuck -o json", 1, STUCK, 1),
        Row("protected -o json", 1, PROTECTED, 10),
        Row("doctor", 1, "polic", 0),
    ]),
    ("JSON dump", inputs::json_dump, ON_A_DUMP),
    ("YAML dump", inputs::yaml_dump, ON_A_DUMP),
    ("Gzipped dump", inputs::gzipped_dump, &[Row("check dump.gz -o json", 1, BLOCKS_DRAIN, 1)]),
    ("Manifests", inputs::manifests, &[
        Row("check files", 1, "deny[missing-budget]", 50),
        Row("check files -o short", 1, "[missing-budget]", 50),
        Row("check files -o json", 1, MISSING_BUDGET, 50),
        Row("check files -o sarif", 1, r#""ruleId""#, 50),
        Row("check files -o junit", 1, "<failure", 50),
        Row("check files -o github", 1, "::error", 50),
    ]),
    ("One namespace", inputs::one_namespace, &[Row("check files -o json", 1, MISSING_BUDGET, 50)]),
    ("Overlays", inputs::overlays, &[Row("check files --render -o json", 1, LISTED_TARGET, 33)]),
    ("Deletions", inputs::revisions, &[Row("check new --before old -o json", 1, r#""kind": "Cluster""#, 5)]),
    ("Bindings", inputs::roles, &[
        Row("check files --installer installer --rbac rbac.yaml -o json", 1, r#""kind": "RoleBinding""#, 10),
    ]),
    ("Watch", inputs::watch, &[Row("check watch.json -o json", 0, r#""findings""#, 0)]),
    ("Case", inputs::case, &[Row("test case.yaml", 0, "1 passed", 0)]),
    ("Audit log", inputs::audit_log, &[Row("report --from audit.log --log-only -o json", 1, "missing-budget", 0)]),
    ("Few manifests", inputs::few_manifests, &[Row("kwctl files --out requests", 0, "kwctl run", 0)]),
    ("None", inputs::nothing, &[
        Row("explain missing-budget", 0, "maxUnavailable", 0),
        Row("schema", 0, "ha-pdb", 0),
    ]),
];

fn main() -> Result<()> {
    let setting = |name, default| env::var(name).map_or(Ok(default), |number| number.parse());
    let (clusters, runs) = (setting("CLUSTERS", 1000)?, setting("RUNS", 3)?);
    let sizes = [clusters / 10, clusters];
    let chosen = Vec::from_iter(env::args().skip(1).filter(|word| word != "--bench"));
    println!(
        "| Input | Command | {} clusters | {clusters} clusters | Growth in time, memory | Requests |",
        sizes[0]
    );
    println!("|---|---|---:|---:|---:|---:|");
    let mut missed = Vec::new();
    for (input, write, rows) in TABLE {
        let title = |row: &Row| format!("{input} | `{}`", row.0);
        let is_chosen =
            |row: &&Row| chosen.is_empty() || chosen.iter().any(|word| title(row).contains(word));
        let rows = Vec::from_iter(rows.iter().filter(is_chosen));
        if rows.is_empty() {
            continue;
        }
        let folders = [tempfile::tempdir()?, tempfile::tempdir()?];
        let fleets = [0, 1].map(|at| (folders[at].path(), sizes[at]));
        for (folder, clusters) in fleets {
            write(folder, clusters)?;
        }
        for row in rows {
            match row.measure(fleets, runs) {
                Ok([small, large]) => {
                    let (time, memory) = large.growth_from(small);
                    let requests = api::REQUESTS.load(Ordering::Relaxed);
                    println!(
                        "| {} | {small} | {large} | {time:.1}, {memory:.1} | {requests} |",
                        title(row)
                    );
                    missed.extend((!large.meets_targets(small)).then(|| title(row)));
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
    /// The median CPU time and the highest peak memory at each size. The sizes take turns, so that a
    /// busy machine slows both.
    fn measure(&self, fleets: [(&Path, usize); 2], runs: usize) -> Result<[Cost; 2]> {
        let mut costs = [Vec::new(), Vec::new()];
        for _ in 0..runs {
            for ((folder, clusters), costs) in fleets.into_iter().zip(&mut costs) {
                costs.push(self.run(folder, clusters)?);
            }
        }
        let [small, large] = costs.map(|mut costs| {
            costs.sort_by_key(|cost| cost.time);
            Some(Cost {
                time: costs.get(runs / 2)?.time,
                memory: costs.iter().map(|cost| cost.memory).max()?,
            })
        });
        small.zip(large).map(Into::into).context("there was no run")
    }

    /// A run that fails early is cheap, so its answer is checked too.
    fn run(&self, folder: &Path, clusters: usize) -> Result<Cost> {
        let Self(args, status, words, per_ten) = *self;
        api::REQUESTS.store(0, Ordering::Relaxed);
        let (cost, ended) = Cost::of(args.split(' '), folder)?;
        let (count, expected) = (count_in_output(folder, words)?, per_ten * clusters / 10);
        ensure!(
            ended == Some(status) && count > 0 && (per_ten == 0 || count == expected),
            "for {clusters} clusters it ended with {ended:?} and printed {words} {count} times, starting\n{:.1000}",
            fs::read_to_string(folder.join(OUTPUT))?
        );
        Ok(cost)
    }
}
