//! `holds-protected`: the deletion of something that would take a protected object along.

use crate::{
    admission::request::Request,
    kinds::{self, Kind},
    policies::deletion_protection::{
        Write,
        item::{Id, Item},
        role::Role,
    },
    policy::finding::{Action, Fault, Rule},
    value::json::Json,
};

pub const RULE: Rule = Rule {
    id: "holds-protected",
    default: Action::Deny,
    what: "The Namespace, the CRD or a watched owner of a protected object is deleted, or a \
           Namespace or CRD that a protected cluster cannot do without.",
    why: "What follows cannot be stopped. A CRD's objects are deleted without admission, and a \
          refusal of the namespace controller or the garbage collector would only leave the \
          deletion hanging.",
    example: "`kubectl delete namespace fleet`, where `fleet` has a protected Cluster.",
    fix: "If you mean it, run the commands in the message, and delete again.",
};

/// Each costs a get, and a few show what is at stake.
const MOST_NAMED: usize = 5;
/// Owner references may form a circle.
const LONGEST_CHAIN: usize = 8;

pub(super) fn check(write: &Write<'_>) -> Vec<Fault> {
    let Write {
        target,
        inventory,
        request,
    } = *write;
    let within = Some(&*target.namespace).filter(|it| !it.is_empty());
    let deletion = Deletion {
        target,
        others: inventory.everything(within),
        defines: defined_by(request).filter(|_| target.role == Role::Definition),
        orphans: orphans(request),
    };
    let at_stake = (deletion.others.iter()).filter(|it| deletion.loss(it).is_some());
    let fault = |listed: &Item| {
        let item = inventory.get(&listed.namespace, &listed.id).ok()??;
        if item.cluster.is_some()
            && inventory
                .cluster_of(&item)
                .ok()?
                .is_some_and(|it| it.is_deleting)
        {
            return None;
        }
        let cause = format!(
            "Deleting {target} would destroy {}{item}, which is protected.",
            deletion.loss(&item)?,
        );
        Some(write.refusal(&RULE, cause, &item))
    };
    at_stake.filter_map(fault).take(MOST_NAMED).collect()
}

struct Deletion<'a> {
    target: &'a Item,
    others: Vec<Item>,
    /// For a CRD, its group and kind.
    defines: Option<(String, String)>,
    /// Whether the garbage collector is told to leave what the target owns.
    orphans: bool,
}

impl Deletion<'_> {
    /// If `item` is protected and would be harmed, the words that go before its name.
    fn loss(&self, item: &Item) -> Option<String> {
        let is_target = item.id == self.target.id && item.namespace == self.target.namespace;
        if !item.is_protected() || is_target {
            None
        } else if self.takes(item) {
            Some(String::new())
        } else if self.target.role == Role::Namespace && item.is_hosted_in(&self.target.id.name) {
            Some("the control plane of ".into())
        } else {
            let (_, kind) = self.defines.as_ref().filter(|_| self.breaks(item))?;
            Some(format!("each {kind} of "))
        }
    }

    /// Whether `item` goes too, by itself or with a chain of owners.
    fn takes<'s>(&'s self, mut item: &'s Item) -> bool {
        let target = self.target;
        for _ in 0..LONGEST_CHAIN {
            if (target.role == Role::Namespace && item.namespace == target.id.name)
                || self.is_defined(&item.id.group, &item.id.kind)
                || item.is_pool_of(target)
                || (is_owned_by(item, target) && !self.orphans)
            {
                return true;
            }
            let mut others = item.owner.iter().flat_map(|_| &self.others);
            match others.find(|it| is_owned_by(item, it)) {
                Some(owner) => item = owner,
                None => break,
            }
        }
        false
    }

    /// Whether a cluster or a pool has a part of the kind that the target defines.
    fn breaks(&self, whole: &Item) -> bool {
        let is_part = |it: &Item| it.is_pool_of(whole) || whole.is_hosted_in(&it.namespace);
        self.is_needed_by(whole)
            || (self.others.iter()).any(|it| is_part(it) && self.is_needed_by(it))
    }

    fn is_needed_by(&self, item: &Item) -> bool {
        let is_defined = |kind: &Kind| self.is_defined(kind.group, kind.name);
        // A template stands for the machines that are made from it.
        let is_meant = |id: &Id| self.is_defined(&id.group, id.kind.trim_end_matches("Template"));
        // A KubeadmControlPlane's machines are those of the cluster's provider.
        let is_its_machine = |id: &Id| {
            let provider = id.kind.strip_suffix("Cluster");
            provider.is_some_and(|it| self.is_defined(&id.group, &format!("{it}Machine")))
        };
        let references = || item.refers_to.iter();
        is_meant(&item.id)
            || references().any(is_meant)
            || (item.id.is(&kinds::MACHINE_DEPLOYMENT)
                && [kinds::MACHINE_SET, kinds::MACHINE].iter().any(is_defined))
            || (item.id.is(&kinds::HOSTED_CLUSTER) && is_defined(&kinds::HOSTED_CONTROL_PLANE))
            || (references().any(|it| it.is(&kinds::KUBEADM_CONTROL_PLANE))
                && (is_defined(&kinds::MACHINE) || references().any(is_its_machine)))
    }

    fn is_defined(&self, group: &str, kind: &str) -> bool {
        (self.defines.as_ref()).is_some_and(|it| it.0 == group && it.1 == kind)
    }
}

fn is_owned_by(item: &Item, owner: &Item) -> bool {
    item.owner.as_ref() == Some(&owner.id)
        && (owner.namespace.is_empty() || owner.namespace == item.namespace)
}

fn defined_by(request: &Request<'_>) -> Option<(String, String)> {
    let read = |path| Some(request.object.field(path, Json::str).ok()??.into_owned());
    read("spec.group").zip(read("spec.names.kind"))
}

fn orphans(request: &Request<'_>) -> bool {
    let policy = request.options.read("propagationPolicy", Json::str);
    policy.is_ok_and(|it| it.as_deref() == Some("Orphan"))
}
