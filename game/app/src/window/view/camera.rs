//! The camera, the sun and the fog.

use antics_feel::{CameraRig, Controls, Drawn, Gaze, Pose, View, ground_height, radians, to_view};
use antics_sim::{Form, Fx, Scheme, Terrain};
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::light::CascadeShadowConfigBuilder;
use bevy::light::cluster::{ClusterConfig, GlobalClusterSettings};
use bevy::prelude::*;
use bevy::render::view::NoIndirectDrawing;

use super::level::{LevelRoot, ViewSystems};
use super::materials::{FOG_M, Materials};
use super::shape::transform_of;
use crate::relief::{Palette, SUN};
use crate::window::frame::{Bodies, RenderFrame, Show};
use crate::window::player::{PlayerControls, Steering, Viewpoint};
use crate::window::schedule::FrameSystems;
use crate::window::settings::Settings;

const NEAR_M: f32 = 0.2;
pub const FAR_M: f32 = 3000.0;
const FLY_M_S: f32 = 25.0;
const ORBIT_KEYS_RAD_S: f32 = 1.8;

#[derive(Component, Default)]
pub struct Rig {
    pub camera: CameraRig,
    /// A spectator's own look round the followed player.
    glance: Vec2,
    /// What the backdrop's camera looks at.
    focus: Option<Vec3>,
}

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, |mut clusters: ResMut<GlobalClusterSettings>| clusters.gpu_clustering = None)
        .add_systems(Update, (follow.in_set(FrameSystems::Camera), set_the_light.in_set(ViewSystems::Build)));
}

/// A local player's. Its viewport is the whole window.
pub fn player_camera() -> impl Bundle {
    (plain_camera(), Rig::default())
}

pub fn plain_camera() -> impl Bundle {
    // Colours are chosen as they should appear, and the sun is the only light.
    let plain = (Tonemapping::None, DebandDither::Disabled, ClusterConfig::Single);
    // A few hundred meshes gain nothing from culling on the GPU, and a software renderer loses much.
    (Camera3d::default(), plain, NoIndirectDrawing)
}

/// The levels match `relief::daylight`, so that both graphics levels look alike.
fn set_the_light(
    mut commands: Commands,
    cameras: Query<Entity, With<Rig>>,
    root: Res<LevelRoot>,
    materials: Res<Materials>,
    frame: Res<RenderFrame>,
) {
    let horizon = Color::Srgba(Srgba::from_vec3(Palette::of(frame.level.theme).horizon));
    let fog = DistanceFog {
        color: horizon,
        falloff: FogFalloff::Linear { start: FOG_M.start, end: FOG_M.end },
        ..default()
    };
    for camera in cameras {
        commands
            .entity(camera)
            .insert((fog.clone(), if materials.is_low { Msaa::Off } else { Msaa::Sample4 }));
    }
    commands.insert_resource(ClearColor(horizon));
    commands.insert_resource(GlobalAmbientLight { color: Color::WHITE, brightness: 500.0, ..default() });
    if !materials.is_low {
        commands.spawn((
            root.scope(),
            DirectionalLight { illuminance: 2150.0, shadow_maps_enabled: true, ..default() },
            // WebGL2 has one cascade, so native has one too.
            CascadeShadowConfigBuilder { num_cascades: 1, maximum_distance: 80.0, ..default() }.build(),
            Transform::default().looking_to(-SUN, Vec3::Y),
        ));
    }
}

