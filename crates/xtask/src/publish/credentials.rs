//! The credentials that `docker login` keeps.

use std::env;
use std::path::PathBuf;

use anyhow::{Result, bail};
use docker_credential::{CredentialRetrievalError as Error, DockerCredential};
use oci_client::secrets::RegistryAuth;

/// The credentials for a registry's host, from Docker's config.json or the helper that it names.
pub fn of(host: &str) -> Result<RegistryAuth> {
    let folder = env::var_os("DOCKER_CONFIG").map(PathBuf::from);
    let folder = folder.or_else(|| Some(env::home_dir()?.join(".docker")));
    let Some(path) = (folder.map(|folder| folder.join("config.json"))).filter(|path| path.exists())
    else {
        return Ok(RegistryAuth::Anonymous);
    };
    let key = match host {
        "docker.io" | "index.docker.io" => "https://index.docker.io/v1/",
        other => other,
    };
    match docker_credential::get_credential(key) {
        Ok(DockerCredential::UsernamePassword(user, password)) => {
            Ok(RegistryAuth::Basic(user, password))
        }
        Ok(DockerCredential::IdentityToken(_)) => bail!(
            "{} has an identity token for {host}, which cannot be used here; \
             log in with a user name and a password or access token",
            path.display()
        ),
        Err(Error::NoCredentialConfigured) => Ok(RegistryAuth::Anonymous),
        Err(Error::HelperFailure { stdout, .. }) if stdout.contains("credentials not found") => {
            Ok(RegistryAuth::Anonymous)
        }
        Err(error) => bail!("the credentials for {host} in {}: {error}", path.display()),
    }
}
