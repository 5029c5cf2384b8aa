//! The zone: a golden ring and beam where it is, and a pale one where it goes next.

use antics_feel::{ground_height, to_view};
use antics_sim::{Mode, Terrain};
use bevy::prelude::*;

use super::level::{LevelRoot, ViewSystems};
use super::materials::Materials;
use super::shape::{Shape, circle, shown};
use crate::relief::rgb;
use crate::window::frame::RenderFrame;

#[derive(Component)]
struct Beacon {
    site: u8,
    is_next: bool,
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (build.in_set(ViewSystems::Build), show.in_set(ViewSystems::Animate)));
}

fn build(
    mut commands: Commands,
    root: Res<LevelRoot>,
    mut meshes: ResMut<Assets<Mesh>>,
    materials: Res<Materials>,
    frame: Res<RenderFrame>,
) {
    let (terrain, radius) = (frame.world.terrain(), frame.world.tuning().hill.radius_m.to_num());
    for (site, place) in (0..).zip(frame.world.map().sites()) {
        let centre = to_view(place.position, terrain.height(place.position));
        for (is_next, colour) in [(false, rgb(0xffc21f).extend(0.85)), (true, Vec4::new(1.0, 1.0, 1.0, 0.55))]
        {
            commands.spawn((
                root.scope(),
                Beacon { site, is_next },
                Visibility::Hidden,
                materials.glass(&mut meshes, beacon(terrain, centre, radius, colour)),
            ));
        }
    }
}

fn show(mut beacons: Query<(&Beacon, &mut Visibility)>, frame: Res<RenderFrame>) {
    let state = frame.state();
    let blinks_off = state.zone.ticks_left % 60 < 12;
    for (beacon, mut visibility) in &mut beacons {
        let site = if beacon.is_next {
            state.zone.announced(&frame.world).filter(|_| !blinks_off)
        } else {
            Some(state.zone.site)
        };
        visibility.set_if_neq(shown(state.rules.mode == Mode::Hill && site == Some(beacon.site)));
    }
}

fn beacon(terrain: &Terrain, centre: Vec3, radius: f32, colour: Vec4) -> Shape {
    let (mut shape, clear) = (Shape::default(), colour.with_w(0.0));
    let spokes: Vec<_> = circle(48).collect();
    let on_ground = |spoke: Vec3, radius: f32| {
        (centre + spoke * radius).with_y(ground_height(terrain, centre + spoke * radius) + 0.12)
    };
    for (index, (&from, &to)) in spokes.iter().zip(spokes.iter().cycle().skip(1)).enumerate() {
        let (a, b) = (on_ground(from, radius), on_ground(to, radius));
        shape.band([a, b, on_ground(to, radius - 0.45), on_ground(from, radius - 0.45)], colour, colour);
        shape.band([a, b, b + Vec3::Y * 1.8, a + Vec3::Y * 1.8], colour.with_w(colour.w * 0.4), clear);
        if index % 6 == 0 {
            // The beam starts overhead, so that it never hides a fight.
            let edge = |height: f32| {
                [from, spokes[(index + 6) % 48]].map(|spoke| centre + spoke * 0.9 + Vec3::Y * height)
            };
            let ([a, b], [c, d], [e, f]) = (edge(5.0), edge(14.0), edge(110.0));
            shape.band([a, b, d, c], clear, colour.with_w(0.4));
            shape.band([c, d, f, e], colour.with_w(0.4), clear);
        }
    }
    shape
}
