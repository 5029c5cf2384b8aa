//! For each zone site, the next step toward it from every cell of a coarse grid.
//! Planned once per map, so that a bot's tick is a few look-ups.

use alloc::collections::BinaryHeap;
use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Reverse;

use crate::math::{ratio, whole};
use crate::{Form, Fx, Vec2, World};

const MAX_SIDE: usize = 129;
/// About the width of a body. Larger maps get larger cells.
const CELL_M: Fx = ratio(17, 10);
/// Offsets to the eight neighbours, with their distance in tenths of a cell.
const NEIGHBOURS: [(i32, i32, u32); 8] =
    [(1, 0, 10), (-1, 0, 10), (0, 1, 10), (0, -1, 10), (1, 1, 14), (1, -1, 14), (-1, 1, 14), (-1, -1, 14)];

#[derive(Default)]
pub(crate) struct Routes {
    /// By site, then by cell.
    on_foot: Vec<Vec<Option<u16>>>,
    on_wheels: Vec<Vec<Option<u16>>>,
}

impl Routes {
    pub fn plan(world: &World) -> Self {
        let plan_for = |form: Form| {
            let ground = Ground::survey(world, form);
            let to_site = |position| ground.flood(&[Grid::over(world).cell_at(position)], Flow::Toward);
            world.map().sites().iter().map(|site| to_site(site.position)).collect()
        };
        Self { on_foot: plan_for(Form::Ant), on_wheels: plan_for(Form::Car) }
    }

    pub fn reachable_share(world: &World, form: Form) -> Fx {
        if form == Form::Plane {
            return Fx::ONE;
        }
        let spawns = world.map().spawns().map(|spawn| Grid::over(world).cell_at(spawn));
        let reached = Ground::survey(world, form).flood(&spawns, Flow::Away);
        Fx::from_num(reached.iter().flatten().count()) / reached.len() as i64
    }

    /// A point some cells along the best way to a site, if the form has a way.
    pub fn waypoint(&self, world: &World, form: Form, site: u8, from: Vec2, cells: u32) -> Option<Vec2> {
        let by_site = if form == Form::Ant { &self.on_foot } else { &self.on_wheels };
        let (onward, grid) = (&by_site[usize::from(site)], Grid::over(world));
        let mut cell = grid.cell_at(from);
        for _ in 0..cells.max(1) {
            cell = onward[cell]?.into();
        }
        Some(grid.centre(cell))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Flow {
    Toward,
    Away,
}

/// The grid as one form meets it.
struct Ground {
    grid: Grid,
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
            Form::Ant => (form.top_speed(world.tuning()) / rate * ratio(7, 10)).max(slides),
            _ => slides,
        };
        let grid = Grid::over(world);
        let points = || (0..grid.side * grid.side).map(|cell| grid.centre(cell));
        // A cliff can be thinner than a cell, and lie between two centres.
        let corners =
            [(0, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)].map(|(x, z)| Vec2::new(ratio(x, 2), ratio(z, 2)));
        let steepest = |point: Vec2| {
            corners
                .map(|corner| world.terrain().gradient(point + corner))
                .into_iter()
                .max_by_key(|gradient| gradient.dot(*gradient))
        };
        let steepness: Vec<Fx> = points().filter_map(steepest).map(Vec2::length).collect();
        let too_steep: Vec<bool> = steepness.iter().map(|&gradient| gradient > limit).collect();
        let effort = |(cell, point): (usize, Vec2)| {
            let near_prop = world
                .map()
                .props_near(point)
                .any(|prop| (prop.position - point).is_within(prop.radius + whole(2)));
            let near_cliff = grid.neighbours(cell).any(|(next, _)| too_steep[next]);
            1 + 2 * u32::from(steepness[cell] > slides) + 3 * u32::from(near_cliff) + 6 * u32::from(near_prop)
        };
        let efforts = points().enumerate().map(effort).collect();
        Self {
            grid,
            heights: points().map(|point| world.terrain().height(point)).collect(),
            efforts,
            too_steep,
        }
    }

    /// Dijkstra's algorithm from `sources`, for travel toward them or away from them.
    /// Gives each cell that it reaches its neighbour on the way to a source.
    fn flood(&self, sources: &[usize], flow: Flow) -> Vec<Option<u16>> {
        let mut costs = vec![u32::MAX; self.heights.len()];
        let mut previous = vec![None; costs.len()];
        let mut frontier: BinaryHeap<_> = sources.iter().map(|&cell| Reverse((0, cell))).collect();
        sources.iter().for_each(|&cell| (costs[cell], previous[cell]) = (0, Some(cell as u16)));
        while let Some(Reverse((cost, cell))) = frontier.pop() {
            if cost > costs[cell] {
                continue;
            }
            for (next, distance) in self.grid.neighbours(cell) {
                let (from, to) = if flow == Flow::Toward { (next, cell) } else { (cell, next) };
                let total = cost + distance * self.efforts[to];
                if total < costs[next] && self.can_move(from, to) {
                    (costs[next], previous[next]) = (total, Some(cell as u16));
                    frontier.push(Reverse((total, next)));
                }
            }
        }
        previous
    }

    /// On a cliff the only way is down the fall line.
    fn can_move(&self, from: usize, to: usize) -> bool {
        let lowest =
            || self.grid.neighbours(from).map(|(next, _)| next).min_by_key(|&next| self.heights[next]);
        match (self.too_steep[from], self.too_steep[to]) {
            (false, false) => true,
            (false, true) => self.heights[to] < self.heights[from] && lowest() == Some(to),
            (true, _) => lowest() == Some(to),
        }
    }
}

/// Square in cells, whatever the map's shape.
#[derive(Clone, Copy)]
struct Grid {
    side: usize,
    size: Vec2,
}

impl Grid {
    fn over(world: &World) -> Self {
        let size = world.terrain().size();
        Self { side: ((size.x.max(size.z) / CELL_M).to_num::<usize>() + 1).min(MAX_SIDE), size }
    }

    fn neighbours(self, cell: usize) -> impl Iterator<Item = (usize, u32)> {
        let (column, row, side) = ((cell % self.side) as i32, (cell / self.side) as i32, self.side as i32);
        NEIGHBOURS.into_iter().filter_map(move |(right, up, distance)| {
            let (column, row) = (column + right, row + up);
            ((0..side).contains(&column) && (0..side).contains(&row))
                .then_some(((row * side + column) as usize, distance))
        })
    }

    fn cell_at(self, point: Vec2) -> usize {
        let index = |metres: Fx, size: Fx| {
            let cells = (metres + size / 2) * (self.side as i64 - 1) / size;
            cells.round().saturating_to_num::<usize>().min(self.side - 1)
        };
        index(point.z, self.size.z) * self.side + index(point.x, self.size.x)
    }

    fn centre(self, cell: usize) -> Vec2 {
        let metres = |index: usize, size: Fx| size * index as i64 / (self.side as i64 - 1) - size / 2;
        Vec2::new(metres(cell % self.side, self.size.x), metres(cell / self.side, self.size.z))
    }
}
