use fleetwarden_manifests::Reader;

use super::*;

const DEPLOYER: &str = "system:serviceaccount:ci:deployer";
const BUDGET: &str = "{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}}";
const NAMESPACE: &str = "{apiVersion: v1, kind: Namespace, metadata: {name: shop}}";
const ACCOUNT: &str = "{kind: ServiceAccount, name: deployer, namespace: ci}";
const ALL: &str = "{apiGroups: ['*'], resources: ['*'], verbs: ['*']}";

fn rbac(kind: &str, metadata: &str, rest: &str) -> String {
    format!(
        "---\n{{apiVersion: rbac.authorization.k8s.io/v1, kind: {kind}, metadata: {{{metadata}}}, {rest}}}\n"
    )
}

fn bind(kind: &str, namespace: &str, role: &str, subject: &str) -> String {
    let (role_kind, role) = role.split_once('/').unwrap();
    let rest = format!("roleRef: {{kind: {role_kind}, name: {role}}}, subjects: [{subject}]");
    rbac(kind, &format!("name: b, namespace: {namespace}"), &rest)
}

/// A Role in `shop` with these rules, bound to the deployer.
fn role(rules: &str) -> String {
    rbac("Role", "name: r", &format!("rules: [{rules}]"))
        + &bind("RoleBinding", "shop", "Role/r", ACCOUNT)
}

fn report(rbac: &str, objects: &str) -> Report {
    let read = |text: &str| Reader::new("shop").read("input.yaml", text.as_bytes());
    Installer::new(DEPLOYER, &read(rbac)).check(&read(objects))
}

/// What the deployer may not do with the last object, as the cause words it.
fn refused(rbac: &str, objects: &str) -> String {
    let report = report(rbac, objects);
    assert!(report.problems.is_empty(), "{:?}", report.problems);
    let cause = report.findings.last().map_or("", |finding| &finding.cause);
    cause.replace(&format!("{DEPLOYER} may not "), "")
}

#[test]
fn the_rule_that_a_finding_prints_repairs_it() {
    let narrow = "{apiGroups: [apps], resources: ['*'], verbs: ['*']}";
    let finding = report(&role(narrow), BUDGET).findings.remove(0);
    assert!(
        finding
            .cause
            .ends_with("create or patch poddisruptionbudgets.policy in namespace shop.")
    );
    let rules =
        fleetwarden_manifests::from_yaml::<serde_json::Value>(finding.snippet.unwrap().as_bytes());
    let rules = rules.unwrap().to_string();
    assert_eq!(refused(&role(&rules[1..rules.len() - 1]), BUDGET), "");
}

#[test]
fn resource_names_allow_a_patch_and_never_a_create() {
    let named = |name| {
        role(&format!(
            "{{apiGroups: [policy], resources: ['*'], verbs: ['*'], resourceNames: ['{name}']}}"
        ))
    };
    assert!(refused(&named("web"), BUDGET).starts_with("create pod"));
    assert!(refused(&named("*"), BUDGET).starts_with("create or patch"));
}

#[test]
fn a_generated_name_is_never_patched() {
    let creator = role("{apiGroups: ['*'], resources: ['*'], verbs: [create]}");
    assert!(refused(&creator, BUDGET).starts_with("patch pod"));
    assert_eq!(
        refused(&creator, &BUDGET.replace("name:", "generateName:")),
        ""
    );
}

#[test]
fn a_role_binding_reaches_only_its_namespace() {
    let admin = |kind, namespace| bind(kind, namespace, "ClusterRole/cluster-admin", ACCOUNT);
    assert_eq!(refused(&admin("RoleBinding", "shop"), BUDGET), "");
    assert_ne!(refused(&admin("RoleBinding", "other"), BUDGET), "");
    assert_eq!(
        refused(&admin("RoleBinding", "shop"), NAMESPACE),
        "create namespaces at cluster scope."
    );
    assert_eq!(
        refused(&admin("ClusterRoleBinding", "other"), NAMESPACE),
        ""
    );
}

