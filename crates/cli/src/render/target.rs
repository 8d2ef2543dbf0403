//! One target: what is deployed together, and so judged as one cluster.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use fleetwarden_check::{Inputs, Located, Location, ObjectId, Reach, Report, Vars};
use fleetwarden_rules::kinds::{
    APPLICATION, HELM_RELEASE, KUSTOMIZATION, Kind, POD_DISRUPTION_BUDGET,
};
use rayon::prelude::*;
use serde_json::{Map, Value};

use super::argo::Application;
use super::flux::Flux;
use super::helm::Release;
use super::outcome::{Failure, MayBring, Rendered, Trail};
use super::references::{Known, Reference};
use super::tool::Tool;
use super::{Renderer, Run, kustomize};
use crate::files::{self, Found};
use crate::repository::{CHART_FILE, Seed, kustomization, text, text_or};

/// How often one written object may stand among those that brought a deployer in. More is a cycle.
const MOST_REPEATS: usize = 3;

/// A target that is yet to be rendered.
pub struct Plan {
    name: String,
    /// The file or folder that it, or the target which holds it, starts from.
    anchor: PathBuf,
    start: Start,
}

enum Start {
    Kustomization,
    /// With a values file, or none.
    Chart(Option<PathBuf>),
    /// One of Flux's in a file of its own.
    Flux(Box<Deployer>),
    /// An Application, or one of Flux's for another cluster, with what that can refer to.
    Apart(Box<Deployer>, Known),
}

/// An object that deploys others.
struct Deployer {
    object: Located,
    /// Where it and those that brought it in are written.
    lineage: Vec<Location>,
}

/// A target once it is judged.
pub struct Judged {
    /// The path by which another target would bring it in.
    pub seed: Option<PathBuf>,
    pub used: Vec<PathBuf>,
    pub report: Report,
    /// The targets that it holds.
    pub spawned: Vec<Plan>,
    pub missing: BTreeSet<Tool>,
}

pub struct Target<'a> {
    run: &'a Run<'a>,
    name: Option<String>,
    anchor: PathBuf,
    inputs: Inputs,
    known: Known,
    /// A Kustomization may bring in what is there already, even itself.
    added: HashMap<ObjectId, Value>,
    started: HashSet<ObjectId>,
    pending: Vec<Deployer>,
    elsewhere: Vec<Deployer>,
    used: Vec<PathBuf>,
    missing: BTreeSet<Tool>,
}

/// One run of a renderer, with what stands for it in a report.
struct Step {
    subject: ObjectId,
    location: Location,
    /// The workloads whose budgets it could hold.
    reach: Reach,
    vars: Vars,
    lineage: Vec<Location>,
    trail: Trail,
    objects: Rendered,
}

impl Plan {
    pub fn of(renderer: &Renderer<'_>, seed: &Seed) -> Self {
        let (mut name, anchor) = (
            renderer.repository.name(seed.path()),
            seed.path().to_owned(),
        );
        let start = match seed {
            Seed::Kustomization(_) => Start::Kustomization,
            Seed::Chart(_) => Start::Chart(None),
            Seed::Deployer(_, object) => {
                name = format!("{name}#{}", object.id().name);
                let deployer = Box::new(Deployer::written(renderer, object));
                if is(&object.id(), APPLICATION) {
                    Start::Apart(deployer, Known::new())
                } else {
                    Start::Flux(deployer)
                }
            }
        };
        Self {
            name,
            anchor,
            start,
        }
    }

    pub fn chart_with(renderer: &Renderer<'_>, folder: &Path, values: &Path) -> Self {
        let [chart, file] = [folder, values].map(|it| renderer.repository.name(it));
        Self {
            name: format!("{chart} with {file}"),
            anchor: folder.to_owned(),
            start: Start::Chart(Some(values.to_owned())),
        }
    }

    /// The path by which another target would bring this one in, and make it needless.
    pub fn seed(&self) -> Option<&Path> {
        matches!(
            self.start,
            Start::Kustomization | Start::Chart(None) | Start::Flux(_)
        )
        .then_some(&self.anchor)
    }

