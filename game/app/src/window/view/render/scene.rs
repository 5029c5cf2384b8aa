//! What the view tells the renderer, beside meshes and their materials.

use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;

const NEAR_M: f32 = 0.2;

/// What a camera's picture shows, under the interface.
#[derive(Component, Default)]
pub struct Scene {
    /// There must be one.
    pub views: Vec<SceneView>,
    /// Of the picture's width and height. What is drawn smaller is stretched to fit.
    pub percent: u32,
    pub background: Color,
    pub has_smooth_edges: bool,
    /// Toward it, if it casts shadows.
    pub sun: Option<Vec3>,
}

#[derive(Clone)]
pub struct SceneView {
    /// Its part of the picture, from 0 to 1 each way.
    pub area: Rect,
    pub eye: Transform,
    /// From top to bottom.
    pub field_of_view: f32,
    pub layers: RenderLayers,
}

impl SceneView {
    pub const WHOLE: Rect = Rect { min: Vec2::ZERO, max: Vec2::ONE };

    pub(super) fn clip_from_world(&self, picture: Vec2) -> Mat4 {
        let size = self.area.size() * picture;
        Mat4::perspective_infinite_reverse_rh(self.field_of_view, size.x / size.y, NEAR_M)
            * self.eye.to_matrix().inverse()
    }

    /// Where a point falls in a picture of this size, unless it is behind the eye.
    pub fn project(&self, point: Vec3, picture: Vec2) -> Option<Vec2> {
        let clip = self.clip_from_world(picture) * point.extend(1.0);
        let share = clip.xy() / clip.w * vec2(0.5, -0.5) + 0.5;
        (clip.w > NEAR_M).then(|| (self.area.min + share * self.area.size()) * picture)
    }
}

#[derive(Component, Clone)]
pub struct NotShadowCaster;

/// Whitens a mesh, from 0 to 1.
#[derive(Component, Default, PartialEq)]
pub struct Flash(pub f32);

/// What each joint does to the meshes of this entity's children.
#[derive(Component, Default)]
pub struct Skin(pub Vec<Mat4>);

/// How a material's triangles are laid down.
pub(super) struct RasterState {
    pub is_blended: bool,
    pub writes_depth: bool,
    pub is_two_sided: bool,
}
