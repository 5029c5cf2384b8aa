use alloc::vec::Vec;

use crate::bot::Routes;
use crate::tuning::Hull;
use crate::{Angle, Form, Fx, Map, Terrain, Tuning, Vec2};

/// Everything that stays the same during a match, and so is never rolled back.
pub struct World {
    map: Map,
    tuning: Tuning,
    /// By form, so that no tick pays for a tangent.
    slide_gradients: Vec<Fx>,
    pub(crate) routes: Routes,
}

impl World {
    /// Numbers outside their range are brought into it.
    pub fn new(map: Map, tuning: Tuning) -> Self {
        let mut world = Self::without_routes(map, tuning);
        world.routes = Routes::plan(&world);
        world
    }

    /// To be surveyed, and not played on.
    pub(crate) fn without_routes(map: Map, mut tuning: Tuning) -> Self {
        for field in tuning.fields() {
            *field.value = (*field.value).clamp(field.min, field.max);
        }
        let slide_gradients = Form::ALL
            .iter()
            .map(|form| Angle::from_degrees(form.hull(&tuning).slides_from_deg).gradient())
            .collect();
        Self { map, tuning, slide_gradients, routes: Routes::default() }
    }

    /// What is played on.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// The map's ground.
    pub fn terrain(&self) -> &Terrain {
        self.map.terrain()
    }

    /// With every number within its range.
    pub fn tuning(&self) -> &Tuning {
        &self.tuning
    }

    /// The height that no plane passes.
    pub fn ceiling(&self) -> Fx {
        self.terrain().rise() + self.tuning.plane.ceiling_above_peak_m
    }

    /// Whether an ant may become a vehicle here.
    pub fn is_gentle(&self, point: Vec2) -> bool {
        let limit = Angle::from_degrees(self.tuning.general.gentle_ground_deg).gradient();
        self.terrain().gradient(point).is_within(limit)
    }

    /// The share of the map, from 0 to 1, that a form can reach from the spawn points.
    pub fn reachable_share(&self, form: Form) -> Fx {
        Routes::reachable_share(self, form)
    }

    pub(crate) fn hull(&self, form: Form) -> &Hull {
        form.hull(&self.tuning)
    }

    pub(crate) fn slide_gradient(&self, form: Form) -> Fx {
        self.slide_gradients[form as usize]
    }
}
