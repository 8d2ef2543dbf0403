//! Finds the actions, which stand between `{{` and `}}`, that a failing template may run.

use std::path::Path;

use super::text_files;

/// One `define`, or what a template's file has outside them.
struct Block {
    /// A call of this block holds this text.
    called_as: String,
    actions: Vec<String>,
}

/// The actions of the templates that helm's message names, and of all that they include. If it names
/// none, any template may be at fault.
pub fn reachable(chart: &Path, message: &str) -> Vec<String> {
    let (mut pending, mut unreached) = (Vec::new(), Vec::new());
    for (path, text) in text_files(chart) {
        let inside = path.strip_prefix(chart).unwrap_or(&path);
        if !inside.iter().any(|part| part == "templates") {
            continue;
        }
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let (file, defined) = blocks(&name, &text);
        let is_suspect = message.contains(&format!("/{name}")) || !message.contains("/templates/");
        if is_suspect && !name.starts_with('_') {
            pending.extend(file.actions);
        } else {
            unreached.push(file);
        }
        unreached.extend(defined);
    }
    let mut reached = Vec::new();
    while let Some(action) = pending.pop() {
        let called = unreached.extract_if(.., |block| may_call(&action, block));
        pending.extend(called.flat_map(|block| block.actions));
        reached.push(action);
    }
    reached
}

/// What a file runs itself, and what it defines.
fn blocks(name: &str, text: &str) -> (Block, Vec<Block>) {
    let block = |called_as| Block {
        called_as,
        actions: Vec::new(),
    };
    let (mut file, mut defined) = (block(format!("/{name}\"")), Vec::new());
    // This counts the `end`s that the current `define` still needs.
    let mut depth = 0_usize;
    for piece in text.split("{{").skip(1) {
        let action = piece.split_once("}}").map_or(piece, |(action, _)| action);
        let action = action.trim_matches('-').trim();
        let (keyword, rest) = action.split_at(
            action
                .find(|letter: char| !letter.is_alphabetic())
                .unwrap_or(action.len()),
        );
        match keyword {
            _ if action.starts_with("/*") => continue,
            "define" => {
                defined.push(block(rest.trim().to_owned()));
                depth = 1;
                continue;
            }
            "if" | "range" | "with" | "block" if depth > 0 => depth += 1,
            "end" => {
                depth = depth.saturating_sub(1);
                continue;
            }
            _ => {}
        }
        let current = defined
            .last_mut()
            .filter(|_| depth > 0)
            .unwrap_or(&mut file);
        current.actions.push(action.to_owned());
    }
    (file, defined)
}

/// A call whose name is computed may reach any `define`, unless the name is that of a file.
fn may_call(action: &str, block: &Block) -> bool {
    let words = Vec::from_iter(
        action
            .split(|letter: char| letter.is_whitespace() || "(|".contains(letter))
            .filter(|word| !word.is_empty()),
    );
    words
        .iter()
        .zip(words.iter().skip(1))
        .any(|(function, name)| {
            let is_computed = !name.starts_with('"') && !action.contains(".BasePath");
            ["include", "template"].contains(function)
                && (action.contains(&block.called_as)
                    || (is_computed && !block.called_as.starts_with('/')))
        })
}
