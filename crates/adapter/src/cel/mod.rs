//! CEL as the adapter evaluates it, over values of which parts are unknown.
//!
//! The `cel` crate knows no unknowns. So `&&`, `||`, `!` and `?:` are decided here, where one known
//! side may be enough, and the crate evaluates each operand that reads nothing unknown.

mod cost;
mod functions;
pub mod partial;
mod reads;

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::sync::Arc;

use cel::common::ast::Expr;
use cel::common::ast::operators::{CONDITIONAL, LOGICAL_AND, LOGICAL_NOT, LOGICAL_OR};
use cel::{Context, Env, ExecutionError, IdedExpr};
use fleetwarden_rules::Timestamp;
use serde_json::{Map, Value};

use self::partial::{
    Lookup, follow, has_unknown, is_unknown, or_unknown_at, unknown_at, unknown_because,
};
use self::reads::Reads;

/// How many bytes an expression may have.
const MAX_LENGTH: usize = 100_000;

/// How deep an expression may nest. Each level takes the parser a good deal of stack.
const MAX_DEPTH: u16 = 32;

const NOT_JSON: &str = "needs a value that JSON cannot hold, such as a time or a duration";

/// The result of an expression, which may be unknown. It is `None` if evaluation ends in an error.
pub type Outcome = Option<Value>;

/// The expressions of one config, compiled.
pub struct Cel {
    env: Arc<Env>,
    context: Context<'static, 'static>,
    compiled: HashMap<String, Node>,
}

enum Node {
    /// An `||` if the flag is true, and an `&&` if it is false. An operand equal to the flag
    /// decides the result.
    Logical(bool, Box<[Node; 2]>),
    Not(Box<Node>),
    Conditional(Box<[Node; 3]>),
    Operand(Box<IdedExpr>, Reads),
}

impl Cel {
    pub fn new(now: Timestamp) -> Result<Self, String> {
        let env = Arc::new(functions::environment().map_err(|error| error.to_string())?);
        let context = functions::context(env.clone(), now).map_err(|error| error.to_string())?;
        Ok(Self {
            env,
            context,
            compiled: HashMap::new(),
        })
    }

    /// Compiles an expression for [`Self::evaluate`]. The error is the first that the parser
    /// reports.
    pub fn compile(&mut self, source: &str) -> Result<(), String> {
        if source.len() > MAX_LENGTH {
            return Err(format!("it is over {MAX_LENGTH} bytes long"));
        }
        // The adapter takes a blank expression for `true`.
        let text = Some(source.trim()).filter(|text| !text.is_empty());
        let parser = self.env.parser().max_recursion_depth(MAX_DEPTH);
        match parser.parse(text.unwrap_or("true")) {
            Ok(expression) => drop((self.compiled).insert(source.into(), Node::new(&expression))),
            // The adapter may accept an expression that nests so deep, so its value counts as
            // unknown.
            Err(errors) if errors.to_string().contains("Recursion limit") => {}
            Err(errors) => {
                let first = errors.errors.into_iter().next();
                return Err(first.map(|error| error.msg).unwrap_or_default());
            }
        }
        Ok(())
    }

    /// Evaluates a compiled expression. `scope` is an object that holds the variables.
    pub fn evaluate(&self, source: &str, scope: &Value) -> Outcome {
        match self.compiled.get(source) {
            Some(node) => self.node(node, scope),
            None => Some(unknown_because(&format!(
                "nests over {MAX_DEPTH} levels deep"
            ))),
        }
    }

    fn node(&self, node: &Node, scope: &Value) -> Outcome {
        match node {
            Node::Logical(decisive, sides) => {
                let sides = sides.each_ref().map(|side| self.node(side, scope));
                let known = sides.each_ref().map(|side| side.as_ref()?.as_bool());
                if known.contains(&Some(*decisive)) {
                    Some((*decisive).into())
                } else if let Some(side) = sides.into_iter().flatten().find(is_unknown) {
                    Some(side)
                } else {
                    (!known.contains(&None)).then(|| (!decisive).into())
                }
            }
            Node::Not(operand) => match self.node(operand, scope)? {
                Value::Bool(value) => Some((!value).into()),
                other => is_unknown(&other).then_some(other),
            },
            Node::Conditional(parts) => {
                let [test, yes, no] = &**parts;
                match self.node(test, scope)? {
                    Value::Bool(test) => self.node(if test { yes } else { no }, scope),
                    other => is_unknown(&other).then_some(other),
                }
            }
            Node::Operand(expression, reads) => self.operand(expression, reads, scope),
        }
    }

