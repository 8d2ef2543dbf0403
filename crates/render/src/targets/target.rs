//! One target: what is deployed together, and so judged as one cluster.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use fleetwarden_check::{Inventory, Report};
use fleetwarden_manifests::{Located, Location, Reach, Reader, Vars};
use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::kubernetes::kinds::{
    APPLICATION, APPLICATION_SET, HELM_RELEASE, KUSTOMIZATION, POD_DISRUPTION_BUDGET,
};
use rayon::prelude::*;
use serde_json::Value;

use super::footprint::Footprint;
use super::plan::{Deployer, Plan, TargetSource};
use super::rendering::Rendering;
use super::{Mode, RenderRun};
use crate::deployers::flux::FluxObject;
use crate::deployers::references::{Reference, ReferencedObjects};
use crate::deployers::substitution;
use crate::files::{self, InputFile};
use crate::renderers::outcome::{BudgetScope, Failure, Gap};
use crate::renderers::tool::Tool;
use crate::renderers::url::without_credentials;
use crate::repository::is_deployer;

pub struct Target<'a> {
    run: &'a RenderRun<'a>,
    anchor: PathBuf,
    reader: Reader,
    known: ReferencedObjects,
    /// The objects added so far. A Kustomization may render one of them again, even itself.
    added: HashMap<ObjectId, Value>,
    started: HashSet<ObjectId>,
    pending: Vec<Deployer>,
    separate: Vec<Deployer>,
    /// The values that the target's charts were given from Secrets.
    secrets: Vec<String>,
    inventories: Vec<Inventory>,
    result: CheckedTarget,
}

/// What is kept of a target once it is judged.
#[derive(Default)]
pub struct CheckedTarget {
    name: Option<String>,
    /// The results of [`Plan::entry_point`] and [`Plan::cluster`].
    pub entry_point: Option<PathBuf>,
    pub cluster: Option<String>,
    pub used: Vec<PathBuf>,
    pub report: Report,
    /// The further targets that this one deploys.
    pub children: Vec<Plan>,
    pub missing: BTreeSet<Tool>,
    /// The budgets that the target deploys to a known cluster and, if there are any, all of its
    /// objects.
    pub budgets: Vec<Located>,
    pub objects: HashSet<ObjectId>,
    /// The plan for rendering the target again, if it lacks a budget that another target may
    /// deploy.
    pub plan: Option<Plan>,
    /// What the target reads, if two revisions are compared.
    pub footprint: Option<Footprint>,
    /// The plan for rendering the target, if this is only its outline.
    pub outline_of: Option<Plan>,
}

impl CheckedTarget {
    /// The workloads that have no budget.
    pub fn lacking_budget(&self) -> impl Iterator<Item = &ObjectId> {
        let findings = self.report.findings.iter();
        let lacking = findings.filter(|finding| finding.lacks_budget());
        lacking.map(|finding| &finding.object)
    }
}

impl<'a> Target<'a> {
    fn new(run: &'a RenderRun<'a>, anchor: PathBuf, plan: Option<&Plan>) -> Self {
        let footprint = (!matches!(run.mode, Mode::OneRevision))
            .then(|| Footprint::new(run.context.renderers.repository, plan));
        let reader = Reader::new(run.context.namespace).with_vars(run.context.vars.clone());
        Self {
            run,
            anchor,
            reader,
            known: ReferencedObjects::new(),
            added: HashMap::new(),
            started: HashSet::new(),
            pending: Vec::new(),
            separate: Vec::new(),
            secrets: Vec::new(),
            inventories: Vec::new(),
            result: CheckedTarget {
                footprint,
                ..CheckedTarget::default()
            },
        }
    }

    pub fn of(run: &'a RenderRun<'a>, plan: Plan) -> Self {
        let mut target = Self::new(run, plan.anchor.clone(), Some(&plan));
        (target.result.entry_point, target.result.cluster) =
            (plan.entry_point().map(Path::to_owned), plan.cluster());
        target.result.plan = target.result.cluster.is_some().then(|| plan.clone());
        target.result.name = Some(plan.name);
        match plan.start {
            TargetSource::Kustomization => {
                target.add_rendering(Rendering::of_kustomization(run, &plan.anchor))
            }
            TargetSource::Chart(values) => {
                target.add_rendering(Rendering::of_chart(run, &plan.anchor, values.as_deref()))
            }
            TargetSource::Flux(deployer) => target.pending.push(*deployer),
            TargetSource::Separate(deployer, known) => {
                (target.pending, target.known) = (vec![*deployer], known)
            }
        }
        target
            .started
            .extend(target.pending.iter().map(|deployer| deployer.object.id()));
        target
    }

