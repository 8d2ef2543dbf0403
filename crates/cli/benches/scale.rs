//! How `fleetwarden check` grows from 10,000 to 100,000 objects. Fails if it misses a target.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

const SIZES: [usize; 2] = [10_000, 100_000];
const RUNS: usize = 5;
const MAX_MEMORY: u64 = 1 << 30;
const MAX_GROWTH: f64 = 12.0;

/// One workload in this many has a budget that selects nothing, and so a finding.
const FAULTY_EVERY: usize = 10;

#[derive(Clone, Copy)]
struct Shape {
    name: &'static str,
    namespaces: usize,
    /// One `List`, as kubectl prints it, in place of a document for each object.
    list: bool,
}

const SHAPES: [Shape; 3] = [
    Shape {
        name: "1,000 namespaces",
        namespaces: 1000,
        list: false,
    },
    Shape {
        name: "One namespace",
        namespaces: 1,
        list: false,
    },
    Shape {
        name: "1,000 namespaces, one List",
        namespaces: 1000,
        list: true,
    },
];

#[derive(Clone, Copy)]
struct Cost {
    time: Duration,
    memory: u64,
}

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let mut met = true;
    println!("| Input | 10,000 objects | 100,000 objects | Growth in time | Growth in memory |");
    println!("|---|---|---|---|---|");
    for shape in SHAPES {
        let [small, large] = measure(shape, folder.path())?;
        let time = large.time.div_duration_f64(small.time);
        let memory = large.memory as f64 / small.memory as f64;
        println!(
            "| {} | {small} | {large} | {time:.1} | {memory:.1} |",
            shape.name
        );
        met &= large.memory <= MAX_MEMORY && time <= MAX_GROWTH && memory <= MAX_GROWTH;
    }
    ensure!(met, "over 1 GiB, or more than {MAX_GROWTH}-fold growth");
    Ok(())
}

/// The median CPU time and the highest peak memory at each size. The sizes take turns, so that a
/// busy machine slows both.
fn measure(shape: Shape, folder: &Path) -> Result<[Cost; 2]> {
    let input = |objects| folder.join(format!("{objects}.yaml"));
    for objects in SIZES {
        write_input(&input(objects), shape, objects)?;
    }
    let mut runs = [Vec::new(), Vec::new()];
    for _ in 0..RUNS {
        for (objects, costs) in SIZES.into_iter().zip(&mut runs) {
            costs.push(run(&input(objects), objects)?);
        }
    }
    Ok(runs.map(|mut costs| {
        costs.sort_by_key(|cost| cost.time);
        Cost {
            time: costs
                .get(RUNS / 2)
                .map(|cost| cost.time)
                .unwrap_or_default(),
            memory: costs.iter().map(|cost| cost.memory).max().unwrap_or(0),
        }
    }))
}

fn run(input: &Path, objects: usize) -> Result<Cost> {
    let output = input.with_extension("json");
    let mut command = Command::new(env!("CARGO_BIN_EXE_fleetwarden"));
    command.args(["check", "--format", "json"]).arg(input);
    let usage = command
        .stdin(Stdio::null())
        .stdout(File::create(&output)?)
        .spawn()?
        .wait4()?;
    ensure!(
        usage.status.code() == Some(1),
        "the check ended with {}",
        usage.status
    );

    // Counted in the text: a child's peak memory starts from its parent's, so this one stays small.
    let report = fs::read_to_string(output)?;
    let findings = report.matches("\"rule\":").count();
    ensure!(
        report.contains(&format!("\"checked\": {objects},")),
        "not every object was checked"
    );
    ensure!(
        findings == objects / 2 / FAULTY_EVERY,
        "{findings} findings"
    );
    Ok(Cost {
        time: usage.rusage.utime + usage.rusage.stime,
        memory: usage.rusage.maxrss,
    })
}

fn write_input(path: &Path, shape: Shape, objects: usize) -> Result<()> {
    let mut file = BufWriter::new(File::create(path).context("cannot write the input")?);
    if shape.list {
        writeln!(file, "apiVersion: v1\nkind: List\nitems:")?;
    }
    for index in 0..objects / 2 {
        for object in pair(index, index % shape.namespaces) {
            if shape.list {
                writeln!(file, "- {}", object.replace('\n', "\n  "))?;
            } else {
                writeln!(file, "---\n{object}")?;
            }
        }
    }
    Ok(file.flush()?)
}

/// A Deployment and its budget. All share one label, which an index must not be misled by.
fn pair(index: usize, namespace: usize) -> [String; 2] {
    let selected = if index.is_multiple_of(FAULTY_EVERY) {
        "renamed"
    } else {
        "app"
    };
    let metadata = format!("metadata:\n  name: app-{index}\n  namespace: team-{namespace}");
    let deployment = format!(
        "apiVersion: apps/v1
kind: Deployment
{metadata}
spec:
  replicas: 3
  selector:
    matchLabels:
      name: app-{index}
  template:
    metadata:
      labels:
        fleet: shop
        name: app-{index}
    spec:
      containers:
        - name: app
          image: registry.example.test/app:1.0
          ports:
            - containerPort: 8080
          resources:
            requests:
              cpu: 100m
              memory: 128Mi"
    );
    let budget = format!(
        "apiVersion: policy/v1
kind: PodDisruptionBudget
{metadata}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      fleet: shop
      name: {selected}-{index}"
    );
    [deployment, budget]
}

impl std::fmt::Display for Cost {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            f,
            "{:.2} s, {} MiB",
            self.time.as_secs_f64(),
            self.memory >> 20
        )
    }
}
