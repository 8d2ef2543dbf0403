//! How the files of one revision are read, once the flags and the config file are both known.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use fleetwarden_render::{OldFiles, values};
use glob::Pattern;

/// What `render`, `exclude`, `values` and `vars` say, where no flag overrides them.
#[derive(Clone, Default, PartialEq)]
pub struct Reading {
    pub render: bool,
    pub exclude: Vec<Pattern>,
    pub values: Vec<ValuesFile>,
    pub vars: BTreeMap<String, String>,
}

/// A values file for local charts.
#[derive(Clone, PartialEq)]
pub struct ValuesFile {
    pub path: PathBuf,
    /// The folder of the config file that names the file. `--values` has none.
    pub config_folder: Option<PathBuf>,
}

impl Reading {
    /// The values files with which to render the charts under these paths.
    pub fn values_for(&self, paths: &[&Path]) -> anyhow::Result<Vec<PathBuf>> {
        let (mut named, mut configured) = (Vec::new(), Vec::new());
        for file in &self.values {
            if let Some(folder) = &file.config_folder {
                values::check_allowed(paths, folder, &file.path)?;
                configured.push(file.path.clone());
            } else {
                named.push(file.path.clone());
            }
        }
        values::retain_applicable(&mut configured, paths, &self.exclude);
        Ok([named, configured].concat())
    }

    /// The same reading for the old revision's paths, with that revision's own values files.
    pub fn moved_to(&self, old: &OldFiles) -> Self {
        let values = self.values.iter().map(|file| ValuesFile {
            path: old.copy_of(&file.path),
            config_folder: (file.config_folder.as_ref()).map(|folder| old.copy_of(folder)),
        });
        Self {
            exclude: old.exclude(&self.exclude),
            values: values.filter(|file| file.path.exists()).collect(),
            ..self.clone()
        }
    }

    /// This reading of the old revision, completed by what only the `new` one says. An object that
    /// the change merely excludes, or whose placeholder it fills, then does not seem to be deleted.
    pub fn completed_by(&self, new: &Self) -> Self {
        let added = new.exclude.iter();
        let added = added.filter(|pattern| !self.exclude.contains(pattern));
        let with_values = if self.values.is_empty() { new } else { self };
        Self {
            render: self.render,
            exclude: self.exclude.iter().chain(added).cloned().collect(),
            values: with_values.values.clone(),
            vars: (new.vars.clone().into_iter().chain(self.vars.clone())).collect(),
        }
    }

    /// This reading of the old revision, for the files of the `new` one. If a values file is gone,
    /// it may have been renamed, so those that the change adds are taken in its place.
    pub fn carried_over_to(&self, new: &Self) -> Self {
        let (mut values, gone): (Vec<_>, Vec<_>) =
            (self.values.iter().cloned()).partition(|file| file.path.exists());
        let added = new.values.iter().filter(|file| !self.values.contains(file));
        values.extend(added.filter(|_| !gone.is_empty()).cloned());
        Self {
            values,
            ..self.clone()
        }
    }
}