    /// A target of unrendered files and the HelmReleases among them. If they are the whole input,
    /// they must hold an object.
    pub fn of_files(run: &'a RenderRun<'a>, found: &[&InputFile], is_whole_input: bool) -> Self {
        let RenderRun {
            layout, progress, ..
        } = *run;
        let anchor = found.iter().find_map(|file| file.real.clone());
        let mut target = Self::new(run, anchor.unwrap_or_default(), None);
        let is_used = files::add(found, &mut target.reader, progress, |path| {
            layout.role_as_leftover(path)
        });
        if is_whole_input && !is_used {
            target.reader.add_problem(".", files::NO_OBJECT);
        }
        let files = found.iter().filter_map(|file| file.real.as_ref());
        for object in files.flat_map(|path| layout.loose_deployers(path)) {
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

    /// Renders everything that the target deploys, and checks the result.
    pub fn finish(self) -> CheckedTarget {
        self.finish_with_budgets(Vec::new())
    }

    /// As [`Self::finish`], beside the budgets that other targets bring to its cluster.
    pub fn finish_with_budgets(mut self, budgets: Vec<Located>) -> CheckedTarget {
        while !self.pending.is_empty() {
            let wave = self.next_wave();
            if let Some(footprint) = &mut self.result.footprint {
                let repository = self.run.context.renderers.repository;
                for deployer in &wave {
                    footprint.add_deployer(repository, &self.anchor, &deployer.object);
                }
            }
            let render =
                |deployer| Rendering::of_deployer(self.run, deployer, &self.anchor, &self.known);
            let renderings: Vec<_> = wave.par_iter().flat_map_iter(render).collect();
            renderings
                .into_iter()
                .for_each(|rendering| self.add_rendering(rendering));
        }
        let plan = |deployer: Deployer| {
            let holder =
                (self.result.name.clone()).unwrap_or_else(|| deployer.object.locate("").file);
            let known = if deployer.is(APPLICATION) {
                ReferencedObjects::new()
            } else {
                self.known.clone()
            };
            Plan {
                name: format!("{holder}#{}", deployer.object.id().name),
                anchor: self.anchor.clone(),
                start: TargetSource::Separate(deployer.into(), known),
            }
        };
        let separate = std::mem::take(&mut self.separate);
        self.result.children = separate.into_iter().map(plan).collect();
        for budget in budgets {
            self.reader.add_neighbour(budget);
        }
        self.judge()
    }

    fn judge(self) -> CheckedTarget {
        let mut result = self.result;
        let objects = self.added.into_keys();
        result.objects = objects.filter(|_| !result.budgets.is_empty()).collect();
        result.report = (self.run.judge)(self.reader.inputs());
        result.report.set_inventories(self.inventories);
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

    /// Takes the deployers whose references are all rendered. If there are none, it takes the
    /// Kustomizations, which may render those references.
    fn next_wave(&mut self) -> Vec<Deployer> {
        let pending = std::mem::take(&mut self.pending);
        let (run, known, anchor) = (self.run, &self.known, &self.anchor);
        let rank = |deployer: &Deployer| match (FluxObject {
            context: &run.context,
            known,
            anchor,
            object: &deployer.object,
        })
        .is_ready()
        {
            // A set may select from all that the target renders.
            _ if deployer.is(APPLICATION_SET) => 2,
            _ if deployer.object.value["spec"].get("inputsFrom").is_some() => 2,
            true => 0,
            false if deployer.is(KUSTOMIZATION) => 1,
            false => 2,
        };
        let best = pending.iter().map(rank).min();
        let (wave, later) = pending
            .into_iter()
            .partition(|deployer| Some(rank(deployer)) == best);
        self.pending = later;
        wave
    }

    fn enqueue(&mut self, deployer: Deployer) {
        let is_apart =
            deployer.is(APPLICATION) || deployer.object.value.pointer("/spec/kubeConfig").is_some();
        let queue = if is_apart {
            &mut self.separate
        } else {
            &mut self.pending
        };
        if self.started.insert(deployer.object.id()) {
            queue.push(deployer);
        }
    }

    fn add_rendering(&mut self, mut rendering: Rendering) {
        (self.inventories).extend(rendering.take_inventory(self.run.context.namespace));
        if let Some(footprint) = &mut self.result.footprint {
            footprint.add_rendering(&rendering);
        }
        self.result.used.append(&mut rendering.record.used);
        self.secrets.append(&mut rendering.record.secrets);
        let mut objects = rendering.objects.unwrap_or_else(|failure| {
            let reason = self.report_failure(failure, &rendering.subject, &rendering.location);
            self.reader.leave_unrendered(
                rendering.subject.clone(),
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
        objects
            .iter_mut()
            .for_each(|object| object.place(namespace));
        if let Some(footprint) = &mut self.result.footprint {
            (objects.iter()).for_each(|object| footprint.add_child(&rendering.subject, object));
        }
        let namespaces = objects.iter().map(|object| Some(object.id().namespace));
        let is_placed = rendering.reach.namespace.is_some() || objects.is_empty();
        let namespaces = BTreeSet::from_iter(
            namespaces.chain(is_placed.then_some(rendering.reach.namespace.clone())),
        );
        rendering
            .record
            .gaps
            .into_iter()
            .for_each(|gap| self.list_gap(gap, &namespaces));
        objects
            .into_iter()
            .for_each(|object| self.add(object, &rendering.vars, &rendering.lineage));
    }

    /// Records a failure, and returns the reason why the subject is not judged.
    fn report_failure(
        &mut self,
        failure: Failure,
        subject: &ObjectId,
        location: &Location,
    ) -> String {
        match failure {
            Failure::NotJudged(reason) => without_credentials(&reason),
            Failure::TimedOut(tool) => {
                let limit = humantime::format_duration(self.run.context.renderers.timeout);
                let cause =
                    format!("{tool} did not finish in {limit}; give a longer --render-timeout");
                self.report_failure(Failure::Broken(cause), subject, location)
            }
            Failure::Missing(tool) => {
                self.result.missing.insert(tool);
                format!("{tool} is not installed")
            }
            Failure::NeedsRenderer(_) => "only its renderer can tell".to_owned(),
            Failure::Broken(cause) | Failure::BrokenBy(cause, _) => {
                let target = self
                    .result
                    .name
                    .as_ref()
                    .map(|name| format!(" in target {name}"));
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

    fn list_gap(&mut self, mut gap: Gap, namespaces: &BTreeSet<Option<String>>) {
        gap.object.name = without_credentials(&gap.object.name);
        let names = match gap.budget_scope {
            BudgetScope::Empty => None,
            BudgetScope::OwnWorkloads => Some(vec![gap.object.name.clone()]),
            BudgetScope::AnyWorkload => Some(Vec::new()),
        };
        let reach = namespaces.iter().filter_map(|namespace| {
            Some(Reach {
                namespace: namespace.clone(),
                names: names.clone()?,
            })
        });
        self.reader
            .leave_unrendered(gap.object, gap.location, &gap.reason, reach.collect());
    }

    fn add(&mut self, object: Located, vars: &Vars, lineage: &[Location]) {
        let vars = &substitution::vars_for(&object.value, vars, self.run.context.vars);
        let id = object.id();
        let earlier = self.added.insert(id.clone(), object.value.clone());
        if !id.name.is_empty() && earlier.as_ref() == Some(&object.value) {
            return;
        }
        self.known.extend(
            Reference::to(id.clone()).map(|reference| (reference, Arc::new(object.value.clone()))),
        );
        if id.is(&POD_DISRUPTION_BUDGET) {
            let is_shared = self.result.cluster.is_some();
            (self.result.budgets).extend(is_shared.then(|| object.without_output()));
        } else if is_deployer(&object) {
            self.reader.mark_rendered(id);
            let lineage = [lineage, &[object.locate("")]].concat();
            let mut object = object.clone();
            substitution::fill_deployer(&mut object.value, &vars.after_rendering());
            self.enqueue(Deployer { object, lineage });
        }
        self.reader.add_rendered(object, vars);
    }
}
