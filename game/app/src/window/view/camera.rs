//! The camera, the sun and the fog.

use antics_feel::{CameraRig, Gaze, Pose, View, ground_height, radians, to_view};
use antics_sim::{Form, Fx, Scheme};
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::light::CascadeShadowConfigBuilder;
use bevy::light::cluster::{ClusterConfig, GlobalClusterSettings};
use bevy::prelude::*;
use bevy::render::view::NoIndirectDrawing;

use super::{FOG_M, Scenery, Studio, transform_of};
use crate::relief::{Palette, SUN};
use crate::window::Hands;
use crate::window::input::Steering;
use crate::window::scene::{Scene, Show};
use crate::window::settings::Settings;

pub const FAR_M: f32 = 3000.0;
const FLY_M_S: f32 = 25.0;
const ORBIT_KEYS_RAD_S: f32 = 1.8;

#[derive(Resource, Default)]
pub struct Rig {
    pub camera: CameraRig,
    /// A spectator's own look round the followed player.
    glance: Vec2,
    /// What the backdrop's camera looks at.
    focus: Option<Vec3>,
}

pub fn spawn(mut commands: Commands, mut clusters: ResMut<GlobalClusterSettings>) {
    clusters.gpu_clustering = None;
    // Colours are chosen as they should appear, and the sun is the only light.
    let plain = (Tonemapping::None, DebandDither::Disabled, ClusterConfig::Single);
    // A few hundred meshes gain nothing from culling on the GPU, and a software renderer loses much.
    commands.spawn((Camera3d::default(), plain, NoIndirectDrawing));
}

/// The levels match `relief::daylight`, so that both graphics levels look alike.
pub fn set_the_light(
    mut commands: Commands,
    camera: Single<Entity, With<Camera3d>>,
    studio: Res<Studio>,
    scene: Res<Scene>,
) {
    let horizon = Color::Srgba(Srgba::from_vec3(Palette::of(scene.level.theme).horizon));
    let fog = DistanceFog {
        color: horizon,
        falloff: FogFalloff::Linear { start: FOG_M.start, end: FOG_M.end },
        ..default()
    };
    commands.entity(*camera).insert((fog, if studio.is_low { Msaa::Off } else { Msaa::Sample4 }));
    commands.insert_resource(ClearColor(horizon));
    commands.insert_resource(GlobalAmbientLight { color: Color::WHITE, brightness: 500.0, ..default() });
    if !studio.is_low {
        commands.spawn((
            Scenery,
            DirectionalLight { illuminance: 2150.0, shadow_maps_enabled: true, ..default() },
            // WebGL2 has one cascade, so native has one too.
            CascadeShadowConfigBuilder { num_cascades: 1, maximum_distance: 80.0, ..default() }.build(),
            Transform::default().looking_to(-SUN, Vec3::Y),
        ));
    }
}

pub fn follow(
    mut scene: ResMut<Scene>,
    mut rig: ResMut<Rig>,
    camera: Single<(&mut Transform, &mut Projection), With<Camera3d>>,
    window: Single<&Window>,
    (hands, steering, settings, time): (Res<Hands>, Res<Steering>, Res<Settings>, Res<Time>),
) {
    let (terrain, seconds, rig) = (scene.world.terrain(), time.delta_secs(), &mut *rig);
    rig.camera.is_first_person = settings.first_person;
    let mut view = match (scene.show, scene.followed_body()) {
        (Show::Backdrop, _) => circle_the_zone(&scene, rig, &time),
        (Show::Playing, Some(drawn)) => {
            let hands = hands.lock();
            let by_keys =
                if drawn.body.form == Form::Ant { steering.push.x * ORBIT_KEYS_RAD_S * seconds } else { 0.0 };
            rig.camera.orbit(steering.look.x * 2.0 + by_keys, steering.zoom);
            rig.camera.follow(terrain, drawn, hands.scheme, hands.gaze(), seconds)
        }
        (_, Some(drawn)) => {
            rig.glance =
                (rig.glance + steering.look).clamp(Vec2::new(f32::MIN, -1.0), Vec2::new(f32::MAX, 0.6));
            let gaze = Gaze {
                yaw: None,
                glance: rig.glance.x,
                pitch: radians(drawn.body.view_pitch) + rig.glance.y,
                zoom: 1.0,
            };
            rig.camera.follow(terrain, drawn, Scheme::Basic, gaze, seconds)
        }
        (_, None) => CameraRig::fly(terrain, scene.view, steering.look, steering.push * FLY_M_S, seconds),
    };
    if scene.followed.is_some() || scene.show == Show::Backdrop {
        // An upright phone would otherwise see only a sliver to each side.
        let narrowness = (window.height() / window.width().max(1.0)).clamp(1.0, 2.0).sqrt();
        view.field_of_view = 2.0 * ((view.field_of_view / 2.0).tan() * narrowness).atan();
    }
    let (mut transform, mut projection) = camera.into_inner();
    *transform = transform_of(view.pose);
    if let Projection::Perspective(perspective) = &mut *projection {
        (perspective.fov, perspective.near, perspective.far) = (view.field_of_view, 0.2, FAR_M);
    }
    scene.view = view;
}

fn circle_the_zone(scene: &Scene, rig: &mut Rig, time: &Time) -> View {
    let terrain = scene.world.terrain();
    let site = terrain.clamp(scene.world.map().site(scene.state().zone.site).position, Fx::from_num(48));
    let wanted = to_view(site, terrain.height(site));
    let focus = *rig
        .focus
        .insert(rig.focus.map_or(wanted, |focus| focus.lerp(wanted, 1.0 - (-0.4 * time.delta_secs()).exp())));
    let eye = focus + Quat::from_rotation_y(time.elapsed_secs_wrapped() * 0.07) * Vec3::new(0.0, 15.0, 33.0);
    let eye = eye.with_y(eye.y.max(ground_height(terrain, eye) + 5.0));
    let rotation = Transform::from_translation(eye).looking_at(focus + Vec3::Y * 5.0, Vec3::Y).rotation;
    View { pose: Pose { position: eye, rotation }, field_of_view: 1.0 }
}
