//! What each view of each camera is to draw in this frame, and in what order.

use bevy::camera::primitives::{Aabb, Frustum};
use bevy::camera::visibility::RenderLayers;
use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::query::QueryData;
use bevy::math::primitives::ViewFrustum;
use bevy::prelude::*;
use bevy::render::Extract;
use bevy::render::render_resource::{BufferUsages, DynamicUniformBuffer, RawBufferVec, ShaderType};
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::sync_world::RenderEntity;

use super::flat::{Finish, Flat, Shading};
use super::scene::{Flash, NotShadowCaster, Scene, SceneView, Skin};
use super::sun;
use super::toon::{self, Toon};

/// The shader's array has so many. An avatar numbers its joints in a byte.
pub const MAX_JOINTS: usize = 256;
/// A uniform buffer is bound at multiples of 256 bytes.
const JOINTS_PER_ALIGNMENT: usize = 256 / size_of::<Mat4>();

/// Which shader, and how it is set up.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Material {
    Flat(Finish),
    Toon(toon::Variant),
}

/// A mesh to draw. Its place in the list is its instance's too.
pub struct Item {
    pub mesh: AssetId<Mesh>,
    pub material: Material,
    /// Into its kind's buffer.
    pub shading_offset: u32,
    pub joints_offset: u32,
    pub texture: Option<AssetId<Image>>,
}

#[derive(Clone, Copy, ShaderType)]
pub struct ViewUniform {
    clip_from_world: Mat4,
    sun_from_world: Mat4,
    eye: Vec3,
    seconds: f32,
    shadow_texel_m: f32,
    shadow_texel: f32,
}

pub struct ViewPlan {
    /// As in [`SceneView`].
    pub area: Rect,
    pub uniform_offset: u32,
    pub items: Vec<usize>,
    pub shadow_casters: Vec<usize>,
}

pub struct Picture {
    /// As in [`Scene`].
    pub percent: u32,
    pub background: Color,
    pub samples: u32,
    pub has_shadows: bool,
    pub views: Vec<ViewPlan>,
}

#[derive(Resource)]
pub struct Plan {
    /// By camera.
    pub pictures: EntityHashMap<Picture>,
    pub items: Vec<Item>,
    /// The three rows of each item's transform, and its flash.
    pub instances: RawBufferVec<[Vec4; 4]>,
    pub views: DynamicUniformBuffer<ViewUniform>,
    pub flats: DynamicUniformBuffer<Shading>,
    pub toons: DynamicUniformBuffer<toon::Shading>,
    pub joints: RawBufferVec<Mat4>,
}

impl Default for Plan {
    fn default() -> Self {
        Self {
            pictures: default(),
            items: Vec::new(),
            instances: RawBufferVec::new(BufferUsages::VERTEX),
            views: default(),
            flats: default(),
            toons: default(),
            joints: RawBufferVec::new(BufferUsages::UNIFORM),
        }
    }
}

#[derive(QueryData)]
pub struct Surface {
    mesh: &'static Mesh3d,
    material: AnyOf<(&'static Flat, &'static Toon)>,
    place: &'static GlobalTransform,
    visibility: &'static InheritedVisibility,
    /// Without any, it is never culled, and counts as nearest.
    bounds: Option<&'static Aabb>,
    layers: Option<&'static RenderLayers>,
    flash: Option<&'static Flash>,
    parent: Option<&'static ChildOf>,
    is_shadowless: Has<NotShadowCaster>,
}

/// Its place in a view's order.
struct Turn {
    is_late: bool,
    rank: f32,
}

impl SurfaceItem<'_, '_> {
    fn is_see_through(&self) -> bool {
        let (flat, toon) = self.material;
        flat.is_some_and(|flat| flat.finish == Finish::Glass) || toon.is_some_and(Toon::is_blended)
    }

    fn is_within(&self, frustum: &Frustum, layers: &RenderLayers) -> bool {
        self.layers.unwrap_or_default().intersects(layers)
            && self
                .bounds
                .is_none_or(|bounds| frustum.intersects_obb(bounds, &self.place.affine(), false, false))
    }

    /// Solid things come first and from the front, so that what they hide is never shaded. The rest come from the back.
    fn turn(&self, eye: &Transform) -> Turn {
        let bounds = self.bounds.copied().unwrap_or(Aabb::from_min_max(Vec3::ZERO, Vec3::ZERO));
        let middle =
            self.bounds.map_or(eye.translation, |bounds| self.place.transform_point(bounds.center.into()));
        if self.is_see_through() {
            let nearer_m = self.material.1.map_or(0.0, Toon::nearer_m);
            Turn { is_late: true, rank: nearer_m - (middle - eye.translation).dot(*eye.forward()) }
        } else {
            Turn {
                is_late: false,
                rank: middle.distance(eye.translation) + self.place.radius_vec3a(bounds.half_extents),
            }
        }
    }
}

