//! Makes a stored object older. The API server lets nobody change a `deletionTimestamp`, so the
//! test changes it in the cluster's own etcd.

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use fleetwarden_rules::Timestamp;
use fleetwarden_rules::kubernetes::kinds::{group_and_version, plural};
use serde_json::{Value, json};

use super::{ControlPlane, text, until};

impl ControlPlane {
    /// Moves every time in a namespaced custom resource back by `seconds`.
    pub fn age(&self, object: &Value, seconds: i64) -> Result<()> {
        let (group, _) = group_and_version(text(&object["apiVersion"]));
        let resource = plural(text(&object["kind"]));
        let [namespace, name] = ["namespace", "name"].map(|key| text(&object["metadata"][key]));
        let path = format!("/registry/{group}/{resource}/{namespace}/{name}");
        let key = BASE64_STANDARD.encode(&path);
        until("a moment at which no controller writes", || {
            let entry = self.etcd("range", &json!({"key": key}))?["kvs"][0].take();
            let stored = BASE64_STANDARD.decode(text(&entry["value"]))?;
            let mut stored = serde_json::from_slice(&stored).with_context(|| path.clone())?;
            move_back(&mut stored, seconds);
            let value = BASE64_STANDARD.encode(stored.to_string());
            let transaction = json!({
                "compare": [{"key": key, "target": "MOD", "mod_revision": entry["mod_revision"]}],
                "success": [{"request_put": {"key": key, "value": value}}],
            });
            let outcome = self.etcd("txn", &transaction)?;
            ensure!(outcome["succeeded"] == true, "{outcome}");
            Ok(())
        })?;
        // An update starts from the watch cache, which may lag behind etcd.
        let cached = self.api.path_of(object)? + "?resourceVersion=0";
        let created = |object: &Value| object["metadata"]["creationTimestamp"].clone();
        until("the API server to see the older object", || {
            ensure!(created(&self.api.get(&cached)?) != created(object));
            Ok(())
        })
    }

    fn etcd(&self, call: &str, request: &Value) -> Result<Value> {
        let agent: ureq::Agent = ureq::Agent::config_builder().proxy(None).build().into();
        let url = format!("{}/v3/kv/{call}", self.etcd);
        let mut response = agent.post(url).send(request.to_string())?;
        Ok(serde_json::from_str(
            &response.body_mut().read_to_string()?,
        )?)
    }
}

fn move_back(value: &mut Value, seconds: i64) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| move_back(item, seconds)),
        Value::Object(fields) => (fields.values_mut()).for_each(|field| move_back(field, seconds)),
        Value::String(written) => {
            if let Ok(time) = written.parse::<Timestamp>() {
                *written = Timestamp::from_unix(time.unix() - seconds).to_string();
            }
        }
        _ => {}
    }
}
