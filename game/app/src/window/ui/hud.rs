//! Scores, the clock, the forms and the gauges.

use std::cmp::Reverse;

use antics_feel::{Button, Drawn, ground_height};
use antics_room::News;
use antics_session::Client;
use antics_sim::{Form, Mode, SiteKind, State, TICKS_PER_SECOND};
use bevy_egui::egui::{
    self, Align, Align2, Context, FontId, Layout, Rect, RichText, Sense, Ui, Vec2, pos2, vec2,
};

use super::widgets::{self, button, caption, pinned};
use super::{Screens, keys, markers, minimap, theme};
use crate::window::input::{Order, STICK_RADIUS, TouchPad};
use crate::window::scene::{Scene, Show};

pub fn show(context: &Context, screens: &mut Screens) {
    let is_compact = widgets::is_compact(context);
    let inset = Vec2::splat(if is_compact { 8.0 } else { 12.0 });
    markers::paint(context, screens);
    minimap::show(context, &mut screens.overlays.minimap, &screens.scene, inset);
    if screens.scene.result.is_some() {
        return;
    }
    if screens.scene.state().rules.mode == Mode::Hill {
        pinned(context, "scores", Align2::LEFT_TOP, inset, false, |ui| {
            drop(theme::chip().show(ui, |ui| scores(ui, &screens.scene, is_compact)))
        });
        pinned(context, "clock", Align2::CENTER_TOP, inset, false, |ui| {
            drop(theme::chip().show(ui, |ui| clock(ui, &screens.scene, is_compact)))
        });
    }
    if screens.touch.is_in_use || is_compact {
        pinned(
            context,
            "menu button",
            Align2::RIGHT_TOP,
            inset + vec2(0.0, minimap::side(context) + 8.0),
            true,
            |ui| screens.overlays.is_paused |= button(ui, "Menu"),
        );
    }
    match (screens.scene.show, screens.scene.followed_body().copied()) {
        (Show::Playing, Some(drawn)) => {
            forms(context, screens, &drawn);
            banner(context, screens, &drawn);
            if screens.touch.is_in_use {
                thumbs(context, &mut screens.touch, &drawn);
            } else if screens.settings.show_keys && !is_compact {
                keys::show(context, &screens.settings.bindings, drawn.body.form, drawn.body.scheme);
            }
            gauges(context, &screens.scene, &drawn, is_compact);
        }
        _ if screens.source.viewer.is_none() => {
            pinned(context, "spectator", Align2::CENTER_BOTTOM, inset, true, |ui| {
                drop(theme::chip().show(ui, |ui| ui.horizontal(|ui| camera_choice(ui, screens))))
            });
        }
        _ => {}
    }
}

/// Says why the keys do nothing, for as long as a bot plays for this player.
pub fn stand_in(context: &Context, client: &Client) {
    let room = client.room();
    let Some(why) = room.charter().and_then(|charter| charter.player(room.me())?.stand_in()) else { return };
    pinned(context, "stand-in", Align2::CENTER_TOP, vec2(0.0, 110.0), false, |ui| {
        theme::card().inner_margin(12).show(ui, |ui| {
            ui.set_width(420f32.min(context.content_rect().width() - 60.0));
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
            ui.label(RichText::new(News::OwnStandIn(why).to_string()).color(theme::HONEY));
        });
    });
}

/// Taken seats, the leader first.
pub fn ranking(state: &State) -> Vec<usize> {
    let mut seats: Vec<usize> = state.taken_seats().map(|(seat, _)| seat).collect();
    seats.sort_by_key(|&seat| Reverse(state.seats[seat].score));
    seats
}

fn scores(ui: &mut Ui, scene: &Scene, is_compact: bool) {
    let state = scene.state();
    let is_narrow = ui.ctx().content_rect().width() < 500.0;
    ui.set_width(if is_narrow {
        104.0
    } else if is_compact {
        150.0
    } else {
        200.0
    });
    let goal: f32 = scene.world.tuning().hill.winning_points.to_num();
    for (place, seat) in ranking(state).into_iter().enumerate() {
        let is_followed = scene.followed == Some(seat);
        if is_compact && place >= 3 && !is_followed {
            continue;
        }
        let is_scoring = state.zone.holds(&scene.world, &state.seats[seat].body);
        let row = ui.horizontal(|ui| {
            widgets::badge(ui, seat);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.label(RichText::new(state.seats[seat].points().to_string()).color(if is_scoring {
                    theme::HONEY
                } else {
                    theme::CREAM
                }));
                let name = RichText::new(&scene.names[seat]).size(13.5).color(if is_followed {
                    theme::CREAM
                } else {
                    theme::FADED
                });
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(egui::Label::new(name).truncate())
                });
            });
        });
        let row = row.response.rect;
        let done = (state.seats[seat].points() as f32 / goal).min(1.0);
        ui.painter().hline(row.left() + 26.0..=row.right(), row.bottom() + 1.0, (2.0, theme::BARK));
        ui.painter().hline(
            row.left() + 26.0..=row.left() + 26.0 + (row.width() - 26.0) * done,
            row.bottom() + 1.0,
            (2.0, theme::seat_colour(seat)),
        );
    }
}

