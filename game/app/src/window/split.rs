//! Divides the window among the local players.

use bevy::prelude::*;

use super::frame::{RenderFrame, Show};
use super::input::Focus;
use super::lab::OpenLab;
use super::player::{LocalPlayer, Viewpoint};
use super::schedule::FrameSystems;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, divide.after(FrameSystems::Observe).before(FrameSystems::Camera));
}

fn divide(
    mut players: Query<(&LocalPlayer, &mut Viewpoint)>,
    frame: Res<RenderFrame>,
    focus: Res<Focus>,
    window: Single<&Window>,
    lab: Option<Res<OpenLab>>,
) {
    // What is the same for everyone is shown once.
    let is_split = match frame.show {
        Show::Playing => frame.encore.is_none() && frame.result.is_none() && frame.podium().is_none(),
        Show::Lobby => !focus.is_in_menu,
        Show::Backdrop | Show::Watching | Show::Lab => false,
    };
    let views = if is_split { players.count() } else { 1 };
    let in_order = players.iter_mut().sort_by_key::<&LocalPlayer, _>(|player| player.index);
    for (place, (_, mut viewpoint)) in in_order.enumerate() {
        viewpoint.is_drawn = place < views;
        viewpoint.area =
            lab.as_ref().map_or(cell(window.size(), views, place % views), |lab| lab.views[antics_lab::YOU]);
    }
}

/// Two share the window's longer side. Three have a quarter each, so that nobody sees more than another.
pub fn cell(window: Vec2, views: usize, place: usize) -> Rect {
    let grid = match views {
        1 => UVec2::ONE,
        2 if window.x >= window.y => uvec2(2, 1),
        2 => uvec2(1, 2),
        _ => uvec2(2, 2),
    };
    let (corner, size) =
        (uvec2(place as u32 % grid.x, place as u32 / grid.x).as_vec2(), window / grid.as_vec2());
    Rect::from_corners(corner * size, (corner + 1.0) * size)
}
