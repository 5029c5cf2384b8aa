//! The window's camera, with a view for each player of a split screen, or for each of the lab's machines.

use antics_lab::{BOT, YOU};
use bevy::prelude::*;
use bevy_egui::PrimaryEguiContext;

use super::layers;
use super::level::{LevelScenery, ViewSystems};
use super::render::{self, Scene, SceneView};
use super::shape::transform_of;
use crate::window::lab::OpenLab;
use crate::window::player::{Sight, Sights};
use crate::window::quality::Quality;

#[derive(Component)]
pub struct WindowCamera;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, aim.in_set(ViewSystems::Animate));
    let camera = (Camera::default(), render::camera(), Scene::default());
    app.world_mut().spawn((WindowCamera, PrimaryEguiContext, camera));
}

fn aim(
    mut scene: Single<&mut Scene, With<WindowCamera>>,
    sights: Sights,
    window: Single<&Window>,
    quality: Res<Quality>,
    scenery: Res<LevelScenery>,
    lab: Option<Res<OpenLab>>,
) {
    let share = |point: Vec2| (point / window.size().max(Vec2::ONE)).clamp(Vec2::ZERO, Vec2::ONE);
    let view = |sight: &Sight, machine, area: Rect| SceneView {
        area: Rect { min: share(area.min), max: share(area.max) },
        eye: transform_of(sight.viewpoint.view.pose),
        field_of_view: sight.viewpoint.view.field_of_view,
        layers: layers::seen_by(sight.index).union(&layers::of_machine(machine)),
    };
    let first = sights.first();
    let mut views = Vec::new();
    if sights.is_split() || lab.is_some() {
        let drawn = sights.everyone().filter(|sight| sight.viewpoint.is_drawn);
        views.extend(drawn.map(|sight| view(&sight, YOU, sight.viewpoint.area)));
    }
    if let Some(lab) = &lab {
        let of_the_bot = views.push_mut(view(&first, BOT, lab.views[BOT]));
        of_the_bot.eye.translation += lab.camera_offset();
    }
    // A window may be too small to divide.
    views.retain(|view| !view.area.is_empty());
    if views.is_empty() {
        views.push(SceneView { area: SceneView::WHOLE, ..view(&first, YOU, first.viewpoint.area) });
    }
    let palette = scenery.palette();
    **scene = Scene {
        views,
        percent: quality.percent,
        background: Srgba::from_vec3(palette.horizon).into(),
        has_smooth_edges: !quality.is_low,
        sun: (!quality.is_low).then_some(palette.sun),
    };
}
