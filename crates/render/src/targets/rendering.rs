//! One run of a renderer, with what stands for it in a report.

use std::path::Path;

use fleetwarden_check::Inventory;
use fleetwarden_manifests::object::{mentions, text, text_or};
use fleetwarden_manifests::text::printable;
use fleetwarden_manifests::{Located, Location, Reach, Vars, defaults};
use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::kubernetes::kinds::{HELM_RELEASE, KUSTOMIZATION, POD_DISRUPTION_BUDGET};
use serde_json::{Map, Value, json};

use super::RenderRun;
use super::plan::Deployer;
use crate::deployers::argo::Application;
use crate::deployers::flux::FluxObject;
use crate::deployers::references::ReferencedObjects;
use crate::deployers::sets::Set;
use crate::renderers::helm::Release;
use crate::renderers::kustomize;
use crate::renderers::outcome::{Failure, RenderRecord, Rendered};
use crate::repository::{CHART_FILE, is_set, kustomization};

/// The most times that one object may appear in a deployer's lineage. More than that is a cycle.
const MAX_REPEATS: usize = 3;

pub struct Rendering {
    pub subject: ObjectId,
    pub location: Location,
    /// The workloads whose budgets the rendering could hold. Objects that name no namespace go to
    /// the namespace given here.
    pub reach: Reach,
    pub vars: Vars,
    pub lineage: Vec<Location>,
    pub record: RenderRecord,
    pub objects: Rendered,
    /// The deployer that the rendering is for, as yet without its objects.
    inventory: Option<Inventory>,
}

impl Rendering {
    fn new(
        run: &RenderRun<'_>,
        subject: ObjectId,
        location: Location,
        render: impl FnOnce(&mut RenderRecord) -> Rendered,
    ) -> Self {
        // Renderers run side by side, so each line of the log says what it is for.
        let _span = tracing::debug_span!("render", of = %printable(&subject.to_string())).entered();
        let mut record = RenderRecord::default();
        Self {
            objects: render(&mut record),
            subject,
            location,
            reach: Reach::default(),
            vars: run.context.vars.clone(),
            lineage: Vec::new(),
            record,
            inventory: None,
        }
    }

    /// Says which folder of the repository the deployer reads.
    fn reading(mut self, path: &str) -> Self {
        (self.inventory.iter_mut()).for_each(|inventory| inventory.set_path(path));
        self
    }

    /// Takes the list of what the deployer applies, if the rendering is a deployer's.
    pub fn take_inventory(&mut self, default_namespace: &str) -> Option<Inventory> {
        let mut inventory = self.inventory.take()?;
        let namespace = self.reach.namespace.as_deref().unwrap_or(default_namespace);
        let deployed_id = |Located { value, .. }: &Located| {
            let metadata = &value["metadata"];
            let mut identity = json!({
                "apiVersion": value["apiVersion"],
                "kind": value["kind"],
                "metadata": {"name": metadata["name"], "namespace": metadata["namespace"]},
            });
            self.vars.fill(&mut identity);
            defaults::place(&mut identity, namespace);
            ObjectId::of(&identity)
        };
        if let Ok(objects) = &self.objects {
            inventory.set_rendered(objects.iter().map(|object| (deployed_id(object), object)));
        }
        Some(inventory)
    }

    pub fn of_kustomization(run: &RenderRun<'_>, folder: &Path) -> Self {
        let repository = run.context.renderers.repository;
        let file = repository.name(&kustomization::file_in(folder).unwrap_or_default());
        let subject = ObjectId::named("Kustomization", &repository.name(folder));
        Self::new(run, subject, Location::in_file(&file, None), |record| {
            kustomize::build(&run.context.renderers, folder, Map::new(), record)
        })
    }

