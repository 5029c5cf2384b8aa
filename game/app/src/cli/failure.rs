//! Why a command ends with something other than its result.

use std::io;

use antics_content::ContentError;

pub enum Failure {
    /// Status 1: the thing checked or attempted failed.
    Failed(String),
    /// Status 2: bad usage or a bad input file.
    BadInput(String),
    /// The reader has gone, as `head` does. That is no failure of ours.
    ClosedPipe,
}

impl From<ContentError> for Failure {
    fn from(error: ContentError) -> Self {
        Self::BadInput(error.to_string())
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::BrokenPipe {
            Self::ClosedPipe
        } else {
            Self::Failed(error.to_string())
        }
    }
}
