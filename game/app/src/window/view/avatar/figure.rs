//! An avatar as entities: a skinned mesh for each material, and what it steers with.
//!
//! Whoever spawns a figure animates it and places it. This file makes the entities follow.

use antics_avatar::model::{Bone, Side};
use antics_avatar::pose::Animator;
use antics_sim::Form;
use bevy::camera::visibility::RenderLayers;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::mesh::{self, Cut};
use crate::avatar_file::Outfit;
use crate::scenery::Place;
use crate::window::view::models;
use crate::window::view::render::{self, Finish, Flat, Lighting, Shading, Skin, Toon};
use crate::window::view::shape::shown;

#[derive(Component)]
#[require(Transform, Visibility::Hidden, Skin)]
pub struct Figure {
    pub outfit: Outfit,
    pub animator: Animator,
    /// Of detail.
    pub level: usize,
    pub is_headless: bool,
    /// What it is in.
    pub form: Form,
    pub layers: RenderLayers,
    parts: Vec<Part>,
    controls: Vec<(Form, Entity)>,
    /// What its meshes and materials show. None until they have been made.
    cut: Option<Cut>,
}

struct Part {
    entity: Entity,
    is_morphed: bool,
}

#[derive(SystemParam)]
pub struct FigureMaker<'w, 's> {
    pub commands: Commands<'w, 's>,
    pub meshes: ResMut<'w, Assets<Mesh>>,
    pub images: ResMut<'w, Assets<Image>>,
}

impl FigureMaker<'_, '_> {
    pub fn spawn(
        &mut self,
        outfit: &Outfit,
        seat: usize,
        lighting: Lighting,
        layers: &RenderLayers,
    ) -> EntityCommands<'_> {
        let (avatar, root) = (&outfit.avatar, self.commands.spawn_empty().id());
        let textures: Vec<_> =
            avatar.textures.iter().map(|texture| self.images.add(render::image(texture))).collect();

        let mut parts = Vec::new();
        for (index, own) in avatar.materials.iter().enumerate() {
            let texture = own.texture.map(|texture| textures[usize::from(texture)].clone());
            let part = self.commands.spawn((
                ChildOf(root),
                Toon::new(own, index, texture, lighting),
                layers.clone(),
            ));
            parts.push(Part { entity: part.id(), is_morphed: avatar.mesh.is_morphed(index) });
        }
        let shading =
            Shading { fog: lighting.fog, sun: lighting.sun, ..Shading::under(Place::Picnic.palette()) };
        let paint = Flat { shading, finish: Finish::Plain };
        let mut control = |form| {
            let mesh = Mesh3d(self.meshes.add(models::controls(form)?.into_mesh()));
            Some((form, self.commands.spawn((ChildOf(root), mesh, paint, layers.clone())).id()))
        };
        let controls = Form::ALL.into_iter().filter_map(&mut control).collect();

        let mut figure = self.commands.entity(root);
        figure.insert(Figure {
            animator: Animator::new(avatar, seat as u32 * 7),
            outfit: outfit.clone(),
            level: 0,
            is_headless: false,
            form: Form::Ant,
            layers: layers.clone(),
            parts,
            controls,
            cut: None,
        });
        figure
    }
}

impl Figure {
    pub fn wears(&self, outfit: &Outfit) -> bool {
        self.outfit.attachment.fingerprint() == outfit.attachment.fingerprint()
    }

    /// Between its hands, whatever its build.
    fn grip(&self) -> Transform {
        let hand = |side| self.animator.bone(&self.outfit.avatar.skeleton, Bone::Hand(side)).position;
        let [left, right] = Side::BOTH.map(hand);
        Transform {
            translation: left.midpoint(right) + Vec3::NEG_Z * 0.05,
            rotation: Quat::from_rotation_z((right - left).truncate().to_angle()),
            scale: Vec3::splat((left.distance(right) / 2.0).clamp(0.1, 0.35)),
        }
    }
}

pub fn move_joints(
    figures: Query<(&Figure, &mut Skin)>,
    mut places: Query<&mut Transform>,
    mut visibilities: Query<&mut Visibility>,
) {
    for (figure, mut skin) in figures {
        let joints = figure.outfit.avatar.skeleton.joints.iter().zip(figure.animator.joints());
        skin.0.clear();
        skin.0.extend(joints.map(|(joint, pose)| {
            Mat4::from_rotation_translation(pose.rotation, pose.position - pose.rotation * joint.rest)
        }));
        for &(form, entity) in &figure.controls {
            if let (Ok(mut place), Ok(mut visibility)) =
                (places.get_mut(entity), visibilities.get_mut(entity))
            {
                visibility.set_if_neq(shown(form == figure.form));
                if form == figure.form {
                    *place = figure.grip();
                }
            }
        }
    }
}

pub fn choose_views(figures: Query<&Figure>, mut layers: Query<&mut RenderLayers>) {
    for figure in figures {
        let controls = figure.controls.iter().map(|&(_, entity)| entity);
        let mut pieces = layers.iter_many_mut(figure.parts.iter().map(|part| part.entity).chain(controls));
        while let Some(mut layers) = pieces.fetch_next() {
            layers.set_if_neq(figure.layers.clone());
        }
    }
}

pub fn reshape(
    mut commands: Commands,
    figures: Query<&mut Figure>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut toons: Query<&mut Toon>,
) {
    for mut figure in figures {
        let cut = Cut {
            level: figure.level,
            is_headless: figure.is_headless,
            expressions: figure.animator.expressions(),
        };
        let before = figure.cut.replace(cut);
        if before == Some(cut) {
            continue;
        }
        let is_only_the_face =
            before.is_some_and(|before| Cut { expressions: cut.expressions, ..before } == cut);
        let avatar = &figure.outfit.avatar;
        for (index, part) in figure.parts.iter().enumerate() {
            if part.is_morphed || !is_only_the_face {
                commands.entity(part.entity).insert(Mesh3d(meshes.add(mesh::build(avatar, index, cut))));
            }
            let paint = avatar.paint(index, &cut.expressions);
            if before.is_none_or(|before| avatar.paint(index, &before.expressions) != paint)
                && let Ok(mut toon) = toons.get_mut(part.entity)
            {
                toon.repaint(paint);
            }
        }
    }
}
