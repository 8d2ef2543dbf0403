//! Runs a case natively and, if asked, through a second evaluator too.

use fleetwarden_manifests::object::text;
use fleetwarden_manifests::request;
use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::{Certainty, Configured, Finding, PolicyName, Response, Timestamp, World};
use serde_json::Value;

use super::step::{self, CaseStep, Verb};
use super::world::StepWorld;
use super::{Case, compare};
use crate::Cluster;

/// One request of a case, with everything needed to answer it.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Call<'a> {
    /// The policy to ask.
    pub policy: PolicyName,
    /// The policy's settings, as JSON.
    pub settings: &'a str,
    /// The request, as JSON.
    pub request: &'a str,
    /// The cluster as this step finds it, the step's look-up faults, and its clock.
    pub world: &'a dyn World,
    /// The cluster that `world` answers from. It is `None` if the step makes look-ups fail or lag.
    pub cluster: Option<&'a Cluster>,
}

impl Call<'_> {
    /// The payload of Kubewarden's `validate` operation.
    pub fn payload(&self) -> String {
        format!(
            r#"{{"request":{},"settings":{}}}"#,
            self.request, self.settings
        )
    }
}

/// Another implementation of the policies, such as the built modules.
pub type Evaluator<'a> = &'a mut dyn FnMut(Call<'_>) -> Result<Response, String>;

/// The result of running a case.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CaseOutcome {
    /// The outcome of each step, in order.
    pub steps: Vec<StepOutcome>,
}

/// The result of running a step.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct StepOutcome {
    /// The step's line in the case file.
    pub line: usize,
    /// The step's title, or else its request, such as `CREATE Deployment shop/web`.
    pub summary: String,
    /// The findings, each with the object it is about.
    pub findings: Vec<(ObjectId, Finding)>,
    /// The answer: the second evaluator's, if there is one. A `check` step has none.
    pub response: Option<Response>,
    /// The differences from what was expected. There are none if the step passed.
    pub failures: Vec<String>,
    /// The object that the request is about. It is `None` if the step makes look-ups fail or lag.
    pub(super) subject: Option<ObjectId>,
    /// The step's input. Only [`Case::run_keeping_inputs`] sets it, and only if the step makes no
    /// look-up fail or lag.
    pub input: Option<StepInput>,
}

/// Everything that is needed to judge a step again, apart from the case's settings.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StepInput {
    /// The request. A `check` step has none.
    pub request: Option<Value>,
    /// The cluster as the step finds it.
    pub cluster: Cluster,
    /// The step's clock.
    pub now: Timestamp,
}

impl CaseOutcome {
    /// Whether every step gave what it should.
    pub fn passed(&self) -> bool {
        self.steps.iter().all(|step| step.failures.is_empty())
    }

    /// Each failed step with its differences, as lines of text.
    pub fn failures(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for (number, step) in (1..).zip(&self.steps) {
            if !step.failures.is_empty() {
                lines.push(format!(
                    "step {number}, line {}: {}",
                    step.line, step.summary
                ));
                lines.extend(step.failures.iter().map(|failure| format!("  {failure}")));
            }
        }
        lines
    }
}

impl Case {
    /// Runs every step on the rules themselves.
    pub fn run(&self) -> CaseOutcome {
        self.run_steps(None, false)
    }

    /// Runs every step and keeps its [`StepInput`], which costs a copy of the cluster.
    pub fn run_keeping_inputs(&self) -> CaseOutcome {
        self.run_steps(None, true)
    }

    /// Runs every step, and fails each one to which `other` gives a different response than the
    /// rules.
    pub fn run_against(&self, other: Evaluator<'_>) -> CaseOutcome {
        self.run_steps(Some(other), false)
    }

    fn run_steps(&self, mut other: Option<Evaluator<'_>>, keeps_inputs: bool) -> CaseOutcome {
        let mut cluster = self.cluster.clone();
        let policy = self
            .policy
            .load(self.settings())
            .map_err(|error| error.to_string());
        let steps = self.steps.iter().map(|step| {
            let mut outcome = StepOutcome {
                line: step.line,
                summary: "not run".to_owned(),
                ..StepOutcome::default()
            };
            let ran = (policy.as_ref().map_err(String::clone)).and_then(|policy| {
                let request = step.request(&cluster)?;
                if step.lookups.all_succeed() {
                    outcome.subject = request.as_ref().map(request::subject);
                    outcome.input = keeps_inputs.then(|| StepInput {
                        request: request.clone(),
                        cluster: cluster.clone(),
                        now: self.time_of(step),
                    });
                }
                self.run_step(
                    step,
                    request,
                    policy,
                    &mut cluster,
                    &mut other,
                    &mut outcome,
                )
            });
            outcome.failures.extend(match ran {
                Ok(()) => compare::differences(&step.expect, &outcome.findings),
                Err(cause) => vec![cause],
            });
            if let Some(title) = &step.title {
                outcome.summary.clone_from(title);
            }
            outcome
        });
        CaseOutcome {
            steps: steps.collect(),
        }
    }

