//! What rules 2 put in the world: the pea, pickups, sap, warnings of attacks, and the podium.

use antics_feel::{Drawn, Marker, ground_height, to_view};
use antics_sim::party::{Arena, Attack, PickupKind, State};
use antics_sim::{Form, SEATS, Vec2 as MapPoint};
use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;

use super::layers;
use super::level::{LevelRoot, ViewSystems};
use super::materials::Materials;
use super::models::toys;
use super::shape::{Shape, sectors, shown, transform_of};
use crate::colours::rgb;
use crate::window::frame::{PODIUM_HEIGHTS_M, RenderFrame};
use crate::window::modes::{Board, TEAMS};
use crate::window::player::{Sight, Sights};

const PICKUP_SPOTS: usize = 3;
const WARNING_EDGE: Vec4 = Vec4::new(0.45, 0.02, 0.05, 0.9);
const WARNING: Vec4 = Vec4::new(1.0, 0.2, 0.12, 0.6);

/// There is one entity for each that could show, and most are hidden.
#[derive(Component, Clone, Copy)]
#[require(Transform, Visibility::Hidden, RenderLayers)]
enum Toy {
    Ball,
    BallShadow,
    Spot(usize),
    Pickup(usize, PickupKind),
    Step(usize),
    Bunting,
    Trophy,
    Of(usize, Belonging),
}

/// What a seat may have about it.
#[derive(Clone, Copy)]
enum Belonging {
    Helmet,
    Pepper,
    Stars,
    Crown,
    Pennant(usize),
    Sap,
    TeamRing(usize),
    /// Ahead of a shove or a ram.
    Lane,
    /// Under a gust, or where a shell will land.
    Circle,
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (build.in_set(ViewSystems::Build), place.in_set(ViewSystems::Animate)));
}

fn build(
    mut commands: Commands,
    root: Res<LevelRoot>,
    mut meshes: ResMut<Assets<Mesh>>,
    materials: Res<Materials>,
) {
    let mut solid = |shape| materials.solid(&mut meshes, shape);
    let mut toys = vec![
        (Toy::Ball, solid(toys::pea())),
        (Toy::Bunting, solid(toys::bunting())),
        (Toy::Trophy, solid(toys::trophy())),
    ];
    toys.extend((0..PODIUM_HEIGHTS_M.len()).map(|place| (Toy::Step(place), solid(toys::podium_step(place)))));
    for kind in PickupKind::ALL {
        let surface = solid(toys::pickup(kind));
        toys.extend((0..PICKUP_SPOTS).map(|spot| (Toy::Pickup(spot, kind), surface.clone())));
    }
    let mut belongings = vec![
        (Belonging::Helmet, solid(toys::helmet())),
        (Belonging::Pepper, solid(toys::pickup(PickupKind::Peppercorn))),
        (Belonging::Stars, solid(toys::stars())),
        (Belonging::Crown, solid(toys::crown())),
    ];
    for (team, (_, colour)) in TEAMS.into_iter().enumerate() {
        belongings.push((Belonging::Pennant(team), solid(toys::pennant(team, colour))));
    }

    let mut glass = |shape| materials.glass(&mut meshes, shape);
    let (amber, dark) = (rgb(0xf0a020).extend(0.75), Vec4::new(0.1, 0.07, 0.05, 0.5));
    belongings.extend([
        (Belonging::Sap, glass(disc(0.0, amber, amber))),
        (Belonging::Lane, glass(lane())),
        (Belonging::Circle, glass(warning_circle())),
    ]);
    for (team, (_, colour)) in TEAMS.into_iter().enumerate() {
        belongings
            .push((Belonging::TeamRing(team), glass(disc(0.75, colour.extend(0.95), colour.extend(0.95)))));
    }
    toys.push((Toy::BallShadow, glass(disc(0.0, dark, dark.with_w(0.1)))));
    let spot = glass(disc(0.7, Vec3::ONE.extend(0.5), Vec3::ONE.extend(0.5)));
    toys.extend((0..PICKUP_SPOTS).map(|index| (Toy::Spot(index), spot.clone())));
    for (belonging, surface) in belongings {
        toys.extend((0..SEATS).map(|seat| (Toy::Of(seat, belonging), surface.clone())));
    }
    for toy in toys {
        commands.spawn((root.scope(), toy));
    }
}

