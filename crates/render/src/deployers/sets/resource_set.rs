//! Builds a ResourceSet's objects from static inputs, as the Flux Operator does:
//! `internal/builder/resourceset.go` and `internal/inputs` of controlplaneio-fluxcd/flux-operator.

use std::collections::HashSet;

use fleetwarden_manifests::Located;
use fleetwarden_manifests::object::{is_true, items, set, text};
use serde_json::{Value, json};

use super::{Named, Set, check_size, fields, selector, selects};
use crate::deployers::references::INPUT_PROVIDER;
use crate::renderers::go_template::{self, Controller, Dialect, Job, MissingKey};
use crate::renderers::outcome::{Failure, Rendered};

const DIALECT: Dialect = Dialect {
    controller: Controller::FluxOperator,
    missing_key: MissingKey::Error,
};

/// With this annotation set to `disabled`, an object is left out.
const RECONCILE: &str = "fluxcd.controlplane.io/reconcile";

/// An object with this annotation gets its data from another in the cluster. It is left out, so that
/// nothing takes it for empty.
const COPY_FROM: &str = "fluxcd.controlplane.io/copyFrom";

/// The set itself or one of its providers, with the inputs that it gives.
struct Provider {
    name: String,
    inputs: Vec<Value>,
}

pub fn expand(resource_set: &Set<'_>) -> Rendered {
    let spec = &resource_set.object.value["spec"];
    let (templates, inputs) = (templates(resource_set)?, inputs(resource_set)?);
    let jobs = inputs.iter().map(|data| Job {
        templates: templates.iter().map(|(_, text)| text.as_str()).collect(),
        data,
    });
    let renderers = &resource_set.context.renderers;
    let results = go_template::execute(renderers, DIALECT, &Vec::from_iter(jobs))?;
    let mut objects = Vec::new();
    for (at, (field, _)) in templates.iter().enumerate() {
        for manifests in results.iter().filter_map(|of_input| of_input.get(at)) {
            objects.extend(resource_set.read(field, manifests)?);
        }
    }
    let mut seen = HashSet::new();
    objects.retain(|object| is_applied(object) && seen.insert(object.id()));
    for field in ["labels", "annotations"] {
        if let Some(common) = spec["commonMetadata"].get(field) {
            let patch = json!({"metadata": {field: common}});
            for object in &mut objects {
                json_patch::merge(&mut object.value, &patch);
            }
        }
    }
    Ok(objects)
}

fn is_applied(object: &Located) -> bool {
    let annotations = &object.value["metadata"]["annotations"];
    annotations[RECONCILE] != "disabled" && annotations[COPY_FROM].is_null()
}

/// Each template, with the field that holds it.
fn templates(resource_set: &Set<'_>) -> Result<Vec<(String, String)>, Failure> {
    let spec = &resource_set.object.value["spec"];
    let steps = items(spec, "/steps").iter().enumerate();
    let steps = steps.map(|(at, step)| (format!("spec.steps[{at}]"), step));
    let steps = Vec::from_iter([("spec".to_owned(), spec)].into_iter().chain(steps));

    // The operator prints each resource as YAML and takes that for the template, so the quotes and
    // the indentation matter. Helm prints with the same library.
    let resources = steps.iter().flat_map(|(_, step)| items(step, "/resources"));
    let jobs = resources.map(|data| Job {
        templates: vec!["<< toYaml . >>\n"],
        data,
    });
    let renderers = &resource_set.context.renderers;
    let printed = go_template::execute(renderers, DIALECT, &Vec::from_iter(jobs))?;
    let mut printed = printed.into_iter().flatten();
    let mut templates = Vec::new();
    for (field, step) in steps {
        let positions = 0..items(step, "/resources").len();
        let fields = positions.map(|at| format!("{field}.resources[{at}]"));
        templates.extend(fields.zip(&mut printed));
        if let Some(template) = step["resourcesTemplate"].as_str() {
            templates.push((format!("{field}.resourcesTemplate"), template.to_owned()));
        }
    }
    Ok(templates)
}

