//! The network panel: what rollback is doing, and knobs to make it work harder.

use std::collections::VecDeque;

use antics_feel::SmoothingMode;
use antics_rollback::{Command, Meters};
use antics_room::{MAX_INPUT_DELAY, Order, RoomState};
use bevy::prelude::{Real, Res, ResMut, Resource, Time};
use bevy_egui::egui::{self, Align2, Color32, RichText, Ui, vec2};
use egui_plot::{Line, Plot, PlotPoints};

use crate::window::connect::InRoom;
use crate::window::device::Device;
use crate::window::input::{Focus, Keys};
use crate::window::settings::Settings;
use crate::window::ui::widgets::{self, capitalised, caption, choice, toggle};
use crate::window::ui::{Egui, cards, theme};
use crate::window::view::ShowGhosts;

const SAMPLE_EVERY_S: f64 = 0.25;
const SAMPLES: usize = 80;

#[derive(Resource, Default)]
pub struct NetworkPanel {
    pub is_open: bool,
    samples: VecDeque<Sample>,
    sampled_at_s: f64,
    meters: Meters,
}

struct Sample {
    worst_ping_ms: f64,
    rollback_ticks: f64,
    sent_kb_s: f64,
}

struct Graph {
    title: &'static str,
    unit: &'static str,
    least_range: f64,
    colour: Color32,
    value: fn(&Sample) -> f64,
}

const GRAPHS: [Graph; 3] = [
    Graph {
        title: "Worst ping",
        unit: "ms",
        least_range: 100.0,
        colour: theme::HONEY,
        value: |sample| sample.worst_ping_ms,
    },
    Graph {
        title: "Rollback depth",
        unit: "ticks",
        least_range: 8.0,
        colour: theme::BERRY,
        value: |sample| sample.rollback_ticks,
    },
    Graph {
        title: "Sent",
        unit: "kB/s",
        least_range: 4.0,
        colour: theme::LEAF,
        value: |sample| sample.sent_kb_s,
    },
];

impl NetworkPanel {
    fn sample(&mut self, now_s: f64, room: &InRoom) {
        let elapsed_s = now_s - self.sampled_at_s;
        if elapsed_s < SAMPLE_EVERY_S {
            return;
        }
        self.sampled_at_s = now_s;
        let before = std::mem::replace(&mut self.meters, room.meters);
        let grown = |count: fn(&Meters) -> u64| count(&room.meters).saturating_sub(count(&before)) as f64;
        let members = room.room.iter().flat_map(RoomState::members);
        if self.samples.len() == SAMPLES {
            self.samples.pop_front();
        }
        self.samples.push_back(Sample {
            worst_ping_ms: members.filter_map(|member| room.person(member.id).ping_ms).max().unwrap_or(0)
                as f64,
            rollback_ticks: grown(|meters| meters.rolled_back_ticks)
                / grown(|meters| meters.rollbacks).max(1.0),
            sent_kb_s: grown(|meters| meters.bytes_sent) / 1000.0 / elapsed_s,
        });
    }

    fn plot(&self, ui: &mut Ui, &Graph { title, unit, least_range, colour, value }: &Graph) {
        let latest = self.samples.back().map_or(0.0, value);
        ui.label(RichText::new(format!("{title}: {latest:.1} {unit}")).small().color(colour));
        let points: PlotPoints =
            self.samples.iter().enumerate().map(|(index, sample)| [index as f64, value(sample)]).collect();
        let plot = Plot::new(title)
            .height(38.0)
            .show_axes(false)
            .show_grid(false)
            .sense(egui::Sense::hover())
            .allow_scroll(false)
            .allow_zoom(false)
            .show_x(false)
            .show_y(false);
        let plot = plot.include_x(0.0).include_x(SAMPLES as f64).include_y(0.0).include_y(least_range);
        plot.show(ui, |plot| plot.line(Line::new(title, points).color(colour).fill(0.0)));
    }
}

pub fn show(
    context: Res<Egui>,
    room: InRoom,
    keys: Res<Keys>,
    time: Res<Time<Real>>,
    mut panel: ResMut<NetworkPanel>,
    mut settings: ResMut<Settings>,
    mut ghosts: ResMut<ShowGhosts>,
    mut focus: ResMut<Focus>,
) {
    panel.is_open ^= keys.has_fresh("F3");
    panel.sample(time.elapsed_secs_f64(), &room);
    let (true, Some(state)) = (panel.is_open, &room.room) else { return };
    focus.needs_cursor = true;
    focus.has_panel = true;
    cards::card_at(&context, "network", Align2::RIGHT_TOP, 320.0, |ui| {
        widgets::tighten(ui, vec2(8.0, 2.0), 20.0);
        ui.spacing_mut().slider_width = 100.0;
        toggle(ui, &mut panel.is_open, if keys.device == Device::Keys { "Network (F3)" } else { "Network" });
        GRAPHS.iter().for_each(|graph| panel.plot(ui, graph));
        epoch(ui, &room, state);
        smoothing(ui, &mut settings);
        toggle(ui, &mut ghosts.0, "Ghost of the unsmoothed pose");
        impairment(ui, &room);
    });
}

fn epoch(ui: &mut Ui, room: &InRoom, state: &RoomState) {
    let (epoch, Meters { rollbacks, stalled_ticks, .. }) = (state.epoch, room.meters);
    caption(
        ui,
        &format!(
            "Epoch {}, input delay {}, {rollbacks} rollbacks, {stalled_ticks} stalls",
            epoch.id.number, epoch.input_delay
        ),
    );
    let coordinator = room.person(epoch.id.coordinator).name;
    caption(ui, &format!("It began with {}. {coordinator} coordinates", state.reason()));
    for member in state.members().filter(|member| room.person(member.id).is_relayed) {
        caption(ui, &format!("{}: relayed", member.name));
    }
    let fixed = (1..=MAX_INPUT_DELAY).map(|ticks| (Some(ticks), ticks.to_string()));
    let delays = [(None, "Auto".to_owned())].into_iter().chain(fixed);
    let mut settings = state.settings;
    if room.is_host() && choice(ui, "Input delay", &mut settings.input_delay, delays) {
        room.order(Order::RoomSettings(settings));
    }
}

fn smoothing(ui: &mut Ui, settings: &mut Settings) {
    let modes = SmoothingMode::ALL.map(|mode| (mode, capitalised(mode.name())));
    choice(ui, "Smoothing", &mut settings.smoothing.mode, modes);
    let labels = ["Convergence", "Accel., m/s", "Warp at, m", "Rotate, °/s"];
    let follower = settings.numbers().into_iter().skip_while(|(name, ..)| *name != "convergence");
    for ((_, value, range), label) in follower.zip(labels) {
        widgets::slider(ui, value, range, label);
    }
}

fn impairment(ui: &mut Ui, room: &InRoom) {
    caption(ui, "Make what you send worse");
    let mut impairment = room.impairment;
    widgets::slider(ui, &mut impairment.lag_ms, 0..=300, "Lag, ms");
    widgets::slider(ui, &mut impairment.jitter_ms, 0..=100, "Jitter, ms");
    widgets::slider(ui, &mut impairment.loss_percent, 0.0..=50.0, "Loss, %");
    if impairment != room.impairment {
        room.send(Command::SetImpairment(impairment));
    }
}
