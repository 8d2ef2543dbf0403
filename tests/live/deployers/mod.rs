//! Flux's and Argo CD's own controllers, against what `check --render` says that they do.
//!
//! Each [`Scenario`] has a Git repository and a namespace of its own, and all of a tool's run side
//! by side. The objects that the tool deploys from the first commit must be those that we render.
//! The Clusters that it deletes at the second must be those that `--before` calls deleted.

mod argo_cd;
mod flux;
mod git;
mod install;
mod objects;
mod scenario;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, anyhow, ensure};
use libtest_mimic::Trial;
use serde_json::Value;

use self::argo_cd::ArgoCd;
use self::flux::Flux;
use self::git::{GitRepository, GitServer};
use self::objects::CLUSTER;
use self::scenario::Scenario;
use crate::kubewarden::crds;
use crate::rig::{
    Api, ControlPlane, Ran, Server, in_parallel, items, program, require_loopback_only, text, until,
};
use crate::trial_with;
use crate::upstream::Need;

/// The file that a person applies by hand, and that brings in the rest of a repository.
const BOOTSTRAP: &str = "bootstrap.yaml";

/// A deploy tool whose controllers run until it is dropped.
trait Tool: Sized + Sync {
    const NEEDS: &[Need];
    /// The kinds whose objects are compared.
    const KINDS: &[(&str, &str)];

    fn start(plane: &ControlPlane) -> Result<Self>;

    fn scenarios() -> Vec<Scenario>;

    /// Has the tool look at a scenario's repository, and returns once it has nothing left to do
    /// about this commit.
    fn sync(&self, api: &Api, scenario: &str, commit: &str) -> Result<()>;
}

/// The cluster and the Git server that the tools share.
struct Testbed {
    git: GitServer,
    plane: ControlPlane,
}

/// A scenario whose repository is being deployed.
struct Run {
    scenario: Scenario,
    repository: GitRepository,
}

pub fn trials() -> Vec<Trial> {
    let shared = Arc::new(Mutex::new(None));
    let trial = |needs, name, test: fn(&Testbed) -> Result<()>| {
        let shared = Arc::clone(&shared);
        trial_with(needs, name, move || {
            let mut shared = shared.lock().unwrap_or_else(PoisonError::into_inner);
            match shared.get_or_insert_with(Testbed::start) {
                Ok(testbed) => test(testbed),
                Err(error) => Err(anyhow!("the cluster did not start: {error:#}")),
            }
        })
    };
    let mut trials = vec![
        trial(
            Flux::NEEDS,
            "deployers::flux_does_what_we_say",
            Testbed::compare::<Flux>,
        ),
        trial(
            ArgoCd::NEEDS,
            "deployers::argo_cd_does_what_we_say",
            Testbed::compare::<ArgoCd>,
        ),
    ];
    trials.extend(install::trials());
    trials
}

impl Testbed {
    fn start() -> Result<Self> {
        let plane = ControlPlane::start("deployers")?;
        crds::install(&plane)?;
        let git = GitServer::start(&plane)?;
        Ok(Self { git, plane })
    }

    fn compare<T: Tool>(&self) -> Result<()> {
        let (tool, api) = (T::start(&self.plane)?, &self.plane.api);
        let runs = T::scenarios().into_iter().map(|scenario| {
            let repository = self.git.create(&scenario.name)?;
            Ok(Run {
                scenario,
                repository,
            })
        });
        let runs = runs.collect::<Result<Vec<_>>>()?;
        let sync_all = |commits: &[(&Run, String)]| {
            in_parallel(commits, |(run, commit)| {
                let name = &run.scenario.name;
                tool.sync(api, name, commit).context(name.clone())
            })
        };

        let mut commits = Vec::new();
        for run in &runs {
            commits.push((run, run.bootstrap(&self.plane)?));
        }
        sync_all(&commits)?;
        let mut faults = in_parallel(&runs, |run| run.compare_objects(api, T::KINDS))?;
        let objects: usize = faults.iter().map(|(count, _)| count).sum();

        let (mut commits, mut clusters) = (Vec::new(), Vec::new());
        for run in &runs {
            if let Some(change) = &run.scenario.change {
                clusters.push((run, run.clusters(api)?));
                commits.push((run, run.scenario.commit(&run.repository, &change.files)?));
            }
        }
        sync_all(&commits)?;
        let deletions = in_parallel(&clusters, |(run, before)| {
            run.compare_deletions(&self.plane, before)
        })?;
        let deleted: usize = deletions.iter().map(|(count, _)| count).sum();
        faults.extend(deletions);

        eprintln!(
            "{} repositories deployed {objects} objects, and {} changes deleted {deleted} Clusters",
            runs.len(),
            commits.len()
        );
        let faults = Vec::from_iter(faults.into_iter().flat_map(|(_, faults)| faults));
        ensure!(faults.is_empty(), "{}", faults.join("\n"));
        Ok(())
    }
}