    fn operand(&self, expression: &IdedExpr, reads: &Reads, scope: &Value) -> Outcome {
        let asks = |key: &str| reads.words.contains(key) || reads.words.contains("toJson");
        let mut largest = 0;
        for read in &reads.paths {
            let path = || read.path.join(".");
            match follow(scope, &read.path) {
                Lookup::Unknown => return Some(unknown_at(&path())),
                Lookup::Value(value) if !read.is_test => {
                    if is_unknown(value) {
                        return Some(or_unknown_at(value.clone(), &path()));
                    }
                    if has_unknown(value, &asks) || reads.needs_all_conditions(value) {
                        return Some(unknown_at(&format!("all of {}", path())));
                    }
                    largest = largest.max(value.to_string().len() as u64);
                }
                _ => {}
            }
        }
        if !cost::is_bounded(expression, largest) {
            return Some(unknown_because("could cost too much to evaluate"));
        }
        let mut context = self.context.new_inner_scope();
        for (name, value) in variables(reads, scope) {
            context.add_variable_from_value(name, to_cel(&value));
        }
        match cel::Value::resolve(expression, &context) {
            // JSON cannot hold these for the next expression.
            Ok(cel::Value::Timestamp(_) | cel::Value::Duration(_) | cel::Value::Opaque(_)) => {
                Some(unknown_because(NOT_JSON))
            }
            Ok(value) => Some(value.json().unwrap_or_else(|_| unknown_because(NOT_JSON))),
            Err(ExecutionError::NoSuchKey(_) | ExecutionError::IndexOutOfBounds(_)) => None,
            Err(ExecutionError::UndeclaredReference(name)) if !reads.words.contains(&*name) => None,
            // The adapter's CEL may have a function or an overload that this one lacks.
            Err(ExecutionError::UndeclaredReference(name)) => Some(unknown_because(&format!(
                "calls {name}, which fleetwarden does not have"
            ))),
            Err(_) => Some(unknown_because(
                "loops too long, or uses an operation that fleetwarden lacks",
            )),
        }
    }
}

impl fmt::Debug for Cel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.compiled.keys()).finish()
    }
}

impl Node {
    fn new(expression: &IdedExpr) -> Self {
        if let Expr::Call(call) = &expression.expr {
            match (call.func_name.as_str(), call.args.as_slice()) {
                (operator @ (LOGICAL_AND | LOGICAL_OR), [left, right]) => {
                    let sides = [left, right].map(Self::new);
                    return Self::Logical(operator == LOGICAL_OR, sides.into());
                }
                (LOGICAL_NOT, [operand]) => return Self::Not(Self::new(operand).into()),
                (CONDITIONAL, [test, yes, no]) => {
                    return Self::Conditional([test, yes, no].map(Self::new).into());
                }
                _ => {}
            }
        }
        Self::Operand(expression.clone().into(), Reads::of(expression))
    }
}

/// The variables that an expression reads, each cut down to the keys that it reads. Whole variables
/// would be slow to copy, since `resources` grows with the config.
fn variables<'r>(reads: &'r Reads, scope: &Value) -> BTreeMap<&'r str, Value> {
    let mut variables = BTreeMap::new();
    for read in &reads.paths {
        let mut path = read.path.iter();
        let Some((name, whole)) = path.next().and_then(|name| Some((name, scope.get(name)?)))
        else {
            continue;
        };
        let variable = variables.entry(name.as_str()).or_insert(Map::new().into());
        match (path.next(), whole, variable) {
            (Some(key), Value::Object(fields), Value::Object(kept)) => {
                kept.extend(fields.get(key).map(|value| (key.clone(), value.clone())));
            }
            (_, _, variable) => variable.clone_from(whole),
        }
    }
    variables
}

/// Converts JSON to CEL. `cel::to_value` would turn every non-negative integer into a `uint`.
fn to_cel(value: &Value) -> cel::Value {
    match value {
        Value::Null => cel::Value::Null,
        Value::Bool(value) => (*value).into(),
        Value::Number(number) => match number.as_i64() {
            Some(whole) => whole.into(),
            None => number.as_f64().into(),
        },
        Value::String(text) => text.as_str().into(),
        Value::Array(items) => Vec::from_iter(items.iter().map(to_cel)).into(),
        Value::Object(fields) => {
            let fields = fields
                .iter()
                .map(|(key, field)| (key.as_str(), to_cel(field)));
            HashMap::<_, _>::from_iter(fields).into()
        }
    }
}
