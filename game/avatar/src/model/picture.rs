//! Texels, and making fewer of them without letting what is transparent darken the rest.

use glam::Vec3;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Picture {
    pub width: u32,
    pub height: u32,
    /// sRGB and opacity, from the top left.
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
}

impl Picture {
    pub fn texels(&self) -> usize {
        self.width as usize * self.height as usize
    }

    pub(crate) fn size(&self) -> [u32; 2] {
        [self.width, self.height]
    }

    pub(crate) fn make_opaque(&mut self) {
        self.rgba_mut().iter_mut().for_each(|texel| texel[3] = u8::MAX);
    }

    pub(crate) fn rgba(&self) -> &[[u8; 4]] {
        self.bytes.as_chunks().0
    }

    pub(crate) fn rgba_mut(&mut self) -> &mut [[u8; 4]] {
        self.bytes.as_chunks_mut().0
    }

    /// Each new texel is the mean of a block of old ones, by their opacity. No side grows.
    pub(crate) fn shrunk(&self, [width, height]: [u32; 2]) -> Self {
        let (width, height) = (width.clamp(1, self.width), height.clamp(1, self.height));
        let span = |new: u32, old_side: u32, new_side: u32| {
            (new * old_side / new_side) as usize..((new + 1) * old_side / new_side) as usize
        };
        let columns: Vec<_> = (0..width).map(|x| span(x, self.width, width)).collect();
        let mut bytes = Vec::with_capacity(width as usize * height as usize * 4);
        // Down each old column: colour times weight, and weight. A weight is the opacity plus 1.
        let mut sums = vec![[0u32; 4]; self.width as usize];
        for rows in (0..height).map(|y| span(y, self.height, height)) {
            sums.fill([0; 4]);
            for row in self.rgba().chunks(self.width as usize).skip(rows.start).take(rows.len()) {
                for (sum, &[red, green, blue, alpha]) in sums.iter_mut().zip(row) {
                    let weighted =
                        [red, green, blue, 1].map(|value| u32::from(value) * (u32::from(alpha) + 1));
                    *sum = std::array::from_fn(|channel| sum[channel].wrapping_add(weighted[channel]));
                }
            }
            for block in &columns {
                let mut total = [0.0f32; 4];
                for sum in &sums[block.clone()] {
                    total = std::array::from_fn(|channel| total[channel] + sum[channel] as f32);
                }
                let [red, green, blue, _] = total.map(|sum| (sum / total[3] + 0.5) as u8);
                // Rounded up, so that only what was wholly transparent still is.
                let alpha = (total[3] / (block.len() * rows.len()) as f32 - 0.001) as u8;
                bytes.extend_from_slice(&[red, green, blue, alpha]);
            }
        }
        Self { width, height, bytes }
    }

    pub(crate) fn halved(&self) -> Self {
        self.shrunk([self.width / 2, self.height / 2])
    }

    /// Gives transparent texels the colour of their surroundings, which filtering and JPEG both mix in.
    pub(crate) fn bleed(&mut self) {
        if self.texels() == 1 || self.rgba().iter().all(|texel| texel[3] > 0) {
            return;
        }
        let mut coarse = self.halved();
        coarse.rgba_mut().iter_mut().filter(|texel| texel[3] > 0).for_each(|texel| texel[3] = u8::MAX);
        coarse.bleed();
        let width = self.width as usize;
        let coarse_rows: Vec<_> = coarse.rgba().chunks(coarse.width as usize).collect();
        for (y, row) in self.rgba_mut().chunks_mut(width).enumerate() {
            let coarse_row = coarse_rows[(y / 2).min(coarse_rows.len() - 1)];
            for (x, texel) in row.iter_mut().enumerate().filter(|(_, texel)| texel[3] == 0) {
                texel[..3].copy_from_slice(&coarse_row[(x / 2).min(coarse_row.len() - 1)][..3]);
            }
        }
    }

    /// In sRGB, from 0 to 1.
    pub(crate) fn mean(&self) -> Vec3 {
        let [red, green, blue, _] = self.shrunk([1, 1]).rgba()[0];
        Vec3::from([red, green, blue].map(f32::from)) / 255.0
    }

    pub(crate) fn with_mipmaps(self) -> Vec<Self> {
        std::iter::successors(Some(self), |larger| (larger.texels() > 1).then(|| larger.halved())).collect()
    }
}