fn follow(
    mut players: Query<(
        &mut Viewpoint,
        &mut Rig,
        &mut Transform,
        &mut Projection,
        &Camera,
        &PlayerControls,
        &Steering,
    )>,
    frame: Res<RenderFrame>,
    bodies: Bodies,
    settings: Res<Settings>,
    time: Res<Time>,
) {
    let (terrain, seconds) = (frame.world.terrain(), time.delta_secs());
    for (mut viewpoint, mut rig, mut transform, mut projection, camera, controls, steering) in &mut players {
        rig.camera.is_first_person = settings.first_person;
        let mut view = match (frame.show, viewpoint.followed_body(&bodies)) {
            (Show::Backdrop, _) => rig.circle_the_zone(&frame, &time),
            (Show::Playing, Some(drawn)) => {
                rig.follow_own(terrain, drawn, &controls.lock(), steering, seconds)
            }
            (Show::Watching, Some(drawn)) => rig.follow_other(terrain, drawn, steering, seconds),
            (_, None) => {
                CameraRig::fly(terrain, viewpoint.view, steering.look, steering.push * FLY_M_S, seconds)
            }
        };
        if let Some(podium) = frame.podium() {
            view = face_the_podium(
                terrain,
                podium,
                bodies.iter().count(),
                camera.logical_viewport_size().unwrap_or(Vec2::ONE),
            );
        }
        // Free flight starts from the last view, which would widen again on every frame.
        if viewpoint.followed.is_some() || frame.show == Show::Backdrop || frame.podium().is_some() {
            view.field_of_view =
                widened(view.field_of_view, camera.logical_viewport_size().unwrap_or(Vec2::ONE));
        }
        *transform = transform_of(view.pose);
        if let Projection::Perspective(lens) = &mut *projection {
            lens.fov = view.field_of_view;
            lens.near = NEAR_M;
            lens.far = FAR_M;
        }
        viewpoint.view = view;
    }
}

/// From the south, and off centre, since the results stand to the right, or on an upright phone below.
fn face_the_podium(terrain: &Terrain, podium: antics_sim::Vec2, players: usize, viewport: Vec2) -> View {
    let foot = to_view(podium, terrain.height(podium));
    let aside = if viewport.x > viewport.y { vec3(4.0, 1.6, 0.0) } else { vec3(0.0, -4.5, 0.0) };
    let eye = foot + vec3(aside.x / 2.0, 3.5, 12.0 + players as f32);
    let eye = eye.with_y(eye.y.max(ground_height(terrain, eye) + 2.0));
    let rotation = Transform::from_translation(eye).looking_at(foot + aside, Vec3::Y).rotation;
    View { pose: Pose { position: eye, rotation }, field_of_view: 0.9 }
}

/// An upright phone would otherwise see only a sliver to each side.
fn widened(field_of_view: f32, viewport: Vec2) -> f32 {
    let narrowness = (viewport.y / viewport.x.max(1.0)).clamp(1.0, 2.0).sqrt();
    2.0 * ((field_of_view / 2.0).tan() * narrowness).atan()
}

impl Rig {
    fn follow_own(
        &mut self,
        terrain: &Terrain,
        drawn: &Drawn,
        controls: &Controls,
        steering: &Steering,
        seconds: f32,
    ) -> View {
        let by_keys =
            if drawn.body.form == Form::Ant { steering.push.x * ORBIT_KEYS_RAD_S * seconds } else { 0.0 };
        self.camera.orbit(steering.look.x * 2.0 + by_keys, steering.zoom);
        self.camera.follow(terrain, drawn, controls.scheme, controls.gaze(), seconds)
    }

    fn follow_other(&mut self, terrain: &Terrain, drawn: &Drawn, steering: &Steering, seconds: f32) -> View {
        self.glance += steering.look;
        self.glance.y = self.glance.y.clamp(-1.0, 0.6);
        let pitch = radians(drawn.body.view_pitch) + self.glance.y;
        let gaze = Gaze { yaw: None, glance: self.glance.x, pitch, zoom: 1.0 };
        self.camera.follow(terrain, drawn, Scheme::Basic, gaze, seconds)
    }

    fn circle_the_zone(&mut self, frame: &RenderFrame, time: &Time) -> View {
        let terrain = frame.world.terrain();
        let site = terrain.clamp(frame.world.map().site(frame.state().zone.site).position, Fx::from_num(48));
        let wanted = to_view(site, terrain.height(site));
        let focus =
            self.focus.map_or(wanted, |focus| focus.lerp(wanted, 1.0 - (-0.4 * time.delta_secs()).exp()));
        self.focus = Some(focus);
        let eye =
            focus + Quat::from_rotation_y(time.elapsed_secs_wrapped() * 0.07) * Vec3::new(0.0, 15.0, 33.0);
        let eye = eye.with_y(eye.y.max(ground_height(terrain, eye) + 5.0));
        let rotation = Transform::from_translation(eye).looking_at(focus + Vec3::Y * 5.0, Vec3::Y).rotation;
        View { pose: Pose { position: eye, rotation }, field_of_view: 1.0 }
    }
}
