//! What floats over the world: the way to go, and everyone's names. It comes last, and takes the room that is left.

use antics_feel::{Drawn, to_view};
use antics_sim::Form;
use antics_sim::party::Phase;
use bevy::math::Vec3;
use bevy::prelude::{Res, State};
use bevy_egui::egui::{self, Align2, FontId, Painter, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};

use super::each::{Hud, Huds};
use super::projection::{bearing, project};
use crate::window::frame::Show;
use crate::window::modes::{Signpost, TEAMS};
use crate::window::screen::Screen;
use crate::window::ui::clearing::Clearing;
use crate::window::ui::{text, theme, widgets};

/// Farther off, a player has only their badge.
const NAME_RANGE_M: f32 = 45.0;
const TAG_HEIGHT: f32 = 20.0;
const ARROW_PX: f32 = 26.0;

struct Tagger<'a> {
    painter: Painter,
    hud: &'a Hud<'a>,
    clearing: Clearing,
}

pub fn show(huds: Huds, screen: Res<State<Screen>>) {
    if screen.takes_keys() && !matches!(huds.sights.show, Show::Backdrop | Show::Lab) {
        huds.iter().for_each(|hud| tag(&hud));
    }
}

fn tag(hud: &Hud) {
    let mut tagger = Tagger { painter: hud.pane.painter(), hud, clearing: Clearing::of(&hud.pane) };
    if hud.encore.is_none() {
        // Nothing is to cover the player.
        let corners = hud
            .followed_body()
            .map(|drawn| [0.0, 1.8].map(|up| project(hud, drawn.pose.position + Vec3::Y * up)));
        if let (Some([Some(feet), Some(head)]), None) = (corners, hud.podium()) {
            tagger.clearing.keep(Rect::from_two_pos(feet, head).expand2(vec2((feet.y - head.y) * 0.35, 0.0)));
        }
        hud.board.signposts.iter().rev().for_each(|signpost| tagger.point_to(signpost));
    }
    if hud.party().is_some_and(|(_, state)| matches!(state.round.phase, Phase::Countdown | Phase::Standings))
    {
        return;
    }
    let eye = hud.viewpoint.view.pose.position;
    let is_tagged = |seat| match hud.encore {
        Some(encore) => seat == encore.highlight.hero,
        None => Some(seat) != hud.viewpoint.followed || hud.podium().is_some(),
    };
    let mut others: Vec<_> = hud.bodies.iter().filter(|&(seat, _)| is_tagged(seat)).collect();
    others.sort_by_key(|(_, drawn)| (drawn.pose.position.distance(eye) * 100.0) as u32);
    others.into_iter().for_each(|(seat, drawn)| tagger.name(seat, drawn));
}

impl Tagger<'_> {
    fn name(&mut self, seat: usize, drawn: &Drawn) {
        let (view, position) = (&self.hud.viewpoint.view, drawn.pose.position);
        // On the podium, ants rear up.
        let height = if drawn.body.form == Form::Ant && self.hud.podium().is_none() { 2.3 } else { 3.2 };
        let Some(head) = project(self.hud, position + Vec3::Y * height) else { return };
        let team = self.hud.team_of(seat).map(|team| theme::colour(TEAMS[team].1));
        let (fill, ink) = team.map_or((theme::SHADE, theme::CREAM), |fill| (fill, theme::ink_on(fill)));
        let name = self.painter.layout_no_wrap(
            text::shown(&self.hud.pane, &self.hud.names[seat]),
            FontId::proportional(13.0),
            ink,
        );
        let of_width = |width| Align2::CENTER_BOTTOM.anchor_size(head, vec2(width, TAG_HEIGHT));
        let is_near = position.distance(view.pose.position) < NAME_RANGE_M;
        let whole =
            is_near.then(|| self.clearing.stack(of_width(name.size().x + TAG_HEIGHT + 9.0))).flatten();
        let Some(area) = whole.or_else(|| self.clearing.stack(of_width(TAG_HEIGHT))) else { return };
        self.painter.rect(area, TAG_HEIGHT / 2.0, fill, Stroke::NONE, StrokeKind::Inside);
        widgets::paint_badge(&self.painter, area.left_center() + vec2(TAG_HEIGHT / 2.0, 0.0), 8.5, seat);
        if whole.is_some() {
            self.painter.galley(area.left_center() + vec2(TAG_HEIGHT + 2.0, -name.size().y / 2.0), name, ink);
        }
    }

    /// Over the place, or round the middle of the screen on its side.
    fn point_to(&mut self, signpost: &Signpost) {
        let (view, site) = (&self.hud.viewpoint.view, signpost.position);
        let target = to_view(site, self.hud.world.terrain().height(site));
        let distance =
            self.hud.followed_body().map_or(view.pose.position, |drawn| drawn.pose.position).distance(target);
        if distance < signpost.hidden_within_m {
            return;
        }
        let screen = self.hud.pane.safe;
        let (centre, reach) = (screen.center(), screen.size() * vec2(0.34, 0.3));
        let over = project(self.hud, target + Vec3::Y * 6.0);
        let (at, direction) = match over.filter(|at| ((*at - centre) / reach).length() < 1.1) {
            Some(at) => (at, Vec2::DOWN),
            None => {
                let direction = bearing(view, target - view.pose.position);
                (centre + direction * reach, direction)
            }
        };
        let text = format!("{}{distance:.0} m", signpost.label);
        let label = self.painter.layout_no_wrap(text, FontId::proportional(15.0), theme::CREAM);
        let size = vec2(label.size().x + 16.0, 24.0 + ARROW_PX);
        // It gives way to each side and toward the middle, since the HUD is round the edge.
        let beside = |spot: egui::Pos2| {
            [0.0, 1.0, -1.0, 1.8, -1.8].map(|steps| spot + vec2(steps * size.x * 0.8, 0.0))
        };
        let spots = [0.0, 0.3, 0.6]
            .into_iter()
            .flat_map(|share| beside(at.lerp(centre, share)))
            .chain([at + vec2(0.0, size.y + 4.0)]);
        let Some(area) = self.clearing.first_free(spots.map(|spot| Rect::from_center_size(spot, size)))
        else {
            return;
        };
        let (plate, arrow) = match direction.y > -0.3 {
            true => area.split_top_bottom_at_y(area.bottom() - ARROW_PX),
            false => {
                let (arrow, plate) = area.split_top_bottom_at_y(area.top() + ARROW_PX);
                (plate, arrow)
            }
        };
        // With a shaft, since a triangle alone points three ways.
        let at = |along: f32, across: f32| arrow.center() + direction * along + direction.rot90() * across;
        let (head, shaft) =
            (vec![at(13.0, 0.0), at(0.0, 10.0), at(0.0, -10.0)], [at(2.0, 0.0), at(-11.0, 0.0)]);
        let colour = theme::colour(signpost.colour);
        self.painter.line_segment([shaft[0], at(-13.0, 0.0)], (11.0, theme::INK));
        self.painter.add(Shape::convex_polygon(head, colour, (2.0, theme::INK)));
        self.painter.line_segment(shaft, (7.0, colour));
        self.painter.rect_filled(plate, 12, theme::SHADE);
        self.painter.galley(plate.center() - label.size() / 2.0, label, theme::CREAM);
    }
}
