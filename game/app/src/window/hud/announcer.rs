//! The big words: a round's countdown, its laps, its last ten seconds, and who has won it.

use antics_sim::TICKS_PER_SECOND;
use antics_sim::party::{Objective, Phase, Race, Signal};
use bevy::prelude::{Local, Res};
use bevy_egui::egui::{Align2, Color32, Context, FontId, LayerId, Painter, Pos2, pos2};

use crate::window::modes::{self, Board, TEAMS};
use crate::window::player::Sight;
use crate::window::ui::{Egui, clearing, theme, widgets};

const LAST_SECONDS: u32 = 10;
/// For how long "Go!" and a piece of news stay.
const FLASH_S: f32 = 1.2;

#[derive(Default)]
pub struct News {
    text: String,
    seconds_left: f32,
}

pub fn show(context: Res<Egui>, sight: Sight, board: Res<Board>, mut news: Local<News>) {
    let Some((arena, state)) = sight.party() else { return };
    let mut page = Page::new(&context);
    let seconds_left = state.ticks_left(arena).map(|ticks| ticks.div_ceil(TICKS_PER_SECOND));
    let is_fresh = (state.round.phase_ticks as f32) < FLASH_S * TICKS_PER_SECOND as f32;
    match (state.round.phase, seconds_left) {
        (Phase::Countdown, Some(seconds)) => {
            // Below the round's introduction.
            page.at.y = context.content_rect().height() * 0.42;
            page.line(&seconds.to_string(), 110.0, theme::CREAM);
        }
        (Phase::Playing, Some(_)) if is_fresh => page.line("Go!", 110.0, theme::LEAF),
        (Phase::SuddenDeath, _) if state.round.phase_ticks < 3 * TICKS_PER_SECOND => {
            page.line("Sudden death!", 44.0, theme::BERRY);
            let tied =
                state.seats().filter(|&seat| state.round.contenders[seat]).map(|seat| &sight.names[seat][..]);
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
            page.line(&modes::verdict(state, &sight.names, sight.viewpoint.own_seat), 44.0, theme::HONEY);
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
    news.seconds_left -= sight.seconds;
    if let Some(text) = sight.signals.iter().find_map(|&(seat, signal)| news_of(&sight, seat, signal)) {
        *news = News { text, seconds_left: FLASH_S };
    }
    if news.seconds_left > 0.0 && state.round.is_live() {
        page.line(&news.text, 30.0, theme::LEAF);
    }
}

fn news_of(sight: &Sight, seat: usize, signal: Signal) -> Option<String> {
    let (arena, state) = sight.party().filter(|_| sight.viewpoint.followed == Some(seat))?;
    match signal {
        Signal::RingOut => Some(format!("Ring-out! +{:.0}", arena.tuning().hill.ring_out_points)),
        Signal::Blocked => Some("Your helmet took it!".into()),
        Signal::Gate if sight.has_lapped(seat) => {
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
struct Page {
    painter: Painter,
    at: Pos2,
    width: f32,
    scale: f32,
}

impl Page {
    fn new(context: &Context) -> Self {
        let screen = context.content_rect();
        let top = if widgets::is_narrow(context) { 170.0 } else { (screen.height() * 0.18).max(80.0) };
        Self {
            painter: context.layer_painter(LayerId::background()),
            at: pos2(screen.center().x, top),
            width: screen.width() - 24.0,
            scale: if widgets::is_compact(context) { 0.7 } else { 1.0 },
        }
    }

    /// Smaller, if that is what it takes to fit.
    fn line(&mut self, text: &str, size: f32, colour: Color32) {
        let size = size * self.scale;
        let width = self.painter.layout_no_wrap(text.into(), FontId::proportional(size), colour).size().x;
        let size = (size * (self.width / width).min(1.0)).floor().max(8.0);
        let area = widgets::outlined(&self.painter, self.at, Align2::CENTER_TOP, text, size, colour);
        clearing::claim(self.painter.ctx(), area);
        self.at.y = area.bottom() + 4.0;
    }
}
