//! The users that controllers run as: from the settings, or else the upstream defaults.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::conditions::model::{Alternative, Lifecycle, Names, Resource};
use crate::upstream::controllers::Controller;
use crate::value::invalid::Invalid;
use crate::value::text;

#[derive(Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(transparent)]
pub struct ControllerUsers(BTreeMap<String, Names>);

impl ControllerUsers {
    /// Whether the settings list the controller in the `untilConfigured` of an alternative, which
    /// then no longer applies.
    pub fn closes(&self, alternative: &Alternative) -> bool {
        let until = alternative.until_configured.as_deref();
        until.is_some_and(|name| self.0.contains_key(name))
    }

    /// Whether `user` is that controller, for an object in `namespace`.
    pub fn runs_as(&self, name: &str, user: &str, namespace: &str) -> bool {
        let matches = |glob: &str| text::glob(&glob.replace("{namespace}", namespace), user);
        match self.0.get(name) {
            Some(users) => users.iter().any(matches),
            None => Controller::find(name)
                .is_some_and(|controller| controller.users(namespace).any(|known| known == user)),
        }
    }

    /// Whether `user` has the name of that controller's ServiceAccount, and the settings do not
    /// say where the real one is.
    pub fn may_run_as(&self, name: &str, user: &str) -> bool {
        !self.0.contains_key(name)
            && Controller::find(name)
                .is_some_and(|controller| controller.has_account_named_as(user))
    }

    /// Refuses a gate that names an unknown controller, or that nobody can pass once these
    /// controllers are configured. Also refuses a controller that no gate names, or that has an
    /// empty user.
    pub fn validate(&self, resources: &[Resource]) -> Result<(), Invalid> {
        if let Some((name, _)) = self.0.iter().find(|(_, users)| users.has("")) {
            let error = Invalid::new("an empty user would lock the controller out");
            return Err(error.within(name).within("controllers"));
        }
        let mut used: Vec<_> = Controller::settings().collect();
        let listed = self.0.keys().map(String::as_str);
        let known: Vec<_> = used.iter().copied().chain(listed).collect();
        for (resource_index, resource) in resources.iter().enumerate() {
            for (gate_index, gate) in resource.gates.iter().enumerate() {
                if gate.alternatives.iter().all(|alternative| {
                    self.closes(alternative) || alternative.lifecycle == Some(Lifecycle::Live)
                }) {
                    let cause = "nobody can pass this gate now that its controller is configured";
                    let path =
                        format!("resources[{resource_index}].gates[{gate_index}].alternatives");
                    return Err(Invalid::new(cause).within(&path));
                }
                for (index, alternative) in gate.alternatives.iter().enumerate() {
                    let names = [
                        ("controller", &alternative.controller),
                        ("untilConfigured", &alternative.until_configured),
                    ];
                    for (key, name) in names {
                        let Some(name) = name.as_deref() else {
                            continue;
                        };
                        if !known.contains(&name) {
                            let path = format!(
                                "resources[{resource_index}].gates[{gate_index}].alternatives[{index}].{key}"
                            );
                            return Err(text::unknown("controller", name, &known).within(&path));
                        }
                        used.push(name);
                    }
                }
            }
        }
        match self.0.keys().find(|name| !used.contains(&name.as_str())) {
            Some(name) => {
                let error = text::unknown("controller", name, &used);
                Err(error.within(name).within("controllers"))
            }
            None => Ok(()),
        }
    }
}
