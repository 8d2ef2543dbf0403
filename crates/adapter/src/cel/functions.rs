//! The functions that the adapter adds to CEL: `internal/criteria/cel_evaluator.go` in
//! hyperfleet-adapter.

use std::sync::Arc;

use cel::extensions::{self, Lists};
use cel::extractors::Arguments;
use cel::{Context, DeclarationError, Env, ExecutionError, RuntimeOptions};
use fleetwarden_rules::Timestamp;
use serde_json::Value;

use super::cost::MAX_TURNS;
use super::partial::follow;
use super::to_cel;

/// A function returns `None` for arguments of the wrong type.
type Function = fn(&[Value], Timestamp) -> Option<Value>;

const FUNCTIONS: [(&str, Function); 8] = [
    ("now", |_, now| Some(now.to_string().into())),
    ("toJson", |args, _| Some(args.first()?.to_string().into())),
    ("dig", dig),
    ("conditionStatus", |args, _| Some(status(args)?.into())),
    ("conditionAge", |args, now| Some(age(args, now)?.into())),
    ("stableFor", stable_for),
    ("statusFeedbackValue", status_feedback_value),
    ("triState", tri_state),
];

pub fn environment() -> Result<Env, DeclarationError> {
    let mut env = Env::stdlib().with_optional_support(true);
    env.add_extension(extensions::strings)?;
    env.add_library(Lists::default().with_max_range_size(MAX_TURNS as usize))?;
    env.set_options(RuntimeOptions::default().with_max_iterations(MAX_TURNS));
    Ok(env)
}

pub fn context(
    env: Arc<Env>,
    now: Timestamp,
) -> Result<Context<'static, 'static>, DeclarationError> {
    let mut context = Context::with_env(env);
    for (name, function) in FUNCTIONS {
        context.add_function(name, move |Arguments(args): Arguments| {
            let args: Option<Vec<_>> = args.iter().map(|arg| arg.json().ok()).collect();
            let result = args.and_then(|args| function(&args, now));
            let error = || ExecutionError::function_error(name, "wrong arguments");
            result.as_ref().map(to_cel).ok_or_else(error)
        })?;
    }
    Ok(context)
}

fn dig(args: &[Value], _: Timestamp) -> Option<Value> {
    let steps = args.get(1)?.as_str()?.split('.').map(str::trim);
    let steps = Vec::from_iter(steps.filter(|step| !step.is_empty()));
    Some(follow(args.first()?, &steps).value().unwrap_or_default())
}

/// A field of the condition whose list and type are the first two arguments.
fn condition_field<'v>(args: &'v [Value], field: &str) -> Option<Option<&'v str>> {
    let (conditions, wanted) = (args.first()?.as_array()?, args.get(1)?);
    let condition = conditions
        .iter()
        .find(|condition| condition.get("type") == Some(wanted));
    Some(condition.and_then(|condition| condition.get(field)?.as_str()))
}

fn status(args: &[Value]) -> Option<&str> {
    Some(condition_field(args, "status")?.unwrap_or("Unknown"))
}

fn age(args: &[Value], now: Timestamp) -> Option<i64> {
    let since = condition_field(args, "last_transition_time")?;
    let since = since.and_then(|time| time.parse::<Timestamp>().ok());
    Some(since.map_or(-1, |since| now.unix() - since.unix()))
}

fn stable_for(args: &[Value], now: Timestamp) -> Option<Value> {
    let seconds = args.get(2)?.as_i64()?;
    Some((status(args)? == "True" && age(args, now)? >= seconds).into())
}

fn status_feedback_value(args: &[Value], _: Timestamp) -> Option<Value> {
    let (feedback, name) = (args.first()?, args.get(1)?);
    let values = feedback.get("values").and_then(Value::as_array);
    let mut named = (values.into_iter().flatten()).filter(|entry| entry.get("name") == Some(name));
    let value = named.find_map(|entry| entry.pointer("/fieldValue/string")?.as_str());
    Some(value.unwrap_or_default().into())
}

fn tri_state(args: &[Value], _: Timestamp) -> Option<Value> {
    let status = match (args.first()?.as_bool()?, args.get(1)?.as_bool()?) {
        (true, _) => "True",
        (_, true) => "False",
        _ => "Unknown",
    };
    Some(status.into())
}