#[test]
fn subjects_match_by_name_and_by_a_service_accounts_groups() {
    for (subject, matches) in [
        (
            "{kind: User, name: 'system:serviceaccount:ci:deployer'}",
            true,
        ),
        ("{kind: User, name: deployer}", false),
        ("{kind: ServiceAccount, name: deployer}", false),
        ("{kind: Group, name: 'system:serviceaccounts:ci'}", true),
        ("{kind: Group, name: 'system:serviceaccounts:shop'}", false),
        ("{kind: Group, name: 'system:serviceaccounts'}", true),
        ("{kind: Group, name: 'system:authenticated'}", true),
        ("{kind: Group, name: 'system:unauthenticated'}", false),
    ] {
        let binding = bind("RoleBinding", "shop", "ClusterRole/cluster-admin", subject);
        assert_eq!(refused(&binding, BUDGET).is_empty(), matches, "{subject}");
    }
}

#[test]
fn aggregation_is_followed_through_levels_and_cycles() {
    let gather = |metadata, selector| {
        let rest =
            format!("aggregationRule: {{clusterRoleSelectors: [{selector}]}}, rules: [{ALL}]");
        rbac("ClusterRole", metadata, &rest)
    };
    let tiers = "{matchExpressions: [{key: tier, operator: In, values: [top, leaf]}]}";
    let middle = gather("name: middle, labels: {tier: middle}", tiers)
        + &bind("ClusterRoleBinding", "x", "ClusterRole/top", ACCOUNT);
    let top = |metadata| gather(metadata, "{matchLabels: {tier: middle}}") + &middle;
    let leaf = rbac(
        "ClusterRole",
        "name: leaf, labels: {tier: leaf}",
        &format!("rules: [{ALL}]"),
    );

    let written = top("name: top, labels: {tier: top}");
    assert_ne!(refused(&written, BUDGET), "");
    assert_eq!(refused(&(written + &leaf), BUDGET), "");
    assert_eq!(refused(&top("name: top, resourceVersion: '7'"), BUDGET), "");
}

#[test]
fn a_role_that_the_input_lacks_is_named() {
    let binding = bind("RoleBinding", "shop", "ClusterRole/edit", ACCOUNT);
    assert!(refused(&binding, BUDGET).contains("bound to ClusterRole edit, which"));
}

#[test]
fn a_definition_gives_the_plural_and_the_scope() {
    let objects = "{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: mice.pets.example},
  spec: {group: pets.example, scope: Cluster, names: {kind: Mouse, plural: mice}}}
---
{apiVersion: pets.example/v1, kind: Mouse, metadata: {name: a}}";
    assert_eq!(
        refused(&role(ALL), objects),
        "create or patch mice.pets.example at cluster scope."
    );
}

#[test]
fn a_malformed_role_is_a_problem_with_its_place() {
    let problems = report(&role("{verbs: create}"), BUDGET).problems;
    assert!(
        problems[0]
            .cause
            .starts_with("Role shop/r: rules[0].verbs: invalid type"),
        "{problems:?}"
    );
}

/// The level of the finding on the last object, if it has one.
fn level(rbac: &str, objects: &str) -> Option<Level> {
    let findings = report(rbac, objects).findings;
    let line = objects.lines().count();
    let on_last = findings
        .iter()
        .find(|finding| finding.location.position.unwrap().line == line);
    on_last.map(|finding| finding.level)
}

#[test]
fn an_installer_that_can_create_an_object_in_some_way_is_only_warned() {
    for (verbs, expected) in [
        ("verbs: [create, patch]", None),
        ("verbs: [create]", Some(Level::Warn)),
        (
            "verbs: [create, patch], resourceNames: [web]",
            Some(Level::Warn),
        ),
        ("verbs: [create], resourceNames: [web]", Some(Level::Deny)),
        ("verbs: [patch]", Some(Level::Deny)),
    ] {
        let rule = format!("{{apiGroups: ['*'], resources: ['*'], {verbs}}}");
        assert_eq!(level(&role(&rule), BUDGET), expected, "{verbs}");
    }
}

const WRITER: &str =
    "{apiGroups: [rbac.authorization.k8s.io], resources: ['*'], verbs: [create, patch]}";

fn core(rest: &str) -> String {
    format!("{{apiGroups: [''], {rest}}}")
}

