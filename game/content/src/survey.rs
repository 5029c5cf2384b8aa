//! Finds zone sites, spawns and room for props on any terrain.
//!
//! Rules 1 play on these, so results must not change. Rules 2 tell them from a maker's own by finding them again.

use antics_sim::{Angle, Fx, Map, Prop, PropKind, Rng, SEATS, Site, SiteKind, Terrain, Vec2};

use crate::Theme;

const GRID: i64 = 20;

/// Two each of valley, plateau and peak: level places at the right height, well apart.
pub(crate) fn sites(terrain: &Terrain) -> Vec<Site> {
    let mut places: Vec<_> =
        candidates(terrain).map(|point| (terrain.height(point), roughness(terrain, point), point)).collect();
    places.sort_by_key(|&(height, ..)| height);
    let (lowest, highest) = (places[0].0, places[places.len() - 1].0);
    let apart = shorter_side(terrain).min(Fx::from_num(300)) / 4;

    let mut sites: Vec<Site> = Vec::new();
    let wanted =
        [(SiteKind::Peak, highest), (SiteKind::Valley, lowest), (SiteKind::Plateau, (lowest + highest) / 2)];
    for (kind, wanted_height) in wanted.into_iter().cycle().take(6) {
        let best = places
            .iter()
            .filter(|(.., point)| sites.iter().all(|site| !(site.position - *point).is_within(apart)))
            .min_by_key(|(height, roughness, point)| {
                (*height - wanted_height).abs() + *roughness * 12 + point.length() / 50
            });
        sites.extend(best.map(|&(.., position)| Site { kind, position }));
    }
    sites
}

/// A ring round the centre, each moved to the nearest level ground.
pub(crate) fn spawns(terrain: &Terrain) -> [Vec2; SEATS] {
    let radius = shorter_side(terrain).min(Fx::from_num(200)) / 5;
    let rated = |point: Vec2| (point, roughness(terrain, point) * 80);
    let places: Vec<_> = candidates(terrain).map(rated).collect();
    let mut taken = Vec::new();
    std::array::from_fn(|seat| {
        let ideal = Angle(seat as u32 * (Angle::QUARTER.0 / 2)).direction() * radius;
        let free = places.iter().copied().chain([rated(ideal)]).filter(|(point, _)| !taken.contains(point));
        let best = free
            .min_by_key(|&(point, cost)| (point - ideal).length() + cost)
            .map_or(ideal, |(point, _)| point);
        taken.push(best);
        best
    })
}

/// The map's props and up to `count` more, on gentle ground and clear of sites and spawns.
pub(crate) fn scatter(map: &Map, count: usize, theme: Theme) -> Vec<Prop> {
    use PropKind::{Flower, Grass, Mushroom, Rock};
    let kinds = match theme {
        Theme::Meadow => [Rock, Grass, Grass, Flower, Flower, Mushroom],
        Theme::Desert => [Rock, Rock, Rock, Grass, Grass, Flower],
        Theme::Autumn => [Rock, Rock, Grass, Mushroom, Mushroom, Mushroom],
    };
    let (terrain, mut props, mut rng) = (map.terrain(), map.props().to_vec(), Rng(count as u64));
    let wanted = props.len() + count;
    for _ in 0..count * 20 {
        let position =
            Vec2::new(rng.signed_unit() * terrain.size().x / 2, rng.signed_unit() * terrain.size().z / 2);
        let kind = kinds[rng.below(kinds.len() as u32) as usize];
        let (radius_dm, height_dm) = match kind {
            Rock => (19, 26),
            Mushroom => (8, 60),
            Grass => (7, 75),
            Flower => (4, 85),
        };
        let scale = (Fx::ONE + rng.signed_unit() / 3) / 10;
        let prop = Prop { kind, position, radius: scale * radius_dm, height: scale * height_dm };
        let keeps_away = |point: Vec2, metres: i32| !(point - position).is_within(Fx::from_num(metres));
        if props.len() < wanted
            && roughness(terrain, position) < Fx::ONE / 2
            && map.sites().iter().all(|site| keeps_away(site.position, 15))
            && map.spawns().iter().all(|&spawn| keeps_away(spawn, 10))
            && prop.fits(terrain, &props)
        {
            props.push(prop);
        }
    }
    props
}

/// A grid over the inner four fifths of the map.
fn candidates(terrain: &Terrain) -> impl Iterator<Item = Vec2> {
    let step = terrain.size() * (Fx::from_num(2) / (5 * GRID));
    (-GRID..=GRID)
        .flat_map(move |row| (-GRID..=GRID).map(move |column| Vec2::new(step.x * column, step.z * row)))
}

/// The steepest gradient at a point and 4 m to each side.
fn roughness(terrain: &Terrain, point: Vec2) -> Fx {
    let around = [(0, 0), (4, 0), (-4, 0), (0, 4), (0, -4)]
        .map(|(x, z)| point + Vec2::new(Fx::from_num(x), Fx::from_num(z)));
    around.into_iter().map(|point| terrain.gradient(point).length()).fold(Fx::ZERO, Fx::max)
}

fn shorter_side(terrain: &Terrain) -> Fx {
    terrain.size().x.min(terrain.size().z)
}
