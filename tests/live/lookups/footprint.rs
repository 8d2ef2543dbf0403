//! policy-server's memory, files and watches, and a write's latency, as namespaces are added.

use std::collections::BTreeSet;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use fleetwarden_tests::root;
use serde_json::{Value, json};

use crate::admission::objects::{budget, deployment};
use crate::installer::authorizer;
use crate::kubewarden::{NAMESPACE, policy_server, webhooks};
use crate::rig::audit_log::{Event, Finding};
use crate::rig::{ControlPlane, Options, Server, in_parallel};

/// Names another build of `ha-pdb.wasm`, to measure in turn with the one in `dist/`.
const BASELINE: &str = "FLEETWARDEN_BASELINE";

const SIZES: [usize; 2] = [100, 1000];
const ROUNDS: usize = 300;

/// A policy-server with one build of `ha-pdb`, which judges the objects that are labelled for it.
struct Judge {
    name: &'static str,
    policy: Value,
    address: SocketAddr,
    server: Server,
}

pub fn watches_do_not_grow_with_namespaces() -> Result<()> {
    let options = Options {
        audit_policy: Some(&crate::rig::audit_log::policy()),
        ..Options::default()
    };
    let plane = ControlPlane::start_with("footprint", options)?;
    plane.create_namespace(NAMESPACE)?;
    let mut judges = vec![Judge::start(
        &plane,
        "built",
        &root().join("dist/ha-pdb.wasm"),
    )?];
    if let Some(module) = env::var_os(BASELINE).map(PathBuf::from) {
        judges.push(Judge::start(&plane, "baseline", &module)?);
    }
    let served: Vec<_> = judges.iter().map(|it| (&it.policy, it.address)).collect();
    webhooks::register(&plane, &served)?;
    let mut names: Vec<_> = judges.iter().map(|it| it.name).collect();
    names.push("nobody");

    let (mut made, mut watches) = (0, Vec::new());
    for size in SIZES {
        let new: Vec<_> = (made..size).collect();
        made = size;
        in_parallel(&new, |&namespace| populate(&plane, namespace))?;
        for namespace in new {
            for judge in &judges {
                write_both(&plane, namespace, judge.name)?;
            }
        }
        let mut times = vec![Vec::new(); names.len()];
        for round in 0..ROUNDS {
            for (name, times) in names.iter().zip(&mut times) {
                times.push(write_both(&plane, round % size, name)?);
            }
        }

        println!("\n{size} namespaces");
        for (name, times) in names.iter().zip(&times) {
            let [deployment, budget] =
                [0, 1].map(|write| summary(times.iter().map(|it| it[write])));
            println!("  judged by {name}: Deployment {deployment}; budget {budget}");
        }
        let events = plane.audit_log()?;
        for judge in &judges {
            println!("  {}: {}", judge.name, judge.footprint(&events)?);
        }
        watches.push(judges[0].watches(&events));
    }
    ensure!(
        watches[0] > 0 && watches[0] == watches[1],
        "there are {watches:?} watches at {SIZES:?} namespaces"
    );
    Ok(())
}

/// Makes a namespace with a Deployment that has no budget, and a budget that has no Deployment.
fn populate(plane: &ControlPlane, namespace: usize) -> Result<()> {
    let namespace = format!("team-{namespace}");
    plane.create_namespace(&namespace)?;
    let mut web = deployment("web", 2);
    // Saves the controllers the pods.
    web["spec"]["paused"] = true.into();
    for mut object in [web, budget("api", "api", 1)] {
        object["metadata"]["namespace"] = namespace.as_str().into();
        plane.api.create(&object)?;
    }
    Ok(())
}

/// Times a dry run of the Deployment, and then of the budget, that a namespace lacks.
fn write_both(plane: &ControlPlane, namespace: usize, judge: &str) -> Result<[Duration; 2]> {
    let write = |mut object: Value| -> Result<Duration> {
        object["metadata"]["namespace"] = format!("team-{namespace}").into();
        object["metadata"]["labels"] = json!({"judge": judge});
        let path = format!("{}?dryRun=All", plane.api.collection_of(&object)?);
        let start = Instant::now();
        plane.api.post(&path, &object)?;
        Ok(start.elapsed())
    };
    Ok([
        write(deployment("api", 2))?,
        write(budget("web", "web", 1))?,
    ])
}

fn summary(times: impl Iterator<Item = Duration>) -> String {
    let mut times: Vec<_> = times.collect();
    times.sort();
    let [median, p99] = [50, 99].map(|percent| times[times.len() * percent / 100]);
    format!("median {median:.1?}, p99 {p99:.1?}")
}

impl Judge {
    fn start(plane: &ControlPlane, name: &'static str, module: &Path) -> Result<Self> {
        for line in [
            format!("kubectl --namespace {NAMESPACE} create serviceaccount {name}"),
            format!(
                "kubectl create clusterrolebinding {name} --clusterrole view --serviceaccount {NAMESPACE}:{name}"
            ),
        ] {
            plane.run(&line, "")?.succeeds()?;
        }
        authorizer::settle(&plane.api)?;

        let helm = "helm template fleetwarden chart --set registry=registry.example";
        let rendered = plane.run(helm, "")?.succeeds()?;
        let objects = rendered.split("\n---\n").map(str::as_bytes);
        let objects: Vec<Value> =
            (objects.map(fleetwarden_check::from_yaml)).collect::<Result<_, _>>()?;
        let server = objects.iter().find(|it| it["kind"] == "PolicyServer");
        let component = "app.kubernetes.io/component";
        let policy = (objects.iter()).find(|it| it["metadata"]["labels"][component] == "ha-pdb");
        let mut policy = policy.context("the chart has no ha-pdb")?.clone();
        policy["metadata"]["name"] = name.into();
        policy["spec"]["module"] = format!("file://{}", module.display()).into();
        policy["spec"]["objectSelector"] = json!({"matchLabels": {"judge": name}});

        let entries = [(webhooks::id(&policy), webhooks::entry(&policy))];
        let (server, address) = policy_server::start(
            &entries.into_iter().collect(),
            &server.unwrap_or(&Value::Null)["spec"],
            &[],
            &plane.token(NAMESPACE, name)?,
            plane,
        )?;
        Ok(Self {
            name,
            policy,
            address,
            server,
        })
    }

    fn footprint(&self, events: &[Event]) -> Result<String> {
        let process = PathBuf::from(format!("/proc/{}", self.server.id()));
        let status = fs::read_to_string(process.join("status"))?;
        let resident = status.lines().find_map(|it| it.strip_prefix("VmRSS:"));
        let resident = resident.context("no VmRSS")?.trim_end_matches("kB");
        let mebibytes = resident.trim().parse::<u64>()? / 1024;
        let files = fs::read_dir(process.join("fd"))?.count();
        let id = webhooks::id(&self.policy);
        let unjudged = events.iter().flat_map(Event::findings).filter(
            |(it, _)| matches!(it, Finding::Unjudged { webhook } if webhook.starts_with(&id)),
        );
        let (watches, unjudged) = (self.watches(events), unjudged.count());
        Ok(format!(
            "{mebibytes} MiB, {files} open files, {watches} watches, {unjudged} writes timed out"
        ))
    }

    /// How many collections it has watched.
    fn watches(&self, events: &[Event]) -> usize {
        let user = format!("system:serviceaccount:{NAMESPACE}:{}", self.name);
        let watches = (events.iter()).filter(|it| it.verb == "watch" && it.user.username == user);
        let collections = watches.filter_map(|it| it.uri.split('?').next());
        collections.collect::<BTreeSet<_>>().len()
    }
}
