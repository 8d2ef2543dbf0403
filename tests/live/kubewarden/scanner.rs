//! Kubewarden's real audit scanner, and the reports that it leaves.

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use super::{Installation, NAMESPACE};
use crate::rig::{ControlPlane, Pod, Ran, items, text};
use crate::upstream::AUDIT_SCANNER;

/// The format that the scanner writes, as its chart names it.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ReportKind {
    OpenReports,
    PolicyReport,
}

impl ReportKind {
    /// The API version, and the kinds with and without a namespace.
    fn api(self) -> (&'static str, [&'static str; 2]) {
        match self {
            Self::OpenReports => ("openreports.io/v1alpha1", ["Report", "ClusterReport"]),
            Self::PolicyReport => (
                "wgpolicyk8s.io/v1alpha2",
                ["PolicyReport", "ClusterPolicyReport"],
            ),
        }
    }
}

/// What the reports of one scan say.
#[derive(Debug, Default)]
pub struct Scan {
    /// `Kind/name [rule]` for each failure, sorted.
    pub failed: Vec<String>,
    /// The kind of the object, for each pass.
    pub passed: Vec<String>,
}

impl Installation {
    /// Runs the scanner as its CronJob would. A result that is neither a pass nor a failure is an
    /// error, and so is a policy that the scanner could not use.
    pub fn scan(&self, plane: &ControlPlane) -> Result<Scan> {
        let jobs = plane.api.list("batch/v1", "CronJob")?;
        let job = (jobs.iter()).find(|job| job["metadata"]["namespace"] == NAMESPACE);
        let template = &job.context("no CronJob scans")?["spec"]["jobTemplate"]["spec"]["template"];
        let mut command = Pod::new(plane, NAMESPACE, template, AUDIT_SCANNER)?.command;
        // No DNS resolves the Service's name, which is the only one in its certificate.
        let url = format!("--policy-server-url=https://{}", self.address()?);
        let log = Ran::command(command.args([&url, "--insecure-ssl"]), "")?.succeeds()?;
        std::fs::write(plane.folder.join("audit-scanner.log"), &log)?;
        let errors: Vec<_> = (log.lines())
            .filter(|line| line.contains(r#""level":"error""#))
            .collect();
        ensure!(errors.is_empty(), "{}", errors.join("\n"));

        let mut scan = Scan::default();
        let (api_version, kinds) = self.reports.api();
        for kind in kinds {
            for report in plane.api.list(api_version, kind)? {
                let errors = report["summary"]["error"].as_u64().unwrap_or_default();
                ensure!(errors == 0, "the scan could not judge: {report}");
                let (kind, name) = (
                    text(&report["scope"]["kind"]),
                    text(&report["scope"]["name"]),
                );
                for result in items(&report["results"]) {
                    if result["result"] == "pass" {
                        scan.passed.push(kind.to_owned());
                    } else {
                        let rule = text(&result["message"]).split(' ').next();
                        let rule = rule.unwrap_or_default();
                        scan.failed.push(format!("{kind}/{name} {rule}"));
                    }
                }
            }
        }
        scan.failed.sort();
        Ok(scan)
    }
}
