//! `fleetwarden check --before`: checks the change from an old revision to the given paths.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, anyhow};
use fleetwarden_check::{Clock, Config, OldRevision, Report};
use fleetwarden_render::{Effort, Fetcher, Judge, OldFiles, Survey, revisions};
use fleetwarden_rules::{ChangeChecks, PolicyName};
use indicatif::ProgressBar;

use crate::input::{self, Settings};
use crate::progress;
use crate::reading::Reading;

/// Two revisions, and what checks them.
pub struct Change<'a> {
    pub input: &'a input::Args,
    pub render: &'a input::RenderArgs,
    pub paths: &'a [&'a Path],
    pub settings: &'a Settings,
    pub old_files: &'a OldFiles,
    pub effort: Effort,
    pub judge: Judge<'a>,
    pub clock: Clock,
    pub progress: &'a ProgressBar,
}

impl Change<'_> {
    /// The report on the change.
    pub fn check(&self) -> anyhow::Result<Report> {
        let name_files = |text: &str| self.old_files.name_files_in(text);
        let report = self.check_under_both_configs();
        let mut report = report.map_err(|error| anyhow!(name_files(&format!("{error:#}"))))?;
        if self.old_files.revision().is_some() {
            report.rename_files(&name_files);
        }
        report.notes.extend(self.old_files.notes());
        Ok(report)
    }

    fn check_under_both_configs(&self) -> anyhow::Result<Report> {
        let old_settings = (self.input.policies)
            .settings(self.paths, |file| self.old_files.copy_of(file))
            .context("the old revision's config file cannot be read")?;
        let [mut old, mut new] = [&old_settings, self.settings]
            .map(|settings| self.input.reading(Some(self.render), settings));
        // A rendered object cannot be compared with one that is not.
        let render = old.render || new.render;
        (old.render, new.render) = (render, render);
        self.render.check_used(render)?;

        // The change could allow any address, so only the old revision's list counts.
        let old_config = &old_settings.config;
        let fetcher = &self.render.fetcher(old_config)?;

        let mut report = self.compare(&old.completed_by(&new), &new, old_config, fetcher)?;
        if old_config.reading.fetch != self.settings.config.reading.fetch {
            let note = "the change edits `fetch`, which takes effect once it is merged";
            report.notes.push(note.to_owned());
        }
        if old != new {
            // The deployers do not read the config file, so an edit of it must not hide a deletion.
            let unedited = self.compare(&old, &old.carried_over_to(&new), old_config, fetcher)?;
            add_deletions(&mut report, unedited);
        }
        Ok(report)
    }

    /// Reads each revision in the given way, and checks the change between them.
    fn compare(
        &self,
        old: &Reading,
        new: &Reading,
        old_config: &Config,
        fetcher: &Arc<Fetcher>,
    ) -> anyhow::Result<Report> {
        let (old_paths, old) = (self.old_files.paths(), old.moved_to(self.old_files));
        let mut old_options = None;
        if !old_paths.is_empty() {
            old_options = self.render.options(&old, &old_paths, fetcher)?;
        }
        if let Some(options) = &mut old_options {
            options.new_revision = self.paths.iter().map(|path| path.into()).collect();
        }
        let options = self.render.options(new, self.paths, fetcher)?;
        let old_survey = self.input.survey(&old, &old_paths);
        let survey = self.input.survey(new, self.paths);
        let remember = |mut old_report| {
            self.old_files.allow_empty(&mut old_report);
            OldRevision::new(old_report, self.old_files.root_names())
        };
        // Two revisions are compared in every field, so no field may be dropped from them.
        let check_whole =
            |survey, options| input::judge(survey, options, None, self.judge, self.progress);
        let (old_revision, report) = match (&old_options, &options) {
            // A change of the settings reaches every target.
            (Some(old_options), Some(options))
                if old_config.is_written_as(&self.settings.config) =>
            {
                let revisions = [(old_survey, old_options), (survey, options)];
                let progress = &progress::follow(self.progress);
                let [old_report, report] =
                    Survey::render_change(revisions, self.effort, self.judge, progress)?;
                (remember(old_report), report)
            }
            _ if old_paths.is_empty() => (
                remember(Report::default()),
                check_whole(survey, options.as_ref())?,
            ),
            _ => (
                remember(check_whole(old_survey, old_options.as_ref())?),
                check_whole(survey, options.as_ref())?,
            ),
        };
        let (roots, config) = (revisions::root_names(self.paths), &self.settings.config);
        Ok(old_revision.judge_change(report, roots, config, old_config, self.clock))
    }
}

/// Adds the deletions that show only when both revisions are read as the old config file says, and
/// the errors that could hide such a deletion.
fn add_deletions(report: &mut Report, mut unedited: Report) {
    let guards = PolicyName::ALL.iter();
    let guards = guards.filter(|policy| policy.checks().changes == ChangeChecks::Deletions);
    let guards = Vec::from_iter(guards.map(|policy| policy.as_str()));
    let known = report.findings.iter();
    let known = known.map(|finding| (&finding.rule, &finding.object, finding.level));
    let known: HashSet<_> = known.collect();
    unedited.findings.retain(|finding| {
        guards.contains(&finding.policy)
            && !known.contains(&(&finding.rule, &finding.object, finding.level))
    });
    report.add_planned_deletions(&unedited);
    let mut added = Report::default();
    (added.findings, added.problems) = (unedited.findings, unedited.problems);
    added.notes.push(
        "the change edits `exclude`, `values` or `vars`, so deletions were also checked without that edit"
            .to_owned(),
    );
    report.merge([added]);
}