    /// The same for two plans that would render the same.
    pub fn key(&self) -> String {
        match &self.start {
            Start::Apart(it, known) if known.is_empty() => {
                format!("{} {}", it.object.id().name, it.object.value["spec"])
            }
            Start::Apart(it, _) | Start::Flux(it) => format!("{} {}", self.name, it.object.id()),
            _ => self.name.clone(),
        }
    }
}

impl Deployer {
    fn written(renderer: &Renderer<'_>, object: &Located) -> Self {
        let mut object = object.clone();
        object.place(renderer.namespace);
        renderer.vars.fill(&mut object.value);
        Self {
            lineage: vec![object.locate("")],
            object,
        }
    }
}

impl<'a> Target<'a> {
    fn new(run: &'a Run<'a>, name: Option<String>, anchor: PathBuf) -> Self {
        let mut inputs = Inputs::new(run.renderer.namespace);
        inputs.vars = run.renderer.vars.clone();
        Self {
            run,
            name,
            anchor,
            inputs,
            known: Known::new(),
            added: HashMap::new(),
            started: HashSet::new(),
            pending: Vec::new(),
            elsewhere: Vec::new(),
            used: Vec::new(),
            missing: BTreeSet::new(),
        }
    }

    pub fn judge(run: &'a Run<'a>, plan: Plan) -> Judged {
        let seed = plan.seed().map(Path::to_owned);
        let mut target = Self::new(run, Some(plan.name), plan.anchor);
        let steps = match plan.start {
            Start::Kustomization => vec![target.kustomization()],
            Start::Chart(values) => vec![target.chart(values.as_deref())],
            Start::Flux(deployer) => target.start(&deployer),
            Start::Apart(deployer, known) => {
                target.known = known;
                target.start(&deployer)
            }
        };
        steps.into_iter().for_each(|step| target.take(step));
        Judged {
            seed,
            ..target.finish()
        }
    }

    /// Files as they stand, with the HelmReleases among them. If they `are_all`, they must hold an object.
    pub fn of_files(run: &'a Run<'a>, found: &[&Found], are_all: bool) -> Self {
        let Renderer {
            layout, progress, ..
        } = run.renderer;
        let anchor = found.iter().find_map(|it| it.real.clone());
        let mut target = Self::new(run, None, anchor.unwrap_or_default());
        let is_used = files::add(found, &mut target.inputs, progress, |it| {
            layout.role_as_leftover(it)
        });
        if are_all && !is_used {
            target.inputs.add_problem(".", files::NO_OBJECT);
        }
        let files = found
            .iter()
            .filter_map(|it| it.real.as_ref())
            .filter(|it| layout.role_as_leftover(it).is_some());
        for object in files.filter_map(|it| layout.deployers.get(it)).flatten() {
            let deployer = Deployer::written(run.renderer, object);
            target.inputs.mark_rendered(deployer.object.id());
            // The others are targets of their own.
            if is(&object.id(), HELM_RELEASE) {
                target.enqueue(deployer);
            }
        }
        target
    }

    pub fn conflicting_folders(&self) -> Vec<PathBuf> {
        Vec::from_iter(
            self.inputs
                .conflicting_folders()
                .into_iter()
                .map(Path::to_owned),
        )
    }

    /// Renders all that it brings in, and judges it.
    pub fn finish(mut self) -> Judged {
        while !self.pending.is_empty() {
            let wave = self.next_wave();
            let steps: Vec<_> = wave
                .par_iter()
                .flat_map_iter(|it| self.render(it))
                .collect();
            steps.into_iter().for_each(|step| self.take(step));
        }
        let mut report = (self.run.renderer.judge)(&mut self.inputs);
        self.name.iter().for_each(|name| report.set_target(name));
        let plan = |deployer: Deployer| {
            let (id, written) = (deployer.object.id(), deployer.object.locate("").file);
            let known = if is(&id, APPLICATION) {
                Known::new()
            } else {
                self.known.clone()
            };
            Plan {
                name: format!("{}#{}", self.name.as_ref().unwrap_or(&written), id.name),
                anchor: self.anchor.clone(),
                start: Start::Apart(deployer.into(), known),
            }
        };
        let spawned = self.elsewhere.into_iter().map(plan).collect();
        Judged {
            seed: None,
            used: self.used,
            report,
            spawned,
            missing: self.missing,
        }
    }

