//! A repository to deploy, and a change to make to it.
//!
//! In a file, `<namespace>` stands for the scenario's own namespace, and `<url>` for the address of
//! its repository.

use std::fs;

use anyhow::Result;

use super::git::GitRepository;

pub struct Scenario {
    /// The name of the scenario, of its repository and of its namespace.
    pub name: String,
    pub files: Files,
    pub change: Option<Change>,
}

pub struct Change {
    pub files: Files,
    /// The Clusters that the change is meant to delete, so that a scenario cannot pass by doing nothing.
    pub deleted: &'static [&'static str],
}

/// Each path with its content. An empty content removes the file.
pub type Files = Vec<(&'static str, String)>;

/// The content that removes a file.
pub const REMOVED: String = String::new();

impl Scenario {
    pub fn new(name: &str, files: impl Into<Files>) -> Self {
        Self {
            name: name.to_owned(),
            files: files.into(),
            change: None,
        }
    }

    pub fn with(mut self, files: impl Into<Files>) -> Self {
        self.files.extend(files.into());
        self
    }

    pub fn deletes(self, deleted: &'static [&'static str], files: impl Into<Files>) -> Self {
        let files = files.into();
        Self {
            change: Some(Change { files, deleted }),
            ..self
        }
    }

    pub fn keeps_all(self, files: impl Into<Files>) -> Self {
        self.deletes(&[], files)
    }

    /// Commits files to the scenario's repository, and gives the commit's id.
    pub fn commit(&self, repository: &GitRepository, files: &Files) -> Result<String> {
        for (path, content) in files {
            if content.is_empty() {
                let path = repository.folder.join(path);
                fs::remove_file(&path)?;
                // Git keeps no empty folder. One that still holds a file stays.
                path.parent().map(fs::remove_dir);
            } else {
                let content = content.replace("<namespace>", &self.name);
                repository.write(path, &content.replace("<url>", &repository.url))?;
            }
        }
        repository.commit()
    }
}

/// A protected Cluster, whose deletion is therefore a finding.
pub fn cluster(name: &str) -> String {
    annotated_cluster(name, "")
}

pub fn annotated_cluster(name: &str, annotations: &str) -> String {
    format!(
        "apiVersion: cluster.x-k8s.io/v1beta1\nkind: Cluster\nmetadata:\n  name: {name}\n  namespace: <namespace>\n  \
         labels: {{fleetwarden/protect: 'true'}}\n  annotations: {{ {annotations} }}\nspec: {{paused: false}}\n"
    )
}

/// A ConfigMap whose `data` has these entries.
pub fn config_map(name: &str, data: &str) -> String {
    format!(
        "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {name}\n  namespace: <namespace>\ndata: {{ {data} }}\n"
    )
}

/// A chart's template that shows all of its values.
pub fn values_template() -> String {
    config_map(
        "{{ .Release.Name }}",
        "values: {{ toJson .Values | quote }}",
    )
}

pub fn chart(name: &str) -> String {
    format!("{{apiVersion: v2, name: {name}, version: 1.0.0}}")
}

pub fn documents(documents: &[String]) -> String {
    documents.join("\n---\n")
}
