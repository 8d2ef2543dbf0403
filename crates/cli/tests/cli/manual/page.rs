//! The manual's pages, and the code blocks, links and headings in each.

use std::fs;
use std::ops::Range;
use std::path::PathBuf;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
use walkdir::WalkDir;

use crate::repository;

pub struct Page {
    pub path: PathBuf,
    pub text: String,
    pub blocks: Vec<Block>,
    pub links: Vec<String>,
    /// Each heading, as GitHub spells it in a link.
    pub anchors: Vec<String>,
}

/// A fenced block.
pub struct Block {
    /// The words after the opening fence: the language, and then marks for these tests.
    info: String,
    pub text: String,
    /// The block's range, from the opening fence to the closing one.
    pub span: Range<usize>,
}

impl Block {
    pub fn is(&self, word: &str) -> bool {
        self.info.split(' ').any(|mark| mark == word)
    }

    /// The value of a mark such as `file=a.yaml`.
    pub fn mark(&self, key: &str) -> Option<&str> {
        let mut marks = self.info.split(' ').filter_map(|mark| mark.split_once('='));
        marks.find(|(name, _)| *name == key).map(|(_, value)| value)
    }
}

impl Page {
    pub fn all() -> Vec<Self> {
        let roots = [
            "README.md",
            "CONTRIBUTING.md",
            "SECURITY.md",
            "docs",
            "policies",
        ];
        let roots = roots.map(|root| repository().join(root));
        let entries = roots.iter().flat_map(WalkDir::new);
        let paths = entries.map(|entry| entry.unwrap().into_path());
        let pages =
            paths.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
        pages.map(Self::read).collect()
    }

    pub fn read(path: PathBuf) -> Self {
        let text = fs::read_to_string(&path).unwrap();
        let (mut blocks, mut links, mut anchors) = (Vec::new(), Vec::new(), Vec::new());
        let (mut info, mut inner) = (String::new(), String::new());
        for (event, span) in Parser::new_ext(&text, Options::ENABLE_TABLES).into_offset_iter() {
            match event {
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(words))) => {
                    (info, inner) = (words.to_string(), String::new());
                }
                Event::End(TagEnd::CodeBlock) => blocks.push(Block {
                    info: info.clone(),
                    text: inner.clone(),
                    span,
                }),
                Event::Start(Tag::Heading { .. }) => inner.clear(),
                Event::End(TagEnd::Heading(_)) => anchors.push(anchor(&inner)),
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    links.push(dest_url.to_string());
                }
                Event::Text(part) | Event::Code(part) => inner.push_str(&part),
                _ => {}
            }
        }
        Self {
            path,
            text,
            blocks,
            links,
            anchors,
        }
    }

    /// The file and the line of a block.
    pub fn place(&self, block: &Block) -> String {
        let line = self.text[..block.span.start].matches('\n').count() + 1;
        format!("{}:{line}", self.path.display())
    }
}

fn anchor(heading: &str) -> String {
    let dashed = heading.to_lowercase().replace(' ', "-");
    dashed.replace(
        |character: char| !character.is_alphanumeric() && !"-_".contains(character),
        "",
    )
}
