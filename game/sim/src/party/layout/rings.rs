//! Spawns and ring sites for a map whose maker chose none.
//!
//! Everyone starts in one small camp, so whichever ring comes first, nobody has much farther to go.

use alloc::vec::Vec;

use super::Survey;
use crate::bot::Route;
use crate::math::{ratio, whole};
use crate::{Angle, Fx, Map, SEATS, Site, SiteKind, Tuning, Vec2, World};

/// From a camp's middle to its spawns, on a map with room for it.
const CAMP_M: Fx = whole(8);
/// Between a spawn and a ring.
const CLEAR_OF_RINGS_M: Fx = whole(4);
const BETWEEN_SPAWNS_M: Fx = whole(3);
/// How many camps are tried. Each costs two searches of the map.
const ATTEMPTS: usize = 4;
const SITES: usize = 6;
/// Outweighs every matter of degree. A place with such a fault is taken only if all have one.
const FAULT: Fx = whole(10_000);

/// What the maker of a map left open.
#[derive(Clone, Copy)]
pub struct Movable {
    /// The places that the ring visits.
    pub sites: bool,
    /// The places that bodies start from.
    pub spawns: bool,
}

/// The same ground and props. No spawn lies in a ring, and an ant can run between them all, if the map allows.
/// They keep to ground for which `is_usable` holds.
pub fn lay_out(map: &Map, tuning: &Tuning, movable: Movable, is_usable: &dyn Fn(Vec2) -> bool) -> Map {
    let world = World::without_routes(map.clone(), tuning.clone());
    let mut survey = Survey::of(&world);
    let places = survey.places(Fx::ZERO);
    if places.iter().filter(|&&place| is_usable(place)).count() < places.len() / 4 {
        survey = Survey::over(&world, world.terrain().size());
    }
    let search = Search { survey: &survey, is_usable, ring: world.tuning().hill.radius_m };
    let (camp, spawns) = if movable.spawns {
        let fixed_sites = if movable.sites { &[] } else { map.sites() };
        let camp = search.camp(fixed_sites);
        let spawns = search.spawns(&camp, fixed_sites);
        (camp, spawns)
    } else {
        (Camp::at(&survey, map.spawns()[0]), *map.spawns())
    };
    let sites = if movable.sites { search.sites(&camp, &spawns) } else { map.sites().to_vec() };
    map.with_places(sites, spawns)
}

struct Camp {
    centre: Vec2,
    out: Route,
    home: Route,
}

impl Camp {
    fn at(survey: &Survey, centre: Vec2) -> Self {
        Self { centre, out: survey.on_foot.route_from(centre), home: survey.on_foot.route_to(centre) }
    }

    /// Whether an ant can get there and back.
    fn reaches(&self, place: Vec2) -> bool {
        self.out.exists(place) && self.home.exists(place)
    }
}

struct Search<'a> {
    survey: &'a Survey<'a>,
    is_usable: &'a dyn Fn(Vec2) -> bool,
    /// Its radius.
    ring: Fx,
}

