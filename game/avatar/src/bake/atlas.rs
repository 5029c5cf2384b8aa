//! One texture for several materials, for a file that has more of them than the limit.

use glam::{UVec2, Vec2, Vec4, Vec4Swizzles};

use super::images::Images;
use crate::error::Result;
use crate::model::{Pass, Picture, Wrap};
use crate::vrm::{Source, SourceMaterial, SourceTexture};

pub(super) const CUTOFF: f32 = 0.5;
const SIDE: u32 = 1024;
/// Of a cell, on each side, so that its neighbours do not show through when it is filtered.
const MARGIN: f32 = 1.0 / 16.0;

/// A material's place in an atlas. It shows what the material's triangles cover of its texture, repeats and all.
#[derive(Clone)]
pub(super) struct Cell {
    material: SourceMaterial,
    covered_from: Vec2,
    covered_size: Vec2,
    place: UVec2,
    grid: UVec2,
}

pub(super) fn lay_out(source: &Source, materials: &[usize]) -> Vec<Cell> {
    let count = materials.len() as u32;
    let columns = (count - 1).isqrt() + 1;
    let grid = UVec2::new(columns, count.div_ceil(columns));
    let cell = |(&index, number): (&usize, u32)| {
        let material = source.materials[index].clone();
        let corners = source.surface.triangles[index].as_flattened().iter();
        let uvs = corners.map(|&corner| transformed(&material, source.surface.vertices[corner as usize].uv));
        let (from, to) = uvs.fold((Vec2::MAX, Vec2::MIN), |(from, to), uv| (from.min(uv), to.max(uv)));
        let place = UVec2::new(number % columns, number / columns);
        Cell { material, covered_from: from, covered_size: (to - from).max(Vec2::splat(1e-5)), place, grid }
    };
    materials.iter().zip(0..).map(cell).collect()
}

fn transformed(material: &SourceMaterial, uv: Vec2) -> Vec2 {
    let transform = material.material.paint.uv;
    uv * transform.xy() + transform.zw()
}

impl Cell {
    /// A vertex's coordinates in the atlas.
    pub fn uv(&self, uv: Vec2) -> Vec2 {
        let within = (transformed(&self.material, uv) - self.covered_from) / self.covered_size;
        (self.place.as_vec2() + MARGIN + within * (1.0 - 2.0 * MARGIN)) / self.grid.as_vec2()
    }

    pub fn image(&self) -> Option<usize> {
        self.material.texture.map(|texture| texture.image)
    }

    fn side(&self) -> u32 {
        1 << (SIDE / self.grid.x).ilog2()
    }

    pub fn atlas_size(&self) -> [u32; 2] {
        (self.grid * self.side()).into()
    }

    /// On sRGB texels.
    fn tint(&self) -> Vec4 {
        let material = &self.material.material;
        let opacity = match material.pass {
            Pass::Cutout => material.paint.lit.w * CUTOFF / material.cutoff.max(0.01),
            _ => material.paint.lit.w,
        };
        material.paint.lit.xyz().powf(1.0 / 2.2).extend(opacity)
    }

    fn paint(&self, atlas: &mut Picture, picture: Option<&Picture>) {
        let (side, tint, atlas_width) = (self.side(), self.tint(), atlas.width);
        let needed = (side as f32 / self.covered_size).as_uvec2();
        let shrunk = picture.map(|picture| picture.shrunk(needed.into()));
        for at in (0..side * side).map(|index| UVec2::new(index % side, index / side)) {
            let within = ((at.as_vec2() + 0.5) / side as f32 - MARGIN) / (1.0 - 2.0 * MARGIN);
            let uv = self.covered_from + within.clamp(Vec2::ZERO, Vec2::ONE) * self.covered_size;
            let texel = shrunk
                .as_ref()
                .zip(self.material.texture)
                .map_or([u8::MAX; 4], |(picture, texture)| sample(picture, texture, uv));
            let place = self.place * side + at;
            atlas.rgba_mut()[(place.y * atlas_width + place.x) as usize] =
                (Vec4::from(texel.map(f32::from)) * tint).to_array().map(|value| value.round() as u8);
        }
    }
}

fn sample(picture: &Picture, texture: SourceTexture, uv: Vec2) -> [u8; 4] {
    let along = |coordinate: f32, wrap, side: u32| {
        let share = match wrap {
            Wrap::Repeat => coordinate.rem_euclid(1.0),
            Wrap::Clamp => coordinate,
            Wrap::Mirror => 1.0 - (coordinate.rem_euclid(2.0) - 1.0).abs(),
        };
        ((share * side as f32) as u32).min(side - 1)
    };
    let (x, y) = (along(uv.x, texture.wrap[0], picture.width), along(uv.y, texture.wrap[1], picture.height));
    picture.rgba()[(y * picture.width + x) as usize]
}

pub(super) fn paint(cells: &[Cell], images: &mut Images) -> Result<Picture> {
    let [width, height] = cells[0].atlas_size();
    let mut atlas = Picture { width, height, bytes: vec![0; (width * height * 4) as usize] };
    for cell in cells {
        let mut picture = cell.image().map(|image| images.decode(image)).transpose()?;
        if let (Some(picture), Pass::Opaque) = (&mut picture, cell.material.material.pass) {
            picture.make_opaque();
        }
        cell.paint(&mut atlas, picture.as_ref());
    }
    Ok(atlas)
}
