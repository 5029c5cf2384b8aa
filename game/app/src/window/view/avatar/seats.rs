//! A figure for each seat that wears an avatar. It stands in for the ant, and sits in the vehicles.

use antics_avatar::model::{HEIGHT_M, LEVELS};
use antics_avatar::pose::Movement;
use antics_feel::{Drawn, Pose, View, ground_height};
use antics_sim::{Form, SEATS};
use bevy::camera::visibility::RenderLayers;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::figure::{Figure, FigureMaker};
use crate::window::frame::{RenderFrame, SeatBody, Show};
use crate::window::look::Colour;
use crate::window::player::Sights;
use crate::window::view::layers;
use crate::window::view::level::{LevelRoot, LevelScenery};
use crate::window::view::materials::Materials;
use crate::window::view::models::{self, changing};
use crate::window::view::render::Lighting;
use crate::window::view::shape::{linear, shown, transform_of};
use crate::window::wardrobe::SeatAvatars;

/// The share of the view's height from which a figure is drawn at each level of detail but the last.
const LOW_DETAIL_FROM: [f32; LEVELS - 1] = [0.6, 0.18];
const HIGH_DETAIL_FROM: [f32; LEVELS - 1] = [0.16, 0.06];
/// So that a figure at a threshold does not flicker between two levels.
const HYSTERESIS: f32 = 0.85;
/// In first person the body stands this far behind the eye, which is at the middle of its hull.
const BEHIND_THE_EYE_M: f32 = 0.2;

#[derive(Component)]
pub struct Seated(usize, Colour);

/// For the probe.
#[derive(SystemParam)]
pub struct DrawnAvatars<'w, 's>(Query<'w, 's, (&'static Seated, &'static Figure, &'static Visibility)>);

impl DrawnAvatars<'_, '_> {
    /// The seat and fingerprint of each that is being drawn.
    pub fn iter(&self) -> impl Iterator<Item = (usize, u64)> {
        let drawn = self.0.iter().filter(|(_, _, visibility)| **visibility != Visibility::Hidden);
        drawn.map(|(seated, figure, _)| (seated.0, figure.outfit.attachment.fingerprint()))
    }
}

pub fn cast(
    mut maker: FigureMaker,
    figures: Query<(Entity, &Seated, &Figure)>,
    avatars: Res<SeatAvatars>,
    frame: Res<RenderFrame>,
    materials: Res<Materials>,
    root: Res<LevelRoot>,
    scenery: Res<LevelScenery>,
) {
    let wanted = |seat| avatars.shown(seat).filter(|_| frame.show != Show::Backdrop);
    for (entity, seated, figure) in figures {
        let has_its_colour = seated.1 == frame.looks[seated.0].colour;
        if !has_its_colour || wanted(seated.0).is_none_or(|outfit| !figure.wears(outfit)) {
            maker.commands.entity(entity).despawn();
        }
    }
    let is_cast =
        |seat, outfit| figures.iter().any(|(_, seated, figure)| seated.0 == seat && figure.wears(outfit));
    let mut missing = (0..SEATS).filter_map(|seat| Some((seat, wanted(seat)?)));
    // One a frame, since each brings megabytes of texture.
    if let Some((seat, outfit)) = missing.find(|&(seat, outfit)| !is_cast(seat, outfit)) {
        let colour = frame.looks[seat].colour;
        let lighting =
            Lighting { sun: scenery.palette().sun, fog: materials.fog, seat_colour: linear(colour.rgb()) };
        maker
            .spawn(outfit, seat, lighting, &RenderLayers::default())
            .insert((Seated(seat, colour), root.scope()));
    }
}

pub fn animate(
    figures: Query<(&Seated, &mut Figure, &mut Transform, &mut Visibility)>,
    sights: Sights,
    materials: Res<Materials>,
) {
    let sight = sights.first();
    for (&Seated(seat, _), mut figure, mut transform, mut visibility) in figures {
        let Some(drawn) = sight.bodies.get(seat) else {
            visibility.set_if_neq(Visibility::Hidden);
            continue;
        };
        // Others on a split screen are to see it with its head, so there its owner sees none of it.
        let is_seen_from_inside = sight.viewpoint.is_inside_of(seat) && !sights.is_split();
        let change = changing(drawn, drawn.body.form, &sight.world);
        let form = if change.is_some() { drawn.body.form } else { drawn.body.previous_form };
        let change = change.or_else(|| changing(drawn, form, &sight.world));

        let mut movement = Movement::of(drawn, &sight.world, sight.seconds);
        movement.is_cheering |= sight.result.is_some_and(|result| result.winner == Some(seat as u8));
        if is_seen_from_inside {
            movement.place.position += movement.place.rotation * Vec3::Z * BEHIND_THE_EYE_M;
        }
        *transform = place(&mut movement, drawn, form, change.unwrap_or_default(), &sight);
        *transform = *transform * sight.bodies.of(seat).map(SeatBody::squash).unwrap_or_default();
        // From inside, a vehicle is not drawn, and nor is its driver.
        let shows_its_body = is_seen_from_inside && form == Form::Ant;
        figure.layers = layers::of_views_where(&sights, |sight| {
            !sight.viewpoint.is_blocked_by(seat, drawn)
                && (shows_its_body || !sight.viewpoint.is_inside_of(seat))
        });
        visibility.set_if_neq(shown(change.is_some()));

        let figure = &mut *figure;
        let lift = sight.podium_lift_m(seat);
        let ground = |point| ground_height(sight.world.terrain(), point) + lift;
        figure.animator.advance(&figure.outfit.avatar, &movement, &ground, sight.seconds);
        figure.form = form;
        figure.is_headless = is_seen_from_inside;
        let needed = sights
            .iter()
            .map(|sight| level(figure.level, drawn.pose.position, &sight.viewpoint.view, materials.is_low));
        figure.level = needed.min().unwrap_or(figure.level);
    }
}

/// Where the figure's entity goes. In a vehicle, it also seats the movement there.
fn place(
    movement: &mut Movement,
    drawn: &Drawn,
    form: Form,
    change: Transform,
    frame: &RenderFrame,
) -> Transform {
    let Some(seat) = models::seat(form) else { return transform_of(movement.place) * change };
    let mount = seat.joint.place(seat.pivot, drawn, frame.world.terrain(), 0.0);
    let place = transform_of(drawn.pose) * change * mount;
    movement.place = Pose { position: place.translation, rotation: place.rotation };
    movement.cockpit = Some(seat.cockpit);
    place
}

fn level(present: usize, position: Vec3, view: &View, is_low: bool) -> usize {
    let share = HEIGHT_M / (2.0 * (view.field_of_view / 2.0).tan() * position.distance(view.pose.position));
    let thresholds = if is_low { LOW_DETAIL_FROM } else { HIGH_DETAIL_FROM };
    let is_enough =
        |(level, from): (usize, f32)| share >= from * if present <= level { HYSTERESIS } else { 1.0 };
    thresholds.into_iter().enumerate().position(is_enough).unwrap_or(LEVELS - 1)
}
