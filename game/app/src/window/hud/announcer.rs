//! The big words: a round's countdown, its laps, its last ten seconds, and who has won it.

use antics_sim::TICKS_PER_SECOND;
use antics_sim::party::{Objective, Phase, Race, Signal};
use bevy_egui::egui::{Align2, Color32, FontId, Rect, Vec2, vec2};

use super::each::Hud;
use crate::window::modes::{self, TEAMS};
use crate::window::ui::pane::Pane;
use crate::window::ui::{text, theme, widgets};

const LAST_SECONDS: u32 = 10;
/// For how long "Go!" and a piece of news stay.
const FLASH_S: f32 = 1.2;
/// Few, since each font size takes room in the atlas.
const SHRINKING: [f32; 4] = [1.0, 0.7, 0.5, 0.35];

#[derive(Default)]
pub struct News {
    text: String,
    seconds_left: f32,
}

pub fn show(hud: &Hud, news: &mut News) {
    let board = hud.board;
    let Some((arena, state)) = hud.party() else { return };
    let page = Page(&hud.pane);
    let seconds_left = state.ticks_left(arena).map(|ticks| ticks.div_ceil(TICKS_PER_SECOND));
    let is_fresh = (state.round.phase_ticks as f32) < FLASH_S * TICKS_PER_SECOND as f32;
    match (state.round.phase, seconds_left) {
        (Phase::Countdown, Some(seconds)) => {
            page.line(&seconds.to_string(), 110.0, theme::CREAM);
        }
        (Phase::Playing, Some(_)) if is_fresh => page.line("Go!", 110.0, theme::LEAF),
        (Phase::SuddenDeath, _) if state.round.phase_ticks < 3 * TICKS_PER_SECOND => {
            page.line("Sudden death!", 44.0, theme::BERRY);
            let tied =
                state.seats().filter(|&seat| state.round.contenders[seat]).map(|seat| &hud.names[seat][..]);
            let between = if board.tally.is_some() {
                "The next goal wins".into()
            } else {
                tied.collect::<Vec<_>>().join(" v ")
            };
            page.line(&between, 20.0, theme::CREAM);
        }
        (Phase::Playing | Phase::SuddenDeath, Some(seconds @ ..=LAST_SECONDS)) => {
            page.line(&seconds.to_string(), 56.0, theme::BERRY);
        }
        (Phase::Over | Phase::Podium, _) => {
            page.line(&modes::verdict(state, &hud.names, hud.viewpoint.own_seat), 44.0, theme::HONEY);
            if let (Some([sun, sky]), true) =
                (board.tally, state.cup.is_none() || state.round.phase == Phase::Over)
            {
                page.line(&format!("{} {sun}, {} {sky}", TEAMS[0].0, TEAMS[1].0), 24.0, theme::CREAM);
            }
        }
        _ => {}
    }
    if let (true, Some(headline)) = (state.round.is_live(), &board.headline) {
        page.line(headline, 44.0, theme::HONEY);
    }
    news.seconds_left -= hud.seconds;
    if let Some(text) = hud.signals.iter().find_map(|&(seat, signal)| news_of(hud, seat, signal)) {
        *news = News { text, seconds_left: FLASH_S };
    }
    if news.seconds_left > 0.0 && state.round.is_live() {
        page.line(&news.text, 30.0, theme::LEAF);
    }
}

fn news_of(hud: &Hud, seat: usize, signal: Signal) -> Option<String> {
    let (arena, state) = hud.party().filter(|_| hud.viewpoint.followed == Some(seat))?;
    match signal {
        Signal::RingOut => Some(format!("Ring-out! +{:.0}", arena.tuning().hill.ring_out_points)),
        Signal::Blocked => Some("Your helmet took it!".into()),
        Signal::Gate if hud.has_lapped(seat) => {
            let Objective::Race(race) = &state.objective else { return None };
            let laps_done = race.racers[seat].gates / arena.course()?.gates().len() as u16;
            Some(match Race::laps(arena, state).saturating_sub(laps_done) {
                0 => "Finished!".into(),
                1 => "Last lap!".into(),
                _ => format!("Lap {}!", laps_done + 1),
            })
        }
        Signal::PutBack => Some("Back on the course".into()),
        _ => None,
    }
}

/// Centred lines, from below the clock downward.
struct Page<'a>(&'a Pane);

impl Page<'_> {
    fn line(&self, words: &str, size: f32, colour: Color32) {
        let (pane, words) = (self.0, text::shown(self.0, words));
        let (painter, size) = (pane.painter(), if pane.is_compact() { size * 0.7 } else { size });
        let measure = |size| painter.layout_no_wrap(words.clone(), FontId::proportional(size), colour).size();
        let Some((size, area)) = self.fit(size, measure) else { return };
        pane.claim(
            "announcement",
            widgets::outlined(&painter, area.center(), Align2::CENTER_CENTER, &words, size, colour),
        );
    }

    /// The font size and the place: smaller, if that is what it takes to keep clear of the other pieces.
    fn fit(&self, size: f32, measure: impl Fn(f32) -> Vec2) -> Option<(f32, Rect)> {
        let pane = self.0;
        let largest = size * (pane.inner().width() / measure(size).x).min(1.0);
        let inset = vec2(0.0, pane.safe.height() * 0.16);
        SHRINKING.into_iter().find_map(|share| {
            let size = (largest * share).floor().max(8.0);
            Some((size, pane.find(Align2::CENTER_TOP, inset, measure(size))?))
        })
    }
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::{Context, Pos2};

    use super::*;

    #[test]
    fn words_shrink_into_the_room_that_is_left_and_never_lie_under_a_piece() {
        let fitted_in = |gap: f32| {
            let mut pane = Pane::of_window(&Context::default());
            pane.safe = Rect::from_min_size(Pos2::ZERO, vec2(320.0, 568.0));
            let (above, rest) = pane.safe.split_top_bottom_at_y(330.0);
            let (free, below) = rest.split_top_bottom_at_y(330.0 + gap);
            pane.claim("name", above);
            pane.claim("buttons", below);
            let (size, area) = Page(&pane).fit(80.0, |size| vec2(size * 2.0, size))?;
            assert!(free.contains_rect(area), "{area} is outside {free}");
            Some(size)
        };
        assert_eq!([100.0, 70.0, 40.0, 10.0].map(fitted_in), [Some(80.0), Some(56.0), Some(28.0), None]);
    }
}
