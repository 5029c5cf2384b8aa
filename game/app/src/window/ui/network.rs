//! The network panel: what rollback is doing, and knobs to make it work harder.

use std::collections::VecDeque;

use antics_feel::SmoothingMode;
use antics_room::MAX_INPUT_DELAY;
use antics_session::{Client, Meters};
use bevy_egui::egui::{self, Align2, Color32, Context, RichText, Slider, Ui, vec2};
use egui_plot::{Line, Plot, PlotPoints};

use super::widgets::{self, capitalised, caption, choice, toggle};
use super::{Screens, theme};

const SAMPLE_EVERY_S: f64 = 0.25;
const SAMPLES: usize = 80;

#[derive(Default)]
pub struct NetworkPanel {
    pub is_open: bool,
    /// The worst ping, the mean rollback depth and the traffic sent.
    samples: VecDeque<[f64; 3]>,
    last: (f64, Meters),
}

impl NetworkPanel {
    fn sample(&mut self, now: f64, client: &Client) {
        if now - self.last.0 < SAMPLE_EVERY_S {
            return;
        }
        let meters = client.meters();
        let (then, before) = std::mem::replace(&mut self.last, (now, meters));
        let grown = |count: fn(&Meters) -> u64| count(&meters).saturating_sub(count(&before)) as f64;
        let members = client.room().charter().into_iter().flat_map(|charter| charter.members());
        let ping = members.filter_map(|member| client.room().ping_ms(member.id)).max().unwrap_or(0);
        let depth = grown(|meters| meters.rolled_back_ticks) / grown(|meters| meters.rollbacks).max(1.0);
        if self.samples.len() == SAMPLES {
            self.samples.pop_front();
        }
        self.samples.push_back([
            ping as f64,
            depth,
            grown(|meters| meters.bytes_sent) / 1000.0 / (now - then),
        ]);
    }

    fn plot(&self, ui: &mut Ui, column: usize, title: &str, unit: &str, least_range: f64, colour: Color32) {
        let latest = self.samples.back().map_or(0.0, |sample| sample[column]);
        ui.label(RichText::new(format!("{title}: {latest:.1} {unit}")).small().color(colour));
        let points: PlotPoints =
            self.samples.iter().enumerate().map(|(index, sample)| [index as f64, sample[column]]).collect();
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

pub fn show(context: &Context, screens: &mut Screens, client: &mut Client) {
    let panel = &mut screens.overlays.network;
    panel.is_open ^= screens.pressed.has_fresh("F3");
    panel.sample(screens.time.elapsed_secs_f64(), client);
    if !panel.is_open {
        return;
    }
    let height = context.content_rect().height() - 60.0;
    egui::Area::new("network".into())
        .order(egui::Order::Foreground)
        .anchor(Align2::RIGHT_TOP, vec2(-12.0, 12.0))
        .show(context, |ui| {
            theme::card().inner_margin(12).show(ui, |ui| {
                ui.set_width(330.0);
                ui.set_max_height(height);
                let spacing = ui.spacing_mut();
                (
                    spacing.item_spacing.y,
                    spacing.interact_size.y,
                    spacing.button_padding,
                    spacing.slider_width,
                ) = (3.0, 20.0, vec2(8.0, 2.0), 100.0);
                egui::ScrollArea::vertical().max_height(height).show(ui, |ui| contents(ui, screens, client));
            });
        });
}

fn contents(ui: &mut Ui, screens: &mut Screens, client: &mut Client) {
    let panel = &mut screens.overlays.network;
    toggle(ui, &mut panel.is_open, "Network (F3)");
    panel.plot(ui, 0, "Worst ping", "ms", 100.0, theme::HONEY);
    panel.plot(ui, 1, "Rollback depth", "ticks", 8.0, theme::BERRY);
    panel.plot(ui, 2, "Sent", "kB/s", 4.0, theme::LEAF);
    let Some(charter) = client.room().charter().cloned() else { return };
    let (meters, epoch, mut settings) = (client.meters(), charter.epoch, charter.settings);
    caption(
        ui,
        &format!(
            "Epoch {}, input delay {}, {} rollbacks, {} stalls",
            epoch.id.number, epoch.input_delay, meters.rollbacks, meters.stalled_ticks
        ),
    );
    let coordinator = client.room().name_of(epoch.id.coordinator);
    caption(ui, &format!("It began with {}. {coordinator} coordinates", charter.reason()));
    for member in charter.members().filter(|member| client.is_relayed(member.id)) {
        caption(ui, &format!("{}: relayed", member.name));
    }
    let delays = [(None, "Auto".to_owned())]
        .into_iter()
        .chain((1..=MAX_INPUT_DELAY).map(|ticks| (Some(ticks), ticks.to_string())));
    if client.room().is_host() && choice(ui, "Input delay", &mut settings.input_delay, delays) {
        client.room_mut().set_settings(settings);
    }

    choice(
        ui,
        "Smoothing",
        &mut screens.settings.smoothing.mode,
        SmoothingMode::ALL.map(|mode| (mode, capitalised(mode.name()))),
    );
    let labels = ["Convergence", "Accel., m/s", "Warp at, m", "Rotate, °/s"];
    for ((_, value, range), label) in screens.settings.numbers().into_iter().skip(2).zip(labels) {
        ui.add(Slider::new(value, range).text(label).max_decimals(2));
    }
    toggle(ui, &mut screens.ghosts.0, "Ghost of the unsmoothed pose");

    widgets::caption(ui, "Make what you send worse");
    let impairment = client.impairment_mut();
    ui.add(
        Slider::new(&mut impairment.lag_ms, 0..=300).text("Lag, ms").clamping(egui::SliderClamping::Edits),
    );
    ui.add(
        Slider::new(&mut impairment.jitter_ms, 0..=100)
            .text("Jitter, ms")
            .clamping(egui::SliderClamping::Edits),
    );
    ui.add(
        Slider::new(&mut impairment.loss_percent, 0.0..=50.0)
            .text("Loss, %")
            .max_decimals(0)
            .clamping(egui::SliderClamping::Edits),
    );
}
