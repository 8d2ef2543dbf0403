//! What an expression reads, as far as its syntax shows.

use std::collections::BTreeSet;

use cel::IdedExpr;
use cel::common::ast::operators::{INDEX, OPT_INDEX, OPT_SELECT};
use cel::common::ast::{EntryExpr, Expr, LiteralValue};
use serde_json::Value;

use crate::conditions::is_other_condition;

/// The entry in [`Reads::words`] for any macro that iterates over a list.
const LOOP: &str = "@loop";

#[derive(Debug, Default)]
pub struct Reads {
    pub paths: Vec<Read>,
    /// Every key, string and function that the expression names.
    pub words: BTreeSet<String>,
}

/// A variable, and the keys that lead on from it.
#[derive(Debug)]
pub struct Read {
    pub path: Vec<String>,
    /// Whether the expression only tests that the path exists.
    pub is_test: bool,
}

impl Reads {
    pub fn of(expression: &IdedExpr) -> Self {
        let mut reads = Self::default();
        reads.add_paths(expression);
        reads.add_words(expression);
        reads
    }

    /// Whether the expression counts or searches conditions without naming one. The result is then
    /// unknown, since every adapter adds conditions of its own.
    pub fn needs_all_conditions(&self, read: &Value) -> bool {
        let is_list = read.pointer("/0/last_transition_time").is_some();
        let names_one = self
            .words
            .iter()
            .any(|word| word == "Reconciled" || is_other_condition(word));
        is_list && !names_one && (self.words.contains(LOOP) || self.words.contains("size"))
    }

    fn add_paths(&mut self, expression: &IdedExpr) {
        let (path, is_test) = match &expression.expr {
            Expr::Select(select) => (path(expression), select.test),
            Expr::Call(call) if call.func_name == "hasValue" => {
                (call.target.as_deref().and_then(path), true)
            }
            _ => (path(expression), false),
        };
        match path {
            Some(path) => self.paths.push(Read { path, is_test }),
            None => (children(expression).into_iter()).for_each(|child| self.add_paths(child)),
        }
    }

    fn add_words(&mut self, expression: &IdedExpr) {
        self.words.extend(match &expression.expr {
            Expr::Select(select) => Some(select.field.clone()),
            Expr::Call(call) => Some(call.func_name.clone()),
            Expr::Comprehension(_) => Some(LOOP.to_owned()),
            _ => key(expression),
        });
        (children(expression).into_iter()).for_each(|child| self.add_words(child));
    }
}

fn path(expression: &IdedExpr) -> Option<Vec<String>> {
    let (start, rest) = match &expression.expr {
        Expr::Ident(name) => return Some(vec![name.clone()]),
        Expr::Select(select) => (&*select.operand, vec![select.field.clone()]),
        Expr::Call(call) => match (call.func_name.as_str(), call.args.as_slice()) {
            (INDEX | OPT_INDEX | OPT_SELECT, [start, step]) => (start, vec![key(step)?]),
            ("dig", [start, steps]) => (start, key(steps)?.split('.').map(Into::into).collect()),
            _ => return None,
        },
        _ => return None,
    };
    Some([path(start)?, rest].concat())
}

pub fn key(expression: &IdedExpr) -> Option<String> {
    match &expression.expr {
        Expr::Literal(LiteralValue::String(text)) => Some(text.inner().to_owned()),
        Expr::Literal(LiteralValue::Int(number)) => Some(number.inner().to_string()),
        _ => None,
    }
}

pub fn children(expression: &IdedExpr) -> Vec<&IdedExpr> {
    match &expression.expr {
        Expr::Call(call) => (call.target.as_deref().into_iter().chain(&call.args)).collect(),
        Expr::Comprehension(fold) => vec![
            &fold.iter_range,
            &fold.accu_init,
            &fold.loop_step,
            &fold.result,
        ],
        Expr::List(list) => list.elements.iter().collect(),
        Expr::Map(map) => {
            let pairs = map.entries.iter().filter_map(|entry| match &entry.expr {
                EntryExpr::MapEntry(entry) => Some([&entry.key, &entry.value]),
                EntryExpr::StructField(_) => None,
            });
            pairs.flatten().collect()
        }
        Expr::Select(select) => vec![&select.operand],
        _ => Vec::new(),
    }
}
