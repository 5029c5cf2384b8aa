//! Points fly from whoever has earned them to their row of the scores.

use antics_sim::SEATS;
use antics_sim::party::{Mode, Signal};
use bevy::math::Vec3;
use bevy_egui::egui::{Align2, LayerId, Order, Pos2, vec2};

use super::each::Hud;
use super::projection::project;
use super::scores;
use crate::window::ui::{theme, widgets};

/// It rises for the first, and then flies for the second.
const RISE_S: f32 = 0.35;
const FLIGHT_S: f32 = 0.55;
/// From farther off, another's points would only cover the arrow to the ring.
const NEAR_M: f32 = 22.0;

struct Flight {
    seat: usize,
    points: u32,
    from: Pos2,
    age_s: f32,
}

#[derive(Default)]
pub struct Flights {
    /// By seat, with the round. A rollback may take a point back, and it flies only the first time.
    highest: Option<(u64, [u32; SEATS])>,
    flying: Vec<Flight>,
}

pub fn show(hud: &Hud, flights: &mut Flights) {
    let Some((_, state)) = hud.party().filter(|(_, state)| state.mode() == Mode::Hill) else { return };
    let Flights { highest, flying } = flights;
    // Or after a seek in a replay.
    if hud.is_cut
        || highest.is_some_and(|(seed, _)| seed != state.base.seed)
        || hud.party_history().len() == 1
    {
        *highest = None;
        flying.clear();
    }
    let points = state.base.seats.map(|seat| seat.points());
    let (_, highest) = highest.get_or_insert((state.base.seed, points));
    for (seat, drawn) in hud.bodies.iter() {
        let earned = points[seat].saturating_sub(highest[seat]);
        highest[seat] += earned;
        // Everyone's every point would be a swarm.
        let is_near = drawn.pose.position.distance(hud.viewpoint.view.pose.position) < NEAR_M;
        let is_news =
            hud.viewpoint.followed == Some(seat) || is_near && hud.signals.contains(&(seat, Signal::RingOut));
        let from = project(hud, drawn.pose.position + Vec3::Y * 1.6);
        if let (true, Some(from)) = (is_news && earned > 0, from) {
            flying.push(Flight { seat, points: earned, from, age_s: 0.0 });
        }
    }
    let painter = hud.pane.layer_painter(LayerId::new(Order::Foreground, "points".into()));
    flying.retain_mut(|flight| {
        let Some(row) = scores::place_of(hud, flight.seat) else { return false };
        let risen = flight.from - vec2(0.0, 40.0 * (flight.age_s / RISE_S).min(1.0).sqrt());
        let flown = ((flight.age_s - RISE_S) / FLIGHT_S).clamp(0.0, 1.0).powi(2);
        let size = if flight.points > 1 { 30.0 } else { 20.0 };
        widgets::outlined(
            &painter,
            risen.lerp(row, flown),
            Align2::CENTER_CENTER,
            &format!("+{}", flight.points),
            size,
            theme::HONEY,
        );
        flight.age_s += hud.seconds;
        flight.age_s < RISE_S + FLIGHT_S
    });
}