/// Of radius 1, with a hole.
fn disc(hole: f32, inner: Vec4, outer: Vec4) -> Shape {
    let mut shape = Shape::default();
    for (from, to) in sectors(32) {
        shape.band([from * hole, to * hole, to, from], inner, outer);
    }
    shape
}

/// Its dark edge shows it on red ground too.
fn warning_circle() -> Shape {
    let mut shape = disc(0.6, WARNING.with_w(0.0), WARNING);
    shape.add(&disc(0.96, WARNING_EDGE, WARNING_EDGE), Transform::default());
    shape
}

/// An arrow of length 1 along −Z.
fn lane() -> Shape {
    let mut shape = Shape::default();
    let [a, b, c, d] =
        [vec3(-0.3, 0.0, 0.0), vec3(0.3, 0.0, 0.0), vec3(0.5, 0.0, -0.75), vec3(-0.5, 0.0, -0.75)];
    shape.band([a, b, c, d], WARNING.with_w(0.1), WARNING);
    shape.shaded_triangle([d, c, Vec3::NEG_Z], [WARNING, WARNING, WARNING_EDGE]);
    shape
}

fn place(
    toys: Query<(&Toy, &mut Transform, &mut Visibility, &mut RenderLayers)>,
    sights: Sights,
    boards: Query<&Board>,
    mut clock: Local<f32>,
) {
    let sight = sights.first();
    let leader = boards.get(sight.player).ok().and_then(|board| board.leader);
    *clock = (*clock + sight.seconds) % (std::f32::consts::TAU * 100.0);
    for (toy, mut transform, mut visibility, mut shown_in) in toys {
        if let Toy::Of(seat, Belonging::Pennant(_)) = *toy {
            // A player's own would stand in their way.
            shown_in.set_if_neq(layers::of_views_where(&sights, |sight| {
                sight.viewpoint.followed != Some(seat) || sight.encore.is_some()
            }));
        }
        let stage = sight.party().map(|(arena, state)| Stage { sight, arena, state, leader, clock: *clock });
        let placed = stage.and_then(|stage| stage.toy(*toy));
        visibility.set_if_neq(shown(placed.is_some()));
        if let Some(placed) = placed {
            transform.set_if_neq(placed);
        }
    }
}

struct Stage<'a> {
    sight: Sight<'a>,
    arena: &'a Arena,
    state: &'a State,
    leader: Option<usize>,
    /// In seconds, for what bobs and spins.
    clock: f32,
}

