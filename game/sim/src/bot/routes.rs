//! The next step toward a place, such as a zone site, from every cell of a coarse grid.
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
    /// By site.
    on_foot: Vec<Route>,
    on_wheels: Vec<Route>,
}

impl Routes {
    pub fn plan(world: &World) -> Self {
        let relief = Relief::survey(world, world.terrain().size());
        let plan_for = |form: Form| {
            let ground = relief.for_form(world, form);
            world.map().sites().iter().map(|site| ground.route_to(site.position)).collect()
        };
        Self { on_foot: plan_for(Form::Ant), on_wheels: plan_for(Form::Car) }
    }

    pub fn reachable_share(world: &World, form: Form) -> Fx {
        if form == Form::Plane {
            return Fx::ONE;
        }
        let ground = Relief::survey(world, world.terrain().size()).for_form(world, form);
        let spawns = world.map().spawns().map(|spawn| ground.grid.cell_at(spawn));
        let reached = ground.flood(&spawns, Flow::Away).onward;
        Fx::from_num(reached.iter().flatten().count()) / reached.len() as i64
    }

    pub fn to_site(&self, form: Form, site: u8) -> &Route {
        let by_site = if form == Form::Ant { &self.on_foot } else { &self.on_wheels };
        &by_site[usize::from(site)]
    }
}

/// The best way to one place, from everywhere.
pub(crate) struct Route {
    grid: Grid,
    /// By cell, its neighbour on the way.
    onward: Vec<Option<u16>>,
}

impl Route {
    /// A point some cells along the way, if there is a way.
    pub fn waypoint(&self, from: Vec2, cells: u32) -> Option<Vec2> {
        let mut cell = self.grid.cell_at(from);
        for _ in 0..cells.max(1) {
            cell = self.onward[cell]?.into();
        }
        Some(self.grid.centre(cell))
    }

    /// Each cell's centre, to the end. None if there is no way.
    pub fn path(&self, from: Vec2) -> impl Iterator<Item = Vec2> {
        let next = |cell: usize| self.onward[cell].map(usize::from).filter(|&next| next != cell);
        core::iter::successors(next(self.grid.cell_at(from)), move |&cell| next(cell))
            .map(|cell| self.grid.centre(cell))
    }

    pub fn exists(&self, from: Vec2) -> bool {
        self.onward[self.grid.cell_at(from)].is_some()
    }

    /// In metres, if there is a way.
    pub fn length(&self, from: Vec2) -> Option<Fx> {
        self.onward[self.grid.cell_at(from)]?;
        let cell_m = self.grid.size.x.max(self.grid.size.z) / (self.grid.side as i64 - 1);
        // A step is a side or a diagonal, and about half are each.
        Some(cell_m * ratio(6, 5) * self.path(from).count() as i64)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Flow {
    Toward,
    Away,
}

/// The grid as one form meets it.
pub(crate) struct Ground {
    grid: Grid,
    heights: Vec<Fx>,
    /// What entering a cell costs, as a multiple of level ground.
    efforts: Vec<u32>,
    /// Cells that the form can only slide down.
    too_steep: Vec<bool>,
}

/// The grid as it is for every form. Measuring it costs far more than judging it for one.
pub(crate) struct Relief {
    grid: Grid,
    heights: Vec<Fx>,
    steepness: Vec<Fx>,
    near_prop: Vec<bool>,
}

impl Relief {
    /// Of an area of this size in the middle of the map.
    pub fn survey(world: &World, size: Vec2) -> Self {
        let grid = Grid::over(size);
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
        let is_near_prop = |point: Vec2| {
            world
                .map()
                .props_near(point)
                .any(|prop| (prop.position - point).is_within(prop.radius + whole(2)))
        };
        Self {
            grid,
            heights: points().map(|point| world.terrain().height(point)).collect(),
            steepness: points().filter_map(steepest).map(Vec2::length).collect(),
            near_prop: points().map(is_near_prop).collect(),
        }
    }

    pub fn for_form(&self, world: &World, form: Form) -> Ground {
        let slides = world.slide_gradient(form);
        let rate = world.hull(form).slide_m_s_per_gradient.max(ratio(1, 10));
        // An ant outruns a mild slide; a vehicle has the slope against its engine as well.
        let limit = match form {
            Form::Ant => (form.top_speed(world.tuning()) / rate * ratio(7, 10)).max(slides),
            _ => slides,
        };
        let too_steep: Vec<bool> = self.steepness.iter().map(|&gradient| gradient > limit).collect();
        let effort = |cell: usize| {
            let near_cliff = self.grid.neighbours(cell).any(|(next, _)| too_steep[next]);
            1 + 2 * u32::from(self.steepness[cell] > slides)
                + 3 * u32::from(near_cliff)
                + 6 * u32::from(self.near_prop[cell])
        };
        let efforts = (0..self.heights.len()).map(effort).collect();
        Ground { grid: self.grid, heights: self.heights.clone(), efforts, too_steep }
    }
}

impl Ground {
    pub fn route_to(&self, place: Vec2) -> Route {
        self.flood(&[self.grid.cell_at(place)], Flow::Toward)
    }

    /// For the way from a place. Its paths run backward.
    pub fn route_from(&self, place: Vec2) -> Route {
        self.flood(&[self.grid.cell_at(place)], Flow::Away)
    }

    /// Dijkstra's algorithm from `sources`, for travel toward them or away from them.
    /// Gives each cell that it reaches its neighbour on the way to a source.
    fn flood(&self, sources: &[usize], flow: Flow) -> Route {
        let mut costs = vec![u32::MAX; self.heights.len()];
        let mut previous = vec![None; costs.len()];
        // One number, which the heap compares far faster than a pair.
        let entry = |cost: u32, cell: usize| Reverse(u64::from(cost) << 32 | cell as u64);
        let mut frontier: BinaryHeap<_> = sources.iter().map(|&cell| entry(0, cell)).collect();
        sources.iter().for_each(|&cell| (costs[cell], previous[cell]) = (0, Some(cell as u16)));
        while let Some(Reverse(nearest)) = frontier.pop() {
            let (cost, cell) = ((nearest >> 32) as u32, nearest as u32 as usize);
            if cost > costs[cell] {
                continue;
            }
            for (next, distance) in self.grid.neighbours(cell) {
                let (from, to) = if flow == Flow::Toward { (next, cell) } else { (cell, next) };
                let total = cost + distance * self.efforts[to];
                if total < costs[next] && self.can_move(from, to) {
                    (costs[next], previous[next]) = (total, Some(cell as u16));
                    frontier.push(entry(total, next));
                }
            }
        }
        Route { grid: self.grid, onward: previous }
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
    fn over(size: Vec2) -> Self {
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
