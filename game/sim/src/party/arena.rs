//! Everything that stays the same during a match under rules 2.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::layout::{Course, Pitch, Survey};
use super::{Mode, Tuning};
use crate::World;

/// One map, with what each mode needs laid out on it.
pub struct Arena {
    world: Arc<World>,
    tuning: Tuning,
    course: Result<Course, &'static str>,
    pitch: Result<Pitch, &'static str>,
}

impl Arena {
    /// This searches the map, which takes a moment. Numbers outside their range are brought into it.
    pub fn new(world: Arc<World>, mut tuning: Tuning) -> Self {
        for field in tuning.fields() {
            *field.value = (*field.value).clamp(field.min, field.max);
        }
        let survey = Survey::of(&world);
        Self { course: Course::lay_out(&survey), pitch: Pitch::lay_out(&survey), world, tuning }
    }

    /// The map, and the tuning by which bodies move.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// With every number within its range.
    pub fn tuning(&self) -> &Tuning {
        &self.tuning
    }

    /// For Race, if the map can hold it.
    pub fn course(&self) -> Option<&Course> {
        self.course.as_ref().ok()
    }

    /// For Ball, if the map can hold it.
    pub fn pitch(&self) -> Option<&Pitch> {
        self.pitch.as_ref().ok()
    }

    /// What the map lacks for a mode, in words that follow "it needs".
    pub fn lack(&self, mode: Mode) -> Option<&'static str> {
        match mode {
            Mode::Race => self.course.as_ref().err().copied(),
            Mode::Ball => self.pitch.as_ref().err().copied(),
            Mode::Hill | Mode::Roam => None,
        }
    }
}

/// The host's map, and then those that a cup goes on to.
#[derive(Clone)]
pub struct Arenas(Vec<Arc<Arena>>);

impl Arenas {
    /// For anything but a cup, `others` may be empty.
    pub fn new(first: Arc<Arena>, others: impl IntoIterator<Item = Arc<Arena>>) -> Self {
        Self(core::iter::once(first).chain(others).take(u8::MAX.into()).collect())
    }

    /// By the number that a [`Round`](super::Round) has. 0 is the host's.
    pub fn get(&self, index: u8) -> &Arena {
        &self.0[usize::from(index)]
    }

    pub(super) fn count(&self) -> u8 {
        self.0.len() as u8
    }
}