    fn time_of(&self, step: &CaseStep) -> Timestamp {
        step.now.unwrap_or(self.now)
    }

    fn run_step(
        &self,
        step: &CaseStep,
        request: Option<Value>,
        policy: &Configured,
        cluster: &mut Cluster,
        other: &mut Option<Evaluator<'_>>,
        outcome: &mut StepOutcome,
    ) -> Result<(), String> {
        let now = self.time_of(step);
        let Some(request) = request else {
            let world = StepWorld::new(cluster, &step.lookups, now);
            "check".clone_into(&mut outcome.summary);
            outcome.findings = check_end_state(policy, cluster, &world);
            outcome.failures.extend(world.finish());
            return Ok(());
        };
        outcome.summary = summary(&step.verb, &request);

        // The audit scanner sends objects that are in the cluster.
        if let (Verb::Audit(_), Some(object)) = (&step.verb, request.get("object")) {
            let judge = |seen: &Cluster| self.admit(step, &request, policy, seen, other, outcome);
            return cluster.while_holding(object, judge).map(drop);
        }
        let is_accepted = self.admit(step, &request, policy, cluster, other, outcome)?;
        if is_accepted && !matches!(step.verb, Verb::Audit(_) | Verb::Raw(_)) {
            step::commit(&request, cluster, now);
        }
        Ok(())
    }

    /// Tells whether the rules accept the request.
    fn admit(
        &self,
        step: &CaseStep,
        request: &Value,
        policy: &Configured,
        cluster: &Cluster,
        other: &mut Option<Evaluator<'_>>,
        outcome: &mut StepOutcome,
    ) -> Result<bool, String> {
        let world = StepWorld::new(cluster, &step.lookups, self.time_of(step));
        let call = Call {
            policy: self.policy,
            settings: self.settings(),
            request: &request.to_string(),
            world: &world,
            cluster: step.lookups.all_succeed().then_some(cluster),
        };
        let verdict = (policy.admit(call.request, &world))
            .map_err(|error| format!("the request cannot be read: {error}"))?;
        outcome.failures.extend(world.finish());
        let subject = request::subject(request);
        let findings = verdict.findings().iter().cloned();
        outcome.findings = findings.map(|finding| (subject.clone(), finding)).collect();

        let native = verdict.response();
        let response = match other {
            Some(other) => other(call).map_err(|cause| format!("the module failed: {cause}"))?,
            None => native.clone(),
        };
        outcome.failures.extend(world.finish());
        if response != native {
            let differ = [
                format!("the rules answer  {native:?}"),
                format!("the module answers {response:?}"),
            ];
            outcome.failures.extend(differ);
        }
        outcome.response = Some(response);
        Ok(native.accepted)
    }
}

fn check_end_state(
    policy: &Configured,
    cluster: &Cluster,
    world: &dyn World,
) -> Vec<(ObjectId, Finding)> {
    let (ids, objects): (Vec<_>, Vec<_>) = cluster.iter().unzip();
    let found = ids.into_iter().zip(policy.survey(&objects, world));
    found
        .flat_map(|(id, findings)| findings.into_iter().map(|finding| (id.clone(), finding)))
        .filter(|(_, finding)| !matches!(finding.certainty, Certainty::NotChecked(_)))
        .collect()
}

fn summary(verb: &Verb, request: &Value) -> String {
    let subject = request::subject(request);
    let operation = text(request, "/operation");
    match (verb, text(request, "/subResource")) {
        (Verb::Raw(_), _) => "raw request".to_owned(),
        (Verb::Audit(_), _) => format!("audit of {subject}"),
        (_, "") => format!("{operation} {subject}"),
        (_, sub_resource) => format!("{operation} {subject} (/{sub_resource})"),
    }
}
