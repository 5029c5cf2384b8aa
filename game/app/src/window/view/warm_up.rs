//! Draws nothing in each material once, so that no shader is compiled in the middle of play.
//!
//! A driver may put off its work until the first draw, so making the pipelines is not enough.

use bevy::camera::visibility::NoFrustumCulling;
use bevy::prelude::*;

use super::avatar;
use super::level::ViewSystems;
use super::materials::Materials;
use super::render::{Finish, Flat, Skin, Toon};
use super::shape::{Corner, indexed_mesh};

/// After the last is added, until it has been drawn.
const LINGER_FRAMES: u32 = 3;

#[derive(Resource, Default)]
pub struct WarmUp {
    /// Whether the level that it is for is the low one.
    is_low: Option<bool>,
    waiting: Vec<Material>,
    stage: Option<Entity>,
    frames_left: u32,
}

enum Material {
    Flat(Finish),
    Toon(Toon),
}

impl WarmUp {
    pub fn is_done(&self) -> bool {
        self.is_low.is_some() && self.stage.is_none()
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<WarmUp>()
        .add_systems(Update, warm_up.run_if(is_drawing).in_set(ViewSystems::Animate));
}

fn is_drawing(cameras: Query<&Camera>) -> bool {
    cameras.iter().any(|camera| camera.is_active)
}

/// One in each frame, since in a browser the room shares this thread.
fn warm_up(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut state: ResMut<WarmUp>,
    materials: Res<Materials>,
) {
    if state.is_low.replace(materials.is_low) != Some(materials.is_low) {
        let finishes = Finish::ALL.into_iter().filter(|finish| !materials.is_low || !finish.is_fine());
        state.waiting = Toon::every_kind().map(Material::Toon).chain(finishes.map(Material::Flat)).collect();
        state.frames_left = LINGER_FRAMES;
        let stage = (Transform::default(), Visibility::default(), Skin(vec![Mat4::IDENTITY]));
        state.stage.get_or_insert_with(|| commands.spawn(stage).id());
        // The first frame has enough to do.
        return;
    }
    let Some(stage) = state.stage else { return };
    let everywhere = (ChildOf(stage), NoFrustumCulling);
    match state.waiting.pop() {
        Some(Material::Flat(finish)) => {
            let point = indexed_mesh(
                &[Corner { position: Vec3::ZERO, normal: Vec3::Y, colour: Vec4::ZERO }],
                vec![0; 3],
            );
            commands.spawn((everywhere, Mesh3d(meshes.add(point)), Flat { finish, ..default() }));
        }
        Some(Material::Toon(toon)) => {
            _ = commands.spawn((everywhere, Mesh3d(meshes.add(avatar::point_mesh())), toon))
        }
        None if state.frames_left > 0 => state.frames_left -= 1,
        None => {
            commands.entity(stage).despawn();
            state.stage = None;
        }
    }
}
