//! The few calls to an OCI registry that publishing needs.

use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use oci_client::client::{ClientConfig, ClientProtocol};
use oci_client::errors::{OciDistributionError as Error, OciErrorCode};
use oci_client::manifest::{OCI_IMAGE_INDEX_MEDIA_TYPE, OCI_IMAGE_MEDIA_TYPE};
use oci_client::secrets::RegistryAuth;
use oci_client::{Client, Reference, RegistryOperation};
use serde_json::Value;
use tokio::runtime::{Builder, Runtime};

use super::artifact::Artifact;
use super::{credentials, sha256};

/// Every kind of manifest, since a registry hides a tag whose kind was not asked for.
const ANY_MANIFEST: [&str; 4] = [
    OCI_IMAGE_MEDIA_TYPE,
    OCI_IMAGE_INDEX_MEDIA_TYPE,
    "application/vnd.docker.distribution.manifest.v2+json",
    "application/vnd.docker.distribution.manifest.list.v2+json",
];

/// A client for one path in a registry.
pub struct RegistryClient {
    address: String,
    host: String,
    plain_http: bool,
    auth: RegistryAuth,
    client: Client,
    runtime: Runtime,
}

/// What a tag holds.
pub struct Published {
    /// The digest of the manifest.
    pub digest: String,
    /// The digest of each layer.
    pub layers: Vec<String>,
}

impl RegistryClient {
    /// Checks `address`, which is `host/path`, and finds its credentials. Sends nothing.
    pub fn new(address: &str, plain_http: bool) -> Result<Self> {
        let address = address.trim_end_matches('/');
        let host = host_of(address).with_context(|| {
            format!(
                "REGISTRY must be host/path, such as registry.example/policies, not `{address}`"
            )
        })?;
        // The installation fails only if a provider is installed already.
        #[allow(deprecated, reason = "the other provider takes minutes to compile")]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let config = ClientConfig {
            protocol: if plain_http {
                ClientProtocol::Http
            } else {
                ClientProtocol::Https
            },
            // Not every registry takes chunks, and these blobs are small.
            use_monolithic_push: true,
            connect_timeout: Some(Duration::from_secs(15)),
            read_timeout: Some(Duration::from_secs(120)),
            ..ClientConfig::default()
        };
        Ok(Self {
            address: address.to_owned(),
            host: host.to_owned(),
            plain_http,
            auth: credentials::of(host)?,
            client: Client::try_from(config).context("setting up TLS")?,
            runtime: Builder::new_current_thread().enable_all().build()?,
        })
    }

    /// The artifact's address, with its tag.
    pub fn tagged(&self, artifact: &Artifact) -> String {
        format!("{}/{}:{}", self.address, artifact.name, artifact.tag)
    }

    /// What the artifact's tag holds now, if anything.
    pub fn published(&self, artifact: &Artifact) -> Result<Option<Published>> {
        let reference: Reference = self.tagged(artifact).parse()?;
        let call = (self.client).pull_manifest_raw(&reference, &self.auth, &ANY_MANIFEST);
        let (bytes, digest) = match self.runtime.block_on(call) {
            Ok(found) => found,
            Err(error) if is_absent(&error) => return Ok(None),
            Err(error) => return Err(self.explain(error)),
        };
        let manifest: Value = serde_json::from_slice(&bytes).context("its manifest is not JSON")?;
        let layers = manifest.get("layers").and_then(Value::as_array);
        let layers = (layers.into_iter().flatten())
            .filter_map(|layer| Some(layer.get("digest")?.as_str()?.to_owned()))
            .collect();
        Ok(Some(Published { digest, layers }))
    }

    /// Uploads the blobs and only then the tag, and returns the manifest's digest.
    pub fn push(&self, artifact: &Artifact) -> Result<String> {
        let reference: Reference = self.tagged(artifact).parse()?;
        let manifest = artifact.manifest();
        let digest = format!("sha256:{}", sha256(&manifest));
        let media_type = OCI_IMAGE_MEDIA_TYPE.parse()?;
        let client = &self.client;
        let calls = async {
            (client.auth(&reference, &self.auth, RegistryOperation::Push)).await?;
            for blob in [&artifact.config, &artifact.layer] {
                (client.push_blob(&reference, blob.bytes.clone(), &blob.digest())).await?;
            }
            (client.push_manifest_raw(&reference, manifest, media_type)).await
        };
        (self.runtime.block_on(calls)).map_err(|error| self.explain(error))?;
        Ok(digest)
    }

    /// Puts the likely cause before the client's error.
    fn explain(&self, error: Error) -> anyhow::Error {
        let host = &self.host;
        let cause = match &error {
            error if is_refusal(error) => match &self.auth {
                RegistryAuth::Basic(user, _) => {
                    format!("{host} refused the credentials of {user}; run `docker login {host}`")
                }
                _ => format!("{host} needs credentials; run `docker login {host}`"),
            },
            Error::RequestError(_) if self.plain_http => format!("cannot reach {host} over HTTP"),
            Error::RequestError(_) => {
                format!("cannot reach {host} over HTTPS (for plain HTTP, set INSECURE=1)")
            }
            _ => format!("{host} answered with an error"),
        };
        anyhow!(error).context(cause)
    }
}

/// The host of `host/path`. Without this check, a bare path would go to Docker Hub.
fn host_of(address: &str) -> Result<&str> {
    ensure!(!address.contains("://"), "leave out the scheme");
    let host = address.split('/').next().unwrap_or_default();
    ensure!(
        host.contains(['.', ':']) || host == "localhost",
        "it names no host"
    );
    format!("{address}/name:tag").parse::<Reference>()?;
    Ok(host)
}

fn has_code(error: &Error, codes: &[OciErrorCode]) -> bool {
    matches!(error, Error::RegistryError { envelope, .. }
        if envelope.errors.iter().any(|entry| codes.contains(&entry.code)))
}

fn is_absent(error: &Error) -> bool {
    use OciErrorCode::{ManifestUnknown, NameUnknown, NotFound};
    matches!(error, Error::ServerError { code: 404, .. })
        || has_code(error, &[ManifestUnknown, NameUnknown, NotFound])
}

fn is_refusal(error: &Error) -> bool {
    matches!(
        error,
        Error::UnauthorizedError { .. }
            | Error::AuthenticationFailure(_)
            | Error::ServerError {
                code: 401 | 403,
                ..
            }
    ) || has_code(error, &[OciErrorCode::Unauthorized, OciErrorCode::Denied])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_needs_a_host_and_nothing_after_its_path() {
        for (address, host) in [
            ("a.example/b/c", "a.example"),
            ("localhost/b", "localhost"),
            ("a:5000", "a:5000"),
        ] {
            assert_eq!(host_of(address).unwrap(), host);
        }
        for address in [
            "",
            "team/policies",
            "oci://a.example/b",
            "a.example/B",
            "a.example/b:v1",
        ] {
            assert!(host_of(address).is_err(), "{address}");
        }
    }
}
