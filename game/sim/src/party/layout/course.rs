//! The course for Race: a lap of gates to drive, then to fly, then to run.

use alloc::vec;
use alloc::vec::Vec;

use super::Survey;
use crate::bot::Route;
use crate::math::{ratio, whole};
use crate::{Angle, Form, Fx, Vec2};

const SMALLEST_MAP_M: Fx = whole(140);
/// A plane turns back by itself nearer to the edge than this, so nothing that it needs lies there.
const FLYING_MARGIN_M: Fx = whole(52);
const DRIVING_MARGIN_M: Fx = whole(20);
const DRIVING_GATES: usize = 3;
const DRIVING_LEG_M: Fx = whole(95);
const SHORTEST_LEG_M: Fx = whole(18);
const FLYING_GATES: usize = 2;
const FLYING_LEG_M: Fx = whole(105);
const RUNNING_LEG_M: Fx = whole(42);
/// How many starts are tried. Each costs a few searches of the map.
const ATTEMPTS: usize = 4;

/// A place that a lap passes.
#[non_exhaustive]
pub struct Gate {
    /// What passes it: the ant, the car or the plane. A tank drives too.
    pub form: Form,
    /// Of its centre.
    pub position: Vec2,
    /// The way through it. It counts from any side.
    pub heading: Angle,
    /// In metres.
    pub radius: Fx,
    pub(crate) on_foot: Option<Route>,
    pub(crate) on_wheels: Option<Route>,
}

/// One lap.
pub struct Course {
    gates: Vec<Gate>,
    pub(crate) pickup_spots: [Vec2; 3],
}

impl Course {
    /// In their order. The last is the start and the finish.
    pub fn gates(&self) -> &[Gate] {
        &self.gates
    }

    /// The next for someone who has passed so many, over all their laps.
    pub fn gate_after(&self, passed: u16) -> &Gate {
        &self.gates[usize::from(passed) % self.gates.len()]
    }

    /// The one that they passed last, or at first the finish.
    pub fn gate_before(&self, passed: u16) -> &Gate {
        &self.gates[(usize::from(passed) + self.gates.len() - 1) % self.gates.len()]
    }

    pub(in crate::party) fn lay_out(survey: &Survey) -> Result<Self, &'static str> {
        if survey.shorter_side() < SMALLEST_MAP_M {
            return Err("a map of at least 140 m each way");
        }
        let search = Search::new(survey);
        let mut starts = search.landings.clone();
        let mut best: Option<Self> = None;
        for _ in 0..ATTEMPTS {
            let Some(start) = starts.iter().copied().max_by_key(|&place| search.openness(place)) else {
                break;
            };
            starts.retain(|&place| !(place - start).is_within(whole(35)));
            let found = search.lap_from(start);
            best = best.into_iter().chain(found).max_by_key(|course| course.gates.len());
            if best.as_ref().is_some_and(|course| course.gates.len() == DRIVING_GATES + FLYING_GATES + 2) {
                break;
            }
        }
        best.ok_or("gentle ground to change form on, with a way to drive and to run between")
    }
}

struct Search<'a> {
    survey: &'a Survey<'a>,
    /// Gentle and clear, for a gate to drive through.
    clearings: Vec<Vec2>,
    /// Likewise, where a plane can come and go.
    landings: Vec<Vec2>,
}

impl<'a> Search<'a> {
    fn new(survey: &'a Survey<'a>) -> Self {
        let usable = |margin| {
            let mut places = survey.places(margin);
            places.retain(|&place| {
                survey.is_gentle_around(place, whole(3)) && survey.is_clear_of_props(place, whole(5))
            });
            places
        };
        Self { survey, clearings: usable(DRIVING_MARGIN_M), landings: usable(FLYING_MARGIN_M) }
    }

    /// Room for the starting grid, and then for driving.
    fn openness(&self, place: Vec2) -> (bool, usize) {
        let has_room =
            self.survey.is_gentle_around(place, whole(7)) && self.survey.is_clear_of_props(place, whole(9));
        (has_room, self.clearings.iter().filter(|&&other| (other - place).is_within(whole(45))).count())
    }

