//! Colours are sRGB from 0 to 1, unless they are said to be linear.

use bevy::math::Vec3;

pub const fn rgb(hex: u32) -> Vec3 {
    Vec3::new((hex >> 16) as f32 / 255.0, (hex >> 8 & 255) as f32 / 255.0, (hex & 255) as f32 / 255.0)
}
