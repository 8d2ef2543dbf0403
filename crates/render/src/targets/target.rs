//! One target: what is deployed together, and so judged as one cluster.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use fleetwarden_check::Report;
use fleetwarden_manifests::{Located, Location, Reach, Reader, Vars};
use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::kubernetes::kinds::{
    APPLICATION, HELM_RELEASE, KUSTOMIZATION, POD_DISRUPTION_BUDGET,
};
use rayon::prelude::*;
use serde_json::Value;

use super::Run;
use super::plan::{Deployer, Plan, Start};
use super::rendering::Rendering;
use crate::deployers::flux::Flux;
use crate::deployers::references::{Known, Reference};
use crate::files::{self, Found};
use crate::renderers::outcome::{BudgetScope, Failure, Gap};
use crate::renderers::tool::Tool;
use crate::renderers::url::without_credentials;
use crate::repository::is_deployer;

pub struct Target<'a> {
    run: &'a Run<'a>,
    anchor: PathBuf,
    reader: Reader,
    known: Known,
    /// A Kustomization may bring in what is there already, even itself.
    added: HashMap<ObjectId, Value>,
    started: HashSet<ObjectId>,
    pending: Vec<Deployer>,
    elsewhere: Vec<Deployer>,
    /// The values that its charts were given from Secrets.
    secrets: Vec<String>,
    result: Judged,
}

/// What is kept of a target once it is judged.
#[derive(Default)]
pub struct Judged {
    name: Option<String>,
    /// As [`Plan::seed`] and [`Plan::cluster`].
    pub seed: Option<PathBuf>,
    pub cluster: Option<String>,
    pub used: Vec<PathBuf>,
    pub report: Report,
    /// The targets that it holds.
    pub spawned: Vec<Plan>,
    pub missing: BTreeSet<Tool>,
    /// The budgets that it brings to a known cluster and, if there are any, all of its objects.
    pub budgets: Vec<Located>,
    pub objects: HashSet<ObjectId>,
    /// The plan by which to render it again, if it lacks a budget that another target may bring.
    pub plan: Option<Plan>,
}

impl Judged {
    /// The workloads that have no budget.
    pub fn lacking_budget(&self) -> impl Iterator<Item = &ObjectId> {
        let findings = self.report.findings.iter();
        let lacking = findings.filter(|finding| finding.lacks_budget());
        lacking.map(|finding| &finding.object)
    }
}

impl<'a> Target<'a> {
    fn new(run: &'a Run<'a>, anchor: PathBuf) -> Self {
        let reader = Reader::new(run.context.namespace).with_vars(run.context.vars.clone());
        Self {
            run,
            anchor,
            reader,
            known: Known::new(),
            added: HashMap::new(),
            started: HashSet::new(),
            pending: Vec::new(),
            elsewhere: Vec::new(),
            secrets: Vec::new(),
            result: Judged::default(),
        }
    }

    pub fn of(run: &'a Run<'a>, plan: Plan) -> Self {
        let mut target = Self::new(run, plan.anchor.clone());
        (target.result.seed, target.result.cluster) =
            (plan.seed().map(Path::to_owned), plan.cluster());
        target.result.plan = target.result.cluster.is_some().then(|| plan.clone());
        target.result.name = Some(plan.name);
        match plan.start {
            Start::Kustomization => target.take(Rendering::of_kustomization(run, &plan.anchor)),
            Start::Chart(values) => {
                target.take(Rendering::of_chart(run, &plan.anchor, values.as_deref()))
            }
            Start::Flux(deployer) => target.pending.push(*deployer),
            Start::Apart(deployer, known) => {
                (target.pending, target.known) = (vec![*deployer], known)
            }
        }
        target
            .started
            .extend(target.pending.iter().map(|it| it.object.id()));
        target
    }

