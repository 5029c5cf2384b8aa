//! Draws a camera's [`Scene`], on Bevy's renderer but without its pipelines.
//!
//! They have a hundred features, of which the game would use one light. Without them the download is much smaller,
//! a view is one pass straight into the window, and the shaders are few enough to have them all ready.

mod draw;
mod flat;
mod interface;
mod pipelines;
mod plan;
mod scene;
mod sun;
mod toon;

use bevy::camera::visibility::RenderLayers;
use bevy::core_pipeline::schedule::camera_driver;
use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use bevy::render::camera::CameraRenderGraph;
use bevy::render::renderer::{FlushCommands, RenderGraph, RenderGraphSystems};
use bevy::render::{Render, RenderApp, RenderStartup, RenderSystems};
pub use flat::{Finish, Flat, Shading};
pub use pipelines::PipelineCount;
pub use scene::{Flash, NotShadowCaster, Scene, SceneView, Skin};
pub use toon::{Lighting, Toon, image};

/// What a camera with a [`Scene`] runs.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct DrawScene;

/// For a [`Camera`] with a [`Scene`]. That has its own views and samples, so Bevy need look for nothing.
pub fn camera() -> impl Bundle {
    (CameraRenderGraph::new(DrawScene), Projection::default(), RenderLayers::none(), Msaa::Off)
}

pub fn plugin(app: &mut App) {
    pipelines::add_shaders(app);
    app.init_resource::<PipelineCount>();
    let Some(renderer) = app.get_sub_app_mut(RenderApp) else { return };
    renderer
        .add_systems(DrawScene, (draw::draw, interface::draw).chain())
        .init_resource::<plan::Plan>()
        .init_resource::<interface::Interface>()
        .add_systems(RenderGraph, (camera_driver, submit).chain().in_set(RenderGraphSystems::Render))
        .add_systems(RenderStartup, pipelines::set_up)
        .add_systems(ExtractSchedule, (plan::make, pipelines::count))
        .add_systems(
            Render,
            (plan::upload, interface::upload, pipelines::compile).in_set(RenderSystems::PrepareResources),
        );
}

fn submit(mut commands: FlushCommands) {
    commands.flush();
}
