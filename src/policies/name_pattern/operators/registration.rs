//! The operators' kinds, and the writes to them that make or change a name.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use strum::VariantArray;

use super::{Mapping, provider};
use crate::policy::cel::{self, Cel};
use crate::policy::registration::OptionalKinds;
use crate::upstream::cloud_operators::{CloudOperator, NAME_PARAMETER};

/// The kinds of each operator.
pub fn optional_kinds() -> &'static [OptionalKinds] {
    static ALL: LazyLock<Vec<OptionalKinds>> =
        LazyLock::new(|| Vec::from_iter(CloudOperator::VARIANTS.iter().copied().map(of_operator)));
    &ALL
}

fn of_operator(operator: CloudOperator) -> OptionalKinds {
    let mut groups = BTreeMap::<_, BTreeMap<_, _>>::new();
    let mut kinds_by_field = BTreeMap::<_, BTreeSet<_>>::new();
    let mut domains = BTreeSet::<&str>::new();
    let mappings = Mapping::all().filter(|(mapping, _)| mapping.kind.operator() == operator);
    for (Mapping { cloud, kind, .. }, _) in mappings {
        for group in kind.groups(cloud) {
            let resources = groups.entry(group).or_default();
            resources.insert(kind.name, kind.resource());
        }
        let kinds = kinds_by_field.entry(kind.field()).or_default();
        kinds.insert(kind.name);
        domains.extend(kind.domains(cloud));
    }
    let is_in = |domain| Cel::test(format!("request.kind.group.endsWith('{domain}')"));
    let renames =
        (kinds_by_field.into_iter()).map(|(field, kinds)| renames(operator, field, kinds));
    let is_update = Cel::test("request.operation == 'UPDATE'");
    let names = Cel::any([
        Cel::test("request.operation == 'CREATE'"),
        Cel::all([is_update, Cel::is_live(), Cel::any(renames)]),
    ]);
    OptionalKinds {
        groups,
        condition: Cel::all([Cel::any(domains.into_iter().map(is_in)), names]),
        turned_off_by: ("disablePresets", provider(operator).into()),
    }
}

/// The condition that an UPDATE changes the name of one of `kinds`, which have it in `field`.
fn renames(operator: CloudOperator, field: &str, kinds: BTreeSet<&str>) -> Cel {
    match operator {
        // The external name of a kind with the parameter is an ID, which the provider fills in.
        CloudOperator::Crossplane if field != NAME_PARAMETER => {
            let has_parameter = format!("object{}.hasValue()", cel::select(NAME_PARAMETER));
            Cel::all([changes_name(field), Cel::test(format!("!{has_parameter}"))])
        }
        _ if operator.defaults_to_own_name(field) => changes_name(field),
        // One kind's name is a reference in another, where the controller may fill it in.
        CloudOperator::Ack if field != operator.name_field() => {
            let is_kind = Cel::test(cel::is_one_of("request.kind.kind", kinds));
            Cel::all([is_kind, Cel::changes([field])])
        }
        _ => Cel::changes([field]),
    }
}

/// The condition that an UPDATE changes a field whose default is the object's own name. It is false
/// when an operator writes that default into the field.
pub fn changes_name(field: &str) -> Cel {
    let name = format!("{}.orValue(object.metadata.name)", cel::select(field));
    Cel::test(format!("object{name} != oldObject{name}"))
}
