//! What the lab adds to the view: the bodies as the bot's machine draws them, and both machines' ghosts.

use antics_feel::Pose;
use antics_lab::{BOT, Sighting, YOU};
use antics_sim::Form;
use bevy::prelude::*;

use super::layers;
use super::level::{LevelRoot, ViewSystems};
use super::materials::Materials;
use super::models::{self, Part};
use super::shape::{Shape, sectors, shown, transform_of};
use crate::colours::rgb;
use crate::window::frame::{Elsewhere, ObserveMatch, RenderFrame, SeatBody};
use crate::window::lab::OpenLab;
use crate::window::schedule::FrameSystems;

#[derive(Clone, Copy, PartialEq)]
pub enum Ghost {
    Confirmed,
    Predicted,
}

impl Ghost {
    pub fn colour(self) -> Vec3 {
        match self {
            Self::Confirmed => rgb(0x20b848),
            Self::Predicted => rgb(0x2f8cff),
        }
    }

    /// Of its ring on the ground. They differ, so that both show when the ghosts are in one place.
    fn radius_m(self) -> f32 {
        match self {
            Self::Confirmed => 1.45,
            Self::Predicted => 1.15,
        }
    }

    fn pose(self, sighting: &Sighting) -> (Form, Pose) {
        match self {
            Self::Confirmed => (sighting.confirmed.form, Pose::of(&sighting.confirmed)),
            Self::Predicted => (sighting.drawn.body.form, sighting.drawn.ghost),
        }
    }
}

#[derive(Component)]
#[require(Transform, Visibility::Hidden)]
struct GhostModel {
    ghost: Ghost,
    machine: usize,
    seat: usize,
    form: Form,
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, mirror_bodies.after(ObserveMatch).in_set(FrameSystems::Observe))
        .add_systems(Update, (make_ghosts, place_ghosts).chain().in_set(ViewSystems::Animate));
}

fn mirror_bodies(
    mut commands: Commands,
    bodies: Query<(Entity, &mut SeatBody), With<Elsewhere>>,
    lab: Option<Res<OpenLab>>,
) {
    let mut unplaced = lab.map(|lab| lab.machines[BOT].sightings).unwrap_or_default();
    for (entity, mut body) in bodies {
        match unplaced[body.seat].take() {
            Some(sighting) => body.drawn = sighting.drawn,
            None => commands.entity(entity).despawn(),
        }
    }
    for (seat, sighting) in unplaced.into_iter().enumerate() {
        if let Some(Sighting { drawn, .. }) = sighting {
            commands.spawn((Elsewhere, SeatBody { seat, drawn, hit: 0.0, landing: 0.0 }));
        }
    }
}

fn make_ghosts(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    existing: Query<(), With<GhostModel>>,
    (root, materials, frame): (Res<LevelRoot>, Res<Materials>, Res<RenderFrame>),
    lab: If<Res<OpenLab>>,
) {
    if !existing.is_empty() {
        return;
    }
    for ghost in [Ghost::Confirmed, Ghost::Predicted] {
        for form in Form::ALL {
            let surface = materials.glass(&mut meshes, model(ghost, form, &frame));
            for machine in [YOU, BOT] {
                // A machine's own player is never guessed at, and ghosts would only hide them.
                let model = GhostModel { ghost, machine, seat: lab.machines[1 - machine].seat, form };
                commands.spawn((root.scope(), model, layers::of_machine(machine), surface.clone()));
            }
        }
    }
}

fn model(ghost: Ghost, form: Form, frame: &RenderFrame) -> Shape {
    let mut whole = Shape::default();
    for Part { pivot, shape, .. } in models::model(form, frame.looks[0]) {
        // A little smaller, so that it is hidden in the drawn body while they agree.
        whole.add(&shape, Transform::from_scale(Vec3::splat(0.96)) * Transform::from_translation(pivot));
    }
    let (mut shape, ring) = (whole.tinted(ghost.colour().extend(0.4)), ghost.colour().extend(0.95));
    let (outer, lift) = (ghost.radius_m(), Vec3::Y * 0.12);
    for (from, to) in sectors(24) {
        shape.band(
            [from * (outer - 0.2), to * (outer - 0.2), to * outer, from * outer].map(|point| point + lift),
            ring,
            ring,
        );
    }
    shape
}

fn place_ghosts(models: Query<(&GhostModel, &mut Transform, &mut Visibility)>, lab: Option<Res<OpenLab>>) {
    for (model, mut transform, mut visibility) in models {
        let sighting = lab
            .as_ref()
            .filter(|lab| lab.shows_ghosts)
            .and_then(|lab| lab.machines[model.machine].sightings[model.seat]);
        let pose =
            sighting.map(|sighting| model.ghost.pose(&sighting)).filter(|(form, _)| *form == model.form);
        visibility.set_if_neq(shown(pose.is_some()));
        if let Some((_, pose)) = pose {
            *transform = transform_of(pose);
        }
    }
}