pub fn make(
    mut plan: ResMut<Plan>,
    cameras: Extract<Query<(RenderEntity, &Camera, &Scene)>>,
    surfaces: Extract<Query<Surface>>,
    skins: Extract<Query<(Entity, &Skin)>>,
    time: Extract<Res<Time>>,
) {
    plan.clear();
    if !cameras.iter().any(|(_, camera, _)| camera.is_active) {
        return;
    }
    let surfaces: Vec<_> = surfaces.iter().filter(|surface| surface.visibility.get()).collect();
    let joints_offsets = plan.add_skins(&skins);
    plan.add_items(&surfaces, &joints_offsets);
    for (entity, camera, scene) in cameras.iter().filter(|(_, camera, _)| camera.is_active) {
        let Some(size) = camera.physical_target_size() else { continue };
        let seconds = time.elapsed_secs_wrapped();
        let views =
            scene.views.iter().map(|view| plan.add_view(view, scene.sun, size.as_vec2(), seconds, &surfaces));
        let picture = Picture {
            views: views.collect(),
            percent: scene.percent,
            background: scene.background,
            samples: if scene.has_smooth_edges { 4 } else { 1 },
            has_shadows: scene.sun.is_some(),
        };
        plan.pictures.insert(entity, picture);
    }
}

impl Plan {
    fn clear(&mut self) {
        self.pictures.clear();
        self.items.clear();
        self.instances.clear();
        self.views.clear();
        self.flats.clear();
        self.toons.clear();
        self.joints.clear();
    }

    fn add_skins(&mut self, skins: &Query<(Entity, &Skin)>) -> EntityHashMap<u32> {
        let (joints, mut offsets) = (self.joints.values_mut(), EntityHashMap::new());
        for (entity, skin) in skins {
            offsets.insert(entity, size_of_val(&joints[..]) as u32);
            joints.extend(&skin.0);
            joints.resize(joints.len().next_multiple_of(JOINTS_PER_ALIGNMENT), Mat4::ZERO);
        }
        if !offsets.is_empty() {
            // The last one is bound at full length too.
            joints.resize(joints.len() + MAX_JOINTS, Mat4::ZERO);
        }
        offsets
    }

    fn add_items(&mut self, surfaces: &[SurfaceItem], joints_offsets: &EntityHashMap<u32>) {
        // Hundreds of meshes share a handful.
        let mut known_flats: Vec<(Shading, u32)> = Vec::new();
        let mut offset_of = |shading: &Shading| {
            if let Some((_, offset)) = known_flats.iter().find(|(known, _)| known == shading) {
                return *offset;
            }
            known_flats.push_mut((*shading, self.flats.push(shading))).1
        };
        for surface in surfaces {
            let (material, shading_offset, texture) = match surface.material {
                (Some(flat), _) => (Material::Flat(flat.finish), offset_of(&flat.shading), None),
                (None, Some(toon)) => (
                    Material::Toon(toon.variant),
                    self.toons.push(&toon.shading),
                    toon.texture.as_ref().map(Handle::id),
                ),
                (None, None) => unreachable!("the query asks for one"),
            };
            let joints_offset =
                surface.parent.and_then(|parent| joints_offsets.get(&parent.0)).copied().unwrap_or(0);
            self.items.push(Item {
                mesh: surface.mesh.id(),
                material,
                shading_offset,
                joints_offset,
                texture,
            });
            let (place, flash) = (surface.place.to_matrix(), surface.flash.map_or(0.0, |flash| flash.0));
            self.instances.push([place.row(0), place.row(1), place.row(2), Vec4::splat(flash)]);
        }
    }

    fn add_view(
        &mut self,
        view: &SceneView,
        sun: Option<Vec3>,
        size: Vec2,
        seconds: f32,
        surfaces: &[SurfaceItem],
    ) -> ViewPlan {
        let seen_through = |clip_from_world: Mat4| {
            let frustum = Frustum(ViewFrustum::from_clip_from_world(&clip_from_world));
            (0..surfaces.len()).filter(move |&index| surfaces[index].is_within(&frustum, &view.layers))
        };
        let clip_from_world = view.clip_from_world(size);
        let mut turns: Vec<_> =
            seen_through(clip_from_world).map(|index| (surfaces[index].turn(&view.eye), index)).collect();
        turns.sort_by(|(one, _), (other, _)| {
            one.is_late.cmp(&other.is_late).then(one.rank.total_cmp(&other.rank))
        });

        let sun_from_world = sun.map(|sun| sun::clip_from_world(sun, &view.eye));
        let casts = |&index: &usize| !surfaces[index].is_shadowless && !surfaces[index].is_see_through();
        let uniform = ViewUniform {
            clip_from_world,
            sun_from_world: sun_from_world.unwrap_or_default(),
            eye: view.eye.translation,
            seconds,
            shadow_texel_m: sun::TEXEL_M,
            shadow_texel: 1.0 / sun::MAP_PX as f32,
        };
        ViewPlan {
            area: view.area,
            uniform_offset: self.views.push(&uniform),
            items: turns.into_iter().map(|(_, index)| index).collect(),
            shadow_casters: sun_from_world.into_iter().flat_map(seen_through).filter(casts).collect(),
        }
    }
}

pub fn upload(mut plan: ResMut<Plan>, device: Res<RenderDevice>, queue: Res<RenderQueue>) {
    plan.instances.write_buffer(&device, &queue);
    plan.views.write_buffer(&device, &queue);
    plan.flats.write_buffer(&device, &queue);
    plan.toons.write_buffer(&device, &queue);
    plan.joints.write_buffer(&device, &queue);
}
