//! The users that controllers run as: from the settings, or else the upstream defaults.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::{
    conditions::{
        model::{Names, Resource},
        presets::CONTROLLERS,
    },
    invalid::Invalid,
    text,
};

#[derive(Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(transparent)]
pub struct Controllers(BTreeMap<String, Names>);

impl Controllers {
    /// Whether the settings list this controller.
    pub fn is_configured(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    pub fn runs_as(&self, name: &str, user: &str) -> bool {
        match self.0.get(name) {
            Some(users) => text::any_glob(&users.0, user),
            None => (CONTROLLERS.iter())
                .any(|&(known, users)| known == name && text::any_glob(users, user)),
        }
    }

    /// Refuses a gate that names an unknown controller, and a controller that no gate names.
    pub fn validate(&self, resources: &[Resource]) -> Result<(), Invalid> {
        let mut used: Vec<_> = CONTROLLERS.iter().map(|&(name, _)| name).collect();
        let listed = self.0.keys().map(String::as_str);
        let known: Vec<_> = used.iter().copied().chain(listed).collect();
        for (r, resource) in resources.iter().enumerate() {
            for (g, gate) in resource.gates.iter().enumerate() {
                for (a, alternative) in gate.alternatives.iter().enumerate() {
                    let names = [
                        ("controller", &alternative.controller),
                        ("untilConfigured", &alternative.until_configured),
                    ];
                    for (key, name) in names {
                        let Some(name) = name.as_deref() else {
                            continue;
                        };
                        if !known.contains(&name) {
                            let path = format!("resources[{r}].gates[{g}].alternatives[{a}].{key}");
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
