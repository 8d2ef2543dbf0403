//! Turns generators into parameters: `list.go`, `matrix.go`, `merge.go` and
//! `generator_spec_processor.go` in `generators/`.
//!
//! A matrix has a copy of its second generator for each result of its first. So each function takes
//! all the copies of a generator, and fills their templates in one run of helm.

use std::collections::HashMap;

use fleetwarden_manifests::object::{items, set, text};
use serde_json::{Value, json};

use super::parameters::{self, flatten, merge};
use super::syntax::Syntax;
use super::{clusters, git};
use crate::deployers::sets::{Set, check_size, fields, selector, selects};
use crate::renderers::outcome::Failure;

/// For each copy of a generator, the parameters of each Application.
type Generated = Result<Vec<Vec<Value>>, Failure>;

pub struct Generators<'a> {
    pub set: &'a Set<'a>,
    pub syntax: Syntax,
}

impl Generators<'_> {
    /// The parameters of each Application of one entry of `spec.generators`.
    pub fn parameters(&self, generator: &Value) -> Result<Vec<Value>, Failure> {
        Ok(self.generate(&[generator])?.concat())
    }

    fn generate(&self, copies: &[&Value]) -> Generated {
        let Some(first) = copies.first() else {
            return Ok(Vec::new());
        };
        let kind = kind_of(first)?;
        let options = Vec::from_iter(copies.iter().map(|generator| &generator[kind]));
        let each = |generate: &dyn Fn(&Value) -> Result<Vec<Value>, Failure>| -> Generated {
            options.iter().copied().map(generate).collect()
        };
        let mut generated = match kind {
            "list" => each(&|list| self.list(list))?,
            "git" => {
                let found = each(&|git| git::parameters(self.set, self.syntax, git))?;
                self.with_values(&options, found)?
            }
            "clusters" => {
                let known = clusters::Clusters::of(self.set)?;
                let found = each(&|clusters| known.parameters(self.syntax, clusters))?;
                let found = self.with_values(&options, found)?.into_iter().zip(&options);
                let listed = found.map(|(all, options)| match options["flatList"] == true {
                    true => vec![json!({"clusters": all})],
                    false => all,
                });
                listed.collect()
            }
            "matrix" => self.matrix(&options)?,
            "merge" => self.merge(&options)?,
            live => {
                let reason = format!("its {live} generator needs a live system");
                return Err(Failure::NotJudged(reason));
            }
        };
        for (all, generator) in generated.iter_mut().zip(copies) {
            if let Some(wanted) = generator.get("selector") {
                let wanted = selector(wanted)?;
                all.retain(|parameters| selects(&wanted, &flatten(parameters)));
            }
        }
        check_size(generated.iter().map(Vec::len).sum())?;
        Ok(generated)
    }

    fn list(&self, list: &Value) -> Result<Vec<Value>, Failure> {
        let mut elements = items(list, "/elements").to_vec();
        if matches!(self.syntax, Syntax::Flat) {
            elements = elements
                .iter()
                .map(flat_element)
                .collect::<Result<_, _>>()?;
        }
        match parameters::parse(text(list, "/elementsYaml").as_bytes()) {
            Ok(Value::Array(more)) => elements.extend(more),
            Ok(Value::Null) => {}
            Ok(_) => return Err(broken("its elementsYaml is not a list")),
            Err(cause) => return Err(broken(&format!("in its elementsYaml, {cause}"))),
        }
        match elements.iter().all(Value::is_object) {
            true => Ok(elements),
            false => Err(broken("an element of its list generator is not a mapping")),
        }
    }

    /// Adds a generator's `values` to its parameters. They are templates themselves.
    fn with_values(&self, options: &[&Value], mut generated: Vec<Vec<Value>>) -> Generated {
        let pairs = options.iter().zip(&generated).flat_map(|(options, all)| {
            all.iter()
                .map(|parameters| (&options["values"], parameters))
        });
        let filled = self.fill(&Vec::from_iter(pairs))?;
        for (parameters, values) in generated.iter_mut().flatten().zip(filled) {
            match self.syntax {
                _ if fields(&values).next().is_none() => {}
                Syntax::Go(_) => set(parameters, "values", values),
                Syntax::Flat => merge(parameters, &flatten(&json!({"values": values}))),
            }
        }
        Ok(generated)
    }

    fn matrix(&self, matrices: &[&Value]) -> Generated {
        if matrices
            .iter()
            .any(|matrix| items(matrix, "/generators").len() != 2)
        {
            return Err(broken("a matrix generator needs exactly two generators"));
        }
        let outer = self.generate(&children(matrices, 0))?;
        let seconds = children(matrices, 1).into_iter().zip(&outer);
        let pairs = seconds.flat_map(|(second, all)| all.iter().map(move |outer| (second, outer)));
        let seconds = self.interpolate(&Vec::from_iter(pairs))?;
        let mut inner = self.generate(&Vec::from_iter(&seconds))?.into_iter();
        let product = |outer: &Vec<Value>| {
            let rows = outer.iter().zip(&mut inner);
            rows.flat_map(|(outer, all)| all.into_iter().map(move |inner| (outer, inner)))
                .map(|(outer, inner)| self.combine(outer, inner))
                .collect()
        };
        outer.iter().map(product).collect()
    }

    /// Fills each copy of a matrix's second generator with parameters of the first. Its selector stays
    /// as it is, and so does each of its `values` that needs its own parameters.
    fn interpolate(&self, pairs: &[(&Value, &Value)]) -> Result<Vec<Value>, Failure> {
        let (mut templates, mut kept) = (Vec::new(), Vec::new());
        for (generator, outer) in pairs {
            let kind = kind_of(generator)?;
            let (mut options, mut own) = (generator[kind].clone(), json!({}));
            if let Some(Value::Object(values)) = options.get_mut("values") {
                values.retain(|key, value| {
                    let can_fill = self.syntax.can_fill(text(value, ""), outer);
                    if !can_fill {
                        merge(&mut own, &json!({kind: {"values": {key: value}}}));
                    }
                    can_fill
                });
            }
            set(&mut own, "selector", generator["selector"].clone());
            templates.push(json!({kind: options}));
            kept.push(own);
        }
        let outers = pairs.iter().map(|(_, outer)| *outer);
        let mut filled = self.fill(&Vec::from_iter(templates.iter().zip(outers)))?;
        for (generator, own) in filled.iter_mut().zip(&kept) {
            merge(generator, own);
        }
        Ok(filled)
    }

    /// The parameters of one cell of a matrix. The first generator's win.
    fn combine(&self, outer: &Value, mut inner: Value) -> Result<Value, Failure> {
        let differs = |(key, value): &(&String, &Value)| {
            matches!(self.syntax, Syntax::Flat) && inner.get(key).is_some_and(|own| own != *value)
        };
        if let Some((key, _)) = fields(outer).find(differs) {
            return Err(broken(&format!(
                "both generators of a matrix set {key}, to different values"
            )));
        }
        merge(&mut inner, outer);
        Ok(inner)
    }

    fn merge(&self, merges: &[&Value]) -> Generated {
        let count = merges
            .first()
            .map_or(0, |first| items(first, "/generators").len());
        if count < 2
            || merges
                .iter()
                .any(|options| items(options, "/mergeKeys").is_empty())
        {
            return Err(broken(
                "a merge generator needs mergeKeys, and two generators or more",
            ));
        }
        let mut bases = self.generate(&children(merges, 0))?;
        for at in 1..count {
            let overrides = self.generate(&children(merges, at))?;
            for ((options, base), overrides) in merges.iter().zip(&mut bases).zip(overrides) {
                let positions = by_merge_keys(options, base)?;
                for (key, from) in by_merge_keys(options, &overrides)? {
                    let parameters = positions.get(&key).and_then(|to| base.get_mut(*to));
                    if let Some((parameters, winner)) = parameters.zip(overrides.get(from)) {
                        merge(parameters, winner);
                    }
                }
            }
        }
        Ok(bases)
    }

    fn fill(&self, pairs: &[(&Value, &Value)]) -> Result<Vec<Value>, Failure> {
        self.syntax.fill(&self.set.context.renderers, pairs)
    }
}