impl Run {
    /// Makes the first commit and points the tool at it. Gives the commit's id.
    fn bootstrap(&self, plane: &ControlPlane) -> Result<String> {
        let commit = (self.scenario).commit(&self.repository, &self.scenario.files)?;
        plane.create_namespace(&self.scenario.name)?;
        apply(plane, &[self.repository.folder.join(BOOTSTRAP)])?;
        Ok(commit)
    }

    /// Gives the number of objects that the tool deployed, and each that we render otherwise.
    fn compare_objects(&self, api: &Api, kinds: &[(&str, &str)]) -> Result<(usize, Vec<String>)> {
        let name = &self.scenario.name;
        let mut theirs = objects::deployed(api, kinds, name)?;
        // The test applied this one itself.
        theirs.remove(&format!("Application {name}.root"));
        ensure!(!theirs.is_empty(), "{name} deployed nothing");
        let ours = objects::rendered(&self.repository.folder, kinds)?;
        let differences = objects::differences(&ours, &theirs).into_iter();
        Ok((
            theirs.len(),
            differences.map(|line| format!("{name}: {line}")).collect(),
        ))
    }

    /// The UID of each of the scenario's Clusters, by its name.
    fn clusters(&self, api: &Api) -> Result<BTreeMap<String, String>> {
        let clusters = objects::list(api, CLUSTER, &self.scenario.name)?;
        let entry = |cluster: &Value| {
            ["name", "uid"]
                .map(|field| text(&cluster["metadata"][field]).to_owned())
                .into()
        };
        Ok(clusters.iter().map(entry).collect())
    }

    /// Gives the number of Clusters that lost their UID, and a fault unless we said so of just those.
    fn compare_deletions(
        &self,
        plane: &ControlPlane,
        before: &BTreeMap<String, String>,
    ) -> Result<(usize, Vec<String>)> {
        let Scenario { name, change, .. } = &self.scenario;
        let after = self.clusters(&plane.api)?;
        let gone = before
            .iter()
            .filter(|(name, uid)| after.get(*name) != Some(uid));
        let gone = Vec::from_iter(gone.map(|(name, _)| name.as_str()));

        let mut check = plane.client(&program("debug"));
        check.current_dir(&self.repository.folder);
        check.args("check . --render --before HEAD~1 --format json".split(' '));
        let (_, report) = Ran::command(&mut check, "")?.json()?;
        let findings = items(&report["findings"]).iter();
        // Nobody syncs by hand here, so a deletion that waits for that does not happen.
        let waits = |finding: &Value| text(&finding["message"]).contains(" That happens ");
        let protected = findings.filter(|finding| {
            finding["rule"] == "protected" && finding["level"] == "deny" && !waits(finding)
        });
        let mut ours = Vec::from_iter(protected.map(|finding| text(&finding["name"])));
        ours.sort_unstable();

        let meant = change.as_ref().map_or(&[][..], |change| change.deleted);
        let errors = items(&report["errors"]);
        let agree = ours == gone && gone == meant && errors.is_empty() && !before.is_empty();
        let fault = (!agree).then(|| {
            format!("{name}: it deleted {gone:?}, we say {ours:?}, and the scenario means {meant:?}. Errors: {errors:?}")
        });
        Ok((gone.len(), Vec::from_iter(fault)))
    }
}

fn apply(plane: &ControlPlane, files: &[PathBuf]) -> Result<()> {
    let mut kubectl = plane.client("kubectl");
    kubectl.args(["apply", "--server-side", "--validate=false"]);
    for file in files {
        kubectl.arg("--filename").arg(file);
    }
    Ran::command(&mut kubectl, "")?.succeeds().map(drop)
}

/// Applies a tool's CRDs, and returns once they are served.
fn install_crds(plane: &ControlPlane, files: &[PathBuf]) -> Result<()> {
    apply(plane, files)?;
    until("the CRDs", || {
        let wait = "kubectl wait --for=condition=Established crds --all";
        plane.run(wait, "")?.succeeds().map(drop)
    })
}

/// Starts a controller as a cluster administrator who trusts the Git server. Its log and its
/// temporary files go to `folder`.
fn start_controller(
    plane: &ControlPlane,
    folder: &Path,
    program: &str,
    arguments: &str,
    variables: &[(&str, String)],
) -> Result<Server> {
    require_loopback_only(program)?;
    std::fs::create_dir_all(folder)?;
    let mut command = plane.client(program);
    command
        .current_dir(folder)
        .args(arguments.split_whitespace())
        .envs(["HOME", "TMPDIR"].map(|name| (name, folder)))
        .envs(["SSL_CERT_FILE", "GIT_SSL_CAINFO"].map(|name| (name, &plane.certificate.file)))
        .envs(variables.iter().cloned());
    Server::start(&mut command, folder)
}

/// Sets an annotation, which is how both tools are asked to reconcile an object now.
fn annotate(api: &Api, object: &Value, key: &str, value: &str) -> Result<()> {
    let patch = serde_json::json!({"metadata": {"annotations": {key: value}}});
    let path = api.path_of(object)?;
    api.call(ureq::http::Method::PATCH, &path, Some(&patch))
        .map(drop)
}
