//! What is published, laid out as `kwctl push` and `helm push` do.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use serde_json::{Value, json};

use super::{archive, sha256};
use crate::generate::chart;
use crate::release::{NAME, Release, VERSION};
use crate::repo::{self, PolicyFolder};

const SOURCE: &str = "org.opencontainers.image.source";

/// A module or the chart.
pub struct Artifact {
    /// The last part of its repository's path.
    pub name: String,
    pub tag: String,
    pub config: Blob,
    /// The module's bytes, or the chart's archive.
    pub layer: Blob,
    annotations: BTreeMap<String, String>,
}

/// Bytes that a manifest refers to.
pub struct Blob {
    media_type: &'static str,
    pub bytes: Vec<u8>,
}

impl Artifact {
    /// A policy's module, as `make build` left it.
    pub fn module(policy: &PolicyFolder, release: &Release) -> Result<Self> {
        let metadata = policy.metadata()?;
        let single_lines = (metadata.annotations.iter())
            .filter(|(_, value)| value.lines().count() <= 1)
            .map(|(key, value)| (key.clone(), value.trim().to_owned()));
        Ok(Self {
            name: policy.name.clone(),
            tag: format!("v{}", metadata.version()?),
            config: Blob {
                media_type: "application/vnd.wasm.config.v1+json",
                bytes: b"{}".into(),
            },
            layer: Blob {
                media_type: "application/vnd.wasm.content.layer.v1+wasm",
                bytes: archive::read(&policy.module()).context("run `make build` first")?,
            },
            annotations: single_lines.chain(source(release)).collect(),
        })
    }

    /// The Helm chart.
    pub fn chart(release: &Release) -> Result<Self> {
        let names = [("title", NAME), ("version", VERSION)]
            .map(|(key, value)| (format!("org.opencontainers.image.{key}"), value.to_owned()));
        Ok(Self {
            name: NAME.to_owned(),
            // A tag cannot hold a `+`, so Helm writes `_` for it.
            tag: VERSION.replace('+', "_"),
            config: Blob {
                media_type: "application/vnd.cncf.helm.config.v1+json",
                bytes: serde_json::to_vec(&chart::manifest(release))?,
            },
            layer: Blob {
                media_type: "application/vnd.cncf.helm.chart.content.v1.tar+gzip",
                bytes: archive::pack(NAME, &archive::read_folder(&repo::root().join("chart"))?)?,
            },
            annotations: names.into_iter().chain(source(release)).collect(),
        })
    }

    /// Its OCI manifest, with sorted keys and no spaces, so that it always has the same digest.
    pub fn manifest(&self) -> Vec<u8> {
        let mut manifest = json!({
            "schemaVersion": 2,
            "config": self.config.descriptor(),
            "layers": [self.layer.descriptor()],
            "annotations": self.annotations,
        });
        manifest.sort_all_objects();
        manifest.to_string().into_bytes()
    }
}

fn source(release: &Release) -> Option<(String, String)> {
    Some((SOURCE.to_owned(), release.source.clone()?))
}

impl Blob {
    /// The blob's digest, such as `sha256:1f…`.
    pub fn digest(&self) -> String {
        format!("sha256:{}", sha256(&self.bytes))
    }

    fn descriptor(&self) -> Value {
        json!({"mediaType": self.media_type, "digest": self.digest(), "size": self.bytes.len()})
    }
}
