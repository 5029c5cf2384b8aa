//! Bevy's cameras. One fills the window and draws the interface, and the only view if there is only one.
//! On a split screen each player's own camera draws their part first, into the same picture.

use antics_lab::{BOT, YOU};
use bevy::camera::visibility::RenderLayers;
use bevy::camera::{CameraOutputMode, MsaaWriteback, Viewport};
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::light::cluster::{ClusterConfig, GlobalClusterSettings};
use bevy::prelude::*;
use bevy::render::render_resource::BlendState;
use bevy::render::view::NoIndirectDrawing;
use bevy_egui::PrimaryEguiContext;

use super::layers;
use super::level::ViewSystems;
use super::materials::Materials;
use super::shape::transform_of;
use crate::window::lab::OpenLab;
use crate::window::player::{LocalPlayer, Sights};

const NEAR_M: f32 = 0.2;
const FAR_M: f32 = 3000.0;

#[derive(Component)]
pub struct WindowCamera;

/// In the lab, it shows the bot's machine from where the player's camera is.
#[derive(Component)]
struct LabCamera;

pub fn plugin(app: &mut App) {
    app.add_observer(give_a_camera)
        .add_systems(Startup, |mut clusters: ResMut<GlobalClusterSettings>| clusters.gpu_clustering = None)
        .add_systems(Update, aim.in_set(ViewSystems::Animate));
    let output_mode =
        CameraOutputMode::Write { blend_state: Some(BlendState::REPLACE), clear_color: default() };
    let last = antics_room::MAX_LOCAL_SEATS as isize + 1;
    app.world_mut().spawn((LabCamera, sharing_camera(last - 1, CameraOutputMode::Skip)));
    app.world_mut().spawn((WindowCamera, PrimaryEguiContext, sharing_camera(last, output_mode)));
}

pub fn plain_camera() -> impl Bundle {
    // Colours are chosen as they should appear, and the sun is the only light.
    let plain = (Tonemapping::None, DebandDither::Disabled, ClusterConfig::Single);
    // A few hundred meshes gain nothing from culling on the GPU, and a software renderer loses much.
    (Camera3d::default(), plain, NoIndirectDrawing)
}

/// They share their samples too, so none needs the last one's picture copied back.
fn sharing_camera(order: isize, output_mode: CameraOutputMode) -> impl Bundle {
    let camera = Camera { order, output_mode, msaa_writeback: MsaaWriteback::Off, ..default() };
    (plain_camera(), camera, Msaa::Off, RenderLayers::none())
}

fn give_a_camera(
    added: On<Add, LocalPlayer>,
    mut commands: Commands,
    players: Query<&LocalPlayer>,
) -> Result {
    let order = players.get(added.entity)?.index as isize;
    commands.entity(added.entity).insert(sharing_camera(order, CameraOutputMode::Skip));
    Ok(())
}

fn aim(
    cameras: Query<
        (
            (Option<&LocalPlayer>, Has<LabCamera>),
            &mut Camera,
            &mut Transform,
            &mut Projection,
            &mut RenderLayers,
            &mut Msaa,
        ),
        Or<(With<LocalPlayer>, With<WindowCamera>, With<LabCamera>)>,
    >,
    sights: Sights,
    window: Single<&Window>,
    materials: Res<Materials>,
    lab: Option<Res<OpenLab>>,
) {
    let (first, is_divided) = (sights.first(), sights.is_split() || lab.is_some());
    for ((player, is_the_labs), mut camera, mut transform, mut projection, mut seen, mut msaa) in cameras {
        let sight = player.and_then(|player| sights.of(player.index)).unwrap_or(first);
        let is_the_windows = player.is_none() && !is_the_labs;
        let area = match is_the_labs {
            true => lab.as_ref().map(|lab| lab.views[BOT]),
            false => {
                (is_divided && !is_the_windows && sight.viewpoint.is_drawn).then_some(sight.viewpoint.area)
            }
        };
        camera.viewport = area.and_then(|area| viewport(area, &window));
        camera.is_active = is_the_windows || camera.viewport.is_some();
        let draws_a_view = is_the_windows != is_divided;
        let is_first = draws_a_view && sight.index == first.index && !is_the_labs;
        // A clear is of the whole picture.
        camera.clear_color = if is_first { ClearColorConfig::Default } else { ClearColorConfig::None };
        let of_the_view =
            layers::seen_by(sight.index).union(&layers::of_machine(if is_the_labs { BOT } else { YOU }));
        seen.set_if_neq(if draws_a_view { of_the_view } else { RenderLayers::none() });
        msaa.set_if_neq(if materials.is_low { Msaa::Off } else { Msaa::Sample4 });
        *transform = transform_of(sight.viewpoint.view.pose);
        if let (true, Some(lab)) = (is_the_labs, &lab) {
            transform.translation += lab.camera_offset();
        }
        if let Projection::Perspective(lens) = &mut *projection {
            lens.fov = sight.viewpoint.view.field_of_view;
            lens.near = NEAR_M;
            lens.far = FAR_M;
        }
    }
}

/// `None` in a window that is too small to divide.
fn viewport(area: Rect, window: &Window) -> Option<Viewport> {
    let [min, max] = [area.min, area.max]
        .map(|corner| (corner * window.scale_factor()).round().as_uvec2().min(window.physical_size()));
    max.cmpgt(min).all().then(|| Viewport { physical_position: min, physical_size: max - min, ..default() })
}
