//! Where a course, a pitch, and if need be rings and spawns, go on a map. Every peer finds the same, from the map alone.

mod course;
mod pitch;
mod rings;

use alloc::vec::Vec;

pub use course::{Course, Gate};
pub use pitch::Pitch;
pub use rings::{Movable, lay_out};

use crate::bot::{Ground, Relief};
use crate::math::whole;
use crate::{Form, Fx, Vec2, World};

/// On a larger map, only this much of the middle is searched.
const AREA_M: Fx = whole(300);
/// Places to try, from the centre to each side.
const STEPS: i64 = 14;

/// What both searches start from.
pub(super) struct Survey<'a> {
    world: &'a World,
    size: Vec2,
    on_foot: Ground,
    on_wheels: Ground,
}

impl<'a> Survey<'a> {
    pub fn of(world: &'a World) -> Self {
        let whole_map = world.terrain().size();
        Self::over(world, Vec2::new(whole_map.x.min(AREA_M), whole_map.z.min(AREA_M)))
    }

    fn over(world: &'a World, size: Vec2) -> Self {
        let relief = Relief::survey(world, size);
        let [on_foot, on_wheels] = [Form::Ant, Form::Car].map(|form| relief.for_form(world, form));
        Self { world, size, on_foot, on_wheels }
    }

    fn shorter_side(&self) -> Fx {
        self.size.x.min(self.size.z)
    }

    /// A lattice over the area, `margin` inside its edges.
    fn places(&self, margin: Fx) -> Vec<Vec2> {
        let step = |side: Fx| (side / 2 - margin).max(Fx::ZERO) / STEPS;
        let row = |row| {
            (-STEPS..=STEPS).map(move |column| Vec2::new(step(self.size.x) * column, step(self.size.z) * row))
        };
        (-STEPS..=STEPS).flat_map(row).collect()
    }

    fn is_clear_of_props(&self, point: Vec2, room: Fx) -> bool {
        !self.world.map().props().iter().any(|prop| (prop.position - point).is_within(prop.radius + room))
    }

    /// Whether a body could change form here, and `radius` to each side.
    fn is_gentle_around(&self, point: Vec2, radius: Fx) -> bool {
        let sides = [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)];
        sides.into_iter().all(|(x, z)| self.world.is_gentle(point + Vec2::new(radius * x, radius * z)))
    }
}