    /// Those whose references are rendered. Failing that the Kustomizations, which may bring them.
    fn next_wave(&mut self) -> Vec<Deployer> {
        let pending = std::mem::take(&mut self.pending);
        let rank = |it: &Deployer| match self.flux(it).is_ready() {
            true => 0,
            false if is(&it.object.id(), KUSTOMIZATION) => 1,
            false => 2,
        };
        let best = pending.iter().map(rank).min();
        let (wave, later) = pending.into_iter().partition(|it| Some(rank(it)) == best);
        self.pending = later;
        wave
    }

    fn start(&mut self, deployer: &Deployer) -> Vec<Step> {
        self.started.insert(deployer.object.id());
        self.render(deployer)
    }

    fn enqueue(&mut self, deployer: Deployer) {
        let id = deployer.object.id();
        if !self.started.insert(id.clone()) {
        } else if is(&id, APPLICATION)
            || deployer.object.value.pointer("/spec/kubeConfig").is_some()
        {
            self.elsewhere.push(deployer);
        } else {
            self.pending.push(deployer);
        }
    }

    fn flux<'f>(&'f self, deployer: &'f Deployer) -> Flux<'f> {
        Flux {
            run: self.run,
            known: &self.known,
            anchor: &self.anchor,
            object: &deployer.object,
        }
    }

    fn step(
        &self,
        subject: ObjectId,
        location: Location,
        render: impl FnOnce(&mut Trail) -> Rendered,
    ) -> Step {
        let mut trail = Trail::default();
        Step {
            objects: render(&mut trail),
            subject,
            location,
            reach: Reach::default(),
            vars: self.run.renderer.vars.clone(),
            lineage: Vec::new(),
            trail,
        }
    }

    fn kustomization(&self) -> Step {
        let Renderer { repository, .. } = self.run.renderer;
        let file = kustomization::file_in(&self.anchor).unwrap_or_default();
        let subject = ObjectId::named("Kustomization", &repository.name(&self.anchor));
        self.step(
            subject,
            Location::in_file(&repository.name(&file), None),
            |trail| kustomize::build(self.run, &self.anchor, Map::new(), trail),
        )
    }

    fn chart(&self, values: Option<&Path>) -> Step {
        let Renderer {
            repository,
            namespace,
            ..
        } = self.run.renderer;
        let location = Location::in_file(&repository.name(&self.anchor.join(CHART_FILE)), None);
        self.step(
            ObjectId::named("Chart", &repository.name(&self.anchor)),
            location.clone(),
            |trail| {
                let mut release = Release::new(namespace, location);
                // The user has named it, so it may be anywhere.
                values
                    .iter()
                    .try_for_each(|file| release.add_values(self.run, file, file, trail))?;
                release.render(self.run, &self.anchor, trail)
            },
        )
    }

    fn render(&self, deployer: &Deployer) -> Vec<Step> {
        let Deployer { object, lineage } = deployer;
        let (id, flux) = (object.id(), self.flux(deployer));
        let is_cycle = lineage
            .iter()
            .filter(|it| Some(*it) == lineage.last())
            .count()
            > MOST_REPEATS;
        let step = |namespace: &str, names: &[&str], render: &dyn Fn(&mut Trail) -> Rendered| {
            let mut step = self.step(id.clone(), object.locate(""), |trail| match is_cycle {
                true => Err(Failure::NotJudged("it brings in itself without end".into())),
                false => render(trail),
            });
            step.lineage.clone_from(lineage);
            step.reach = reach(object, namespace, names);
            step
        };
        if is(&id, KUSTOMIZATION) {
            let (namespace, vars) = (object.text("/spec/targetNamespace"), flux.vars());
            let names = Vec::from_iter(namespace.is_empty().then_some(id.name.as_str()));
            let step = step(namespace, &names, &|trail| flux.kustomization(&vars, trail));
            vec![Step { vars, ..step }]
        } else if is(&id, HELM_RELEASE) {
            let names = [
                &id.name,
                object.text("/spec/releaseName"),
                object.text("/spec/chart/spec/chart"),
            ];
            vec![step(flux.release_namespace(), &names, &|trail| {
                flux.helm_release(trail)
            })]
        } else {
            let application = Application {
                run: self.run,
                anchor: &self.anchor,
                object,
            };
            let of_source = |source: &Value| {
                let chart = text(source, "/chart");
                let names = [text_or(source, "/helm/releaseName", &id.name), chart];
                let names = if chart.is_empty() { &[][..] } else { &names };
                step(application.namespace(), names, &|trail| {
                    application.render(source, trail)
                })
            };
            application.sources().map(of_source).collect()
        }
    }

