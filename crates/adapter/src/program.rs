//! A task config that is ready to run.

use fleetwarden_manifests::defaults::drop_nulls;
use fleetwarden_rules::Timestamp;
use serde_json::Value;

use super::cel::Cel;
use super::config::TaskConfig;

/// The variable that holds the field which a comparison is about.
pub const COMPARED: &str = "compared";

/// The conditions that HyperFleet derives from all adapters, beside Reconciled. It no longer has
/// the last two.
const SUMMARIES: [&str; 3] = ["LastKnownReconciled", "Ready", "Available"];

#[derive(Debug)]
/// A task config that has been read, and whose expressions are compiled.
pub struct Program {
    pub(crate) config: TaskConfig,
    pub(crate) cel: Cel,
    pub(crate) now: Timestamp,
    /// The resource's conditions, other than Reconciled, that the config names.
    pub(crate) other_conditions: Vec<String>,
    /// Whether the config may ask how long ago something happened.
    pub(crate) reads_time: bool,
    /// For each thing, the positions of those that may be its Namespace.
    holders: Vec<Vec<usize>>,
}

impl Program {
    /// The error is a field and what is wrong with it.
    pub fn new(mut written: Value, now: Timestamp) -> Result<Self, (String, String)> {
        drop_nulls(&mut written);
        let config: TaskConfig = serde_path_to_error::deserialize(&written)
            .map_err(|error| (error.path().to_string(), error.to_string()))?;
        let mut sources = Vec::new();
        find_sources(&written, "", &mut sources);

        let mut cel = Cel::new(now).map_err(|cause| (String::new(), cause))?;
        let expressions = (sources.iter()).filter(|(field, _)| field.ends_with(".expression"));
        let comparisons = config.preconditions.iter().flat_map(|it| &it.conditions);
        let comparisons = comparisons.map(|it| ("preconditions".to_owned(), it.to_cel(COMPARED)));
        for (field, source) in expressions.cloned().chain(comparisons) {
            let refuse = |cause| (field.clone(), format!("{field}: this is not CEL: {cause}"));
            cel.compile(&source).map_err(refuse)?;
        }

        // Kubernetes objects have conditions named Ready and Available too.
        let about_resource = (sources.iter()).filter(|(_, source)| !source.contains("resources."));
        let mut other_conditions = Vec::new();
        for word in about_resource.flat_map(|(_, source)| source.split(['"', '\''])) {
            if is_other_condition(word) && !other_conditions.iter().any(|it| it == word) {
                other_conditions.push(word.to_owned());
            }
        }
        let clocks = ["timestamp(", "conditionAge(", "stableFor("];
        let holders = config.resources.iter().map(|thing| {
            let others = config.resources.iter().enumerate();
            (others.filter_map(|(at, it)| it.may_hold(thing).then_some(at))).collect()
        });
        Ok(Self {
            holders: holders.collect(),
            reads_time: (sources.iter()).any(|(_, it)| clocks.iter().any(|word| it.contains(word))),
            other_conditions,
            config,
            cel,
            now,
        })
    }

    /// Whether a run looks for every thing before it touches any.
    pub(crate) fn discovers_first(&self) -> bool {
        let mut lifecycles = self.config.resources.iter().map(|it| &it.lifecycle);
        lifecycles.any(|it| it.create.is_some() || it.delete.is_some())
    }

    pub(crate) fn holders_of(&self, thing: usize) -> &[usize] {
        self.holders.get(thing).map_or(&[], Vec::as_slice)
    }
}

/// Whether a resource can have a condition of this type, beside Reconciled.
pub fn is_other_condition(word: &str) -> bool {
    let adapter = word.strip_suffix("Successful");
    adapter.is_some_and(|it| !it.is_empty() && !it.contains(' ')) || is_summary(word)
}

pub fn is_summary(condition: &str) -> bool {
    SUMMARIES.contains(&condition)
}

/// Each `expression` and `field` outside the manifests, with its place.
fn find_sources(value: &Value, place: &str, found: &mut Vec<(String, String)>) {
    match value {
        Value::Array(items) => {
            for (at, item) in items.iter().enumerate() {
                find_sources(item, &format!("{place}[{at}]"), found);
            }
        }
        Value::Object(fields) => {
            for (key, value) in fields {
                let place = format!("{place}.{key}");
                let place = place.trim_start_matches('.');
                match (key.as_str(), value) {
                    ("manifest" | "default" | "value" | "values", _) => {}
                    ("expression" | "field", Value::String(source)) => {
                        found.push((place.to_owned(), source.clone()));
                    }
                    _ => find_sources(value, place, found),
                }
            }
        }
        _ => {}
    }
}
