//! One machine's last three seconds: a column for each sixtieth of a second, with now at the right.

use antics_lab::{Event, Guess, Machine, Moment, Trace, YOU};
use antics_rollback::PREDICTION_WINDOW;
use antics_sim::{Command, Input};
use bevy_egui::egui::{
    Align2, Color32, FontId, Label, Painter, Rangef, Rect, RichText, Sense, Ui, pos2, vec2,
};

use crate::window::ui::{theme, widgets};
use crate::window::view::Ghost;

/// With its readings.
pub const HEIGHT: f32 = 176.0;
const LABEL_WIDTH: f32 = 78.0;
const RED: Color32 = Color32::from_rgb(0xff, 0x5a, 0x48);
const VIOLET: Color32 = Color32::from_rgb(0xc8, 0x8c, 0xff);

/// A bar's colour, and its height from 0 to 1.
type Bar = Option<(Color32, f32)>;

struct Row {
    title: &'static str,
    height: f32,
    explanation: &'static str,
    bar: fn(&Moment) -> Bar,
}

const ROWS: [Row; 5] = [
    Row {
        title: "Own input",
        height: 14.0,
        explanation: "The keys held on this machine. Each set of them has a colour.",
        bar: |moment| colour_of(moment.input).map(|colour| (colour, 1.0)),
    },
    Row {
        title: "Their input",
        height: 14.0,
        explanation: "Grey came in time. Blue is a guess that is still open, green one that was right, and red one that was wrong.",
        bar: |moment| {
            let colour = match moment.guess? {
                Guess::Needless => theme::FADED.gamma_multiply(0.5),
                Guess::Open(_) => theme::colour(Ghost::Predicted.colour()),
                Guess::Right => theme::colour(Ghost::Confirmed.colour()),
                Guess::Wrong => RED,
            };
            Some((colour, 1.0))
        },
    },
    Row {
        title: "Predicted",
        height: 36.0,
        explanation: "How many ticks this machine is ahead of the last confirmed one. It stalls at the end of its window of 12.",
        bar: |moment| Some((theme::colour(Ghost::Predicted.colour()), of_the_window(moment.predicted_ticks))),
    },
    Row {
        title: "Rollbacks",
        height: 36.0,
        explanation: "How many ticks were simulated again, once a guess turned out wrong.",
        bar: |moment| Some((RED, of_the_window(moment.rolled_back_ticks))),
    },
    Row {
        title: "Stalls",
        height: 14.0,
        explanation: "A tick was due, and had to wait. A thin line shows that the link was cut.",
        bar: |moment| match moment.is_stalled {
            true => Some((theme::HONEY, 1.0)),
            false => moment.is_cut.then_some((theme::HONEY, 0.2)),
        },
    },
];

fn of_the_window(ticks: u32) -> f32 {
    (ticks as f32 / PREDICTION_WINDOW as f32).min(1.0)
}

/// `None` while no key is held.
fn colour_of(input: Input) -> Option<Color32> {
    let Command { forward, steer, sidestep, action, .. } = input.into();
    let way = i32::from(forward.signum()) * 3 + i32::from((steer + sidestep).signum());
    let hue = (way + 4) as f32 * 0.38;
    let colour = bevy_egui::egui::ecolor::Hsva::new(hue.fract(), 0.6, 0.85, 1.0);
    if action { Some(theme::CREAM) } else { (way != 0).then(|| colour.into()) }
}

pub fn show(ui: &mut Ui, machine: &Machine, number: usize) {
    ui.spacing_mut().item_spacing.y = 3.0;
    let mut chart = Rect::NOTHING;
    for row in &ROWS {
        let (area, response) = ui.allocate_exact_size(vec2(ui.available_width(), row.height), Sense::hover());
        ui.painter().text(
            area.left_center(),
            Align2::LEFT_CENTER,
            row.title,
            FontId::proportional(12.0),
            theme::FADED,
        );
        let lane = area.with_min_x(area.left() + LABEL_WIDTH);
        ui.painter().rect_filled(lane, 0, theme::BARK);
        for (span, moment) in columns(lane, &machine.trace) {
            if let Some((colour, share)) = (row.bar)(moment).filter(|(_, share)| *share > 0.0) {
                let bar = Rect::from_x_y_ranges(span, lane.bottom() - lane.height() * share..=lane.bottom());
                // A plain mesh, since a shape's soft edges would show as stripes between the columns.
                let mut mesh = bevy_egui::egui::Mesh::default();
                mesh.add_colored_rect(bar, colour);
                ui.painter().add(mesh);
            }
        }
        chart = chart.union(lane);
        response.on_hover_text(row.explanation);
    }
    mark_events(ui.painter(), chart, &machine.trace);

    let seen = machine.trace.readings();
    let other = if number == YOU { "The bot jumps" } else { "You jump" };
    let readings = format!(
        "In {} s: rollbacks {}, deepest {}, stalled ticks {}.\n{other} by up to {:.2} m. Tick {}.",
        Trace::READ_OVER_S,
        seen.rollbacks,
        seen.deepest_rollback,
        seen.stalled_ticks,
        seen.largest_jump_m,
        machine.history.last().map_or(0, |state| state.tick),
    );
    widgets::note("Readings", ui.add(Label::new(RichText::new(readings).small()).wrap()));
}

fn columns(lane: Rect, trace: &Trace) -> impl Iterator<Item = (Rangef, &Moment)> {
    let width = lane.width() / Trace::MOMENTS as f32;
    let span = move |age: usize| {
        Rangef::new(lane.right() - (age + 1) as f32 * width, lane.right() - age as f32 * width)
    };
    trace.moments().iter().rev().enumerate().map(move |(age, moment)| (span(age), moment))
}

fn mark_events(painter: &Painter, chart: Rect, trace: &Trace) {
    for (span, event) in columns(chart, trace).filter_map(|(span, moment)| Some((span, moment.event?))) {
        let (word, line) = match event {
            Event::Planted => ("planted", 0.0),
            Event::Found => ("found", 1.0),
            Event::Repaired => ("repaired", 2.0),
        };
        painter.vline(span.center(), chart.y_range(), (2.0, VIOLET));
        let at = pos2(span.center() - 4.0, chart.top() + 42.0 + line * 16.0);
        let label = painter.layout_no_wrap(word.into(), FontId::proportional(12.0), VIOLET);
        let area = Align2::RIGHT_CENTER.anchor_size(at, label.size());
        painter.rect_filled(area.expand2(vec2(3.0, 1.0)), 3, theme::INK);
        painter.galley(area.min, label, VIOLET);
    }
}
