//! The lab's panel: the experiments, the dials and the clock.

use std::ops::RangeInclusive;

use antics_feel::SmoothingMode;
use antics_lab::{Dials, EXPERIMENTS};
use bevy::prelude::{Resource, Vec3};
use bevy_egui::egui::emath::Numeric;
use bevy_egui::egui::{Label, RichText, Sense, Ui, Vec2};

use crate::window::device::Device;
use crate::window::input::Keys;
use crate::window::lab::OpenLab;
use crate::window::ui::widgets::{self, button, caption};
use crate::window::ui::{key_pictures, theme};
use crate::window::view::Ghost;

const SPEEDS: [(f32, &str); 3] = [(1.0, "Full"), (0.25, "1/4"), (0.1, "1/10")];
/// Beside a slider.
const LABEL_WIDTH: f32 = 160.0;
const INTRODUCTION: &str = "Two real peers share a match, and both are seen from your camera. You play on the left, and a bot \
                            on the right. Choose an experiment, or turn the dials as you like.";

#[derive(Resource, Default)]
pub struct Guide {
    /// Of the experiment in hand.
    number: Option<usize>,
    is_done: bool,
}

pub fn read_keys(keys: &Keys, lab: &mut OpenLab) {
    lab.dials.is_paused ^= keys.has_fresh("KeyP");
    if keys.has_fresh("Period") {
        lab.step();
    }
}

pub fn show(ui: &mut Ui, lab: &mut OpenLab, guide: &mut Guide) {
    // The words come last, since they change in length and would move a slider from under the pointer.
    choose_experiment(ui, lab, guide);
    ui.separator();
    dials(ui, &mut lab.dials);
    actions(ui, lab);
    ghosts(ui, lab);
    ui.separator();
    explain(ui, lab, guide);
}

fn choose_experiment(ui: &mut Ui, lab: &mut OpenLab, guide: &mut Guide) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 5.0;
        caption(ui, "Try");
        for (number, experiment) in EXPERIMENTS.iter().enumerate() {
            let label = (number + 1).to_string();
            if widgets::tab(ui, &label, &format!("Experiment {label}"), guide.number == Some(number)) {
                *guide = Guide { number: Some(number), is_done: false };
                experiment.begin(lab);
            }
        }
    });
}

fn explain(ui: &mut Ui, lab: &OpenLab, guide: &mut Guide) {
    let say = |ui: &mut Ui, words: &str, colour| {
        _ = widgets::note(words, ui.add(Label::new(RichText::new(words).small().color(colour)).wrap()));
    };
    match guide.number.map(|number| (number, &EXPERIMENTS[number])) {
        Some((number, experiment)) => {
            guide.is_done |= (experiment.is_done)(lab);
            ui.label(RichText::new(format!("{}. {}", number + 1, experiment.title)).color(theme::HONEY));
            say(ui, experiment.task, theme::CREAM);
            if guide.is_done {
                say(ui, experiment.lesson, theme::LEAF);
            }
        }
        None => say(ui, INTRODUCTION, theme::CREAM),
    }
    lab.news.iter().for_each(|news| say(ui, news, theme::BERRY));
    match theme::device(ui.ctx()) {
        Device::Keys => {
            key_pictures::legend(ui, Device::Keys, &[("KeyP", "Pause"), (".", "Step"), ("Esc", "Close")])
        }
        Device::Touch => caption(ui, "Drag on the left of your machine's view to run."),
        pad => key_pictures::legend(
            ui,
            pad,
            &[("PadLeftStick", "Run"), ("PadSouth", "Choose"), ("PadStart", "Close")],
        ),
    }
}

fn dials(ui: &mut Ui, dials: &mut Dials) {
    ui.spacing_mut().slider_width = (ui.available_width() - LABEL_WIDTH).max(80.0);
    slider(ui, &mut dials.delay_ms, Dials::DELAYS_MS, "Delay", |ms| format!("{ms} ms each way"));
    slider(ui, &mut dials.jitter_ms, Dials::JITTERS_MS, "Jitter", |ms| format!("up to {ms} ms"));
    slider(ui, &mut dials.loss_percent, Dials::LOSSES_PERCENT, "Loss", |percent| format!("{percent}%"));
    slider(ui, &mut dials.input_delay, Dials::INPUT_DELAYS, "Input delay", |ticks| {
        format!("{ticks} tick{}", if ticks == 1 { "" } else { "s" })
    });
    let modes = SmoothingMode::ALL;
    let mut mode = modes.iter().position(|&mode| mode == dials.smoothing).unwrap_or(0);
    slider(ui, &mut mode, 0..=modes.len() - 1, "Smoothing", |mode| modes[mode].name().into());
    dials.smoothing = modes[mode];
}

fn slider<N: Numeric>(
    ui: &mut Ui,
    value: &mut N,
    range: RangeInclusive<N>,
    name: &str,
    reading: impl Fn(N) -> String,
) {
    ui.horizontal(|ui| {
        widgets::note(name, widgets::rail(ui, value, range));
        ui.add(Label::new(RichText::new(format!("{name}: {}", reading(*value))).small()).truncate());
    });
}

fn actions(ui: &mut Ui, lab: &mut OpenLab) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.spacing_mut().button_padding.x = 7.0;
        for (speed, label) in SPEEDS {
            if widgets::tab(
                ui,
                label,
                &format!("Speed: {label}"),
                lab.dials.speed == speed && !lab.dials.is_paused,
            ) {
                lab.dials.speed = speed;
                lab.dials.is_paused = false;
            }
        }
        lab.dials.is_paused ^= widgets::tab(ui, "Pause", "Pause", lab.dials.is_paused);
        if button(ui, "Step") {
            lab.step();
        }
    });
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        let label = if lab.dials.is_cut { "Mend the link" } else { "Cut the link" };
        lab.dials.is_cut ^= widgets::tab(ui, label, label, lab.dials.is_cut);
        // It stays enabled, so that it keeps a gamepad's focus.
        let colour = if lab.can_plant_desync() { theme::CREAM } else { theme::FADED.gamma_multiply(0.6) };
        if widgets::plain_button(ui, RichText::new("Plant a desync").color(colour), "Plant a desync")
            .clicked()
        {
            lab.plant_desync();
        }
    });
}

fn ghosts(ui: &mut Ui, lab: &mut OpenLab) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        widgets::toggle(ui, &mut lab.shows_ghosts, "Ghosts");
        let key = |ui: &mut Ui, colour: Vec3, meaning| {
            let (area, _) = ui.allocate_exact_size(Vec2::splat(14.0), Sense::hover());
            ui.painter().circle_stroke(area.center(), 5.0, (3.0, theme::colour(colour)));
            caption(ui, meaning);
        };
        key(ui, Ghost::Confirmed.colour(), "confirmed");
        key(ui, Ghost::Predicted.colour(), "predicted");
    });
    caption(ui, "The solid ant is the drawn one.");
}
