//! The chart sends each write that the rules would fault.
//!
//! The `cel` crate evaluates the match conditions here. The live suite has the API server do so.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use anyhow::{Context as _, Result, anyhow, ensure};
use cel::{Context, Env, IdedExpr};
use fleetwarden_check::Case;
use fleetwarden_rules::PolicyName;
use fleetwarden_tests::writes::{Edits, Write, optional_kinds};
use fleetwarden_tests::{BuiltPolicy, read_case, root};
use serde_json::{Value, json};

use crate::random::{Random, Tally};
use crate::{CUSTOM, random_values, render};

const ROUNDS: usize = 10;

/// The API server's part: the rules, the selectors and the match conditions of a webhook.
struct ApiServer {
    env: Arc<Env>,
    parsed: HashMap<String, IdedExpr>,
}

impl ApiServer {
    fn new() -> Self {
        Self {
            env: Arc::new(Env::stdlib().with_optional_support(true)),
            parsed: HashMap::new(),
        }
    }

    /// Fails if the policy with this `spec` misses a new finding, or gets a write that it must not.
    fn route(&mut self, spec: &Value, write: &Write) -> Result<()> {
        let Write { request, news, .. } = write;
        if news.is_empty() && !write.must_stay_away {
            return Ok(());
        }
        for selector in ["namespaceSelector", "objectSelector"] {
            ensure!(spec[selector].is_null(), "the {selector} may hide {news:?}");
        }
        let mut context = Context::with_env(Arc::clone(&self.env));
        context.add_variable("request", request)?;
        for name in ["object", "oldObject"] {
            context.add_variable(name, &request[name])?;
        }
        let barrier = write.barrier(spec, |condition| {
            let source = condition["expression"].as_str().unwrap();
            let parse = || self.env.parser().parse(source).unwrap();
            let expression = self.parsed.entry(source.into()).or_insert_with(parse);
            match cel::Value::resolve(expression, &context) {
                Ok(cel::Value::Bool(holds)) => Ok(holds),
                other => Err(anyhow!("{} gives {other:?}", condition["name"])),
            }
        })?;
        match barrier {
            Some(barrier) => ensure!(news.is_empty(), "{barrier} hides {news:?}"),
            None => ensure!(!write.must_stay_away, "the write calls the webhook"),
        }
        Ok(())
    }
}

#[test]
fn a_pooler_that_grows_is_sent() -> Result<()> {
    let case = read_case(&root().join("policies/ha-pdb/cases/pooler-grows.yaml"))?;
    let chart = render(&format!("policies: {{ha-pdb: {}}}", case.settings()), &[]);
    let writes = Write::all_of(&case, &mut Edits::None)?;
    assert_eq!(writes[0].news[0].0, "missing-budget");
    ApiServer::new().route(chart.spec_of(PolicyName::HaPdb), &writes[0])
}

#[test]
fn the_settings_of_every_case_are_taken_and_its_faults_are_sent() -> Result<()> {
    // One run of Helm serves one case's settings for each policy.
    let mut rounds: Vec<BTreeMap<PolicyName, Vec<Case>>> = Vec::new();
    for policy in BuiltPolicy::all()? {
        let mut by_settings = BTreeMap::<_, Vec<_>>::new();
        for case in policy.cases()? {
            let settings = serde_json::from_str::<Value>(case.settings())?.to_string();
            by_settings.entry(settings).or_default().push(case);
        }
        rounds.resize(rounds.len().max(by_settings.len()), BTreeMap::new());
        for (round, cases) in rounds.iter_mut().zip(by_settings.into_values()) {
            round.insert(policy.name, cases);
        }
    }
    let (mut server, mut faulted) = (ApiServer::new(), 0);
    for round in rounds {
        let settings =
            (round.iter()).map(|(policy, cases)| format!("{policy}: {}", cases[0].settings()));
        let values = format!("policies: {{{}}}", Vec::from_iter(settings).join(", "));
        let mut served = BTreeSet::from(CUSTOM.map(String::from));
        let mut writes_by_case = Vec::new();
        let cases = round.values().flatten();
        for case in cases.filter(|case| !case.policy.is_raw()) {
            let writes = Write::all_of(case, &mut Edits::None)?;
            served.extend(optional_kinds(case.policy, &writes));
            writes_by_case.push((case, writes));
        }
        let chart = render(&values, &Vec::from_iter(served.iter().map(String::as_str)));
        for (case, writes) in writes_by_case {
            for write in writes {
                let routed = server.route(chart.spec_of(case.policy), &write);
                routed.with_context(|| format!("{}, line {}", case.title, write.place))?;
                faulted += usize::from(!write.news.is_empty());
            }
        }
    }
    ensure!(faulted > 500, "only {faulted} writes have a finding");
    Ok(())
}

#[test]
fn under_random_settings_each_write_with_a_fault_is_sent() -> Result<()> {
    let (mut random, mut tally, mut server) =
        (Random::seeded()?, Tally::default(), ApiServer::new());
    let webhooks = Vec::from_iter(PolicyName::ALL.iter().filter(|policy| !policy.is_raw()));
    for _ in 0..ROUNDS {
        let (values, kinds) = random_values::values(&mut random);
        let chart = render(&values.to_string(), &[]);
        for &policy in &webhooks {
            let spec = chart.spec_of(*policy);
            let (cluster, steps) = random_values::writes(&mut random, &kinds[policy]);
            let case = json!({"title": "random", "policy": policy, "settings": spec["settings"], "cluster": cluster, "steps": steps});
            let case = Case::read(case.to_string().as_bytes(), &|file| Err(file.into()));
            let case = case.map_err(|error| anyhow!("{}: {}", error.cause, spec["settings"]))?;
            for write in Write::all_of(&case, &mut Edits::Unless(BTreeSet::new()))? {
                let routed = server.route(spec, &write);
                routed.with_context(|| {
                    format!("{policy}: {}\n{}", spec["settings"], write.request)
                })?;
                if !write.news.is_empty() && write.request["operation"] != "CREATE" {
                    tally.count(policy.as_str());
                }
            }
        }
    }
    tally.require(&Vec::from_iter(
        webhooks.iter().map(|policy| policy.as_str()),
    ))
}
