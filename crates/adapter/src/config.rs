//! A task config, as hyperfleet-adapter's `internal/configloader` reads it. Keys that change no
//! report are left out.

use fleetwarden_manifests::object::text;
use serde::Deserialize;
use serde_json::Value;

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct TaskConfig {
    pub params: Vec<Param>,
    pub preconditions: Vec<Precondition>,
    pub resources: Vec<Resource>,
    pub post: Post,
}

#[derive(Debug, Deserialize)]
pub struct Param {
    pub name: String,
    pub source: ParameterSource,
    #[serde(default)]
    pub required: bool,
    #[serde(default)]
    pub r#type: String,
    pub default: Option<Value>,
}

#[derive(Debug, Deserialize)]
#[serde(
    untagged,
    expecting = "expected a path, or a mapping with api_call, expression or file"
)]
pub enum ParameterSource {
    Path(String),
    Call {
        api_call: ApiCall,
    },
    Expression {
        expression: String,
    },
    File {
        #[serde(rename = "file")]
        _file: Value,
    },
}

#[derive(Debug, Deserialize)]
pub struct ApiCall {
    pub method: String,
    pub url: String,
    #[serde(default)]
    pub body: String,
}

#[derive(Debug, Deserialize)]
pub struct Precondition {
    pub name: String,
    pub api_call: Option<ApiCall>,
    #[serde(default)]
    pub capture: Vec<Capture>,
    #[serde(default)]
    pub conditions: Vec<Comparison>,
    pub expression: Option<String>,
}

#[derive(Debug, Deserialize)]
pub struct Capture {
    pub name: String,
    pub field: Option<String>,
    pub expression: Option<String>,
    pub default: Option<Value>,
}

#[derive(Debug, Deserialize)]
pub struct Comparison {
    pub field: String,
    operator: Operator,
    #[serde(default, alias = "values")]
    value: Value,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Operator {
    Equals,
    NotEquals,
    In,
    NotIn,
    Contains,
    GreaterThan,
    LessThan,
    Exists,
}

#[derive(Debug, Deserialize)]
pub struct Resource {
    pub name: String,
    #[serde(default)]
    pub manifest: Value,
    pub discovery: Option<Discovery>,
    #[serde(default)]
    pub nested_discoveries: Vec<NestedDiscovery>,
    #[serde(default)]
    pub lifecycle: Lifecycle,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Discovery {
    namespace: String,
    by_name: String,
}

#[derive(Debug, Deserialize)]
pub struct NestedDiscovery {
    pub name: String,
}

#[derive(Debug, Default, Deserialize)]
pub struct Lifecycle {
    pub create: Option<LifecycleAction>,
    pub delete: Option<LifecycleAction>,
}

#[derive(Debug, Deserialize)]
pub struct LifecycleAction {
    when: Option<When>,
}

#[derive(Debug, Deserialize)]
pub struct When {
    pub expression: String,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Post {
    pub payloads: Vec<Payload>,
    pub post_actions: Vec<Action>,
}

#[derive(Debug, Deserialize)]
pub struct Payload {
    pub name: String,
    pub when: Option<When>,
    /// The payload's template. It is `None` with `build_ref`, which names a file in the adapter's
    /// pod.
    pub build: Option<Value>,
}

#[derive(Debug, Deserialize)]
pub struct Action {
    pub when: Option<When>,
    pub api_call: Option<ApiCall>,
}

impl TaskConfig {
    /// The actions that send a report, with their positions.
    pub fn report_actions(&self) -> impl Iterator<Item = (usize, &Action, &ApiCall)> {
        let actions = self.post.post_actions.iter().enumerate();
        let calls =
            actions.filter_map(|(index, action)| Some((index, action, action.api_call.as_ref()?)));
        // An address may come whole from a param.
        let has_conditions = |call| {
            self.payload_of(call)
                .and_then(|(_, payload)| payload.build.as_ref()?.get("conditions"))
                .is_some()
        };
        calls.filter(move |(_, _, call)| {
            !call.is_get()
                && (call.is_on_statuses()
                    || (variable_in(&call.url).is_some() && has_conditions(call)))
        })
    }

    /// The payload that is a call's whole body, with its position.
    pub fn payload_of(&self, call: &ApiCall) -> Option<(usize, &Payload)> {
        let name = variable_in(&call.body)?;
        (self.post.payloads.iter().enumerate()).find(|(_, payload)| payload.name == name)
    }

