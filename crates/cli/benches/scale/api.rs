//! A mock API server that holds a fleet, and serves many custom kinds that have no objects.

use std::collections::{BTreeMap, HashMap};
use std::sync::atomic::{AtomicUsize, Ordering};

use axum::extract::Request;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use fleetwarden_rules::kubernetes::kinds::plural;
use serde_json::{Map, Value, json};

use crate::fleet::{KINDS, PREFIX, Templates, fill, scan_report};
use crate::server;

const PAGE: usize = 500;
const EMPTY_KINDS: usize = 150;

/// The kind of the audit scanner's reports, as a row of [`KINDS`]. No dump has them.
const REPORT: (&str, &str, bool) = ("openreports.io/v1alpha1", "Report", true);

/// How many requests the servers have had.
pub static REQUESTS: AtomicUsize = AtomicUsize::new(0);

struct Api {
    clusters: usize,
    /// The answers to discovery, by path.
    discovery: HashMap<String, Value>,
    /// The objects by their plural: whole, and as their metadata alone.
    objects: HashMap<String, [Templates; 2]>,
}

/// Starts a server, and gives the kubeconfig for it.
pub fn start(clusters: usize) -> std::io::Result<String> {
    let templates = |kind: &str, print: fn(Value) -> Value| {
        Templates::new(|object| (object["kind"] == kind).then(|| print(object).to_string()))
    };
    let objects = KINDS.map(|(_, kind, _)| {
        let metadata = |object| json!({"metadata": with_managed_fields(object)["metadata"]});
        (
            plural(kind),
            [
                templates(kind, with_managed_fields),
                templates(kind, metadata),
            ],
        )
    });
    let reports = || Templates::new(|object| Some(scan_report(&object)?.to_string()));
    let reports = (plural(REPORT.1), [reports(), reports()]);
    let api = Api {
        clusters,
        discovery: discovery(),
        objects: objects.into_iter().chain([reports]).collect(),
    };
    let url = server::start(move |request| Some(api.answer(request)))?;
    Ok(server::kubeconfig(&json!({"server": url}), &json!({})))
}

fn discovery() -> HashMap<String, Value> {
    let empty = (0..EMPTY_KINDS).map(|number| ("example.com/v1", format!("Thing{number}"), true));
    let kinds = KINDS.into_iter().chain([REPORT]);
    let kinds =
        kinds.map(|(version, kind, is_namespaced)| (version, kind.to_owned(), is_namespaced));
    let mut versions: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (version, kind, is_namespaced) in kinds.chain(empty) {
        let resource = json!({"name": plural(&kind), "singularName": "", "kind": kind, "namespaced": is_namespaced, "verbs": ["list"]});
        versions.entry(version).or_default().push(resource);
    }
    let groups = versions.keys().filter_map(|api_version| {
        let (name, version) = api_version.split_once('/')?;
        Some(json!({"name": name, "versions": [{"groupVersion": api_version, "version": version}]}))
    });
    let groups = (
        "/apis".to_owned(),
        json!({"groups": Value::from_iter(groups)}),
    );
    let lists = versions.into_iter().map(|(version, resources)| {
        let root = if version == "v1" { "api" } else { "apis" };
        (
            format!("/{root}/{version}"),
            json!({"groupVersion": version, "resources": resources}),
        )
    });
    lists.chain([groups]).collect()
}

/// The API server sends these, with an entry for each field. kubectl leaves them out.
fn with_managed_fields(mut object: Value) -> Value {
    fn fields(value: &Value) -> Value {
        let entries = match value {
            Value::Object(members) => Map::from_iter(
                members
                    .iter()
                    .map(|(key, member)| (format!("f:{key}"), fields(member))),
            ),
            Value::Array(items) => {
                let named = items.iter().filter(|item| item["name"].is_string());
                Map::from_iter(
                    named
                        .map(|item| (format!("k:{}", json!({"name": item["name"]})), fields(item))),
                )
            }
            _ => Map::new(),
        };
        entries.into()
    }
    object["metadata"]["managedFields"] =
        json!([{"manager": "operator", "operation": "Update", "fieldsV1": fields(&object)}]);
    object
}

impl Api {
    fn answer(&self, request: &Request) -> Response {
        REQUESTS.fetch_add(1, Ordering::Relaxed);
        let path = request.uri().path();
        if let Some(answer) = self.discovery.get(path) {
            return answer.to_string().into_response();
        }
        let prefix = if path.starts_with("/api/") { 3 } else { 4 };
        let (namespace, plural, name) = match Vec::from_iter(path.split('/').skip(prefix))[..] {
            [plural] => (None, plural, None),
            [plural, name] => (None, plural, Some(name)),
            [_, namespace, plural] => (Some(namespace), plural, None),
            [_, namespace, plural, name] => (Some(namespace), plural, Some(name)),
            _ => return StatusCode::NOT_FOUND.into_response(),
        };
        let accept = request.headers().get("accept");
        let is_partial = accept
            .is_some_and(|accept| accept.to_str().is_ok_and(|types| types.contains("Partial")));
        let templates = (self.objects.get(plural))
            .map(|[whole, metadata]| if is_partial { metadata } else { whole });
        let number = |word: Option<&str>| word?.split_once(PREFIX)?.1.parse::<usize>().ok();
        let only = number(namespace).or(number(name));
        let clusters = only.map_or(0..self.clusters, |only| only..only + 1);
        let all = clusters.flat_map(|cluster| {
            let texts = templates
                .into_iter()
                .flat_map(move |templates| templates.of(cluster));
            texts.map(move |text| (text, cluster))
        });
        let start = server::offset(request);
        let page = Vec::from_iter(
            all.skip(start)
                .take(PAGE)
                .map(|(text, cluster)| fill(text, cluster)),
        );
        let position =
            json!({"continue": (page.len() == PAGE).then(|| (start + PAGE).to_string())});
        let has = |object: &str, key: &str, word: Option<&str>| {
            word.is_none_or(|word| object.contains(&format!(r#""{key}":"{word}""#)))
        };
        let mut found = (page.into_iter())
            .filter(|object| has(object, "namespace", namespace) && has(object, "name", name));
        if name.is_some() {
            return found.next().ok_or(StatusCode::NOT_FOUND).into_response();
        }
        let items = Vec::from_iter(found).join(",");
        format!(r#"{{"metadata":{position},"items":[{items}]}}"#).into_response()
    }
}