fn clock(ui: &mut Ui, scene: &Scene, is_compact: bool) {
    let (state, ticks_left) = (scene.state(), scene.state().ticks_left(&scene.world));
    ui.set_width(if is_compact { 64.0 } else { 170.0 });
    ui.vertical_centered(|ui| {
        let colour = if ticks_left < 20 * TICKS_PER_SECOND { theme::BERRY } else { theme::CREAM };
        ui.label(
            RichText::new(widgets::clock(ticks_left))
                .size(if is_compact { 20.0 } else { 28.0 })
                .color(colour),
        );
        let seconds = u32::from(state.zone.ticks_left).div_ceil(TICKS_PER_SECOND);
        match state.zone.announced(&scene.world).map(|next| scene.world.map().site(next).kind) {
            Some(_) if is_compact => {
                drop(ui.label(RichText::new(format!("Moves: {seconds}")).small().color(theme::HONEY)))
            }
            Some(kind) => drop(ui.label(
                RichText::new(format!("To a {} in {seconds} s", kind_name(kind))).small().color(theme::HONEY),
            )),
            None if is_compact => {}
            None => caption(ui, &format!("First to {}", scene.world.tuning().hill.winning_points)),
        }
    });
}

fn kind_name(kind: SiteKind) -> &'static str {
    match kind {
        SiteKind::Valley => "valley",
        SiteKind::Plateau => "plateau",
        SiteKind::Peak => "peak",
    }
}

fn to_bevy(area: Rect) -> bevy::math::Rect {
    bevy::math::Rect::new(area.left(), area.top(), area.right(), area.bottom())
}

fn forms(context: &Context, screens: &mut Screens, drawn: &Drawn) {
    let wanted = screens.hands.lock().wanted_form();
    let size = if widgets::is_compact(context) { vec2(58.0, 44.0) } else { vec2(70.0, 50.0) };
    pinned(context, "forms", Align2::CENTER_BOTTOM, Vec2::splat(10.0), true, |ui| {
        ui.horizontal(|ui| {
            for form in Form::ALL {
                let (area, response) = ui.allocate_exact_size(size, Sense::CLICK);
                if widgets::note(&format!("Form: {}", form.name()), response).clicked()
                    && !screens.pointer.capture.is_captured()
                {
                    screens.hands.lock().want_form(form);
                }
                screens.touch.buttons.push((to_bevy(area), Order::Become(form)));
                let (fill, ink) = if form == drawn.body.form {
                    (theme::HONEY, theme::INK)
                } else {
                    (theme::INK.gamma_multiply(0.88), theme::CREAM)
                };
                ui.painter().rect(
                    area,
                    12,
                    fill,
                    (if wanted == Some(form) { 2.0 } else { 0.0 }, theme::HONEY),
                    egui::StrokeKind::Inside,
                );
                let key = if screens.touch.is_in_use {
                    String::new()
                } else {
                    screens.settings.bindings.hint(Order::Become(form))
                };
                let drop_by = if key.is_empty() { 0.0 } else { 8.0 };
                ui.painter().text(
                    area.center() - vec2(0.0, 10.0),
                    Align2::CENTER_CENTER,
                    key,
                    FontId::proportional(12.0),
                    ink,
                );
                ui.painter().text(
                    area.center() + vec2(0.0, drop_by),
                    Align2::CENTER_CENTER,
                    widgets::capitalised(form.name()),
                    FontId::proportional(15.0),
                    ink,
                );
            }
        });
    });
}

