//! Bounds what an expression may build. The `cel` crate counts turns of loops, and not bytes, so a
//! few calls of `replace` or `map` in a row could fill the memory.

use cel::IdedExpr;
use cel::common::ast::Expr;
use cel::common::ast::operators::CONDITIONAL;

use super::reads::{children, key};

/// The most iterations that all the loops of one expression may take together.
pub const MAX_TURNS: u64 = 1000;

/// About how many bytes one value may have.
const MAX_SIZE: u64 = 1 << 20;

/// Whether every value that an expression builds stays small, given that no value it reads is over
/// `read` bytes.
pub fn is_bounded(expression: &IdedExpr, read: u64) -> bool {
    size(expression, read, &mut Vec::new()).is_some()
}

/// An upper bound on the size of an expression's value, or `None` if it is over the limit. `locals`
/// are the variables of the enclosing loops, with their sizes.
fn size<'e>(expression: &'e IdedExpr, read: u64, locals: &mut Vec<(&'e str, u64)>) -> Option<u64> {
    let size = match &expression.expr {
        Expr::Ident(name) => {
            let local = locals.iter().rfind(|(local, _)| local == name);
            local.map_or(read, |(_, size)| *size)
        }
        Expr::Literal(_) => key(expression).map_or(1, |text| text.len() as u64 + 1),
        Expr::Comprehension(fold) => {
            let range = size(&fold.iter_range, read, locals)?;
            let start = size(&fold.accu_init, read, locals)?;
            locals.extend([(&*fold.iter_var, range), (&*fold.accu_var, start)]);
            let (step, result) = (
                size(&fold.loop_step, read, locals),
                size(&fold.result, read, locals),
            );
            locals.truncate(locals.len().saturating_sub(2));
            let built = match step? {
                step if step <= range => range,
                step => step * range.min(MAX_TURNS),
            };
            built.max(result?)
        }
        other => {
            let parts = children(expression).into_iter();
            let parts: Vec<_> =
                (parts.map(|part| size(part, read, locals))).collect::<Option<_>>()?;
            let function = match other {
                Expr::Call(call) => call.func_name.as_str(),
                _ => "",
            };
            match (function, parts.as_slice()) {
                (CONDITIONAL, [_, yes, no]) => *yes.max(no),
                ("replace", [text, _, with, ..]) | ("join" | "format", [text, with]) => {
                    text * (with + 1)
                }
                ("range", _) => MAX_TURNS,
                _ if is_test(function) => 1,
                _ => parts.iter().sum(),
            }
        }
    };
    (size <= MAX_SIZE).then_some(size)
}

fn is_test(function: &str) -> bool {
    ["_==_", "_!=_", "_&&_", "_||_", "!_", "@in", "size"].contains(&function)
}
