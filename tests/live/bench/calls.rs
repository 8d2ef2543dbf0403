//! Times calls straight to policy-server, for `name-pattern` and its baselines.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};
use fleetwarden_tests::{baseline, recorded, root};
use serde_json::{Map, Value, json};
use ureq::http::Method;

use super::median;
use crate::rig::{Api, ControlPlane, Ran, require_loopback_only};
use crate::upstream::Need::Program;
use crate::upstream::{self};

const ROUNDS: usize = 1000;
const EMPTY: &str = "empty";

/// The recorded requests, and whether the name in each is good.
const REQUESTS: [(&str, bool); 2] = [
    ("aks-create-generate-name", true),
    ("aks-create-dotted-name", false),
];

/// The modules' entries in a policies.yml.
pub fn modules(plane: &ControlPlane) -> Result<Map<String, Value>> {
    let mut modules = vec![
        (EMPTY, baseline(EMPTY)),
        ("conventional", baseline("conventional")),
        ("name-pattern", root().join("dist/name-pattern.wasm")),
    ];
    match upstream::require(&[Program("opa"), Program("kwctl")]) {
        Ok(()) => modules.push(("rego", build_rego(plane)?)),
        Err(why) => eprint!("Rego is left out. {why}"),
    }
    let entries = modules.into_iter().map(|(name, path)| {
        let module = format!("file://{}", path.display());
        (name.to_owned(), json!({"module": module}))
    });
    Ok(entries.collect())
}

fn build_rego(plane: &ControlPlane) -> Result<PathBuf> {
    require_loopback_only("kwctl")?;
    let source = root().join("crates/bench/baselines/rego");
    let run = |line: &str, last: PathBuf| {
        let mut words = line.split(' ');
        let mut command = Command::new(words.next().unwrap_or_default());
        command.args(words).arg(last).current_dir(&plane.folder);
        Ran::command(command.env("HOME", &plane.folder), "")?.succeeds()
    };
    run(
        "opa build --target wasm --entrypoint policy/violation",
        source.join("policy.rego"),
    )?;
    run("tar --extract --file bundle.tar.gz", "/policy.wasm".into())?;
    run(
        "kwctl annotate policy.wasm --output-path rego.wasm --metadata-path",
        source.join("metadata.yml"),
    )?;
    Ok(plane.folder.join("rego.wasm"))
}

/// Prints the median time of a call to each module.
pub fn measure(server: &Api, modules: &Map<String, Value>) -> Result<()> {
    let mut random = fastrand::Rng::with_seed(1);
    for (request, is_good) in REQUESTS {
        let review = json!({
            "apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview",
            "request": recorded(request)?,
        });
        let mut order: Vec<_> = modules.keys().map(String::as_str).collect();
        for &module in &order {
            let answer = &server.post(&format!("/validate/{module}"), &review)?["response"];
            let is_right = answer["allowed"] == (is_good || module == EMPTY);
            ensure!(is_right, "{module} answered {request} with {answer}");
        }
        let mut times = BTreeMap::<_, Vec<_>>::new();
        for _ in 0..ROUNDS {
            random.shuffle(&mut order);
            for &module in &order {
                let time = server.time(Method::POST, &format!("/validate/{module}"), &review)?;
                times.entry(module).or_default().push(time);
            }
        }
        let empty = median(&times[EMPTY]);
        println!("\n{request:<26} Median µs  ÷ empty");
        for (module, times) in times {
            let time = median(&times);
            let (micros, ratio) = (time.as_micros(), time.div_duration_f64(empty));
            println!("{module:<26} {micros:>9} {ratio:>8.2}");
        }
    }
    Ok(())
}
