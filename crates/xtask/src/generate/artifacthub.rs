//! The Artifact Hub packages: one folder for each version of each policy.

use std::path::PathBuf;

use anyhow::{Context, Result};
use fleetwarden_rules::Metadata;
use serde_json::{Value, json};

use super::{NOTICE, questions, yaml};
use crate::release::{NAME, Release};
use crate::repo::{self, PolicyFolder};

/// Each file of the current versions, and what it should hold. Older folders stay as they are.
/// `pages` are the policies' files as this run leaves them.
pub fn files(release: &Release, pages: &[(PathBuf, String)]) -> Result<Vec<(PathBuf, String)>> {
    let root = repo::root().join("artifacthub");
    let repository = yaml::without_nulls(json!({
        "repositoryID": release.repository_id,
        "owners": release.owners,
    }));
    let mut files = vec![(root.join("artifacthub-repo.yml"), yaml::file(&repository))];
    for policy in PolicyFolder::all()? {
        let place = || format!("policies/{}/metadata.yml", policy.name);
        let metadata = policy.metadata()?;
        let version = metadata.version().with_context(place)?;
        let folder = root.join(&policy.name).join(version);
        let questions = questions::of(policy.name.parse()?)?;
        let package = package(&policy, &metadata, &questions, release).with_context(place)?;
        let page = pages
            .iter()
            .find(|(path, _)| *path == policy.file("README.md"));
        let (_, readme) = page.with_context(|| format!("{} has no README.md", policy.name))?;
        let base = (release.source.as_ref())
            .map(|source| format!("{source}/blob/v{version}/policies/{}/", policy.name));
        let readme = format!("<!-- {NOTICE} -->\n{}", relink(readme, base.as_deref()));
        files.extend([
            (folder.join("artifacthub-pkg.yml"), yaml::file(&package)),
            (folder.join("questions-ui.yml"), yaml::file(&questions)),
            (folder.join("README.md"), readme),
        ]);
    }
    Ok(files)
}

fn package(
    policy: &PolicyFolder,
    metadata: &Metadata,
    questions: &Value,
    release: &Release,
) -> Result<Value> {
    let version = metadata.version()?;
    let image = format!("{}/{}:v{version}", release.registry, policy.name);
    let keywords = metadata.annotation("io.artifacthub.keywords")?.split(',');
    let lookups = &metadata.context_aware_resources;
    let is_raw = metadata.is_raw();
    Ok(yaml::without_nulls(json!({
        "version": version,
        "name": metadata.annotation("io.kubewarden.policy.title")?,
        "displayName": metadata.annotation("io.artifacthub.displayName")?,
        "createdAt": release.date(version)?,
        "description": metadata.annotation("io.kubewarden.policy.description")?,
        "license": metadata.annotation("io.kubewarden.policy.license")?,
        "homeURL": release.source,
        "containersImages": [{"name": "policy", "image": image}],
        "keywords": keywords.map(str::trim).collect::<Vec<_>>(),
        "links": release.source.as_ref().map(|url| json!([{"name": "source", "url": url}])),
        "install": install(&image, metadata, release),
        "maintainers": (!release.owners.is_empty()).then_some(&release.owners),
        "provider": {"name": NAME},
        "annotations": yaml::without_nulls(json!({
            "kubewarden/mutation": metadata.mutating.to_string(),
            "kubewarden/rules": yaml::document(&json!(metadata.rules)),
            "kubewarden/contextAwareResources":
                (!lookups.is_empty()).then(|| yaml::document(&json!(lookups))),
            "kubewarden/resources": metadata.annotations.get("io.artifacthub.resources"),
            "kubewarden/questions-ui": yaml::document(questions),
            // The UI makes custom resources, which a raw policy cannot be.
            "kubewarden/hidden-ui": is_raw.then_some("true"),
        })),
    })))
}

fn install(image: &str, metadata: &Metadata, release: &Release) -> String {
    let block = |command: String| format!("```console\n{command}\n```\n");
    if metadata.is_raw() {
        let run = block(format!(
            "kwctl run --raw -r request.json registry://{image}"
        ));
        return format!("This raw policy runs in a stand-alone policy-server. Try it:\n\n{run}");
    }
    let registry = &release.registry;
    let helm = block(format!(
        "helm install {NAME} oci://{registry}/{NAME} -n kubewarden --set registry={registry} --set rollout=warn"
    ));
    format!(
        "Install the chart into Kubewarden's namespace. It brings this policy and the others on a \
         PolicyServer of their own, with the RBAC and the match conditions that they need, and \
         lets writes through while that server is down. Nothing is denied until you set \
         `rollout=enforce`, and the value `disabled` leaves policies out.\n\n{helm}"
    )
}

/// Artifact Hub shows the page outside the repository. Each relative link is put under `base`, or
/// without one becomes its text.
fn relink(page: &str, base: Option<&str>) -> String {
    let mut done = String::new();
    let mut rest = page;
    while let Some((before, after)) = rest.split_once("](") {
        let link = before.rsplit_once('[').zip(after.split_once(')'));
        let Some(((prose, text), (target, after))) = link.filter(|(_, (to, _))| is_relative(to))
        else {
            done.extend([before, "]("]);
            rest = after;
            continue;
        };
        done += &match base {
            Some(base) => format!("{prose}[{text}]({base}{target})"),
            None => format!("{prose}{text}"),
        };
        rest = after;
    }
    done + rest
}

/// Whether this is a path in the repository, and not a URL, an anchor or part of a pattern.
fn is_relative(target: &str) -> bool {
    !target.starts_with('#')
        && target.contains(['.', '/'])
        && (target.chars()).all(|it| it.is_ascii_alphanumeric() || "-_./#".contains(it))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_relative_links_change() {
        let kept = "[a](#b) [c](https://d.example/) `[a-z]([a-z.]*)`";
        let page = format!("{kept} [e](../f.md#g).");
        assert_eq!(relink(&page, None), format!("{kept} e."));
        assert_eq!(
            relink(&page, Some("base/")),
            format!("{kept} [e](base/../f.md#g).")
        );
    }
}