    pub fn of_chart(run: &RenderRun<'_>, folder: &Path, values: Option<&Path>) -> Self {
        let repository = run.context.renderers.repository;
        let location = Location::in_file(&repository.name(&folder.join(CHART_FILE)), None);
        Self::new(
            run,
            ObjectId::named("Chart", &repository.name(folder)),
            location.clone(),
            |record| {
                let mut release = Release::new(run.context.namespace, location);
                match values {
                    // The user has named it, so it may be anywhere.
                    Some(file) => release.add_values(&run.context.renderers, file, file, record)?,
                    None if run.layout.gets_values_from_application_set(folder) => {
                        return Err(Failure::NotJudged(
                            "an ApplicationSet gives it its values; give --values".into(),
                        ));
                    }
                    None => {}
                }
                release.render(&run.context.renderers, folder, record)
            },
        )
    }

    /// An Application has a rendering for each source.
    pub fn of_deployer(
        run: &RenderRun<'_>,
        deployer: &Deployer,
        anchor: &Path,
        known: &ReferencedObjects,
    ) -> Vec<Self> {
        let Deployer { object, lineage } = deployer;
        let (id, flux) = (
            object.id(),
            FluxObject {
                context: &run.context,
                known,
                anchor,
                object,
            },
        );
        let home = anchor
            .parent()
            .filter(|_| !anchor.is_dir())
            .unwrap_or(anchor);
        let home = run.context.renderers.repository.target_name(home);
        let is_cycle = lineage
            .iter()
            .filter(|location| Some(*location) == lineage.last())
            .count()
            > MAX_REPEATS;
        let rendering = |namespace: &str,
                         names: &[&str],
                         render: &dyn Fn(&mut RenderRecord) -> Rendered| {
            Self {
                lineage: lineage.clone(),
                inventory: Inventory::of(object, home.clone()),
                reach: reach(&object.value, namespace, names),
                ..Self::new(
                    run,
                    id.clone(),
                    object.locate(""),
                    |record| match is_cycle {
                        true => Err(Failure::NotJudged("it brings in itself without end".into())),
                        false => render(record),
                    },
                )
            }
        };
        if deployer.is(KUSTOMIZATION) {
            let (namespace, vars) = (object.text("/spec/targetNamespace"), flux.vars());
            let names = Vec::from_iter(namespace.is_empty().then_some(id.name.as_str()));
            let rendering = rendering(namespace, &names, &|record| {
                flux.kustomization(&vars, record)
            });
            vec![Self {
                vars,
                ..rendering.reading(object.text("/spec/path"))
            }]
        } else if deployer.is(HELM_RELEASE) {
            let names = [
                &id.name,
                object.text("/spec/releaseName"),
                object.text("/spec/chart/spec/chart"),
            ];
            vec![rendering(flux.release_namespace(), &names, &|record| {
                flux.helm_release(record)
            })]
        } else if is_set(object) {
            let set = Set {
                context: &run.context,
                known,
                anchor,
                object,
            };
            vec![rendering(set.namespace(), &[&id.name], &|record| {
                set.expand(record)
            })]
        } else {
            let application = Application {
                context: &run.context,
                anchor,
                object,
            };
            let of_source = |source: &Value| {
                let chart = text(source, "/chart");
                let names = [text_or(source, "/helm/releaseName", &id.name), chart];
                let names = if chart.is_empty() { &[][..] } else { &names };
                rendering(application.namespace(), names, &|record| {
                    application.render(source, record)
                })
                .reading(text(source, "/path"))
            };
            application.sources().map(of_source).collect()
        }
    }
}

/// A chart's budgets are for its own workloads, unless its values spell one out.
fn reach(deployer: &Value, namespace: &str, names: &[&str]) -> Reach {
    let is_open = mentions(deployer, POD_DISRUPTION_BUDGET.name);
    let names = names.iter().filter(|name| !name.is_empty() && !is_open);
    Reach {
        namespace: Some(namespace.to_owned()).filter(|namespace| !namespace.is_empty()),
        names: names.map(|name| name.to_string()).collect(),
    }
}
