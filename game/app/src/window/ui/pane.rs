//! The part of the window that one HUD has. Its pieces stack inward from its edges, and so never overlap.

use bevy::prelude::Deref;
use bevy_egui::egui::{self, Align, Align2, Area, Context, Id, LayerId, Painter, Rect, Ui, Vec2, pos2, vec2};

use super::notes::{self, Piece};
use super::theme;

const GAP: f32 = 5.0;

#[derive(Clone, Deref)]
pub struct Pane {
    #[deref]
    context: Context,
    /// The local player's index. None for the window itself.
    index: Option<usize>,
    /// What the camera fills.
    pub whole: Rect,
    /// Clear of a phone's notch and corners.
    pub safe: Rect,
}

impl Pane {
    pub fn of_window(context: &Context) -> Self {
        Self {
            context: context.clone(),
            index: None,
            whole: context.viewport_rect(),
            safe: context.content_rect(),
        }
    }

    /// `area` is in the window's own units.
    pub fn of_player(context: &Context, index: usize, area: bevy::math::Rect) -> Self {
        let whole = Rect::from_min_max(pos2(area.min.x, area.min.y), pos2(area.max.x, area.max.y))
            / context.zoom_factor();
        Self {
            context: context.clone(),
            index: Some(index),
            whole,
            safe: whole.intersect(context.content_rect()),
        }
    }

    /// A phone, or a part of a split screen.
    pub fn is_compact(&self) -> bool {
        self.safe.width() < 700.0 || self.safe.height() < 500.0
    }

    /// An upright phone.
    pub fn is_narrow(&self) -> bool {
        self.safe.width() < 500.0
    }

    /// A phone on its side.
    pub fn is_short(&self) -> bool {
        self.safe.height() < 440.0 && !self.is_narrow()
    }

    /// Where pieces may go.
    pub fn inner(&self) -> Rect {
        self.safe.shrink(if self.is_compact() { 8.0 } else { 12.0 })
    }

    pub fn id(&self, name: &str) -> Id {
        Id::new((name, self.index))
    }

    /// Behind every piece.
    pub fn painter(&self) -> Painter {
        self.layer_painter(LayerId::background()).with_clip_rect(self.whole)
    }

    /// Says that something is drawn here in this pass.
    pub fn claim(&self, name: &str, area: Rect) {
        notes::leave(self, Piece { name: name.into(), area });
    }

    /// The first free place for something this large, going inward from the top or the bottom.
    pub fn find(&self, align: Align2, inset: Vec2, size: Vec2) -> Option<Rect> {
        let taken: Vec<_> = notes::read::<Piece>(self).into_iter().map(|piece| piece.area).collect();
        let wanted = align.align_size_within_rect(size, self.inner()).translate(-align.to_sign() * inset);
        slide(wanted, align.y(), &taken).filter(|found| self.safe.expand(0.5).contains_rect(*found))
    }

    /// What is pinned first has its place. With none left, a piece is not shown. The pointer passes through it.
    pub fn pin(&self, name: &str, align: Align2, inset: Vec2, contents: impl FnOnce(&mut Ui)) {
        self.place(name, align, inset, false, |ui| {
            ui.spacing_mut().interact_size = vec2(0.0, 16.0);
            ui.spacing_mut().item_spacing.y = 4.0;
            contents(ui);
        });
    }

    /// Likewise, in a chip.
    pub fn pin_chip(&self, name: &str, align: Align2, inset: Vec2, contents: impl FnOnce(&mut Ui)) {
        self.pin(name, align, inset, |ui| _ = theme::chip().show(ui, contents));
    }

    /// Likewise, for what can be pressed.
    pub fn pin_controls(&self, name: &str, align: Align2, contents: impl FnOnce(&mut Ui)) {
        self.place(name, align, Vec2::ZERO, true, contents);
    }

    fn place(
        &self,
        name: &str,
        align: Align2,
        inset: Vec2,
        has_controls: bool,
        contents: impl FnOnce(&mut Ui),
    ) {
        let last_size =
            self.memory(|memory| memory.area_rect(self.id(name))).map_or(Vec2::ZERO, |area| area.size());
        let found = self.find(align, inset, last_size);
        let area = Area::new(self.id(name))
            .pivot(align)
            .fixed_pos(align.pos_in_rect(&found.unwrap_or(self.inner())))
            .constrain(false)
            .interactable(has_controls && found.is_some());
        let shown = area.show(self, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            // It is still laid out, to learn whether it will fit next time.
            if found.is_none() {
                ui.set_invisible();
            }
            contents(ui);
            ui.is_visible()
        });
        if shown.inner && shown.response.rect.is_positive() {
            self.claim(name, shown.response.rect);
        }
    }
}

/// Away from `edge`, past whatever is in the way. What belongs in the middle stays there.
fn slide(mut area: Rect, edge: Align, taken: &[Rect]) -> Option<Rect> {
    // Each step clears one of them for good.
    for _ in 0..=taken.len() {
        let step = match (edge, taken.iter().find(|other| other.intersects(area))) {
            (Align::Min, Some(other)) => other.bottom() + GAP - area.top(),
            (Align::Max, Some(other)) => other.top() - GAP - area.bottom(),
            (Align::Center, _) | (_, None) => return Some(area),
        };
        area = area.translate(vec2(0.0, step));
    }
    None
}

/// In the window's own units, which the text size does not change.
pub fn to_window(context: &Context, area: Rect) -> bevy::math::Rect {
    let area = area * context.zoom_factor();
    bevy::math::Rect::new(area.left(), area.top(), area.right(), area.bottom())
}
