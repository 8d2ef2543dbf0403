//! One RBAC rule, and what it allows.

use std::fmt;

use serde::Deserialize;
use serde_json::json;

use super::rule_set::RuleSet;

/// One question to the authorizer. An empty `name` asks about every object.
#[derive(Clone, Copy, Debug)]
pub struct Access<'a> {
    pub verb: &'a str,
    pub group: &'a str,
    pub resource: &'a str,
    pub namespace: &'a str,
    pub name: &'a str,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct PolicyRule {
    verbs: Vec<String>,
    pub api_groups: Vec<String>,
    pub resources: Vec<String>,
    pub resource_names: Vec<String>,
    #[serde(rename = "nonResourceURLs")]
    pub urls: Vec<String>,
}

impl PolicyRule {
    /// The rules of `cluster-admin`.
    pub fn everything() -> [Self; 2] {
        let urls = Self {
            verbs: vec!["*".to_owned()],
            urls: vec!["*".to_owned()],
            ..Self::default()
        };
        [Self::new(&["*"], "*", "*", ""), urls]
    }

    /// What `system:basic-user` and `system:discovery` give every authenticated user.
    pub fn for_authenticated_users() -> [Self; 4] {
        let paths = [
            "/api",
            "/api/*",
            "/apis",
            "/apis/*",
            "/healthz",
            "/livez",
            "/openapi",
            "/openapi/*",
            "/readyz",
            "/version",
            "/version/",
        ];
        let create = |group, resource| Self::new(&["create"], group, resource, "");
        [
            create("authorization.k8s.io", "selfsubjectaccessreviews"),
            create("authorization.k8s.io", "selfsubjectrulesreviews"),
            create("authentication.k8s.io", "selfsubjectreviews"),
            Self {
                verbs: vec!["get".to_owned()],
                urls: paths.map(String::from).into(),
                ..Self::default()
            },
        ]
    }

    pub fn new(verbs: &[&str], group: &str, resource: &str, name: &str) -> Self {
        Self {
            verbs: verbs.iter().map(|&verb| verb.to_owned()).collect(),
            api_groups: vec![group.to_owned()],
            resources: vec![resource.to_owned()],
            resource_names: Vec::from_iter((!name.is_empty()).then(|| name.to_owned())),
            urls: Vec::new(),
        }
    }

    pub fn allows(&self, access: Access<'_>) -> bool {
        let names = &self.resource_names;
        let subresource = access.resource.split_once('/').map(|(_, part)| part);
        let matches_subresource =
            |pattern: &String| subresource.is_some() && pattern.strip_prefix("*/") == subresource;
        has(&self.verbs, access.verb)
            && has(&self.api_groups, access.group)
            && (has(&self.resources, access.resource) || self.resources.iter().any(matches_subresource))
            // Among names, `*` is no wildcard.
            && (names.is_empty() || names.iter().any(|name| name == access.name))
    }

    pub fn allows_url(&self, verb: &str, url: &str) -> bool {
        let covers = |own: &String| {
            own == url || (own.ends_with('*') && url.starts_with(own.trim_end_matches('*')))
        };
        has(&self.verbs, verb) && self.urls.iter().any(covers)
    }

    /// The permissions that this rule gives and none of `held` does, as one rule for each resource,
    /// name or URL.
    pub fn beyond(&self, held: &[&RuleSet]) -> Vec<Self> {
        let lacking = |is_held: &dyn Fn(&RuleSet, &str) -> bool| -> Vec<&str> {
            let verbs = self.verbs.iter().map(String::as_str);
            verbs
                .filter(|verb| !held.iter().any(|set| is_held(set, verb)))
                .collect()
        };
        let unnamed = self.resource_names.is_empty().then_some("");
        let names: Vec<_> = (self.resource_names.iter().map(String::as_str))
            .chain(unnamed)
            .collect();
        let mut rules = Vec::new();
        for group in &self.api_groups {
            for resource in &self.resources {
                for &name in &names {
                    let verbs = lacking(&|set, verb| {
                        set.allows(Access {
                            verb,
                            group,
                            resource,
                            namespace: "",
                            name,
                        })
                    });
                    rules.extend(
                        (!verbs.is_empty()).then(|| Self::new(&verbs, group, resource, name)),
                    );
                }
            }
        }
        for url in &self.urls {
            let verbs = lacking(&|set, verb| set.allows_url(verb, url));
            rules.extend((!verbs.is_empty()).then(|| Self {
                verbs: verbs.into_iter().map(str::to_owned).collect(),
                urls: vec![url.clone()],
                ..Self::default()
            }));
        }
        rules
    }

    /// The rule as a YAML item of a role's `rules`.
    pub fn to_yaml(&self) -> String {
        format!("- {}\n", self.fields().join("\n  "))
    }

    /// Each field as `key: value`. The values are JSON, which is valid YAML and keeps odd names as
    /// strings.
    fn fields(&self) -> Vec<String> {
        let fields = [
            ("apiGroups", &self.api_groups),
            ("resources", &self.resources),
            ("resourceNames", &self.resource_names),
            ("nonResourceURLs", &self.urls),
            ("verbs", &self.verbs),
        ];
        let given = fields.iter().filter(|(_, list)| !list.is_empty());
        given
            .map(|(key, list)| format!("{key}: {}", json!(list)))
            .collect()
    }
}

impl fmt::Display for PolicyRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{{{}}}", self.fields().join(", "))
    }
}

fn has(list: &[String], wanted: &str) -> bool {
    list.iter().any(|item| item == "*" || item == wanted)
}