    /// Files as they stand, with the HelmReleases among them. If they `are_all`, they must hold an object.
    pub fn of_files(run: &'a Run<'a>, found: &[&Found], are_all: bool) -> Self {
        let Run {
            layout, progress, ..
        } = *run;
        let anchor = found.iter().find_map(|it| it.real.clone());
        let mut target = Self::new(run, anchor.unwrap_or_default());
        let is_used = files::add(found, &mut target.reader, progress, |it| {
            layout.role_as_leftover(it)
        });
        if are_all && !is_used {
            target.reader.add_problem(".", files::NO_OBJECT);
        }
        let files = found.iter().filter_map(|it| it.real.as_ref());
        for object in files.flat_map(|it| layout.loose_deployers(it)) {
            let deployer = Deployer::written(&run.context, object);
            target.reader.mark_rendered(deployer.object.id());
            // The others are targets of their own.
            if deployer.is(HELM_RELEASE) {
                target.enqueue(deployer);
            }
        }
        target
    }

    pub fn conflicting_folders(&self) -> Vec<PathBuf> {
        Vec::from_iter(
            self.reader
                .inputs()
                .conflicting_folders()
                .into_iter()
                .map(Path::to_owned),
        )
    }

    /// Renders all that it brings in, and judges it.
    pub fn finish(self) -> Judged {
        self.finish_beside(Vec::new())
    }

    /// As [`Self::finish`], beside the budgets that other targets bring to its cluster.
    pub fn finish_beside(mut self, budgets: Vec<Located>) -> Judged {
        while !self.pending.is_empty() {
            let wave = self.next_wave();
            let render = |it| Rendering::of_deployer(self.run, it, &self.anchor, &self.known);
            let renderings: Vec<_> = wave.par_iter().flat_map_iter(render).collect();
            renderings
                .into_iter()
                .for_each(|rendering| self.take(rendering));
        }
        let plan = |deployer: Deployer| {
            let holder =
                (self.result.name.clone()).unwrap_or_else(|| deployer.object.locate("").file);
            let known = if deployer.is(APPLICATION) {
                Known::new()
            } else {
                self.known.clone()
            };
            Plan {
                name: format!("{holder}#{}", deployer.object.id().name),
                anchor: self.anchor.clone(),
                start: Start::Apart(deployer.into(), known),
            }
        };
        let elsewhere = std::mem::take(&mut self.elsewhere);
        self.result.spawned = elsewhere.into_iter().map(plan).collect();
        for budget in budgets {
            self.reader.add_neighbour(budget);
        }
        self.judge()
    }

    fn judge(self) -> Judged {
        let mut result = self.result;
        let objects = self.added.into_keys();
        result.objects = objects.filter(|_| !result.budgets.is_empty()).collect();
        result.report = (self.run.judge)(self.reader.inputs());
        result.report.hide(&self.secrets);
        if let Some(name) = &result.name {
            result.report.set_target(name);
        }
        if result.cluster.is_some() {
            result.report.set_synced();
        }
        if result.lacking_budget().next().is_none() {
            result.plan = None;
        }
        result
    }

    /// Those whose references are rendered. Failing that the Kustomizations, which may bring them.
    fn next_wave(&mut self) -> Vec<Deployer> {
        let pending = std::mem::take(&mut self.pending);
        let (run, known, anchor) = (self.run, &self.known, &self.anchor);
        let rank = |it: &Deployer| match (Flux {
            context: &run.context,
            known,
            anchor,
            object: &it.object,
        })
        .is_ready()
        {
            true => 0,
            false if it.is(KUSTOMIZATION) => 1,
            false => 2,
        };
        let best = pending.iter().map(rank).min();
        let (wave, later) = pending.into_iter().partition(|it| Some(rank(it)) == best);
        self.pending = later;
        wave
    }

    fn enqueue(&mut self, deployer: Deployer) {
        let is_apart =
            deployer.is(APPLICATION) || deployer.object.value.pointer("/spec/kubeConfig").is_some();
        let queue = if is_apart {
            &mut self.elsewhere
        } else {
            &mut self.pending
        };
        if self.started.insert(deployer.object.id()) {
            queue.push(deployer);
        }
    }