    fn lap_from(&self, start: Vec2) -> Option<Course> {
        let mut stops = vec![(Form::Ant, start)];
        for leg in 1..=DRIVING_GATES {
            let places = if leg == DRIVING_GATES { &self.landings } else { &self.clearings };
            stops.extend(self.next_to_drive(&stops, places).map(|place| (Form::Car, place)));
        }
        if stops.len() == 1 {
            return None;
        }
        let landing = self.landing(&stops)?;
        for leg in 1..=FLYING_GATES {
            let onward = (leg == FLYING_GATES).then_some(landing);
            stops.push((Form::Plane, self.next_to_fly(&stops, onward)?));
        }
        stops.push((Form::Ant, landing));
        stops.rotate_left(1);

        let gates: Vec<Gate> = (0..stops.len()).map(|index| self.gate(&stops, index)).collect();
        let halfway = |route: &Option<Route>, from: Vec2| {
            let route = route.as_ref()?;
            route.path(from).nth(route.path(from).count() / 2)
        };
        let pickup_spots = [
            halfway(&gates[0].on_wheels, start),
            halfway(&gates[1].on_wheels, gates[0].position),
            halfway(&gates[gates.len() - 1].on_foot, landing),
        ];
        Some(Course { pickup_spots: pickup_spots.map(|spot| spot.unwrap_or(landing)), gates })
    }

    /// A leg of about the right length that is no great detour, away from the gates so far.
    fn next_to_drive(&self, stops: &[(Form, Vec2)], places: &[Vec2]) -> Option<Vec2> {
        let &(_, from) = stops.last()?;
        let back = self.survey.on_wheels.route_to(from);
        let mut rated: Vec<(Fx, Vec2)> = places
            .iter()
            .filter(|&&place| room(stops, place) >= SHORTEST_LEG_M)
            .filter_map(|&place| {
                let length = back.length(place)?;
                let detour = length - place.distance(from);
                let cost = (length - DRIVING_LEG_M).abs() + detour / 2 - room(stops, place).min(whole(70));
                Some((cost + sharpness(stops, place) / 4, place))
            })
            .collect();
        rated.sort_by_key(|&(cost, _)| cost);
        // A way back is not always a way there, since a cliff can only be gone down.
        let is_near_enough = |&place: &Vec2| {
            let length = self.survey.on_wheels.route_to(place).length(from);
            length.is_some_and(|length| length < DRIVING_LEG_M * 2)
        };
        rated.into_iter().take(ATTEMPTS).map(|(_, place)| place).find(is_near_enough)
    }

    /// Where the run to the finish begins.
    fn landing(&self, stops: &[(Form, Vec2)]) -> Option<Vec2> {
        let (_, finish) = stops[0];
        let route = self.survey.on_foot.route_to(finish);
        let rated = self.landings.iter().filter_map(|&place| {
            let length = route.length(place).filter(|&length| length < RUNNING_LEG_M * 2)?;
            let cost = (length - RUNNING_LEG_M).abs() - room(stops, place).min(whole(30));
            (place.distance(finish) >= SHORTEST_LEG_M).then_some((cost, place))
        });
        rated.min_by_key(|&(cost, _)| cost).map(|(_, place)| place)
    }

    fn next_to_fly(&self, stops: &[(Form, Vec2)], onward: Option<Vec2>) -> Option<Vec2> {
        let &(_, from) = stops.last()?;
        let leg_cost = |one: Vec2, other: Vec2| (one.distance(other) - FLYING_LEG_M).abs();
        let cost = |&place: &Vec2| {
            let next_leg = onward.map_or(Fx::ZERO, |landing| leg_cost(place, landing));
            let steepness = self.survey.world.terrain().gradient(place).length().min(whole(2));
            leg_cost(from, place) + next_leg + sharpness(stops, place) / 6 + steepness * 10
                - room(stops, place).min(whole(30))
        };
        self.survey.places(FLYING_MARGIN_M).into_iter().min_by_key(cost)
    }

    fn gate(&self, stops: &[(Form, Vec2)], index: usize) -> Gate {
        let (form, position) = stops[index];
        let (_, before) = stops[(index + stops.len() - 1) % stops.len()];
        let radius = match form {
            Form::Ant => whole(5),
            Form::Plane => whole(10),
            _ => ratio(13, 2),
        };
        Gate {
            form,
            position,
            heading: (position - before).heading(),
            radius,
            on_foot: (form != Form::Plane).then(|| self.survey.on_foot.route_to(position)),
            on_wheels: (form == Form::Car).then(|| self.survey.on_wheels.route_to(position)),
        }
    }
}

/// To the nearest stop.
fn room(stops: &[(Form, Vec2)], place: Vec2) -> Fx {
    stops.iter().map(|(_, stop)| stop.distance(place)).min().unwrap_or_default()
}

/// The turn at the last stop that going on to `place` takes, in degrees.
fn sharpness(stops: &[(Form, Vec2)], place: Vec2) -> Fx {
    let [.., (_, before), (_, last)] = stops else { return Fx::ZERO };
    ((place - *last).heading() - (*last - *before).heading()).signed_degrees().abs()
}
