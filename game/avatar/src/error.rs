//! Why a file or a peer's avatar cannot be used.

/// What is wrong, in words for the player. Any text from a file in it has been cleaned.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct AvatarError(String);

pub(crate) type Result<T> = std::result::Result<T, AvatarError>;

pub(crate) fn refusal(reason: impl Into<String>) -> AvatarError {
    AvatarError(reason.into())
}

pub(crate) fn damaged(what: impl std::fmt::Display) -> AvatarError {
    refusal(format!("it is damaged: {what}"))
}