fn special(verb: &str, rest: &str) -> String {
    format!("{{apiGroups: [rbac.authorization.k8s.io], verbs: [{verb}], {rest}}}")
}

#[test]
fn a_role_may_give_what_every_user_has() {
    let installer = role(&special("create, patch, get", "resources: [roles]"));
    let new = |resource| {
        let rule = format!(
            "{{apiGroups: [authorization.k8s.io], resources: [{resource}], verbs: [create]}}"
        );
        rbac("Role", "name: new", &format!("rules: [{rule}]"))
    };
    assert_eq!(level(&installer, &new("selfsubjectaccessreviews")), None);
    assert_eq!(
        level(&installer, &new("subjectaccessreviews")),
        Some(Level::Deny)
    );
}

#[test]
fn a_role_needs_its_own_rules_or_escalate() {
    let wanted = core("resources: [pods/log], verbs: [get, list]");
    let new = rbac("Role", "name: new", &format!("rules: [{wanted}]"));
    for (held, expected) in [
        (wanted.clone(), None),
        (core("resources: ['*/log'], verbs: ['*']"), None),
        (
            core("resources: [pods, pods/*], verbs: ['*']"),
            Some(Level::Deny),
        ),
        (core("resources: ['*'], verbs: [get]"), Some(Level::Deny)),
        (
            core("resources: ['*'], verbs: ['*'], resourceNames: [a]"),
            Some(Level::Deny),
        ),
        (special("escalate", "resources: [roles]"), None),
        (
            special("escalate", "resources: [clusterroles]"),
            Some(Level::Deny),
        ),
        (
            special("escalate", "resources: [roles], resourceNames: [new]"),
            Some(Level::Warn),
        ),
    ] {
        assert_eq!(
            level(&role(&format!("{WRITER}, {held}")), &new),
            expected,
            "{held}"
        );
    }
    assert_eq!(
        refused(
            &role(&format!(
                "{WRITER}, {}",
                core("resources: ['*'], verbs: [get]")
            )),
            &new
        ),
        r#"escalate roles in namespace shop, and does not itself hold {apiGroups: [""], resources: ["pods/log"], verbs: ["list"]}."#
    );
}

#[test]
fn a_binding_needs_its_roles_rules_or_bind() {
    let wanted = core("resources: [pods], verbs: [get]");
    let reader = rbac("ClusterRole", "name: reader", &format!("rules: [{wanted}]"));
    let binding = bind("RoleBinding", "shop", "ClusterRole/reader", ACCOUNT);
    for (held, expected) in [
        (wanted, None),
        (core("resources: [pods], verbs: [list]"), Some(Level::Deny)),
        (
            special("bind", "resources: [clusterroles], resourceNames: [reader]"),
            None,
        ),
        (
            special("bind", "resources: [clusterroles], resourceNames: [other]"),
            Some(Level::Deny),
        ),
        (special("bind", "resources: [roles]"), Some(Level::Deny)),
    ] {
        let own = role(&format!("{WRITER}, {held}"));
        assert_eq!(
            level(&own, &(reader.clone() + &binding)),
            expected,
            "{held}"
        );
        assert_eq!(level(&(own + &reader), &binding), expected, "{held}");
    }
    let unknown = report(&role(WRITER), &binding);
    assert!(unknown.findings.is_empty());
    assert_eq!(
        unknown.unjudged[0].reason,
        Reason::UnknownRole("ClusterRole reader".into())
    );
}

#[test]
fn an_aggregation_needs_all_that_cluster_admin_has() {
    let gatherer = rbac(
        "ClusterRole",
        "name: new",
        "aggregationRule: {clusterRoleSelectors: [{}]}",
    );
    let all_resources = "{apiGroups: ['*'], resources: ['*'], verbs: [create, patch, get]}";
    let held = rbac(
        "ClusterRole",
        "name: r",
        &format!("rules: [{all_resources}]"),
    );
    let bound = |role| held.clone() + &bind("ClusterRoleBinding", "x", role, ACCOUNT);
    assert_eq!(level(&bound("ClusterRole/r"), &gatherer), Some(Level::Deny));
    assert_eq!(level(&bound("ClusterRole/cluster-admin"), &gatherer), None);
}

