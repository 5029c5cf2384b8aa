//! Whose an avatar is, and what they allow.

use antics_room::clean_text;
use serde::{Deserialize, Serialize};

use crate::format::at_most;

const NAME_CHARACTERS: usize = 80;
const LINE_CHARACTERS: usize = 400;
const LINES: usize = 20;

/// An author's words. Each is one line of plain text, to be shown and never followed as a link.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    title: String,
    author: String,
    #[serde(deserialize_with = "at_most::<_, _, LINES>")]
    lines: Vec<(String, String)>,
}

impl Terms {
    /// Lines that say nothing are left out.
    pub(crate) fn new<'a>(
        title: &str,
        author: &str,
        lines: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Self {
        let clean_line =
            |(topic, text)| Some((clean_text(topic, NAME_CHARACTERS)?, clean_text(text, LINE_CHARACTERS)?));
        Self {
            title: clean_text(title, NAME_CHARACTERS).unwrap_or_else(|| "Untitled".into()),
            author: clean_text(author, NAME_CHARACTERS).unwrap_or_else(|| "an unnamed author".into()),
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

    /// "Title by author".
    pub fn credit(&self) -> String {
        format!("{} by {}", self.title, self.author)
    }
}

/// The credit, and then a line for each topic.
impl std::fmt::Display for Terms {
    fn fmt(&self, output: &mut std::fmt::Formatter) -> std::fmt::Result {
        output.write_str(&self.credit())?;
        self.lines().try_for_each(|(topic, text)| write!(output, "\n  {topic}: {text}"))
    }
}
