//! The repository's policies, with their built modules and their cases.

pub mod fixtures;
pub mod writes;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use fleetwarden_check::{Call, Case, Cluster};
use fleetwarden_host::{Host, HostOptions, Module};
use fleetwarden_rules::{
    ContextAwareResource, Lookup, LookupError, PolicyName, Response, Timestamp, World,
};
use serde_json::Value;

/// The repository's root folder.
pub fn root() -> &'static Path {
    let manifest = Path::new(env!("CARGO_MANIFEST_DIR"));
    manifest.parent().unwrap_or(manifest)
}

/// Where `make bench` and `make bench-live` build one of `crates/bench/baselines`.
pub fn baseline(name: &str) -> PathBuf {
    root().join(format!(
        "target/baselines/wasm32-unknown-unknown/release/{name}.wasm"
    ))
}

/// Whether a program is installed.
pub fn is_on_path(program: &str) -> bool {
    let path = std::env::var_os("PATH").unwrap_or_default();
    std::env::split_paths(&path).any(|folder| folder.join(program).is_file())
}

/// A folder under `policies/`.
pub struct BuiltPolicy {
    /// The folder's name.
    pub name: PolicyName,
    module: OnceLock<Result<Module>>,
}

impl BuiltPolicy {
    /// Every policy, in the order of [`PolicyName::ALL`].
    pub fn all() -> Result<Vec<Self>> {
        let mut all = Vec::new();
        for folder in entries(&root().join("policies"))? {
            let name = folder.file_name().unwrap_or_default().to_string_lossy();
            all.push(Self {
                name: name.parse()?,
                module: OnceLock::new(),
            });
        }
        all.sort_by_key(|policy| policy.name);
        Ok(all)
    }

    /// Where `make build` writes the module.
    pub fn path(&self) -> PathBuf {
        root().join(format!("dist/{}.wasm", self.name))
    }

    /// The module's bytes.
    pub fn wasm(&self) -> Result<Vec<u8>> {
        fs::read(self.path())
            .with_context(|| format!("cannot read dist/{}.wasm; run `make build`", self.name))
    }

    /// The module, compiled on first use. It counts fuel, and its time limit only stops a hang,
    /// so that a busy machine fails no test.
    pub fn module(&self) -> Result<&Module> {
        let options = HostOptions {
            time_limit: Duration::from_secs(120),
            count_fuel: true,
        };
        let module = self
            .module
            .get_or_init(|| Ok(Host::new(options)?.load(&self.wasm()?)?));
        module
            .as_ref()
            .map_err(|error| anyhow!("{}: {error:#}", self.name))
    }

    /// The files in the policy's `cases/`.
    pub fn case_files(&self) -> Result<Vec<PathBuf>> {
        entries(&root().join(format!("policies/{}/cases", self.name)))
    }

    /// The policy's cases, by file name.
    pub fn cases(&self) -> Result<Vec<Case>> {
        self.case_files()?
            .iter()
            .map(|path| read_case(path))
            .collect()
    }

    /// The cases tagged `sample`, for the tests that are too slow to run on every case.
    pub fn sample_cases(&self) -> Result<Vec<Case>> {
        let mut cases = self.cases()?;
        cases.retain(|case| case.tags.iter().any(|tag| tag == "sample"));
        ensure!(
            !cases.is_empty(),
            "no case of {} is tagged `sample`",
            self.name
        );
        Ok(cases)
    }

    /// The module, also granted the kinds that these settings name, as their author would do.
    pub fn module_for(&self, settings: &str) -> Result<Module> {
        let mut module = self.module()?.clone();
        let named = kinds_in(&serde_json::from_str(settings)?);
        module.metadata_mut().context_aware_resources.extend(named);
        Ok(module)
    }

    /// The module's answer to one request of a case.
    pub fn answer(&self, call: Call<'_>) -> Result<Response, String> {
        let module = self
            .module_for(call.settings)
            .map_err(|error| format!("{error:#}"))?;
        module
            .validate(call.request, call.settings, call.world)
            .map_err(|error| error.to_string())
    }
}

/// Each `kind` that stands beside `apiVersion` or `apiVersions`, at any depth, and each that is
/// written as `group/version/Kind` or, for `v1`, as `group/Kind`.
fn kinds_in(settings: &Value) -> Vec<ContextAwareResource> {
    match settings {
        Value::Array(items) => items.iter().flat_map(kinds_in).collect(),
        Value::Object(fields) => {
            let kind = fields.get("kind").and_then(Value::as_str);
            let versions = fields
                .get("apiVersions")
                .or(fields.get("apiVersion"))
                .into_iter()
                .flat_map(|versions| {
                    versions
                        .as_array()
                        .map_or(std::slice::from_ref(versions), Vec::as_slice)
                });
            let here = versions.filter_map(|version| {
                Some(ContextAwareResource {
                    api_version: version.as_str()?.into(),
                    kind: kind?.into(),
                })
            });
            here.chain(fields.values().flat_map(kinds_in)).collect()
        }
        Value::String(text) => {
            let parts = text.rsplit_once('/');
            Vec::from_iter(parts.map(|(api, kind)| ContextAwareResource {
                api_version: match api.contains('/') || api == "v1" {
                    true => api.into(),
                    false => format!("{api}/v1"),
                },
                kind: kind.into(),
            }))
        }
        _ => Vec::new(),
    }
}

/// The rule at the start of each denial, and then of each warning.
pub fn rules_named(response: &Response) -> Vec<String> {
    let texts = response.message.iter().chain(&response.warnings);
    let rule = |line: &str| Some(line.strip_prefix('[')?.split_once(']')?.0.to_owned());
    texts
        .flat_map(|text| text.lines())
        .filter_map(rule)
        .collect()
}

/// Reads a case file.
pub fn read_case(path: &Path) -> Result<Case> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let beside =
        |file: &str| fs::read(path.with_file_name(file)).map_err(|error| error.to_string());
    Case::read(&bytes, &beside).map_err(|error| {
        anyhow!(
            "{}:{}: {}",
            path.display(),
            error.position.line,
            error.cause
        )
    })
}

/// The `request` of an AdmissionReview in `tests/requests/`, named without `.json`.
pub fn recorded(name: &str) -> Result<Value> {
    let path = root().join(format!("tests/requests/{name}.json"));
    let bytes = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
    let mut review: Value = serde_json::from_slice(&bytes)?;
    let request = review.get_mut("request").map(Value::take);
    request.with_context(|| format!("{} holds no request", path.display()))
}

/// The entries of a folder that are not hidden, sorted. An empty folder is an error.
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in
        fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?
    {
        let entry = entry?;
        if !entry.file_name().to_string_lossy().starts_with('.') {
            paths.push(entry.path());
        }
    }
    ensure!(!paths.is_empty(), "{} is empty", folder.display());
    paths.sort();
    Ok(paths)
}

/// A cluster that never changes, at a time that never does.
pub struct FixedWorld {
    /// The cluster's objects.
    pub cluster: Cluster,
    /// The fixed time.
    pub now: Timestamp,
}

impl Default for FixedWorld {
    /// An empty cluster, four minutes after the recorded requests were sent.
    fn default() -> Self {
        Self {
            cluster: Cluster::default(),
            now: Timestamp::from_unix(1_798_197_198),
        }
    }
}

impl World for FixedWorld {
    fn look_up(&self, lookup: &Lookup<'_>) -> Result<String, LookupError> {
        self.cluster.look_up(lookup)
    }

    fn now(&self) -> Timestamp {
        self.now
    }
}
