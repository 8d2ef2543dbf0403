//! Lists objects, a page at a time.

use fleetwarden_diagnose::Query;
use fleetwarden_rules::kubernetes::kinds::Scope;
use http::StatusCode;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::Cluster;
use super::request::{Failure, JSON};

/// The page size that kubectl uses.
const PAGE_SIZE: usize = 500;

/// A continue token lasts about five minutes, and a list whose token has expired must start again.
const MAX_ATTEMPTS: usize = 3;

/// The Accept headers that ask for metadata alone. They allow plain JSON too, for the aggregated
/// APIs that cannot give that.
const METADATA: &str =
    "application/json;as=PartialObjectMetadata;g=meta.k8s.io;v=v1,application/json";
const METADATA_LIST: &str =
    "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1,application/json";

const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');

#[derive(Deserialize)]
struct Page<T> {
    #[serde(default)]
    metadata: ListMeta,
    #[serde(
        bound = "T: DeserializeOwned",
        deserialize_with = "Option::deserialize"
    )]
    items: Option<Vec<T>>,
}

#[derive(Default, Deserialize)]
struct ListMeta {
    r#continue: Option<String>,
}

fn encoded(text: &str) -> impl std::fmt::Display {
    utf8_percent_encode(text, RESERVED)
}

pub fn prefix(api_version: &str) -> String {
    let root = if api_version.contains('/') {
        "apis"
    } else {
        "api"
    };
    format!("/{root}/{api_version}")
}

/// The path of the query's collection.
pub fn path(
    Query {
        resource,
        namespace,
        ..
    }: &Query,
) -> String {
    let within = namespace
        .iter()
        .map(|namespace| format!("/namespaces/{}", encoded(namespace)));
    format!(
        "{}{}/{}",
        prefix(&resource.api_version),
        String::from_iter(within),
        resource.plural
    )
}

/// The path of the one object that the query names, if it does.
pub fn object_path(query: &Query) -> Option<String> {
    let is_placed = query.namespace.is_some() || query.resource.scope == Scope::Cluster;
    let name = query.name.as_ref().filter(|_| is_placed)?;
    Some(format!("{}/{}", path(query), encoded(name)))
}

pub async fn all<T: DeserializeOwned>(cluster: &Cluster, query: &Query) -> Result<Vec<T>, Failure> {
    if let Some(path) = object_path(query) {
        let accept = if query.is_metadata_only {
            METADATA
        } else {
            JSON
        };
        match cluster.get(&path, accept).await {
            Err(failure) if failure.is(StatusCode::NOT_FOUND) => return Ok(Vec::new()),
            // A role such as the chart's for whoever is on call may list, and not get.
            Err(failure) if failure.is(StatusCode::FORBIDDEN) => {}
            found => return found.map(|object| vec![object]),
        }
    }
    let mut attempts = 1;
    loop {
        match pages(cluster, query).await {
            Err(failure) if failure.is(StatusCode::GONE) && attempts < MAX_ATTEMPTS => {
                attempts += 1
            }
            done => return done,
        }
    }
}

async fn pages<T: DeserializeOwned>(cluster: &Cluster, query: &Query) -> Result<Vec<T>, Failure> {
    let named = query
        .name
        .iter()
        .map(|name| format!("&fieldSelector=metadata.name%3D{}", encoded(name)));
    let first = format!(
        "{}?limit={PAGE_SIZE}{}",
        path(query),
        String::from_iter(named)
    );
    let accept = if query.is_metadata_only {
        METADATA_LIST
    } else {
        JSON
    };
    let (mut items, mut next) = (Vec::new(), first.clone());
    loop {
        crate::progress::set_message(
            &cluster.progress,
            format!("reading {}: {}", query.resource, items.len()),
        );
        let page: Page<T> = cluster.get(&next, accept).await?;
        items.extend(page.items.into_iter().flatten());
        let Some(token) = page.metadata.r#continue.filter(|token| !token.is_empty()) else {
            return Ok(items);
        };
        let following = format!("{first}&continue={}", encoded(&token));
        if std::mem::replace(&mut next, following) == next {
            return Err(Failure::Other(
                "the server sends the same page again and again".into(),
            ));
        }
    }
}
