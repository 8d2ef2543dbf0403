//! Many rules, indexed so that a question reads only those that may answer it.

use std::collections::{BTreeSet, HashMap};

use super::rule::{Access, PolicyRule};

#[derive(Debug, Default)]
pub struct RuleSet {
    rules: Vec<PolicyRule>,
    by_group: Index,
    by_resource: Index,
    /// A rule that names no object is under the empty name.
    by_name: Index,
    /// Each URL is indexed without its trailing stars.
    by_url: Index,
}

/// The positions of the rules that have each word.
#[derive(Debug, Default)]
struct Index(HashMap<String, Vec<usize>>);

impl RuleSet {
    pub fn new(rules: &[&PolicyRule]) -> Self {
        let mut set = Self::default();
        for (position, &rule) in rules.iter().enumerate() {
            let unnamed = rule.resource_names.is_empty().then_some("");
            let names = rule.resource_names.iter().map(String::as_str);
            let urls = rule.urls.iter().map(|url| url.trim_end_matches('*'));
            set.by_group.add(&rule.api_groups, position);
            set.by_resource.add(&rule.resources, position);
            set.by_name.add(names.chain(unnamed), position);
            set.by_url.add(urls, position);
            set.rules.push(rule.clone());
        }
        set
    }

    pub fn allows(&self, access: Access<'_>) -> bool {
        self.candidates(access).any(|rule| rule.allows(access))
    }

    pub fn allows_url(&self, verb: &str, url: &str) -> bool {
        let prefixes = (0..=url.len()).filter_map(|end| url.get(..end));
        self.at(self.by_url.get(prefixes))
            .any(|rule| rule.allows_url(verb, url))
    }

    pub fn rules(&self) -> &[PolicyRule] {
        &self.rules
    }

    /// The rules that `other` may allow in part, each of them once. Returns all the rules if the
    /// index would take more steps than there are rules.
    pub fn overlapping(&self, other: &Self) -> Vec<&PolicyRule> {
        let (mut lists, mut steps) = (Vec::new(), 0);
        for rule in &other.rules {
            let found = self.lists_under(rule);
            steps += 1 + found.as_deref().map_or(self.rules.len(), size);
            if steps > self.rules.len() {
                return self.rules.iter().collect();
            }
            lists.extend(found.into_iter().flatten());
        }
        let positions = BTreeSet::from_iter(lists.into_iter().flatten()).into_iter();
        (positions.filter_map(|position| self.rules.get(*position))).collect()
    }

    /// The positions of the rules that `rule` may allow in part. `None` stands for all.
    fn lists_under(&self, rule: &PolicyRule) -> Option<Vec<&[usize]>> {
        let is_plain = |words: &[String]| !words.iter().any(|word| word.starts_with('*'));
        let choices = [
            (&self.by_group, &rule.api_groups, is_plain(&rule.api_groups)),
            (
                &self.by_resource,
                &rule.resources,
                is_plain(&rule.resources),
            ),
            (
                &self.by_name,
                &rule.resource_names,
                !rule.resource_names.is_empty(),
            ),
        ];
        let narrowing = choices.into_iter().filter(|(_, _, narrows)| *narrows);
        let lists = narrowing.map(|(index, words, _)| index.get(words.iter().map(String::as_str)));
        let mut fewest = lists.min_by_key(|lists| size(lists))?;
        if !rule.urls.is_empty() {
            fewest.extend(self.by_url.0.values().map(Vec::as_slice));
        }
        Some(fewest)
    }

    /// The rules that fit the group, the resource or the name, whichever are fewest.
    pub(super) fn candidates(&self, access: Access<'_>) -> impl Iterator<Item = &PolicyRule> {
        let subresource = access.resource.split_once('/');
        let of_any = subresource.map(|(_, part)| format!("*/{part}"));
        let resources = ["*", access.resource].into_iter().chain(of_any.as_deref());
        let choices = [
            self.by_group.get(["*", access.group]),
            self.by_resource.get(resources),
            self.by_name.get(["", access.name]),
        ];
        let fewest = choices.into_iter().min_by_key(|lists| size(lists));
        self.at(fewest.unwrap_or_default())
    }

    fn at<'a>(&'a self, lists: Vec<&'a [usize]>) -> impl Iterator<Item = &'a PolicyRule> {
        let positions = lists.into_iter().flatten();
        positions.filter_map(|position| self.rules.get(*position))
    }
}

fn size(lists: &[&[usize]]) -> usize {
    lists.iter().map(|list| list.len()).sum()
}

impl Index {
    fn add(&mut self, words: impl IntoIterator<Item = impl Into<String>>, position: usize) {
        for word in words {
            self.0.entry(word.into()).or_default().push(position);
        }
    }

    fn get<'w>(&self, words: impl IntoIterator<Item = &'w str>) -> Vec<&[usize]> {
        let lists = words.into_iter().filter_map(|word| self.0.get(word));
        lists.map(Vec::as_slice).collect()
    }
}
