//! kubectl and helm against the published modules, behind the chart's rules and conditions.

pub mod cases;
pub mod guard;
mod manual;
mod never_wedged;
pub mod objects;
mod origins;
mod protection;
mod reach;
pub mod release;
mod rollout;
mod tools;
pub mod upgrade;

use anyhow::Result;

use crate::kubewarden::Kubewarden;

/// A test that deploys the chart with the values that it needs, and works in its own namespaces.
pub type Test = fn(&mut Kubewarden) -> Result<()>;

macro_rules! named {
    ($($module:ident::$test:ident,)*) => {
        &[$((concat!("admission::", stringify!($test)), $module::$test),)*]
    };
}

pub const TESTS: &[(&str, Test)] = named![
    origins::a_dotted_aks_name_is_denied,
    origins::the_api_server_refuses_a_dotted_stateful_set,
    origins::an_operator_without_a_budget_is_denied,
    origins::a_deleted_vm_may_not_run_again,
    origins::a_running_vm_may_not_be_orphaned,
    origins::a_ready_pool_that_cannot_repair_is_warned_of,
    origins::an_adapter_may_not_finalize_a_live_resource,
    rollout::the_audit_fails_at_every_stage,
    rollout::a_shared_server_runs_a_users_rule,
    reach::a_provider_that_comes_later_is_judged,
    reach::machines_in_a_system_namespace_are_guarded,
    reach::stuck_hosted_clusters_pools_and_namespaces_are_audited,
    manual::the_manuals_helm_commands_work,
    manual::the_manuals_kubectl_commands_work,
    never_wedged::helm_installs_upgrades_and_uninstalls,
    never_wedged::a_namespace_of_violations_deletes,
    never_wedged::an_outage_stops_only_creations,
    never_wedged::a_lagging_list_denies_nothing,
    never_wedged::a_budget_of_any_name_is_waited_for,
    protection::a_protected_cluster_survives_every_route,
    protection::honest_deletions_go_through,
    protection::only_a_marked_object_is_held_in_an_outage,
    protection::the_answers_show_whether_marks_hold,
    tools::a_forced_destroy_passes_after_the_manuals_commands,
    tools::a_paused_cluster_can_be_handed_over,
];
