//! The values files that a config file names for local charts.

use std::path::{Path, PathBuf};

use anyhow::ensure;
use glob::Pattern;

use super::{CHART_FILE, Repository};
use crate::files::{self, links::is_within};

/// Refuses a values file that the config file in `folder` may not name. A pull request can edit the
/// config file, and a template can print its values.
pub fn check_allowed(paths: &[&Path], folder: &Path, file: &Path) -> anyhow::Result<()> {
    let (folder, real) = (files::canonical(folder)?, files::canonical(file)?);
    ensure!(
        is_within(&folder, &real) || Repository::new(paths).allows(&folder, &real),
        "the config file's `values` names {}, which is outside the repository",
        files::name(file)
    );
    Ok(())
}

/// Keeps the values files that are for some chart under these paths. A config file speaks of the
/// whole repository, and a run may check a part.
pub fn retain_applicable(values: &mut Vec<PathBuf>, paths: &[&Path], exclude: &[Pattern]) {
    if values.is_empty() {
        return;
    }
    let found = files::find_manifests(paths, &["yaml"], exclude);
    let charts = found.iter().filter_map(|file| file.real.as_deref());
    let charts = Vec::from_iter(charts.filter(|file| file.ends_with(CHART_FILE)));
    values.retain(|file| {
        let real = file.canonicalize().unwrap_or_default();
        let mut around = real.ancestors().map(|folder| folder.join(CHART_FILE));
        match around.find(|chart| chart.is_file()) {
            Some(chart) => charts.contains(&chart.as_path()),
            None => !charts.is_empty(),
        }
    });
}
