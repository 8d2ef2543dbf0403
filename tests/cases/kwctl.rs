//! Kubewarden's own kwctl reads each module's metadata, and answers the demo's requests as the
//! rules do.

use std::cell::RefCell;
use std::fs;
use std::process::Command;
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::{Context, Result, ensure};
use fleetwarden_check::Call;
use fleetwarden_host::host_error;
use fleetwarden_manifests::from_yaml;
use fleetwarden_rules::{Lookup, LookupError, Response, Timestamp, World};
use fleetwarden_tests::{BuiltPolicy, is_on_path, rules_named};
use serde_json::{Value, json};

/// Runs kwctl in a network namespace that has only loopback, because it calls Sigstore on start.
#[derive(Clone, Copy)]
pub struct Kwctl {
    unshare_flags: &'static [&'static str],
}

impl Kwctl {
    /// Finds kwctl on PATH, or says why it cannot run here.
    pub fn find() -> Result<Self> {
        ensure!(is_on_path("kwctl"), "kwctl is not on PATH");
        let isolates = |flags: &&[&str]| {
            let output = Command::new("unshare").args(*flags).arg("true").output();
            output.is_ok_and(|output| output.status.success())
        };
        let unshare_flags = [&["--net"][..], &["--net", "--map-root-user"]]
            .into_iter()
            .find(isolates);
        let unshare_flags = unshare_flags.context("unshare cannot make a network namespace")?;
        Ok(Self { unshare_flags })
    }

    pub fn agrees(self, policy: &BuiltPolicy) -> Result<()> {
        let folder = tempfile::tempdir()?;
        fs::copy(policy.path(), folder.path().join("policy.wasm"))?;
        let session = Session {
            kwctl: self,
            folder,
        };
        let metadata: Value = from_yaml(&session.run(&["inspect", "--output", "yaml"])?)?;
        let title = metadata.pointer("/annotations/io.kubewarden.policy.title");
        ensure!(
            title == Some(&json!(policy.name)),
            "kwctl inspect prints {metadata}"
        );

        let raw = policy.module()?.metadata().is_raw();
        let mut results = Vec::new();
        for case in policy.sample_cases()? {
            // kwctl's clock cannot be set, so the case's own expectations do not apply.
            case.run_against(&mut |call| {
                results.push(
                    session
                        .compare(call, raw)
                        .with_context(|| case.title.clone()),
                );
                Ok(Response::default())
            });
        }
        results.into_iter().collect()
    }
}

/// A folder that holds the module, its input and kwctl's cache.
struct Session {
    kwctl: Kwctl,
    folder: tempfile::TempDir,
}

impl Session {
    fn run(&self, arguments: &[&str]) -> Result<Vec<u8>> {
        let output = Command::new("unshare")
            .args(self.kwctl.unshare_flags)
            .arg("kwctl")
            .args(arguments)
            .arg("policy.wasm")
            .current_dir(&self.folder)
            .env("XDG_CACHE_HOME", self.folder.path())
            .output()?;
        ensure!(
            output.status.success(),
            "kwctl: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        Ok(output.stdout)
    }

    fn compare(&self, call: Call<'_>, raw: bool) -> Result<()> {
        let seconds = SystemTime::now().duration_since(UNIX_EPOCH)?.as_secs();
        let now = Timestamp::from_unix(seconds.try_into()?);
        let recorder = Recorder {
            cluster: call.world,
            now,
            exchanges: RefCell::default(),
        };
        let native = call
            .policy
            .load(call.settings)?
            .admit(call.request, &recorder)?
            .response();

        let exchanges = Value::from(recorder.exchanges.into_inner());
        fs::write(self.folder.path().join("request.json"), call.request)?;
        fs::write(
            self.folder.path().join("session.yml"),
            exchanges.to_string(),
        )?;
        let mut arguments = vec![
            "run",
            "--request-path",
            "request.json",
            "--settings-json",
            call.settings,
        ];
        arguments.extend([
            "--allow-context-aware",
            "--replay-host-capabilities-interactions",
            "session.yml",
        ]);
        arguments.extend(raw.then_some("--raw"));
        let answer: Value = serde_json::from_slice(&self.run(&arguments)?)?;

        let field = |pointer| answer.pointer(pointer).filter(|value| !value.is_null());
        let found: Response = serde_json::from_value(json!({
            "accepted": field("/allowed"),
            "message": field("/status/message"),
            "code": field("/status/code"),
            "warnings": field("/warnings").unwrap_or(&json!([])),
        }))?;
        // Messages are not compared, since they may hold a duration that moves with the clock.
        let verdict = |response: &Response| {
            (
                response.accepted,
                response.code,
                response.warnings.len(),
                rules_named(response),
            )
        };
        ensure!(
            verdict(&found) == verdict(&native),
            "kwctl answers {answer}\nthe rules answer {native:?}"
        );
        Ok(())
    }
}

/// Records each look-up as an entry of kwctl's session file.
struct Recorder<'a> {
    cluster: &'a dyn World,
    now: Timestamp,
    exchanges: RefCell<Vec<Value>>,
}

impl World for Recorder<'_> {
    fn look_up(&self, lookup: &Lookup<'_>) -> Result<String, LookupError> {
        let reply = self.cluster.look_up(lookup);
        let tag = lookup.session_tag();
        let response = match &reply {
            Ok(payload) => json!({"type": "Success", "payload": payload}),
            Err(error) => {
                // kwctl adds the error's prefix again.
                let message = host_error(lookup, error);
                json!({"type": "Error", "message": message.trim_start_matches("Callback evaluation failure: ")})
            }
        };
        let request = format!("!{tag} {}", json!(lookup));
        let exchange = json!({"type": "Exchange", "request": request, "response": response});
        self.exchanges.borrow_mut().push(exchange);
        reply
    }

    fn now(&self) -> Timestamp {
        self.now
    }
}
