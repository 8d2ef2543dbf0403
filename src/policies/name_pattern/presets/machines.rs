//! How a pool or a control plane names its machines. Each cloud's file says what those names must be.

use super::*;

/// Where the kinds of [`BY_OWNER`] and [`BY_TEMPLATE`] name their cloud, in each of their versions.
pub(super) const TEMPLATE_KIND: &str = "spec.template.spec.infrastructureRef.kind\
    |spec.machineTemplate.infrastructureRef.kind\
    |spec.machineTemplate.spec.infrastructureRef.kind\
    |spec.infrastructureTemplate.kind";

pub(super) const DEFAULT_NAMES: When = is_not!(
    "spec.machineNaming.template|spec.machineNamingStrategy.template",
    "?*"
);

/// Cluster API cuts a machine's name to 58 characters and five random ones, so only the start of
/// its owner's name counts.
pub(super) const PREFIX: Option<Shorten> = Some(Shorten {
    over: 58,
    keep_first: 58,
    insert: Borrowed(""),
    keep_last: 0,
});

/// The name of a MachineDeployment or a KubeadmControlPlane starts those of its machines.
pub(super) const BY_OWNER: NameRule = NameRule {
    kinds: kinds![MACHINE_DEPLOYMENT, KUBEADM_CONTROL_PLANE],
    template: text!("{name}-{random:5}"),
    shorten_name: PREFIX,
    ..BLANK
};

/// These control planes give `external.CreateFromTemplate` no name, so Cluster API derives one from
/// the machine template's.
pub(super) const BY_TEMPLATE: NameRule = NameRule {
    kinds: kinds![RKE2_CONTROL_PLANE, K3S_CONTROL_PLANE, TALOS_CONTROL_PLANE],
    field: texts![
        "spec.machineTemplate.infrastructureRef.name",
        "spec.machineTemplate.spec.infrastructureRef.name",
        "spec.infrastructureTemplate.name",
    ],
    template: text!("{value}-{random:5}"),
    hint: text!("The machine template needs that name too."),
    ..BLANK
};

/// [`BY_TEMPLATE`] for a cloud that takes a letter first, and no dots. A name that is cut may lose
/// its bad character, so it is left to the rule on the machine itself.
pub(super) const LETTER_FIRST_BY_TEMPLATE: NameRule = NameRule {
    hashed_over: Some(63),
    becomes: text!("the instance name"),
    characters: LETTER_FIRST_LABEL.characters,
    first: LETTER_FIRST_LABEL.first,
    ..BY_TEMPLATE
};

/// [`BY_OWNER`] for such a cloud.
pub(super) const LETTER_FIRST_BY_OWNER: NameRule = NameRule {
    becomes: text!("the instance name"),
    characters: LETTER_FIRST_LABEL.characters,
    first: LETTER_FIRST_LABEL.first,
    last: LETTER_FIRST_LABEL.last,
    ..BY_OWNER
};
