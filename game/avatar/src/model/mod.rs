//! A baked avatar. It faces −Z, stands on Y = 0, and has no rotation in any joint at rest.

mod material;
mod mesh;
mod picture;
mod skeleton;
mod terms;

pub use material::{Expression, Material, Paint, Pass, Texture, Wrap};
pub use mesh::{LEVELS, Mesh, Vertex};
pub(crate) use mesh::{REACH_M, pack_offset};
pub use picture::Picture;
use serde::{Deserialize, Serialize};
pub use skeleton::{Bone, Collider, Drive, Joint, Side, Skeleton, Spring};
pub use terms::Terms;

/// Every avatar is scaled to this.
pub const HEIGHT_M: f32 = 1.5;

/// The expressions that the game shows. Arrays of expressions are in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preset {
    Blink,
    Happy,
    Sad,
    Angry,
    Surprised,
}

pub const PRESETS: usize = Preset::Surprised as usize + 1;

/// A character that has been checked, and is ready to be drawn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Avatar {
    /// Whose it is, and what they allow.
    pub terms: Terms,
    #[doc(hidden)]
    pub skeleton: Skeleton,
    #[doc(hidden)]
    pub mesh: Mesh,
    /// In the order in which they are drawn.
    #[doc(hidden)]
    pub materials: Vec<Material>,
    #[doc(hidden)]
    pub textures: Vec<Texture>,
    #[doc(hidden)]
    pub expressions: [Expression; PRESETS],
}

impl Avatar {
    /// At the finest level of detail.
    pub fn triangles(&self) -> usize {
        self.mesh.triangles(0)
    }

    /// Those that move.
    pub fn joints(&self) -> usize {
        self.skeleton.joints.len()
    }

    /// In all its textures.
    pub fn texels(&self) -> usize {
        self.textures.iter().map(|texture| texture.levels[0].texels()).sum()
    }

    /// A material's colours and texture transform, under expressions of these weights.
    #[doc(hidden)]
    pub fn paint(&self, material: usize, weights: &[f32; PRESETS]) -> Paint {
        let mut paint = self.materials[material].paint;
        for (expression, &weight) in self.expressions.iter().zip(weights) {
            for (_, change) in expression.paints.iter().filter(|(bound, _)| usize::from(*bound) == material) {
                paint = paint.plus(change, weight);
            }
        }
        paint
    }
}