/// One line that says what to do, or why something is not happening.
fn banner(context: &Context, screens: &Screens, drawn: &Drawn) {
    let (scene, body) = (&screens.scene, &drawn.body);
    let (state, is_hill) = (scene.state(), scene.state().rules.mode == Mode::Hill);
    let is_waiting = screens.hands.lock().wanted_form().is_some_and(|form| form != body.form)
        && body.form == Form::Ant
        && body.changing_ticks == 0;
    let sharers = state.taken_seats().filter(|(_, seat)| state.zone.holds(&scene.world, &seat.body)).count();
    let text = match () {
        () if screens.pointer.awaits_click => "Click to look around".into(),
        () if is_waiting && !scene.world.is_gentle(body.position) => "Too steep to change here".into(),
        () if is_hill && state.zone.holds(&scene.world, body) && sharers > 1 => {
            format!("Scoring, split {sharers} ways")
        }
        () if is_hill && state.zone.holds(&scene.world, body) => "The hill is yours!".into(),
        () if is_hill
            && scene.local.is_some_and(|seat| state.seats[seat].score == 0)
            && state.tick < 15 * TICKS_PER_SECOND =>
        {
            "Get to the golden ring!".into()
        }
        () => String::new(),
    };
    let screen = context.content_rect();
    let at = pos2(screen.center().x, screen.bottom() - if screen.width() < 500.0 { 57.0 } else { 76.0 });
    widgets::outlined(
        &context.layer_painter(egui::LayerId::background()),
        at,
        Align2::CENTER_BOTTOM,
        &text,
        20.0,
        theme::HONEY,
    );
}

fn gauges(context: &Context, scene: &Scene, drawn: &Drawn, is_compact: bool) {
    if drawn.body.form == Form::Ant {
        return;
    }
    let (align, inset) = if is_compact {
        (Align2::CENTER_TOP, vec2(0.0, 68.0))
    } else {
        (Align2::RIGHT_BOTTOM, Vec2::splat(12.0))
    };
    pinned(context, "gauges", align, inset, false, |ui| {
        theme::chip().show(ui, |ui| {
            ui.set_width(if is_compact { 72.0 } else { 120.0 });
            ui.vertical_centered(|ui| {
                let position = drawn.pose.position;
                ui.label(
                    RichText::new(format!("{:.0} km/h", drawn.body.speed.abs().to_num::<f32>() * 3.6))
                        .size(if is_compact { 14.0 } else { 22.0 }),
                );
                let above = position.y - ground_height(scene.world.terrain(), position);
                caption(
                    ui,
                    &if drawn.body.airborne {
                        format!("{above:.0} m up")
                    } else {
                        format!("{:.0} m high", position.y)
                    },
                );
            });
        });
    });
}

fn thumbs(context: &Context, touch: &mut TouchPad, drawn: &Drawn) {
    let (painter, screen) = (context.layer_painter(egui::LayerId::background()), context.content_rect());
    let rise = if screen.width() < 500.0 { 140.0 } else { 90.0 };
    let origin = touch
        .stick_origin
        .map_or(screen.left_bottom() + vec2(90.0, -rise), |origin| pos2(origin.x, origin.y));
    painter.circle(
        origin,
        STICK_RADIUS,
        theme::INK.gamma_multiply(0.35),
        (2.0, theme::CREAM.gamma_multiply(0.6)),
    );
    painter.circle_filled(
        origin + vec2(touch.stick.x, -touch.stick.y) * STICK_RADIUS,
        24.0,
        theme::CREAM.gamma_multiply(0.8),
    );

    let action = Rect::from_center_size(screen.right_bottom() + vec2(-72.0, -rise), Vec2::splat(88.0));
    painter.circle_filled(
        action.center(),
        44.0,
        theme::HONEY.gamma_multiply(if drawn.body.cooldown_ticks == 0 { 0.95 } else { 0.45 }),
    );
    painter.text(
        action.center(),
        Align2::CENTER_CENTER,
        keys::action_name(drawn.body.form),
        FontId::proportional(16.0),
        theme::INK,
    );
    touch.buttons.push((to_bevy(action), Order::Hold(Button::Action)));
}

/// For spectators and replays: whom to follow, or free flight.
pub fn camera_choice(ui: &mut Ui, screens: &mut Screens) {
    let scene = &mut screens.scene;
    if button(ui, "<") {
        scene.follow_next(antics_sim::SEATS - 1);
    }
    ui.add_sized(
        [130.0, 28.0],
        egui::Label::new(scene.followed.map_or("WASD, Q, E, drag", |seat| &scene.names[seat])).truncate(),
    );
    if button(ui, ">") || screens.pressed.has_fresh("Tab") {
        scene.follow_next(1);
    }
    if button(ui, "Fly") {
        scene.followed = None;
    }
}
