//! What each shipped map is made of. The window paints a map by its sites, in this order.

use crate::land::{Land, Point, Table, table};

pub struct Recipe {
    pub file: &'static str,
    pub name: &'static str,
    pub theme: &'static str,
    /// The height and wavelength of the rolling ground.
    pub waves_m: (f64, f64),
    pub land: Land,
    pub spawn_ring_m: f64,
    /// Each is cut into the ones before it, so peaks come after the other sites.
    pub tables: &'static [Table],
}

impl Recipe {
    pub fn spawns(&self) -> impl Iterator<Item = Point> {
        (0..8).map(|seat| {
            let (sin, cos) = (f64::from(seat) * 45.0 + 22.5).to_radians().sin_cos();
            (sin * self.spawn_ring_m, cos * self.spawn_ring_m)
        })
    }

    pub fn height(&self, seed: u64, point: Point) -> f64 {
        let ground = self.land.ground(seed, self.waves_m, self.spawns(), point);
        let ground = self.tables.iter().fold(ground, |ground, table| table.cut(seed, point, ground));
        self.land.enclose(seed, point, ground)
    }
}

/// The first three are released, and must come out as they are.
pub const RECIPES: [Recipe; 6] = [
    // Open and rolling: cars go nearly everywhere.
    Recipe {
        file: "meadow",
        name: "Clover Meadow",
        theme: "meadow",
        waves_m: (4.5, 42.0),
        land: Land::Pit { scattered_props: 120 },
        spawn_ring_m: 24.0,
        tables: &[
            table("valley", (0.0, -58.0), -3.0, 11.0, &[]),
            table("valley", (-4.0, 62.0), -3.0, 11.0, &[]),
            table("plateau", (58.0, -36.0), 7.0, 20.0, &[]),
            table("plateau", (-58.0, 40.0), 7.0, 20.0, &[]),
            table("peak", (56.0, 44.0), 15.0, 38.0, &[]),
            table("peak", (-56.0, -44.0), 14.0, 38.0, &[]),
        ],
    },
    // Sheer mesas with a few ramps: a shove over the edge costs a long way round.
    Recipe {
        file: "sandpit",
        name: "The Sandpit",
        theme: "desert",
        waves_m: (2.2, 26.0),
        land: Land::Pit { scattered_props: 80 },
        spawn_ring_m: 22.0,
        tables: &[
            table("valley", (0.0, 0.0), -3.5, 16.0, &[]),
            table("valley", (66.0, -62.0), -2.5, 14.0, &[]),
            table("plateau", (-58.0, 6.0), 8.0, 64.0, &[20.0, 160.0]),
            table("plateau", (58.0, 10.0), 8.0, 64.0, &[340.0, 205.0]),
            table("peak", (0.0, 64.0), 15.0, 41.0, &[]),
            table("peak", (-12.0, -64.0), 14.0, 41.0, &[]),
            table("", (-70.0, 72.0), 12.0, 66.0, &[]),
            table("", (72.0, 74.0), 10.0, 66.0, &[]),
            table("", (-74.0, -70.0), 9.0, 66.0, &[]),
        ],
    },
    // One great hill in the middle, which every trip crosses or skirts.
    Recipe {
        file: "molehill",
        name: "Molehill",
        theme: "autumn",
        waves_m: (3.2, 30.0),
        land: Land::Pit { scattered_props: 130 },
        spawn_ring_m: 53.0,
        tables: &[
            table("valley", (-58.0, -56.0), -4.0, 14.0, &[]),
            table("valley", (58.0, 56.0), -4.0, 14.0, &[]),
            table("plateau", (62.0, -60.0), 7.0, 48.0, &[270.0, 0.0]),
            table("plateau", (-62.0, 60.0), 7.0, 48.0, &[90.0, 180.0]),
            table("peak", (0.0, 0.0), 23.0, 38.0, &[]),
        ],
    },
    // Nearly level, with every site a straight walk from every spawn: the map to learn on.
    Recipe {
        file: "picnic",
        name: "The Picnic",
        theme: "meadow",
        waves_m: (1.3, 30.0),
        land: Land::Blanket,
        spawn_ring_m: 22.0,
        tables: &[
            table("valley", (2.0, -60.0), -0.6, 8.0, &[]).square(13.0),
            table("valley", (-2.0, 60.0), -0.6, 8.0, &[]).square(13.0),
            table("plateau", (58.0, -34.0), 3.2, 19.0, &[]).round(16.0),
            table("plateau", (-58.0, 34.0), 3.2, 19.0, &[]).round(16.0),
            table("peak", (58.0, 38.0), 12.0, 38.0, &[]).fluted(10.0, 0.9),
            table("peak", (-58.0, -38.0), 12.0, 38.0, &[]).round(12.0),
            table("", (-72.0, 86.0), 9.0, 66.0, &[]).square(11.0),
            table("", (66.0, -86.0), 7.0, 66.0, &[270.0]).square(10.0),
        ],
    },
    // Furrows from north to south: quick along them, and a jump at every crest across them.
    Recipe {
        file: "vegetables",
        name: "Vegetable Bed",
        theme: "meadow",
        waves_m: (0.5, 19.0),
        land: Land::Furrows,
        spawn_ring_m: 22.0,
        tables: &[
            table("valley", (0.0, 66.0), -1.6, 10.0, &[]).round(13.0),
            table("valley", (0.0, -64.0), -1.6, 10.0, &[]),
            table("plateau", (-62.0, 40.0), 7.0, 48.0, &[180.0, 90.0]).round(12.5),
            table("plateau", (62.0, -40.0), 7.0, 48.0, &[0.0, 270.0]).round(12.5),
            table("peak", (60.0, 42.0), 14.0, 38.0, &[]).fluted(12.0, 0.7),
            table("peak", (-60.0, -42.0), 13.0, 38.0, &[]).fluted(7.0, 1.1),
        ],
    },
    // A mossy bank in the north, and in the south still water, which bears an ant.
    Recipe {
        file: "pond",
        name: "Dusk Pond",
        theme: "autumn",
        waves_m: (2.4, 30.0),
        land: Land::Shore,
        spawn_ring_m: 22.0,
        tables: &[
            table("valley", (-26.0, -68.0), 0.5, 12.0, &[]).round(13.0),
            table("valley", (66.0, -58.0), 0.5, 12.0, &[]).round(13.0),
            table("plateau", (-64.0, -16.0), 4.5, 20.0, &[]),
            table("plateau", (8.0, 66.0), 10.0, 20.0, &[]),
            table("peak", (64.0, 26.0), 17.0, 38.0, &[]).fluted(6.0, 1.2),
            table("peak", (-56.0, 50.0), 18.0, 38.0, &[]),
        ],
    },
];