    fn take(&mut self, mut rendering: Rendering) {
        self.result.used.append(&mut rendering.trail.used);
        self.secrets.append(&mut rendering.trail.secrets);
        let mut objects = rendering.objects.unwrap_or_else(|failure| {
            let reason = self.record(failure, &rendering.subject, &rendering.location);
            self.reader.leave_unrendered(
                rendering.subject,
                rendering.location,
                &reason,
                vec![rendering.reach.clone()],
            );
            Vec::new()
        });
        let namespace = rendering
            .reach
            .namespace
            .as_deref()
            .unwrap_or(self.run.context.namespace);
        objects.iter_mut().for_each(|it| it.place(namespace));
        let namespaces = objects.iter().map(|it| Some(it.id().namespace));
        let is_placed = rendering.reach.namespace.is_some() || objects.is_empty();
        let namespaces = BTreeSet::from_iter(
            namespaces.chain(is_placed.then_some(rendering.reach.namespace.clone())),
        );
        rendering
            .trail
            .gaps
            .into_iter()
            .for_each(|gap| self.leave(gap, &namespaces));
        objects
            .into_iter()
            .for_each(|object| self.add(object, &rendering.vars, &rendering.lineage));
    }

    /// Gives the reason why the subject is not judged.
    fn record(&mut self, failure: Failure, subject: &ObjectId, location: &Location) -> String {
        match failure {
            Failure::NotJudged(reason) => without_credentials(&reason),
            Failure::TimedOut(tool) => {
                let limit = humantime::format_duration(self.run.context.renderers.timeout);
                let cause =
                    format!("{tool} did not finish in {limit}; give a longer --render-timeout");
                self.record(Failure::Broken(cause), subject, location)
            }
            Failure::Missing(tool) => {
                self.result.missing.insert(tool);
                format!("{tool} is not installed")
            }
            Failure::Broken(cause) => {
                let target = self
                    .result
                    .name
                    .as_ref()
                    .map(|it| format!(" in target {it}"));
                let cause = format!(
                    "cannot render {subject}{}: {}",
                    target.unwrap_or_default(),
                    without_credentials(&cause)
                );
                self.reader.add_problem_at(location.clone(), &cause);
                "it fails to render".to_owned()
            }
        }
    }

    fn leave(&mut self, mut gap: Gap, namespaces: &BTreeSet<Option<String>>) {
        gap.object.name = without_credentials(&gap.object.name);
        let names = match gap.budget_scope {
            BudgetScope::Empty => None,
            BudgetScope::OwnWorkloads => Some(vec![gap.object.name.clone()]),
            BudgetScope::AnyWorkload => Some(Vec::new()),
        };
        let reach = namespaces.iter().filter_map(|it| {
            Some(Reach {
                namespace: it.clone(),
                names: names.clone()?,
            })
        });
        self.reader
            .leave_unrendered(gap.object, gap.location, &gap.reason, reach.collect());
    }

    fn add(&mut self, object: Located, vars: &Vars, lineage: &[Location]) {
        let id = object.id();
        let earlier = self.added.insert(id.clone(), object.value.clone());
        if !id.name.is_empty() && earlier.as_ref() == Some(&object.value) {
            return;
        }
        self.known
            .extend(Reference::to(id.clone()).map(|it| (it, Arc::new(object.value.clone()))));
        if POD_DISRUPTION_BUDGET.is(&id.group, &id.kind) {
            let is_shared = self.result.cluster.is_some();
            (self.result.budgets).extend(is_shared.then(|| object.without_output()));
        } else if is_deployer(&object) {
            self.reader.mark_rendered(id);
            let lineage = [lineage, &[object.locate("")]].concat();
            let mut object = object.clone();
            vars.fill(&mut object.value);
            self.enqueue(Deployer { object, lineage });
        }
        self.reader.add_rendered(object, vars);
    }
}