/// The inputs that the templates are executed with, one after the other.
fn inputs(resource_set: &Set<'_>) -> Result<Vec<Value>, Failure> {
    let (object, namespace) = (&resource_set.object.value, resource_set.namespace());
    let own = items(object, "/spec/inputs");
    if own.is_empty() && items(object, "/spec/inputsFrom").is_empty() {
        return Ok(vec![json!({})]);
    }
    let mut providers = vec![Provider::new(object, namespace, own.to_vec())];
    for (name, provider) in referred_providers(resource_set)? {
        let kind = text(&provider, "/spec/type");
        if kind != "Static" {
            let reason = format!("its inputs come from {name}, a provider of type {kind}");
            return Err(Failure::NotJudged(reason));
        }
        // The operator derives the id from the provider's UID, so it stays an open placeholder.
        let mut input = json!({"id": format!("${{id_of_{}}}", as_key(&name))});
        let defaults = fields(&provider["spec"]["defaultValues"]);
        for (key, value) in defaults.filter(|(key, _)| *key != "id") {
            set(&mut input, key, value.clone());
        }
        providers.push(Provider::new(&provider, namespace, vec![input]));
    }
    if text(object, "/spec/inputStrategy/name") != "Permute" {
        let inputs = providers.into_iter().flat_map(|provider| provider.inputs);
        return Ok(inputs.collect());
    }
    if !is_true(object, "/spec/inputStrategy/includeEmptyProviders") {
        providers.retain(|provider| !provider.inputs.is_empty());
    }
    permutations(&providers)
}

fn referred_providers(resource_set: &Set<'_>) -> Result<Named, Failure> {
    let references = items(&resource_set.object.value, "/spec/inputsFrom");
    let mut referred = Named::new();
    for reference in references {
        let (name, selector) = (text(reference, "/name"), selector(&reference["selector"])?);
        let mut found = resource_set.rendered_or_written(INPUT_PROVIDER);
        found.retain(|found_name, provider| match name {
            "" => selects(&selector, &provider["metadata"]["labels"]),
            name => found_name == name,
        });
        if found.is_empty() {
            let reason =
                format!("its inputs come from a {INPUT_PROVIDER} that the repository lacks");
            return Err(Failure::NotJudged(reason));
        }
        referred.append(&mut found);
    }
    Ok(referred)
}

/// Each way to choose one input of every provider, with each input under its provider's name.
fn permutations(providers: &[Provider]) -> Result<Vec<Value>, Failure> {
    let mut chosen = vec![(json!({}), Vec::new())];
    for provider in providers {
        check_size(chosen.len() * provider.inputs.len())?;
        let key = &as_key(&provider.name);
        let longer = chosen.iter().flat_map(|(permutation, choices)| {
            provider.inputs.iter().enumerate().map(move |(at, input)| {
                let (mut permutation, mut choices) = (permutation.clone(), choices.clone());
                set(&mut permutation, key, input.clone());
                choices.push(format!("{key}={at}"));
                (permutation, choices)
            })
        });
        chosen = longer.collect();
    }
    let with_id = |(mut permutation, choices): (Value, Vec<String>)| {
        let id = adler2::adler32_slice(choices.join("/").as_bytes());
        set(&mut permutation, "id", id.to_string().into());
        permutation
    };
    Ok(chosen.into_iter().map(with_id).collect())
}

/// An object's name as a key that a template can read.
fn as_key(name: &str) -> String {
    let words = name.split(['-', '.']).filter(|word| !word.is_empty());
    Vec::from_iter(words).join("_")
}

impl Provider {
    fn new(object: &Value, namespace: &str, mut inputs: Vec<Value>) -> Self {
        let name = text(object, "/metadata/name").to_owned();
        let reference = json!({
            "apiVersion": object["apiVersion"],
            "kind": object["kind"],
            "name": name,
            "namespace": namespace,
        });
        for input in &mut inputs {
            set(input, "provider", reference.clone());
        }
        Self { name, inputs }
    }
}
