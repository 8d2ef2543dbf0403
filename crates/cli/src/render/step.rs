//! One run of a renderer, with what stands for it in a report.

use std::path::Path;

use fleetwarden_manifests::{Location, Reach, Vars};
use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::kubernetes::kinds::{HELM_RELEASE, KUSTOMIZATION, POD_DISRUPTION_BUDGET};
use serde_json::{Map, Value};

use super::argo::Application;
use super::flux::Flux;
use super::helm::Release;
use super::outcome::{Failure, Rendered, Trail};
use super::plan::Deployer;
use super::references::Known;
use super::{Run, kustomize};
use crate::repository::{CHART_FILE, kustomization, text, text_or};

/// How often one written object may stand among those that brought a deployer in. More is a cycle.
const MOST_REPEATS: usize = 3;

pub struct Step {
    pub subject: ObjectId,
    pub location: Location,
    /// The workloads whose budgets it could hold. Its objects that name no namespace go to this one.
    pub reach: Reach,
    pub vars: Vars,
    pub lineage: Vec<Location>,
    pub trail: Trail,
    pub objects: Rendered,
}

impl Step {
    fn new(
        run: &Run<'_>,
        subject: ObjectId,
        location: Location,
        render: impl FnOnce(&mut Trail) -> Rendered,
    ) -> Self {
        let mut trail = Trail::default();
        Self {
            objects: render(&mut trail),
            subject,
            location,
            reach: Reach::default(),
            vars: run.renderer.vars.clone(),
            lineage: Vec::new(),
            trail,
        }
    }

    pub fn of_kustomization(run: &Run<'_>, folder: &Path) -> Self {
        let repository = run.renderer.repository;
        let file = repository.name(&kustomization::file_in(folder).unwrap_or_default());
        let subject = ObjectId::named("Kustomization", &repository.name(folder));
        Self::new(run, subject, Location::in_file(&file, None), |trail| {
            kustomize::build(run, folder, Map::new(), trail)
        })
    }

    pub fn of_chart(run: &Run<'_>, folder: &Path, values: Option<&Path>) -> Self {
        let repository = run.renderer.repository;
        let location = Location::in_file(&repository.name(&folder.join(CHART_FILE)), None);
        Self::new(
            run,
            ObjectId::named("Chart", &repository.name(folder)),
            location.clone(),
            |trail| {
                let mut release = Release::new(run.renderer.namespace, location);
                match values {
                    // The user has named it, so it may be anywhere.
                    Some(file) => release.add_values(run, file, file, trail)?,
                    None if run.renderer.layout.gets_values_from_a_set(folder) => {
                        return Err(Failure::NotJudged(
                            "an ApplicationSet gives it its values; give --values".into(),
                        ));
                    }
                    None => {}
                }
                release.render(run, folder, trail)
            },
        )
    }

    /// An Application has a step for each source.
    pub fn of_deployer(
        run: &Run<'_>,
        deployer: &Deployer,
        anchor: &Path,
        known: &Known,
    ) -> Vec<Self> {
        let Deployer { object, lineage } = deployer;
        let (id, flux) = (
            object.id(),
            Flux {
                run,
                known,
                anchor,
                object,
            },
        );
        let is_cycle = lineage
            .iter()
            .filter(|it| Some(*it) == lineage.last())
            .count()
            > MOST_REPEATS;
        let step =
            |namespace: &str, names: &[&str], render: &dyn Fn(&mut Trail) -> Rendered| Self {
                lineage: lineage.clone(),
                reach: reach(&object.value, namespace, names),
                ..Self::new(run, id.clone(), object.locate(""), |trail| match is_cycle {
                    true => Err(Failure::NotJudged("it brings in itself without end".into())),
                    false => render(trail),
                })
            };
        if deployer.is(KUSTOMIZATION) {
            let (namespace, vars) = (object.text("/spec/targetNamespace"), flux.vars());
            let names = Vec::from_iter(namespace.is_empty().then_some(id.name.as_str()));
            let step = step(namespace, &names, &|trail| flux.kustomization(&vars, trail));
            vec![Self { vars, ..step }]
        } else if deployer.is(HELM_RELEASE) {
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
                run,
                anchor,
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
}

/// A chart's budgets are for its own workloads, unless its values spell one out.
fn reach(deployer: &Value, namespace: &str, names: &[&str]) -> Reach {
    let is_open = deployer.to_string().contains(POD_DISRUPTION_BUDGET.name);
    let names = names.iter().filter(|it| !it.is_empty() && !is_open);
    Reach {
        namespace: Some(namespace.to_owned()).filter(|it| !it.is_empty()),
        names: names.map(|it| it.to_string()).collect(),
    }
}
