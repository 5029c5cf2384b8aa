//! Whose an avatar is, and what they allow.

use antics_room::clean_text;
use serde::{Deserialize, Serialize};

use crate::format::at_most;

const NAME_CHARACTERS: usize = 80;
const LINE_CHARACTERS: usize = 400;
const LINES: usize = 20;
/// Leaves room for the author on a short line.
const SHORT_TITLE_CHARACTERS: usize = 18;

/// An author's words. Each is one line of plain text, to be shown and never followed as a link.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    title: String,
    author: String,
    #[serde(deserialize_with = "at_most::<_, _, LINES>")]
    lines: Vec<(String, String)>,
}

impl Terms {
    pub(crate) const WHO: &str = "Who may wear it";
    pub(crate) const EVERYONE: &str = "everyone";
    pub(crate) const REDISTRIBUTION: &str = "Redistribution";
    pub(crate) const ALLOWED: &str = "allowed";
    pub(crate) const UNSTATED: &str = "not stated";

    /// Lines that say nothing are left out.
    pub(crate) fn new<'a>(
        title: &str,
        author: &str,
        lines: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Self {
        let clean_line =
            |(topic, text)| Some((shortened(topic, NAME_CHARACTERS)?, shortened(text, LINE_CHARACTERS)?));
        Self {
            title: shortened(title, NAME_CHARACTERS).unwrap_or_else(|| "Untitled".into()),
            author: shortened(author, NAME_CHARACTERS).unwrap_or_else(|| "an unnamed author".into()),
            lines: lines.into_iter().filter_map(clean_line).take(LINES).collect(),
        }
    }

    /// A peer need not have done it.
    pub(crate) fn cleaned(&self) -> Self {
        Self::new(&self.title, &self.author, self.lines())
    }

    /// The avatar's name.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// All of them, with commas.
    pub fn author(&self) -> &str {
        &self.author
    }

    /// Each topic, such as "Licence", with what the file says of it.
    pub fn lines(&self) -> impl Iterator<Item = (&str, &str)> {
        self.lines.iter().map(|(topic, text)| (topic.as_str(), text.as_str()))
    }

    /// The lines that speak against wearing it in a room, where everyone gets a copy.
    pub fn restrictions(&self) -> impl Iterator<Item = (&str, &str)> {
        self.lines().filter(|&(topic, text)| match topic {
            _ if text == Self::UNSTATED => false,
            Self::WHO => text != Self::EVERYONE,
            Self::REDISTRIBUTION => text != Self::ALLOWED,
            _ => false,
        })
    }

    /// "Title by author", with a long title cut short.
    pub fn credit(&self) -> String {
        format!("{} by {}", shortened(&self.title, SHORT_TITLE_CHARACTERS).unwrap_or_default(), self.author)
    }
}

/// One clean line. Nobody should accept a text without seeing that it was cut.
fn shortened(text: &str, limit: usize) -> Option<String> {
    let kept = clean_text(text, limit)?;
    if kept == clean_text(text, limit * 2)? {
        return Some(kept);
    }
    Some(clean_text(text, limit - 1)? + "…")
}

/// The title and the author, and then a line for each topic.
impl std::fmt::Display for Terms {
    fn fmt(&self, output: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(output, "{} by {}", self.title, self.author)?;
        self.lines().try_for_each(|(topic, text)| write!(output, "\n  {topic}: {text}"))
    }
}