impl Stage<'_> {
    /// `None` while it does not show.
    fn toy(&self, toy: Toy) -> Option<Transform> {
        let frame: &RenderFrame = &self.sight;
        let radius = self.arena.tuning().ball.radius_m.to_num();
        let spot =
            |index| self.state.pickup_spots(self.arena).nth(index).filter(|_| frame.podium().is_none());
        match toy {
            Toy::Ball => {
                let pose = frame.ball?.pose;
                let centre = Transform::from_translation(pose.position + Vec3::Y * radius);
                Some(centre.with_rotation(pose.rotation).with_scale(Vec3::splat(radius)))
            }
            Toy::BallShadow => Some(self.on_the_ground(frame.ball?.pose.position, radius)),
            Toy::Spot(index) => Some(self.on_the_ground(self.point(spot(index)?.0), 1.3)),
            Toy::Pickup(index, kind) => {
                let (position, _) =
                    spot(index).filter(|(_, pickup)| pickup.kind == kind && pickup.growing_ticks == 0)?;
                let bobbing = self.point(position) + Vec3::Y * (1.1 + (self.clock * 3.0).sin() * 0.15);
                Some(
                    Transform::from_translation(bobbing)
                        .with_rotation(Quat::from_rotation_y(self.clock * 2.0)),
                )
            }
            Toy::Step(place) => {
                frame.has_podium_steps().then_some(())?;
                let foot = self.point(self.state.podium_spot(self.arena, place));
                Some(Transform::from_translation(foot + Vec3::Y * PODIUM_HEIGHTS_M[place]))
            }
            Toy::Bunting => Some(Transform::from_translation(self.point(frame.podium()?) - Vec3::Z * 4.0)),
            Toy::Trophy => {
                let over_the_winner =
                    self.point(frame.podium()?) + Vec3::Y * (5.6 + (self.clock * 2.0).sin() * 0.15);
                Some(
                    Transform::from_translation(over_the_winner)
                        .with_rotation(Quat::from_rotation_y(self.clock)),
                )
            }
            Toy::Of(seat, belonging) => self.belonging(seat, self.sight.bodies.get(seat)?, belonging),
        }
    }

    fn belonging(&self, seat: usize, drawn: &Drawn, belonging: Belonging) -> Option<Transform> {
        let (player, tuning, position) =
            (&self.state.players[seat], self.arena.tuning(), drawn.pose.position);
        let hull: f32 = drawn.body.form.hull(self.arena.world().tuning()).radius_m.to_num();
        let overhead = |lift: f32, size: f32| {
            let height = if drawn.body.form == Form::Ant { 1.55 } else { 2.5 };
            let spin = Quat::from_rotation_y(self.clock * 5.0);
            Transform::from_translation(position + Vec3::Y * (height + lift))
                .with_rotation(spin)
                .with_scale(Vec3::splat(size))
        };
        let is_attacking = player.attack != Attack::None;
        match belonging {
            Belonging::Helmet => (player.helmet_ticks > 0).then(|| overhead(-0.1, 1.1)),
            Belonging::Pepper => (player.pepper_ticks > 0).then(|| overhead(0.6, 0.5)),
            Belonging::Stars => {
                (drawn.flourish.wobble > 0.3).then(|| overhead(-0.1, 0.25 + 0.5 * drawn.flourish.wobble))
            }
            Belonging::Crown => (self.leader == Some(seat)).then(|| overhead(0.35, 0.9)),
            Belonging::Pennant(team) => {
                let is_shown = self.sight.team_of(seat) == Some(team) && self.sight.podium().is_none();
                let foot =
                    if drawn.body.form == Form::Ant { vec3(0.0, 0.7, 0.7) } else { vec3(0.5, 1.0, 1.2) };
                is_shown.then(|| transform_of(drawn.pose) * Transform::from_translation(foot))
            }
            Belonging::Sap => Some(
                self.on_the_ground(self.point(player.sap?.position), tuning.pickups.sap_radius_m.to_num()),
            ),
            Belonging::TeamRing(team) => {
                let is_shown = self.sight.team_of(seat) == Some(team) && self.sight.podium().is_none();
                is_shown.then(|| self.on_the_ground(position, hull + 0.7))
            }
            Belonging::Lane => {
                let length = match drawn.body.form {
                    Form::Ant if is_attacking => 2.0 + 1.8 * drawn.flourish.wind_up,
                    Form::Car if is_attacking => 8.0,
                    _ => return None,
                };
                let place = transform_of(drawn.pose).with_translation(position + Vec3::Y * 0.25);
                Some(place.with_scale(vec3(2.4, 1.0, length)))
            }
            Belonging::Circle => match self.state.base.seats[seat].shell {
                Some(shell) => {
                    Some(self.on_the_ground(self.point(shell.to), tuning.tank.blast_radius_m.to_num()))
                }
                None => (drawn.body.form == Form::Plane && is_attacking)
                    .then(|| self.on_the_ground(position, tuning.plane.downdraft_radius_m.to_num())),
            },
        }
    }

    fn point(&self, position: MapPoint) -> Vec3 {
        to_view(position, self.arena.world().terrain().height(position))
    }

    /// For a disc. A wider one floats higher, to clear more bumps.
    fn on_the_ground(&self, above: Vec3, radius: f32) -> Transform {
        let terrain = self.arena.world().terrain();
        let below = above.with_y(ground_height(terrain, above) + 0.1 + radius * 0.04);
        transform_of(Marker::at(terrain, below, &self.sight.viewpoint.view, 0.0).pose)
            .with_scale(Vec3::splat(radius))
    }
}
