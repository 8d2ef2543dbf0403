//! Compares the reports that we predict with those that the real adapter posts in its dry run.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{SystemTime, UNIX_EPOCH};

use fleetwarden_manifests::from_yaml;
use fleetwarden_manifests::object::text;
use fleetwarden_rules::Timestamp;
use serde_json::{Value, json};

use super::cel::partial::{is_unknown, known};
use super::program::Program;
use super::state::{Failure, GENERATION, State};

const ADAPTER: &str = "hyperfleet-adapter";

#[test]
#[ignore = "needs hyperfleet-adapter, and runs under `make conformance`"]
fn the_real_adapter_posts_what_we_predict() {
    let more = std::env::var_os("FLEETWARDEN_TASK_CONFIGS").unwrap_or_default();
    let more = std::env::split_paths(&more).filter(|path| path != Path::new(""));
    let ours = [
        include_str!("../fixtures/sound.yaml"),
        include_str!("../fixtures/older.yaml"),
        include_str!("../../../examples/adapter-task.yaml"),
    ]
    .map(str::to_owned);
    for config in ours
        .into_iter()
        .chain(more.map(|path| fs::read_to_string(path).unwrap()))
    {
        let (compared, all) = compare(&config);
        eprintln!("{compared} of {all} states agree; a dry run cannot be put in the others");
        assert!(compared > 0);
    }
}

fn compare(config: &str) -> (usize, usize) {
    let now = SystemTime::now()
        .duration_since(UNIX_EPOCH)
        .unwrap()
        .as_secs();
    let written: Value = from_yaml(config.as_bytes()).unwrap();
    let program = Program::new(written.clone(), Timestamp::from_unix(now as i64)).unwrap();
    let runs = program.explore();
    let is_maestro =
        |index: usize| text(&written["resources"][index], "/transport/client") == "maestro";

    // The objects to start from are those that a dry run makes of all the manifests.
    let maker = runs
        .iter()
        .find(|run| !run.applied.is_empty() && !run.guessed);
    let made = maker.map(|run| trace(config, &program, &run.state, &Value::Null));
    let mut made = made.unwrap_or_default()["discoveredResources"].take();
    for object in made
        .as_object_mut()
        .into_iter()
        .flat_map(|objects| objects.values_mut())
    {
        object["metadata"]["creationTimestamp"] = "2020-01-01T00:00:00Z".into();
    }
    let mut compared = 0;
    for run in runs.iter().filter(|run| !run.guessed) {
        // In a dry run no write fails. A deleted ManifestWork always stays terminating, and no
        // other object does.
        let going = run
            .deleted
            .iter()
            .filter(|&&index| run.state.present[index]);
        let terminating = Vec::from_iter(going.copied().filter(|&index| is_maestro(index)));
        let is_possible = match run.state.failure {
            None | Some(Failure::CallFails(_)) => terminating.is_empty(),
            Some(Failure::StuckTerminating(index)) => terminating == [index],
            Some(Failure::DiscoveryFails | Failure::WriteFails(_)) => false,
        };
        // A dry run also gives a new object no `creationTimestamp`, unlike an API server.
        let creates = run.applied.iter().any(|&index| !run.state.present[index]);
        let lacks_stamp = creates && config.contains("metadata.creationTimestamp");
        if !is_possible || lacks_stamp || (made.is_null() && run.state.present.contains(&true)) {
            continue;
        }
        let trace = trace(config, &program, &run.state, &made);
        let requests = trace["apiRequests"].as_array().unwrap().iter();
        let posted = requests.filter(|request| request["method"] != "GET");
        let posted = posted
            .map(|request| serde_json::from_str::<Value>(text(request, "/requestBody")).unwrap());
        let (posted, predicted): (Value, Value) = (
            posted.collect(),
            run.sent.iter().map(|sent| sent.report.clone()).collect(),
        );
        assert!(
            agrees(&predicted, &posted),
            "{}\npredicted {predicted}\nposted {posted}",
            program.describe(run)
        );
        compared += 1;
    }
    (compared, runs.len())
}

/// Whether two values are equal wherever the prediction is known.
fn agrees(predicted: &Value, posted: &Value) -> bool {
    match (predicted, posted) {
        (Value::Array(ours), Value::Array(theirs)) => {
            ours.len() == theirs.len()
                && ours
                    .iter()
                    .zip(theirs)
                    .all(|(ours, theirs)| agrees(ours, theirs))
        }
        (Value::Object(ours), Value::Object(theirs)) => {
            ours.keys().eq(theirs.keys())
                && ours.iter().all(|(key, field)| agrees(field, &theirs[key]))
        }
        _ => is_unknown(predicted) || predicted == posted,
    }
}

fn trace(config: &str, program: &Program, state: &State, made: &Value) -> Value {
    let mut resource = known(&state.api_resource.to_json(program));
    json_patch::merge(
        &mut resource,
        &json!({"id": "a1", "name": "east", "spec": {}, "created_time": "2020-01-01T00:00:00Z"}),
    );
    let reply = |url: &str, code: u16, body: &Value| json!({"match": {"method": "GET", "urlPattern": url}, "responses": [{"statusCode": code, "body": body}]});
    let mut replies = vec![reply("/a1$", 200, &resource)];
    if let Some(Failure::CallFails(index)) = state.failure {
        let call = program.config.preconditions[index]
            .api_call
            .as_ref()
            .unwrap();
        replies.push(reply(&call.url, 403, &json!({})));
    }
    let present =
        (program.config.resources.iter().zip(&state.present)).filter(|(_, present)| **present);
    let present = present.map(|(resource, _)| &made[&resource.name]);
    let present: Value = present
        .map(|object| (text(object, "/metadata/name"), object.clone()))
        .collect();
    let event = json!({
        "specversion": "1.0", "id": "1", "type": "changed", "source": "test",
        "datacontenttype": "application/json",
        "data": {"id": "a1", "kind": "Cluster", "generation": GENERATION, "owner_references": {"id": "a0"}},
    });
    let deployment = json!({
        "adapter": {"name": "test"},
        "clients": {"hyperfleet_api": {"retry_attempts": 1}, "broker": {"subscription_id": "a", "topic": "b"}},
    });

    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(ADAPTER);
    command.args(["serve", "--dry-run-verbose", "--dry-run-output=json"]);
    let written: Value = from_yaml(config.as_bytes()).unwrap();
    for param in written["params"].as_array().into_iter().flatten() {
        if let Some(name) = text(param, "/source").strip_prefix("env.") {
            command.env(name, param["default"].as_str().unwrap_or("a"));
        }
    }
    for (flag, content) in [
        ("config", deployment.to_string()),
        ("task-config", config.to_owned()),
        ("dry-run-event", event.to_string()),
        (
            "dry-run-api-responses",
            json!({"responses": replies}).to_string(),
        ),
        ("dry-run-discovery", present.to_string()),
    ] {
        let path = folder.path().join(flag).with_extension("yaml");
        fs::write(&path, content).unwrap();
        command.arg(format!("--{flag}")).arg(path);
    }
    let output = command.output().unwrap();
    serde_json::from_slice(&output.stdout)
        .unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&output.stderr)))
}
