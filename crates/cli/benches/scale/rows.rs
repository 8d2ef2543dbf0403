//! The benchmark's table: each input, and the runs on it.

use crate::inputs;
use crate::program::Program;

/// How a run's CPU time may grow with its input.
#[derive(Clone, Copy)]
pub enum Growth {
    Linear,
    /// Each call to a policy reads the whole input, as that call would at admission.
    Square,
}

/// One run, with the answer that it must give.
#[derive(Clone, Copy)]
pub struct Row {
    pub program: Program,
    pub args: &'static str,
    pub status: i32,
    /// Words that the run prints.
    pub words: &'static str,
    /// How often the run prints those words for each ten clusters. 0 means at least once in all.
    pub per_ten: usize,
    pub growth: Growth,
    /// Whether the row runs only when an argument chooses it.
    pub is_optional: bool,
}

const fn row(args: &'static str, status: i32, words: &'static str, per_ten: usize) -> Row {
    Row {
        program: Program::Command,
        args,
        status,
        words,
        per_ten,
        growth: Growth::Linear,
        is_optional: false,
    }
}

/// Reading a dump takes half a minute or more, whichever command does it. So a whole run has each
/// command and each format at least once, and the other pairs are optional.
const fn optional(row: Row) -> Row {
    Row {
        is_optional: true,
        ..row
    }
}

const BLOCKS_DRAIN: &str = r#""rule": "blocks-drain""#;
const HANGS: &str = r#""outcome": "hangs""#;
const STUCK: &str = r#""since":"#;
const HOSTED_CLUSTER: &str = r#""kind": "HostedCluster""#;
const PROTECTED: &str = r#""rule": "protected""#;
const MISSING_BUDGET: &str = r#""rule": "missing-budget""#;

/// The report lists each target once, and again under each of the ten findings that they share.
const LISTED_TARGET: &str = r#"  "files/team-"#;

const BEFORE: &str = "check new --before old -o json";

const CHECK_DUMP: Row = row("check dump -o json", 1, BLOCKS_DRAIN, 1);
const CAN_DRAIN_DUMP: Row = row("can-drain --from dump -o json", 1, HANGS, 3);
const STUCK_DUMP: Row = row("stuck --from dump -o json", 1, STUCK, 1);
const PROTECTED_DUMP: Row = row("protected --from dump -o json", 0, HOSTED_CLUSTER, 10);
const INSTALLER: Row = row(
    "check files --installer installer --rbac rbac.yaml -o json",
    1,
    r#""kind": "RoleBinding""#,
    10,
);
const TEST: Row = row("test case.yaml", 0, "1 passed", 0);

#[rustfmt::skip]
pub const TABLE: &[(&str, inputs::Writer, &[Row])] = &[
    ("Live", inputs::live, &[
        row("check --cluster -o json", 1, BLOCKS_DRAIN, 1),
        row("can-drain -o json", 1, HANGS, 3),
        row("stuck -o json", 1, STUCK, 1),
        row("protected -o json", 1, HOSTED_CLUSTER, 10),
        row("report -o json", 1, BLOCKS_DRAIN, 1),
        row("doctor", 1, "polic", 0),
    ]),
    ("JSON dump", inputs::json_dump, &[CHECK_DUMP, optional(CAN_DRAIN_DUMP), optional(STUCK_DUMP), PROTECTED_DUMP]),
    ("YAML dump", inputs::yaml_dump, &[optional(CHECK_DUMP), CAN_DRAIN_DUMP, optional(STUCK_DUMP), optional(PROTECTED_DUMP)]),
    ("Gzipped JSON dump", inputs::gzipped_dump, &[Row { args: "stuck --from dump.gz -o json", ..STUCK_DUMP }]),
    ("A file of 100 manifests for each cluster", inputs::manifests, &[
        row("check files", 1, "deny[missing-budget]", 50),
        row("check files -o short", 1, "[missing-budget]", 50),
        row("check files -o json", 1, MISSING_BUDGET, 50),
        row("check files -o sarif", 1, r#""ruleId""#, 50),
        row("check files -o junit", 1, "<failure", 50),
        row("check files -o github", 1, "::error", 50),
    ]),
    ("As many manifests in one namespace", inputs::one_namespace, &[row("check files -o json", 1, MISSING_BUDGET, 50)]),
    ("20 manifests for each, with known findings", inputs::baselined, &[
        row("check files/* --separately --baseline baseline.json", 0, "in the baseline", 0),
    ]),
    ("3 overlays for each 10 clusters, on a base of 200 manifests", inputs::overlays, &[
        row("check files --render -o json", 1, LISTED_TARGET, 33),
    ]),
    ("An ApplicationSet makes each from one chart, and one changes", inputs::application_set, &[
        row("check new --render --before old -o json", 1, PROTECTED, 0),
        optional(row("check new --render --before old --render-all -o json", 1, PROTECTED, 0)),
    ]),
    ("Half the Clusters go, with their Namespaces", inputs::deleted_clusters, &[row(BEFORE, 1, r#""kind": "Cluster""#, 5)]),
    ("Half the HostedClusters go, whose owner is in no file", inputs::deleted_orphans, &[row(BEFORE, 1, HOSTED_CLUSTER, 5)]),
    ("As many CRDs go as there are Clusters", inputs::deleted_definitions, &[row(BEFORE, 1, PROTECTED, 1)]),
    ("20 or 200 faulty budgets change in one namespace", inputs::changed_faulty_budgets, &[
        Row { growth: Growth::Square, ..row(BEFORE, 0, BLOCKS_DRAIN, 2) },
    ]),
    ("A binding and a role's rule for each; the installer lacks one rule", inputs::role_nearly_held, &[INSTALLER]),
    ("The same, where it holds another rule in each namespace", inputs::role_lacked, &[INSTALLER]),
    ("100 watch events for each", inputs::watch, &[row("check watch.json -o json", 0, r#""findings""#, 0)]),
    ("A case with 2 steps in a namespace for each", inputs::case_in_many_namespaces, &[TEST]),
    ("A case with 40 or 400 steps in one namespace", inputs::case_in_one_namespace, &[Row { growth: Growth::Square, ..TEST }]),
    ("100 audit events for each", inputs::audit_log, &[row("report --from audit.log --log-only -o json", 1, "missing-budget", 0)]),
    ("4 manifests for each", inputs::few_manifests, &[row("kwctl files --out requests", 0, "kwctl run", 0)]),
    ("11 objects of each, in the playground's entry point built natively", inputs::small_control_planes, &[
        Row { program: Program::Playground, ..row("check dump", 0, r#""rule":"blocks-drain""#, 0) },
    ]),
    ("None", inputs::nothing, &[
        row("explain missing-budget", 0, "maxUnavailable", 0),
        row("schema", 0, "ha-pdb", 0),
    ]),
];
