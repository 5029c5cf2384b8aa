//! The limits that docs/avatars.md states.

/// A larger VRM file is refused.
pub const MAX_FILE_BYTES: usize = 200 << 20;
/// No baked avatar is larger.
pub const MAX_BAKED_BYTES: usize = 1_000_000;

// A file past any of these is refused.
pub(crate) const FILE_JSON_BYTES: usize = 16 << 20;
pub(crate) const FILE_TRIANGLES: usize = 2_000_000;
pub(crate) const FILE_MATERIALS: usize = 1000;
pub(crate) const FILE_TEXTURE_SIDE: u32 = 8192;
pub(crate) const FILE_TEXELS: u64 = 1 << 29;

// A file past any of these is reduced, and a baked avatar past one is refused.
/// At each level of detail.
pub(crate) const TRIANGLES: [usize; 3] = [70_000, 9000, 2500];
pub(crate) const VERTICES: usize = 100_000;
/// What WebGL2 allows a skin.
pub(crate) const JOINTS: usize = 256;
pub(crate) const SPRINGS: usize = 128;
/// Each may need two joints. With the springs and 45 humanoid bones, that is still within a skin.
pub(crate) const CONSTRAINTS: usize = 40;
pub(crate) const COLLIDERS: usize = 64;
pub(crate) const MATERIALS: usize = 16;
pub(crate) const TEXELS: usize = 1 << 21;
/// What WebGL2 guarantees.
pub(crate) const TEXTURE_SIDE: u32 = 2048;
/// Layer upon layer of large triangles would slow everyone who looks at them.
pub(crate) const SURFACE_M2: f32 = 400.0;
