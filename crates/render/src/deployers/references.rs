//! Finds the ConfigMaps, Secrets and sources that Flux's objects refer to.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use fleetwarden_manifests::Located;
use fleetwarden_manifests::object::{as_text, items, text, text_or};
use fleetwarden_rules::kubernetes::ObjectId;
use serde_json::Value;

use crate::files::InputFile;
use crate::repository::Repository;

/// Stands for the kind of what a kustomization generates.
const GENERATOR: &str = "Generator";

const SOURCES: &str = "source.toolkit.fluxcd.io";

/// The kind that gives a ResourceSet its inputs.
pub const INPUT_PROVIDER: &str = "ResourceSetInputProvider";

/// The kinds from which a controller makes a Secret, such as one of Argo CD's clusters.
pub const SECRET_MAKERS: [&str; 2] = ["SealedSecret", "ExternalSecret"];

/// An object's kind, namespace and name.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Reference {
    pub kind: String,
    pub namespace: String,
    pub name: String,
}

/// The objects that can be referred to, as one target has rendered them.
pub type ReferencedObjects = HashMap<Reference, Arc<Value>>;

/// The objects that can be referred to, as they are written anywhere in the repository. They are
/// read on first use.
pub struct Definitions<'ours> {
    repository: &'ours Repository,
    files: &'ours [InputFile],
    by_name: OnceLock<HashMap<[String; 2], Vec<Definition>>>,
}

struct Definition {
    file: PathBuf,
    object: Arc<Value>,
}

impl Reference {
    /// Reads Flux's `{kind, name, namespace}` from an object in this namespace.
    pub fn new(reference: &Value, namespace: &str) -> Self {
        Self {
            kind: text(reference, "/kind").to_owned(),
            namespace: text_or(reference, "/namespace", namespace).to_owned(),
            name: text(reference, "/name").to_owned(),
        }
    }

    /// The reference to an object, or `None` if no deployer refers to its kind.
    pub fn to(id: ObjectId) -> Option<Self> {
        let ObjectId {
            group,
            kind,
            namespace,
            name,
        } = id;
        let is_data = group.is_empty() && (kind == "ConfigMap" || kind == "Secret");
        let is_for_sets = kind == INPUT_PROVIDER || SECRET_MAKERS.contains(&kind.as_str());
        (is_data || is_for_sets || group == SOURCES).then_some(Self {
            kind,
            namespace,
            name,
        })
    }
}

impl<'ours> Definitions<'ours> {
    pub fn new(repository: &'ours Repository, files: &'ours [InputFile]) -> Self {
        let by_name = OnceLock::new();
        Self {
            repository,
            files,
            by_name,
        }
    }

    /// The definition that is nearest to `anchor`, unless two are as near.
    pub fn nearest(&self, wanted: &Reference, anchor: &Path) -> Option<Arc<Value>> {
        Some(self.nearest_definition(wanted, anchor)?.object.clone())
    }

    /// As [`Self::nearest`], with the place where the definition is written.
    pub fn written(&self, wanted: &Reference, anchor: &Path) -> Option<Located> {
        let definition = self.nearest_definition(wanted, anchor)?;
        let file = self.repository.read(&definition.file).ok()?;
        let mut objects = file.objects().iter();
        objects
            .find(|object| object.value == *definition.object)
            .cloned()
    }

    fn nearest_definition(&self, wanted: &Reference, anchor: &Path) -> Option<&Definition> {
        let all = self.by_name.get_or_init(|| self.read());
        let named = all.get(&[wanted.kind.clone(), wanted.name.clone()])?.iter();
        let is_there = |definition: &&Definition| {
            text_or(&definition.object, "/metadata/namespace", &wanted.namespace)
                == wanted.namespace
        };
        let nearness = |definition: &Definition| {
            definition
                .file
                .iter()
                .zip(anchor)
                .take_while(|(ours, theirs)| ours == theirs)
                .count()
        };
        let candidates = named.filter(is_there);
        let best = candidates
            .clone()
            .max_by_key(|definition| nearness(definition))?;
        let mut rivals = candidates.filter(|rival| nearness(rival) == nearness(best));
        rivals
            .all(|rival| rival.object == best.object)
            .then_some(best)
    }

    /// The [nearest](Self::nearest) definition of each object of a kind in a namespace, by name.
    pub fn all_nearest(
        &self,
        kind: &str,
        namespace: &str,
        anchor: &Path,
    ) -> BTreeMap<String, Arc<Value>> {
        let all = self.by_name.get_or_init(|| self.read());
        let nearest = all
            .keys()
            .filter(|[found, _]| found == kind)
            .filter_map(|[kind, name]| {
                let wanted = Reference {
                    kind: kind.clone(),
                    namespace: namespace.to_owned(),
                    name: name.clone(),
                };
                Some((name.clone(), self.nearest(&wanted, anchor)?))
            });
        nearest.collect()
    }

    /// Whether some kustomization generates a ConfigMap or a Secret of this name.
    pub fn is_generated(&self, name: &str) -> bool {
        let all = self.by_name.get_or_init(|| self.read());
        all.contains_key(&[GENERATOR, name].map(String::from))
    }

    fn read(&self) -> HashMap<[String; 2], Vec<Definition>> {
        let mut all: HashMap<_, Vec<_>> = HashMap::new();
        for path in self.files.iter().filter_map(|file| file.real.as_ref()) {
            let file = self.repository.read(path).ok();
            let words = ["ConfigMap", "Secret", GENERATOR, INPUT_PROVIDER, SOURCES];
            let file = file.filter(|file| words.iter().any(|word| file.mentions(word)));
            for object in file.iter().flat_map(|file| file.objects()) {
                let generators = ["/configMapGenerator", "/secretGenerator"]
                    .map(|pointer| items(&object.value, pointer));
                for generator in generators.into_iter().flatten() {
                    all.entry([GENERATOR, text(generator, "/name")].map(String::from))
                        .or_default();
                }
                if let Some(Reference { kind, name, .. }) = Reference::to(object.id()) {
                    let (file, object) = (path.clone(), object.value.clone().into());
                    all.entry([kind, name])
                        .or_default()
                        .push(Definition { file, object });
                }
            }
        }
        all
    }
}

/// Each key of a ConfigMap or a Secret, with its value unless that is encrypted.
pub fn entries(object: &Value) -> Vec<(String, Option<String>)> {
    let is_secret = text(object, "/kind") == "Secret";
    let mut entries = Vec::new();
    for field in ["data", "stringData"] {
        for (key, value) in object
            .get(field)
            .and_then(Value::as_object)
            .into_iter()
            .flatten()
        {
            let value = Some(as_text(value));
            let decode = |encoded: String| {
                String::from_utf8(BASE64_STANDARD.decode(encoded.replace('\n', "")).ok()?).ok()
            };
            let value = if is_secret && field == "data" {
                value.and_then(decode)
            } else {
                value
            };
            entries.push((key.clone(), value.filter(|text| !text.contains("ENC[AES"))));
        }
    }
    entries
}