    fn take(&mut self, step: Step) {
        let Step {
            subject,
            location,
            reach,
            vars,
            lineage,
            mut trail,
            objects,
        } = step;
        self.used.append(&mut trail.used);
        let mut objects = objects.unwrap_or_else(|failure| {
            let reason = match failure {
                Failure::NotJudged(reason) => reason,
                Failure::Missing(tool) => {
                    self.missing.insert(tool);
                    format!("{} is not installed", tool.name())
                }
                Failure::Broken(cause) => {
                    let target = self.name.as_ref().map(|it| format!(" in target {it}"));
                    let cause = format!(
                        "cannot render {subject}{}: {cause}",
                        target.unwrap_or_default()
                    );
                    self.inputs.add_problem_at(location.clone(), &cause);
                    "it fails to render".to_owned()
                }
            };
            self.inputs
                .leave_unrendered(subject, location, &reason, vec![reach.clone()]);
            Vec::new()
        });
        let namespace = reach
            .namespace
            .as_deref()
            .unwrap_or(self.run.renderer.namespace);
        objects.iter_mut().for_each(|it| it.place(namespace));
        for gap in trail.gaps {
            let namespaces = BTreeSet::from_iter(objects.iter().map(|it| it.id().namespace));
            let names = match gap.may_bring {
                MayBring::Nobodys => None,
                MayBring::ItsOwn => Some(vec![gap.object.name.clone()]),
                MayBring::Anyones => Some(Vec::new()),
            };
            let reach = namespaces.into_iter().filter_map(|it| {
                Some(Reach {
                    namespace: Some(it),
                    names: names.clone()?,
                })
            });
            self.inputs
                .leave_unrendered(gap.object, gap.location, &gap.reason, reach.collect());
        }
        objects
            .into_iter()
            .for_each(|object| self.add(object, &vars, &lineage));
    }

    fn add(&mut self, object: Located, vars: &Vars, lineage: &[Location]) {
        let id = object.id();
        if !id.name.is_empty()
            && self.added.insert(id.clone(), object.value.clone()).as_ref() == Some(&object.value)
        {
            return;
        }
        self.known
            .extend(Reference::to(id.clone()).map(|it| (it, Arc::new(object.value.clone()))));
        if [KUSTOMIZATION, HELM_RELEASE, APPLICATION]
            .into_iter()
            .any(|kind| is(&id, kind))
        {
            self.inputs.mark_rendered(id);
            let lineage = [lineage, &[object.locate("")]].concat();
            let mut object = object.clone();
            vars.fill(&mut object.value);
            self.enqueue(Deployer { object, lineage });
        }
        self.inputs.add_rendered(object, vars);
    }
}

fn is(id: &ObjectId, kind: Kind) -> bool {
    kind.is(&id.group, &id.kind)
}

/// A chart's budgets are for its own workloads, unless its values spell one out.
fn reach(deployer: &Located, namespace: &str, names: &[&str]) -> Reach {
    let is_open = deployer
        .value
        .to_string()
        .contains(&format!("\"{}\"", POD_DISRUPTION_BUDGET.name));
    let names = names.iter().filter(|it| !it.is_empty() && !is_open);
    Reach {
        namespace: Some(namespace.to_owned()).filter(|it| !it.is_empty()),
        names: names.map(|it| it.to_string()).collect(),
    }
}
