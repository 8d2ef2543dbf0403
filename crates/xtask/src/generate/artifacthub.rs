//! The Artifact Hub packages: one folder for each version of each policy.

use std::path::PathBuf;

use anyhow::{Context, Result};
use fleetwarden_rules::Metadata;
use serde_json::{Value, json};

use super::{NOTICE, questions, yaml};
use crate::release::{NAME, Release};
use crate::repo::{self, PolicyFolder};

/// Each file of the current versions, and what it should hold. Older folders stay as they are.
pub fn files(release: &Release) -> Result<Vec<(PathBuf, String)>> {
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
        let readme = readme(&policy, &metadata, release).with_context(place)?;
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

/// What the policy is for, and where its manual is.
fn readme(policy: &PolicyFolder, metadata: &Metadata, release: &Release) -> Result<String> {
    let (name, version) = (&policy.name, metadata.version()?);
    let description = metadata.annotation("io.kubewarden.policy.description")?;
    let path = format!("policies/{name}/README.md");
    let manual = match &release.source {
        Some(source) => format!("[its manual]({source}/blob/v{version}/{path})"),
        None => format!("its manual, `{path}` in {NAME}'s source"),
    };
    let description = description.trim_end_matches('.');
    Ok(format!(
        "<!-- {NOTICE} -->\n# {name}\n\n{description}.\n\nThe policy's rules, settings and limits are in {manual}.\n"
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_readme_links_to_the_manual_of_its_version_if_the_source_is_known() {
        let policy = PolicyFolder {
            name: "ha-pdb".into(),
        };
        let (metadata, mut release) = (policy.metadata().unwrap(), Release::read().unwrap());
        release.source = None;
        let unlinked = readme(&policy, &metadata, &release).unwrap();
        assert!(unlinked.contains("`policies/ha-pdb/README.md`") && !unlinked.contains("]("));
        release.source = Some("https://git.example/fleetwarden".into());
        let version = metadata.version().unwrap();
        let link =
            format!("(https://git.example/fleetwarden/blob/v{version}/policies/ha-pdb/README.md)");
        assert!(
            readme(&policy, &metadata, &release)
                .unwrap()
                .contains(&link)
        );
    }
}
