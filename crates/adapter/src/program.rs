//! A task config that is ready to run.

use fleetwarden_manifests::defaults::drop_nulls;
use fleetwarden_rules::Timestamp;
use serde_json::Value;

use super::cel::Cel;
use super::conditions::is_other_condition;
use super::config::TaskConfig;

/// The variable that holds the field which a comparison is about.
pub const COMPARED: &str = "compared";

/// A task config that has been read, and whose expressions are compiled.
#[derive(Debug)]
pub struct Program {
    pub(crate) config: TaskConfig,
    pub(crate) cel: Cel,
    pub(crate) now: Timestamp,
    /// The resource's conditions, other than Reconciled, that the config names.
    pub(crate) other_conditions: Vec<String>,
    /// Whether the config may ask how long ago something happened.
    pub(crate) reads_time: bool,
    /// For each entry of `resources`, the indices of the entries that may be its Namespace.
    namespaces: Vec<Vec<usize>>,
}

impl Program {
    /// Reads and compiles a config. An error gives the field and what is wrong with it.
    pub fn new(mut written: Value, now: Timestamp) -> Result<Self, (String, String)> {
        drop_nulls(&mut written);
        let config: TaskConfig = serde_path_to_error::deserialize(&written)
            .map_err(|error| (error.path().to_string(), error.to_string()))?;
        let mut sources = Vec::new();
        find_sources(&written, "", &mut sources);

        let mut cel = Cel::new(now).map_err(|cause| (String::new(), cause))?;
        let expressions = (sources.iter()).filter(|(field, _)| field.ends_with(".expression"));
        let comparisons = config
            .preconditions
            .iter()
            .flat_map(|precondition| &precondition.conditions);
        let comparisons =
            comparisons.map(|comparison| ("preconditions".to_owned(), comparison.to_cel(COMPARED)));
        for (field, source) in expressions.cloned().chain(comparisons) {
            let refuse = |cause| (field.clone(), format!("{field}: this is not CEL: {cause}"));
            cel.compile(&source).map_err(refuse)?;
        }

        // Kubernetes objects have conditions named Ready and Available too.
        let about_resource = (sources.iter()).filter(|(_, source)| !source.contains("resources."));
        let mut other_conditions = Vec::new();
        for word in about_resource.flat_map(|(_, source)| source.split(['"', '\''])) {
            if is_other_condition(word) && !other_conditions.iter().any(|known| known == word) {
                other_conditions.push(word.to_owned());
            }
        }
        let clocks = ["timestamp(", "conditionAge(", "stableFor("];
        let namespaces = config.resources.iter().map(|resource| {
            let others = config.resources.iter().enumerate();
            (others
                .filter_map(|(index, other)| other.may_be_namespace_of(resource).then_some(index)))
            .collect()
        });
        Ok(Self {
            namespaces: namespaces.collect(),
            reads_time: (sources.iter())
                .any(|(_, source)| clocks.iter().any(|word| source.contains(word))),
            other_conditions,
            config,
            cel,
            now,
        })
    }

    /// Whether a run discovers every object before it writes any.
    pub(crate) fn discovers_first(&self) -> bool {
        let mut lifecycles = self
            .config
            .resources
            .iter()
            .map(|resource| &resource.lifecycle);
        lifecycles.any(|lifecycle| lifecycle.create.is_some() || lifecycle.delete.is_some())
    }

    pub(crate) fn namespaces_of(&self, resource: usize) -> &[usize] {
        self.namespaces.get(resource).map_or(&[], Vec::as_slice)
    }
}

/// Each `expression` and `field` outside the manifests, with its place.
fn find_sources(value: &Value, place: &str, found: &mut Vec<(String, String)>) {
    match value {
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                find_sources(item, &format!("{place}[{index}]"), found);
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