impl Search<'_> {
    fn camp_radius(&self) -> Fx {
        CAMP_M.min(self.survey.shorter_side() / 12)
    }

    /// Level, central, and joined to as much of the map as can be.
    fn camp(&self, sites: &[Site]) -> Camp {
        let radius = self.camp_radius();
        let places = self.survey.places(radius * 2);
        let cost = |place: Vec2| {
            let faults = [!self.is_usable_around(place, radius), self.is_near_a_ring(sites, place, radius)];
            penalty(&faults) + self.steepness_around(place, radius) * 100 + place.length() / 8
        };
        let mut rated: Vec<(Fx, Vec2)> = places.iter().map(|&place| (cost(place), place)).collect();
        rated.sort_by_key(|&(cost, _)| cost);
        let (least, first) = rated[0];
        let reach = |camp: &Camp| places.iter().filter(|&&place| camp.reaches(place)).count();
        let mut best = Camp::at(self.survey, first);
        rated.retain(|&(cost, place)| cost < least + FAULT / 2 && !best.reaches(place));
        for _ in 1..ATTEMPTS {
            let Some(&(_, place)) = rated.first().filter(|_| reach(&best) < places.len() / 2) else { break };
            let camp = Camp::at(self.survey, place);
            rated.retain(|&(_, place)| !camp.reaches(place));
            if reach(&camp) > reach(&best) {
                best = camp;
            }
        }
        best
    }

    /// A circle, each moved to the nearest good ground.
    fn spawns(&self, camp: &Camp, sites: &[Site]) -> [Vec2; SEATS] {
        const STEPS: i64 = 9;
        let radius = self.camp_radius();
        let step = radius * ratio(3, 2) / STEPS;
        let row =
            |row| (-STEPS..=STEPS).map(move |column| camp.centre + Vec2::new(step * column, step * row));
        let rated = |place: Vec2| {
            let faults = [
                !(self.is_usable)(place),
                !camp.reaches(place),
                !self.survey.is_clear_of_props(place, whole(2)),
                self.is_near_a_ring(sites, place, Fx::ZERO),
            ];
            let slope =
                if self.survey.world.is_gentle(place) { Fx::ZERO } else { self.steepness(place) * 12 };
            (place, penalty(&faults) + slope)
        };
        let places: Vec<(Vec2, Fx)> = (-STEPS..=STEPS).flat_map(row).map(rated).collect();
        let mut taken: Vec<Vec2> = Vec::new();
        core::array::from_fn(|seat| {
            let ideal = camp.centre + Angle(seat as u32 * (Angle::QUARTER.0 / 2)).direction() * radius;
            let cost = |&&(place, cost): &&(Vec2, Fx)| {
                let is_crowded =
                    taken.iter().any(|&other| (other - place).is_within(BETWEEN_SPAWNS_M.min(radius / 2)));
                cost + place.distance(ideal) + penalty(&[is_crowded]) * 4
            };
            let best = places.iter().min_by_key(cost).map_or(ideal, |&(place, _)| place);
            taken.push(best);
            best
        })
    }

    /// Two each of peak, valley and plateau, well apart. Fewer if there is no room.
    fn sites(&self, camp: &Camp, spawns: &[Vec2; SEATS]) -> Vec<Site> {
        let terrain = self.survey.world.terrain();
        let rated = |place: Vec2| {
            let faults = [
                !self.is_usable_around(place, self.ring),
                !camp.reaches(place),
                !self.survey.is_clear_of_props(place, whole(4)),
                spawns.iter().any(|&spawn| (spawn - place).is_within(self.ring + CLEAR_OF_RINGS_M)),
            ];
            (place, penalty(&faults) + self.steepness_around(place, self.ring / 2) * 30 + place.length() / 30)
        };
        let margin = (self.ring * 2).min(self.survey.shorter_side() / 6);
        let mut places: Vec<(Vec2, Fx)> = self.survey.places(margin).into_iter().map(rated).collect();
        let least = places.iter().map(|&(_, cost)| cost).min().unwrap_or_default();
        places.retain(|&(_, cost)| cost < least + FAULT / 2);

        let heights = places.iter().map(|&(place, _)| terrain.height(place));
        let (lowest, highest) =
            (heights.clone().min().unwrap_or_default(), heights.max().unwrap_or_default());
        let wanted = [
            (SiteKind::Peak, highest),
            (SiteKind::Valley, lowest),
            (SiteKind::Plateau, (lowest + highest) / 2),
        ];
        let apart = (self.survey.shorter_side() / 5).min(whole(60));
        let mut sites = Vec::new();
        for (kind, height) in wanted.into_iter().cycle().take(SITES) {
            let cost = |&&(place, cost): &&(Vec2, Fx)| cost + (terrain.height(place) - height).abs();
            let Some(&(position, _)) = places.iter().min_by_key(cost) else { break };
            sites.push(Site { kind, position });
            places.retain(|&(place, _)| !(place - position).is_within(apart));
        }
        sites
    }

    fn is_near_a_ring(&self, sites: &[Site], place: Vec2, room: Fx) -> bool {
        sites.iter().any(|site| (site.position - place).is_within(self.ring + CLEAR_OF_RINGS_M + room))
    }

    fn is_usable_around(&self, place: Vec2, radius: Fx) -> bool {
        around(place, radius).chain(around(place, radius / 2)).all(self.is_usable)
    }

    fn steepness(&self, place: Vec2) -> Fx {
        self.survey.world.terrain().gradient(place).capped(whole(3)).length()
    }

    /// The mean gradient.
    fn steepness_around(&self, place: Vec2, radius: Fx) -> Fx {
        around(place, radius).map(|point| self.steepness(point)).sum::<Fx>() / 9
    }
}

/// A place and eight points round it.
fn around(place: Vec2, radius: Fx) -> impl Iterator<Item = Vec2> {
    let tenths = [(0, 0), (10, 0), (-10, 0), (0, 10), (0, -10), (7, 7), (7, -7), (-7, 7), (-7, -7)];
    tenths.into_iter().map(move |(x, z)| place + Vec2::new(radius * x / 10, radius * z / 10))
}

fn penalty(faults: &[bool]) -> Fx {
    FAULT * faults.iter().filter(|&&is_there| is_there).count() as i64
}
