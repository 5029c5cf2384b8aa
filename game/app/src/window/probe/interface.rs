//! What the probe says of the interface, in the window's own units.

use bevy_egui::egui::Rect;
use serde_json::{Value, json};

use crate::window::ui::notes::Drawn;

fn corners(drawn: &Drawn, area: Rect) -> [f32; 4] {
    [area.left(), area.top(), area.right(), area.bottom()].map(|edge| edge * drawn.zoom)
}

/// The centre of each that is in view, by its name.
pub fn widgets(drawn: &Drawn) -> Value {
    let named = drawn.named.iter().map(|widget| (&widget.name, widget.area));
    let all = named.chain(drawn.thumbs.iter().map(|thumb| (&thumb.name, thumb.area)));
    let centre = |area: Rect| json!([area.center().x * drawn.zoom, area.center().y * drawn.zoom]);
    all.filter(|(_, area)| area.is_positive()).map(|(name, area)| (name.clone(), centre(area))).collect()
}

/// All that can be pressed, with the part of it that has not been scrolled away.
pub fn controls(drawn: &Drawn) -> Value {
    let widgets = drawn.controls.iter().map(|control| {
        let shown = control.interact_rect;
        json!({
            "name": drawn.named.iter().find(|named| named.id == control.id).map(|named| &named.name),
            "area": corners(drawn, control.rect),
            "shown": shown.is_positive().then(|| corners(drawn, shown)),
            "has_focus": drawn.focused == Some(control.id),
        })
    });
    let thumbs = drawn.thumbs.iter().map(|thumb| {
        json!({ "name": thumb.name, "area": corners(drawn, thumb.area), "shown": corners(drawn, thumb.area) })
    });
    widgets.chain(thumbs).collect()
}

pub fn pieces(drawn: &Drawn) -> Value {
    drawn
        .pieces
        .iter()
        .map(|piece| json!({ "name": piece.name, "area": corners(drawn, piece.area) }))
        .collect()
}
