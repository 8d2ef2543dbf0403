//! Finds and fetches the related object of a resource.

use std::fmt;

use super::model::{Related, conditions_path};
use crate::kubernetes::kinds::group_and_version;
use crate::kubernetes::{Object, ObjectId};
use crate::policy::finding::Fault;
use crate::policy::world::{Lookup, LookupError, Target, World};
use crate::value::invalid::Invalid;
use crate::value::json::Json;
use crate::value::template;

/// Where one object's related object is. Prints as `Kind namespace/name`.
#[derive(PartialEq, Eq)]
pub struct RelatedRef<'r> {
    kind: &'r str,
    namespace: Option<String>,
    name: String,
}

/// The text of a related object, and the `apiVersion` that it was asked for in.
pub struct Reply<'r> {
    api_version: &'r str,
    text: String,
}

impl<'r> RelatedRef<'r> {
    /// Fills the templates of `related` from `object`. Returns `None` when `object` names no
    /// related object.
    pub fn of(related: &'r Related, object: &Object<'_>) -> Result<Option<Self>, Invalid> {
        let namespace = related.namespace.as_ref();
        let namespace = namespace.map(|namespace| name_from(namespace, object));
        let name = name_from(&related.name, object)?;
        Ok(match (namespace.transpose()?, name) {
            (Some(None), _) | (_, None) => None,
            (namespace, Some(name)) => Some(Self {
                kind: &related.kind,
                namespace: namespace.flatten(),
                name,
            }),
        })
    }

    /// The identity of the related object.
    pub fn id(&self, related: &Related) -> ObjectId {
        let api_version = related.api_versions.iter().next().unwrap_or_default();
        ObjectId {
            group: group_and_version(api_version).0.to_owned(),
            namespace: self.namespace.clone().unwrap_or_default(),
            ..ObjectId::named(self.kind, &self.name)
        }
    }

    /// Asks for each of the versions in turn. `None` when there is no such object.
    pub fn fetch(
        &self,
        related: &'r Related,
        fresh: bool,
        world: &dyn World,
    ) -> Result<Option<Reply<'r>>, Box<Fault>> {
        let mut is_absent = false;
        let mut failure = None;
        for api_version in related.api_versions.iter() {
            let conditions = conditions_path(&related.sources, group_and_version(api_version).1);
            let mut masks = vec![conditions];
            masks.extend(
                related
                    .states
                    .iter()
                    .flat_map(|state| state.field.as_deref()),
            );
            let lookup = self.lookup(api_version, fresh, &masks);
            match world.look_up(&lookup) {
                Ok(text) => return Ok(Some(Reply { api_version, text })),
                Err(LookupError::NotFound) => is_absent = true,
                Err(error @ LookupError::UnknownKind) => {
                    failure.get_or_insert((api_version, error));
                }
                Err(error @ LookupError::NotGranted) => {
                    // A missing grant is the better advice than a version that is not served.
                    failure.take_if(|(_, earlier)| *earlier == LookupError::UnknownKind);
                    failure.get_or_insert((api_version, error));
                }
                Err(error) => return Err(self.failure(api_version, &error)),
            }
        }
        match failure {
            Some((api_version, error)) if !is_absent => Err(self.failure(api_version, &error)),
            _ => Ok(None),
        }
    }

    /// The object in a reply, and its version.
    pub fn read<'a>(&self, reply: &'a Reply<'_>) -> Result<(Object<'a>, String), Box<Fault>> {
        let object = Object::parse(&reply.text);
        let object = object.map_err(|error| self.failure(reply.api_version, &error.into()))?;
        let api_version = match &*object.api_version {
            "" => reply.api_version,
            stated => stated,
        };
        let version = group_and_version(api_version).1.to_owned();
        Ok((object, version))
    }

    fn lookup<'a>(&'a self, api_version: &'a str, fresh: bool, masks: &'a [&str]) -> Lookup<'a> {
        Lookup {
            api_version,
            kind: self.kind,
            namespace: self.namespace.as_deref(),
            target: Target::Get {
                name: &self.name,
                disable_cache: fresh,
            },
            field_masks: masks,
        }
    }

    fn failure(&self, api_version: &str, error: &LookupError) -> Box<Fault> {
        let lookup = self.lookup(api_version, false, &[]);
        Box::new(Fault::lookup_failed(&lookup, error))
    }
}

impl fmt::Display for RelatedRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.namespace {
            Some(namespace) => write!(f, "{} {namespace}/{}", self.kind, self.name),
            None => write!(f, "{} {}", self.kind, self.name),
        }
    }
}

/// Fills a template from `object`. `None` when a field is missing, or when the result cannot be
/// the name of any object.
fn name_from(template: &str, object: &Object<'_>) -> Result<Option<String>, Invalid> {
    const LONGEST_NAME: usize = 253;
    let name = template::render(template, LONGEST_NAME + 1, &|path| match path {
        // These two may be in the request and not in its object.
        "metadata.name" => Ok(object.name.clone()),
        "metadata.namespace" => Ok(object.namespace.clone()),
        _ => object.field(path, Json::str_or_empty),
    })?;
    // The name becomes a segment of the URL that policy-server asks for.
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-._:@".contains(&byte);
    let is_name = name.len() <= LONGEST_NAME && name.bytes().all(is_plain);
    Ok((is_name && !matches!(&*name, "" | "." | "..")).then_some(name))
}
