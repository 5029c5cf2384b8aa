//! Everything that stays the same during a match under rules 2.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::layout::{Course, Pitch, Survey};
use super::{Mode, Tuning};
use crate::math::ratio;
use crate::{Form, Fx, Site, World};

const LEAST_REACH: Fx = ratio(1, 10);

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

    /// What would make a mode worth playing, in the same words. Unlike a lack, it does not stop anyone.
    pub fn flaw(&self, mode: Mode) -> Option<&'static str> {
        let (world, ring) = (self.world(), self.world.tuning().hill.radius_m);
        let (sites, spawns) = (world.map().sites(), world.map().spawns());
        let holds_a_spawn = |site: &Site| spawns.iter().any(|&spawn| (spawn - site.position).is_within(ring));
        let is_cut_off =
            |site: u8| spawns.iter().any(|&spawn| !world.routes.to_site(Form::Ant, site).exists(spawn));
        match mode {
            Mode::Hill if sites.iter().any(holds_a_spawn) => {
                Some("room for everyone to start outside the rings")
            }
            Mode::Hill if (0..sites.len() as u8).any(is_cut_off) => {
                Some("a way on foot from every spawn to every ring")
            }
            Mode::Hill | Mode::Roam if world.reachable_share(Form::Ant) < LEAST_REACH => {
                Some("slopes that leave a tenth of it within an ant's reach")
            }
            _ => None,
        }
    }
}

/// The host's map, and then those that a cup goes on to.
#[derive(Clone)]
pub struct Arenas {
    all: Vec<Arc<Arena>>,
    pub(super) stays_at_home: bool,
}

impl Arenas {
    /// For anything but a cup, `others` may be empty.
    pub fn new(first: Arc<Arena>, others: impl IntoIterator<Item = Arc<Arena>>) -> Self {
        Self {
            all: core::iter::once(first).chain(others).take(u8::MAX.into()).collect(),
            stays_at_home: false,
        }
    }

    /// With these, a cup leaves the host's map only for a mode that it cannot hold.
    pub fn staying_at_home(self) -> Self {
        Self { stays_at_home: true, ..self }
    }

    /// By the number that a [`Round`](super::Round) has. 0 is the host's.
    pub fn get(&self, index: u8) -> &Arena {
        &self.all[usize::from(index)]
    }

    pub(super) fn count(&self) -> u8 {
        self.all.len() as u8
    }
}
