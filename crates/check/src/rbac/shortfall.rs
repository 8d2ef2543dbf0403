//! Finds the rules of a bound role that the user does not hold. Many bindings name the same role,
//! so each answer is cached.

use std::collections::BTreeMap;

use super::grants::{Grants, SetId};
use super::model::RoleId;
use super::refusal::listed;
use super::roles::Roles;
use super::rule_set::RuleSet;

/// The input does not hold the role.
pub struct UnknownRole;

pub struct Shortfalls<'a> {
    grants: &'a Grants,
    /// For each role, what the user lacks of it before a namespace's last set is counted. Many
    /// namespaces differ in that set alone. Only a role's latest answer is kept, since it is large.
    remainders: BTreeMap<RoleId<'a>, (Vec<SetId>, RuleSet)>,
    pub(super) answers: BTreeMap<(RoleId<'a>, Vec<SetId>), Option<String>>,
}

impl<'a> Shortfalls<'a> {
    pub fn new(grants: &'a Grants) -> Self {
        Self {
            grants,
            remainders: BTreeMap::new(),
            answers: BTreeMap::new(),
        }
    }

    /// Describes the rules of a role that the user does not hold in `namespace`, if there are any.
    /// Every call for one role must pass the same `roles`.
    pub fn of(
        &mut self,
        role: RoleId<'a>,
        roles: &Roles<'_>,
        namespace: &str,
    ) -> Result<Option<String>, UnknownRole> {
        let question = (role, self.grants.held_in(namespace));
        if let Some(answer) = self.answers.get(&question) {
            return Ok(answer.clone());
        }
        let (common, last) = question.1.split_at(question.1.len().saturating_sub(1));
        let remainder = match self.remainders.remove(&role) {
            Some((held, remainder)) if held == common => remainder,
            _ => {
                let rules = roles.rules(role).ok_or(UnknownRole)?;
                RuleSet::new(&Vec::from_iter(&self.grants.lacking(rules, common)))
            }
        };
        // Each rule of a remainder is for one resource or URL, so it either stays or goes.
        let last = self.grants.sets(last);
        let overlapping = last.iter().flat_map(|set| remainder.overlapping(set));
        let covered = overlapping.filter(|rule| rule.beyond(&last).is_empty());
        let lacking = remainder.rules().iter().flat_map(|rule| rule.beyond(&last));
        let answer = listed(lacking, remainder.rules().len() - covered.count());
        self.remainders.insert(role, (common.to_vec(), remainder));
        self.answers.insert(question, answer.clone());
        Ok(answer)
    }
}