    /// Whether a call reads the resource that the reports are about, and not, say, its parent.
    pub fn reads_resource(&self, call: &ApiCall) -> bool {
        let read = call.segments();
        let report_actions = self.report_actions().map(|(_, _, call)| call);
        let mut sent = report_actions
            .filter(|sender| sender.is_on_statuses())
            .map(ApiCall::segments);
        let is_same = match (read.as_slice(), sent.next().as_deref()) {
            ([.., plural, _], Some([.., theirs, _, _])) => plural == theirs,
            ([href], Some([theirs, _])) => href == theirs,
            (_, None) => true,
            _ => false,
        };
        call.is_get() && is_same && read.last().is_some_and(|id| id.contains("{{"))
    }
}

impl ApiCall {
    fn is_get(&self) -> bool {
        self.method.eq_ignore_ascii_case("GET")
    }

    fn is_on_statuses(&self) -> bool {
        self.segments().ends_with(&["statuses"])
    }

    fn segments(&self) -> Vec<&str> {
        let path = self.url.trim().split('?').next().unwrap_or_default();
        path.split('/')
            .filter(|segment| !segment.is_empty())
            .collect()
    }
}

/// The `a.b` of a template that is `{{ .a.b }}` and no more.
pub fn variable_in(template: &str) -> Option<&str> {
    let inside = template.trim().strip_prefix("{{")?.strip_suffix("}}")?;
    let path = inside.trim_matches([' ', '-']).strip_prefix('.')?;
    let is_plain =
        |character: char| character.is_alphanumeric() || character == '_' || character == '.';
    path.chars().all(is_plain).then_some(path)
}

impl Comparison {
    /// The comparison in CEL, of the value that `subject` gives.
    pub fn to_cel(&self, subject: &str) -> String {
        let value = &self.value;
        match self.operator {
            Operator::Equals => format!("{subject} == {value}"),
            Operator::NotEquals => format!("{subject} != {value}"),
            Operator::In => format!("{subject} in {value}"),
            Operator::NotIn => format!("!({subject} in {value})"),
            Operator::Contains => format!(
                "(type({subject}) == string ? {subject}.contains({value}) : {value} in {subject})"
            ),
            Operator::GreaterThan => format!("double({subject}) > double({value})"),
            Operator::LessThan => format!("double({subject}) < double({value})"),
            Operator::Exists => format!(r#"!({subject} in [null, "", [], {{}}])"#),
        }
    }
}

impl Precondition {
    /// The precondition's test in CEL, unless a comparison's field is a JSONPath that CEL would not
    /// read.
    pub fn to_cel(&self) -> Option<String> {
        if self.conditions.is_empty() {
            return self.expression.clone();
        }
        let is_plain =
            |comparison: &Comparison| !comparison.field.contains(['{', '$', '?', '*', '-']);
        let tests = Vec::from_iter(
            self.conditions
                .iter()
                .map(|comparison| comparison.to_cel(&comparison.field)),
        );
        (self.conditions.iter().all(is_plain)).then(|| tests.join(" && "))
    }
}

impl LifecycleAction {
    pub fn when(step: &Option<Self>) -> Option<&str> {
        Some(&step.as_ref()?.when.as_ref()?.expression)
    }
}

impl Resource {
    /// Whether this may be the Namespace that `other` is in. Names with templates may be equal.
    pub fn may_be_namespace_of(&self, other: &Self) -> bool {
        let (name, namespace) = (self.object_name(), other.namespace());
        let is_namespace = match text(&self.manifest, "/kind") {
            // The manifest is a template, or in a file.
            "" => self.namespace().is_empty(),
            kind => kind == "Namespace",
        };
        let may_be_equal = name == namespace
            || name.is_empty()
            || (name.contains("{{") && namespace.contains("{{"));
        is_namespace && !namespace.is_empty() && may_be_equal
    }

    fn object_name(&self) -> &str {
        let discovered = self
            .discovery
            .as_ref()
            .map(|discovery| discovery.by_name.as_str());
        (discovered.filter(|name| !name.is_empty()))
            .unwrap_or(text(&self.manifest, "/metadata/name"))
    }

    fn namespace(&self) -> &str {
        let discovered = self
            .discovery
            .as_ref()
            .map(|discovery| discovery.namespace.as_str());
        let discovered = discovered.filter(|namespace| !["", "*"].contains(namespace));
        discovered.unwrap_or(text(&self.manifest, "/metadata/namespace"))
    }
}