/// The key that says which generator an entry is, such as `git`.
fn kind_of(generator: &Value) -> Result<&str, Failure> {
    let kinds = fields(generator).filter(|(key, options)| *key != "selector" && !options.is_null());
    match Vec::from_iter(kinds).as_slice() {
        [(kind, _)] => Ok(kind),
        [] => Err(broken("an entry of its generators is empty")),
        _ => Err(Failure::NotJudged(
            "an entry of its generators names several; give each an entry of its own".into(),
        )),
    }
}

/// The generator at one position of each matrix or merge.
fn children<'a>(parents: &[&'a Value], at: usize) -> Vec<&'a Value> {
    Vec::from_iter(parents.iter().map(|parent| &parent["generators"][at]))
}

/// The position of each of a generator's results, by the values of its merge keys.
fn by_merge_keys(options: &Value, all: &[Value]) -> Result<HashMap<String, usize>, Failure> {
    let mut positions = HashMap::new();
    for (at, parameters) in all.iter().enumerate() {
        let keys = items(options, "/mergeKeys").iter();
        let values = Value::from_iter(keys.map(|key| parameters[text(key, "")].clone()));
        if positions.insert(values.to_string(), at).is_some() {
            return Err(broken(
                "two results of one generator have the same values for the mergeKeys",
            ));
        }
    }
    Ok(positions)
}

/// An element of a list in the flat syntax, which takes only strings and a mapping of `values`.
fn flat_element(element: &Value) -> Result<Value, Failure> {
    let is_flat = |(key, value): &(&String, &Value)| match value.as_object() {
        Some(values) => *key == "values" && values.values().all(Value::is_string),
        None => value.is_string(),
    };
    match fields(element).find(|field| !is_flat(field)) {
        Some((key, _)) => Err(broken(&format!(
            "{key} of a list's element must be a string; quote it, or set goTemplate: true"
        ))),
        None => Ok(flatten(element)),
    }
}

fn broken(cause: &str) -> Failure {
    Failure::Broken(cause.to_owned())
}