#[test]
fn a_question_reads_only_the_rules_that_may_answer_it() {
    let rules = (0..100).flat_map(|number| {
        let word = &*format!("w{number}");
        [(word, "r"), ("g", word)]
            .map(|(group, resource)| rule::PolicyRule::new(&["get"], group, resource, ""))
    });
    let rules = Vec::from_iter(rules);
    let set = rule_set::RuleSet::new(&Vec::from_iter(&rules));
    for (group, resource) in [("w7", "r"), ("g", "w7")] {
        let access = rule::Access {
            verb: "get",
            group,
            resource,
            namespace: "",
            name: "",
        };
        assert!(set.allows(access));
        assert_eq!(set.candidates(access).count(), 1);
    }
}

#[test]
fn an_aggregated_role_is_compared_once_for_all_namespaces_with_the_same_grants() {
    let gathers = "aggregationRule: {clusterRoleSelectors: [{matchLabels: {part: big}}]}";
    let mut text = rbac("ClusterRole", "name: big", gathers);
    for number in 0..50 {
        let rule = format!("rules: [{{apiGroups: [g], resources: [r{number}], verbs: [get]}}]");
        text += &rbac(
            "ClusterRole",
            &format!("name: s{number}, labels: {{part: big}}"),
            &rule,
        );
        text += &bind(
            "RoleBinding",
            &format!("all{number}"),
            "ClusterRole/big",
            ACCOUNT,
        );
        text += &bind(
            "RoleBinding",
            &format!("one{number}"),
            "ClusterRole/s0",
            ACCOUNT,
        );
    }
    let inputs = Reader::new("shop").read("rbac.yaml", text.as_bytes());
    let installer = Installer::new(DEPLOYER, &inputs);
    let roles = Roles::among(&installer.rbac);
    let mut shortfalls = Shortfalls::new(&installer.grants);
    let big = (model::RbacKind::ClusterRole, "", "big");
    for number in 0..50 {
        let mut lacking = |prefix| {
            shortfalls
                .of(big, &roles, &format!("{prefix}{number}"))
                .ok()
                .unwrap()
        };
        assert_eq!(lacking("all"), None);
        assert!(lacking("one").unwrap().ends_with(" and 46 more"));
        assert!(lacking("none").unwrap().ends_with(" and 47 more"));
    }
    assert_eq!(shortfalls.answers.len(), 3);
}

#[test]
fn the_index_counts_what_a_comparison_of_every_rule_finds() {
    let wanted = [
        core("resources: [pods, pods/log, secrets], verbs: [get, list]"),
        core("resources: [configmaps], resourceNames: [a, b], verbs: [get]"),
        "{apiGroups: [apps, '*'], resources: [deployments, '*'], verbs: [get]}".to_owned(),
        "{nonResourceURLs: [/metrics, /logs/*], verbs: [get]}".to_owned(),
    ];
    let others = [
        ALL.to_owned(),
        core("resources: ['*/log'], verbs: ['*']"),
        core("resources: ['*'], verbs: [get]"),
        "{apiGroups: ['*'], resources: [deployments], verbs: [get]}".to_owned(),
        "{apiGroups: ['*'], resources: ['*'], resourceNames: [a], verbs: [get]}".to_owned(),
        "{nonResourceURLs: ['/l*'], verbs: ['*']}".to_owned(),
    ];
    let rules = format!("rules: [{}]", wanted.join(", "));
    let big = rbac("ClusterRole", "name: big", &rules);
    let id = (model::RbacKind::ClusterRole, "", "big");
    let held = || wanted.iter().chain(&others);
    for (first, second) in held().flat_map(|first| held().map(move |second| (first, second))) {
        let text = role(&format!("{first}, {second}")) + &big;
        let inputs = Reader::new("default").read("rbac.yaml", text.as_bytes());
        let Installer { rbac, grants, .. } = &Installer::new(DEPLOYER, &inputs);
        let roles = Roles::among(rbac);
        let lacking = grants.lacking(roles.rules(id).unwrap(), &grants.held_in("shop"));
        assert_eq!(
            Shortfalls::new(grants).of(id, &roles, "shop").ok(),
            Some(refusal::listed(&lacking, lacking.len())),
            "{first}, {second}"
        );
    }
}
