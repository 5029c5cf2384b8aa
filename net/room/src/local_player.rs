//! The people at one machine.

use serde::{Deserialize, Serialize};

use crate::MAX_LOCAL_SEATS;
use crate::text::clean_own_name;

/// One of the people at a machine.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LocalPlayer {
    /// Below [`MAX_LOCAL_SEATS`]. It stays theirs while others come and go.
    pub index: usize,
    /// Empty for someone who goes by the machine's name.
    pub name: String,
    /// They have nothing to play with, so in a match a bot holds their seat.
    pub lacks_device: bool,
}

impl LocalPlayer {
    /// With a device, and no name of their own.
    pub fn new(index: usize) -> Self {
        Self { index, name: String::new(), lacks_device: false }
    }

    pub(crate) fn clean(&mut self) {
        self.name = clean_own_name(&self.name);
    }
}

/// At least one, in order, and no index twice or out of range.
pub(crate) fn are_sound(locals: &[LocalPlayer]) -> bool {
    locals.is_sorted_by(|one, next| one.index < next.index)
        && locals.last().is_some_and(|last| last.index < MAX_LOCAL_SEATS)
}
