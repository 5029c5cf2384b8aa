//! Keeps what floats over the world clear of the HUD, and of each other.

use bevy_egui::egui::{Rect, vec2};

use super::notes::{self, Piece};
use super::pane::Pane;

/// A label is lifted by at most so many of its own heights.
const MAX_LIFTS: u8 = 3;
const GAP: f32 = 2.0;

/// What is left of a pane.
pub struct Clearing {
    screen: Rect,
    taken: Vec<Rect>,
}

impl Clearing {
    /// After all the pieces that have been drawn in this pass.
    pub fn of(pane: &Pane) -> Self {
        Self {
            screen: pane.safe,
            taken: notes::read::<Piece>(pane).into_iter().map(|piece| piece.area).collect(),
        }
    }

    /// Takes this area, whatever else is there.
    pub fn keep(&mut self, area: Rect) {
        self.taken.push(area);
    }

    /// Takes the first of these areas that is free and on the screen.
    pub fn first_free(&mut self, areas: impl IntoIterator<Item = Rect>) -> Option<Rect> {
        let is_free = |area: &Rect| {
            self.screen.contains_rect(*area)
                && !self.taken.iter().any(|taken| taken.intersects(area.expand(GAP / 4.0)))
        };
        let found = areas.into_iter().find(is_free)?;
        self.taken.push(found);
        Some(found)
    }

    /// Takes this area, or one a little above it.
    pub fn stack(&mut self, area: Rect) -> Option<Rect> {
        self.first_free(
            (0..=MAX_LIFTS).map(|lifts| area.translate(vec2(0.0, -(area.height() + GAP) * f32::from(lifts)))),
        )
    }
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::pos2;

    use super::*;

    #[test]
    fn labels_in_a_crowd_never_overlap_each_other_or_the_hud_or_leave_the_screen() {
        let mut rng = antics_sim::Rng(1);
        let (screen, hud) = (
            Rect::from_min_max(pos2(0.0, 0.0), pos2(400.0, 300.0)),
            Rect::from_min_max(pos2(0.0, 0.0), pos2(150.0, 90.0)),
        );
        let mut shown = 0;
        for _ in 0..200 {
            let mut clearing = Clearing { screen, taken: vec![hud] };
            let mut random = |below| rng.below(below) as f32;
            let wanted = (0..12).map(|_| {
                Rect::from_center_size(pos2(random(400), 60.0 + random(120)), vec2(30.0 + random(90), 20.0))
            });
            let placed: Vec<_> = wanted.filter_map(|area| clearing.stack(area)).chain([hud]).collect();
            shown += placed.len() - 1;
            for (index, area) in placed.iter().enumerate() {
                assert!(
                    screen.contains_rect(*area)
                        && !placed[..index].iter().any(|other| other.intersects(*area))
                );
            }
        }
        assert!(shown > 200 * 6, "only {shown} found room");
    }
}
