//! A management cluster, with Kubewarden's own programs and the providers that a test names.

mod provider;
pub mod tally;
mod variables;

use std::fs;

use anyhow::Result;
use serde_json::{Value, json};

pub use self::provider::{CORE, Manager, Provider, certificate};
use crate::installer::authorizer;
use crate::kubewarden::{Installation, Registry, ReportKind, crds};
use crate::rig::{Certificate, ControlPlane, Options, audit_log, text, until};

const CERT_MANAGER: &str = "cert-manager.io/v1";

/// A management cluster, which stops when dropped.
pub struct Management {
    pub managers: Vec<Manager>,
    pub kubewarden: Installation,
    pub plane: ControlPlane,
}

impl Management {
    /// Starts a management cluster that has only Kubewarden, and trusts the certificate of the
    /// providers' `webhooks`.
    pub fn start(
        name: &str,
        registry: &Registry,
        webhooks: &Certificate,
        reports: ReportKind,
    ) -> Result<Self> {
        let options = Options {
            audit_policy: Some(&audit_log::policy()),
            trusted: Some(&webhooks.file),
            ..Options::default()
        };
        let plane = ControlPlane::start_with(name, options)?;
        Ok(Self {
            managers: Vec::new(),
            kubewarden: Installation::new(&plane, registry, reports)?,
            plane,
        })
    }
}

/// Our chart's values, with as many workers as a real node gives. Two would hide a race.
pub fn values(mut given: Value) -> Value {
    given["policyServer"] =
        json!({"spec": {"env": [{"name": "KUBEWARDEN_WORKERS", "value": "8"}]}});
    given
}

/// Stands in for cert-manager around `install`: defines its kinds before, and then answers each of
/// the Certificates with `certificate`.
pub fn with_cert_manager(
    plane: &ControlPlane,
    certificate: &Certificate,
    install: impl FnOnce() -> Result<()>,
) -> Result<()> {
    let apply = |object: Value| {
        let line = "kubectl apply --server-side --filename -";
        plane.run(line, &object.to_string())?.succeeds()
    };
    for kind in ["Issuer", "Certificate"] {
        apply(crds::definition((CERT_MANAGER, kind), "Namespaced"))?;
        until(kind, || plane.api.list(CERT_MANAGER, kind))?;
    }
    install()?;
    let key = fs::read_to_string(&certificate.key_file)?;
    for request in plane.api.list(CERT_MANAGER, "Certificate")? {
        let name = text(&request["spec"]["secretName"]);
        apply(json!({
            "apiVersion": "v1", "kind": "Secret",
            "metadata": {"name": name, "namespace": request["metadata"]["namespace"]},
            "stringData": {"tls.crt": certificate.pem, "tls.key": key},
        }))?;
    }
    authorizer::settle(&plane.api)
}
