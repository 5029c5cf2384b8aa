//! For each zone site, the cost of getting there from every cell of a coarse grid.
//! Planned once per map, so that a bot's tick is a few look-ups.

use alloc::collections::BinaryHeap;
use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Reverse;

use crate::math::{ratio, whole};
use crate::{Form, Fx, Vec2, World};

const SIDE: usize = 129;
const UNREACHABLE: u32 = u32::MAX;
/// Offsets to the eight neighbours, with their distance in tenths of a cell.
const NEIGHBOURS: [(i32, i32, u32); 8] =
    [(1, 0, 10), (-1, 0, 10), (0, 1, 10), (0, -1, 10), (1, 1, 14), (1, -1, 14), (-1, 1, 14), (-1, -1, 14)];

#[derive(Default)]
pub(crate) struct Routes {
    /// By site, then by cell.
    on_foot: Vec<Vec<u32>>,
    on_wheels: Vec<Vec<u32>>,
}

impl Routes {
    pub fn plan(world: &World) -> Self {
        let plan_for = |form: Form| {
            let ground = Ground::survey(world, form);
            let to_site = |position| ground.flood(&[cell_at(world, position)], Flow::Toward);
            world.map().sites().iter().map(|site| to_site(site.position)).collect()
        };
        Self { on_foot: plan_for(Form::Ant), on_wheels: plan_for(Form::Car) }
    }

    pub fn reachable_share(world: &World, form: Form) -> Fx {
        if form == Form::Plane {
            return Fx::ONE;
        }
        let spawns = world.map().spawns().map(|spawn| cell_at(world, spawn));
        let costs = Ground::survey(world, form).flood(&spawns, Flow::Away);
        Fx::from_num(costs.iter().filter(|&&cost| cost != UNREACHABLE).count()) / costs.len() as i64
    }

    /// A point some cells along the best way to a site, if the form has a way.
    pub fn waypoint(&self, world: &World, form: Form, site: u8, from: Vec2, cells: u32) -> Option<Vec2> {
        let by_site = if form == Form::Ant { &self.on_foot } else { &self.on_wheels };
        let costs = &by_site[usize::from(site)];
        let mut cell = cell_at(world, from);
        if costs[cell] == UNREACHABLE {
            return None;
        }
        for _ in 0..cells {
            let downstream = neighbours(cell).map(|(next, _)| next).min_by_key(|&next| costs[next]);
            cell = downstream.filter(|&next| costs[next] < costs[cell]).unwrap_or(cell);
        }
        Some(centre(world, cell))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Flow {
    Toward,
    Away,
}

/// The grid as one form meets it.
struct Ground {
    heights: Vec<Fx>,
    /// What entering a cell costs, as a multiple of level ground.
    efforts: Vec<u32>,
    /// Cells that the form can only slide down.
    too_steep: Vec<bool>,
}

impl Ground {
    fn survey(world: &World, form: Form) -> Self {
        let slides = world.slide_gradient(form);
        let rate = world.hull(form).slide_m_s_per_gradient.max(ratio(1, 10));
        // An ant outruns a mild slide; a vehicle has the slope against its engine as well.
        let limit = match form {
            Form::Ant => (form.top_speed(world.tuning()) / rate * ratio(4, 5)).max(slides),
            _ => slides,
        };
        let points = || (0..SIDE * SIDE).map(|cell| centre(world, cell));
        let steepness: Vec<Fx> = points().map(|point| world.terrain().gradient(point).length()).collect();
        let too_steep: Vec<bool> = steepness.iter().map(|&gradient| gradient > limit).collect();
        let effort = |(cell, point): (usize, Vec2)| {
            let near_prop = world
                .map()
                .props_near(point)
                .any(|prop| (prop.position - point).is_within(prop.radius + whole(2)));
            let near_cliff = neighbours(cell).any(|(next, _)| too_steep[next]);
            1 + 2 * u32::from(steepness[cell] > slides) + 3 * u32::from(near_cliff) + 6 * u32::from(near_prop)
        };
        let efforts = points().enumerate().map(effort).collect();
        Self { heights: points().map(|point| world.terrain().height(point)).collect(), efforts, too_steep }
    }

    /// Dijkstra's algorithm from `sources`, for travel toward them or away from them.
    fn flood(&self, sources: &[usize], flow: Flow) -> Vec<u32> {
        let mut costs = vec![UNREACHABLE; SIDE * SIDE];
        let mut frontier: BinaryHeap<_> = sources.iter().map(|&cell| Reverse((0, cell))).collect();
        sources.iter().for_each(|&cell| costs[cell] = 0);
        while let Some(Reverse((cost, cell))) = frontier.pop() {
            if cost > costs[cell] {
                continue;
            }
            for (next, distance) in neighbours(cell) {
                let (from, to) = if flow == Flow::Toward { (next, cell) } else { (cell, next) };
                let total = cost + distance * self.efforts[to];
                if total < costs[next] && self.can_move(from, to) {
                    costs[next] = total;
                    frontier.push(Reverse((total, next)));
                }
            }
        }
        costs
    }

    /// On a cliff the only way is down the fall line.
    fn can_move(&self, from: usize, to: usize) -> bool {
        let lowest = || neighbours(from).map(|(next, _)| next).min_by_key(|&next| self.heights[next]);
        match (self.too_steep[from], self.too_steep[to]) {
            (false, false) => true,
            (false, true) => self.heights[to] < self.heights[from] && lowest() == Some(to),
            (true, _) => lowest() == Some(to),
        }
    }
}

fn neighbours(cell: usize) -> impl Iterator<Item = (usize, u32)> {
    let (column, row, side) = ((cell % SIDE) as i32, (cell / SIDE) as i32, SIDE as i32);
    NEIGHBOURS.into_iter().filter_map(move |(right, up, distance)| {
        let (column, row) = (column + right, row + up);
        ((0..side).contains(&column) && (0..side).contains(&row))
            .then_some(((row * side + column) as usize, distance))
    })
}

fn cell_at(world: &World, point: Vec2) -> usize {
    let size = world.terrain().size();
    let index = |metres: Fx, size: Fx| {
        let cells = (metres + size / 2) * (SIDE as i64 - 1) / size;
        cells.round().saturating_to_num::<usize>().min(SIDE - 1)
    };
    index(point.z, size.z) * SIDE + index(point.x, size.x)
}

fn centre(world: &World, cell: usize) -> Vec2 {
    let size = world.terrain().size();
    let metres = |index: usize, size: Fx| size * index as i64 / (SIDE as i64 - 1) - size / 2;
    Vec2::new(metres(cell % SIDE, size.x), metres(cell / SIDE, size.z))
}
