//! The list of replays, and the viewer's controls.

use antics_session::replay::Replay;
use bevy_egui::egui::{self, Align, Align2, Context, Layout, RichText, Slider, Vec2};

use super::menu::Page;
use super::widgets::{self, button, caption, wide_button};
use super::{Menu, Screens, hud, theme};
use crate::storage;
use crate::window::viewer::Viewer;

const SPEEDS: [f32; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];

pub fn list(context: &Context, screens: &mut Screens) -> &'static str {
    let mut opened = None;
    widgets::card(context, "replays", 460.0, |ui| {
        let Page::Replays(names, place) = &screens.menu.page else { return };
        widgets::heading(ui, "Replays");
        caption(ui, place);
        if let Some(message) = &screens.menu.message {
            widgets::warning(ui, message);
        }
        if names.is_empty() {
            ui.label("None yet. Play a match, and it will be here.");
        }
        egui::ScrollArea::vertical().max_height(300.0).show_rows(ui, 30.0, names.len(), |ui, rows| {
            for index in rows {
                ui.horizontal(|ui| {
                    ui.label(&names[index]);
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        if widgets::note(&format!("Watch {index}"), ui.button("Watch")).clicked() {
                            opened = Some(storage::read_replay(&names[index]));
                        }
                        #[cfg(target_arch = "wasm32")]
                        if widgets::note(&format!("Download {index}"), ui.button("Download")).clicked() {
                            crate::browser::download(
                                &format!("{}.replay", names[index]),
                                &storage::read_replay(&names[index]).unwrap_or_default(),
                            );
                        }
                    });
                });
            }
        });
        #[cfg(target_arch = "wasm32")]
        {
            if wide_button(ui, "Open a file…", false) {
                crate::browser::pick_file(".replay");
            }
            opened = opened.take().or(crate::browser::take_file().map(|(_, bytes)| Ok(bytes)));
        }
        if wide_button(ui, "Back", false) {
            *screens.menu = Menu::default();
        }
    });
    match opened.map(|bytes| Replay::parse(&bytes?).map_err(|error| error.to_string())) {
        Some(Ok(replay)) => (screens.source.viewer, screens.menu.message) = (Some(Viewer::new(replay)), None),
        Some(Err(reason)) => screens.menu.message = Some(format!("{}.", widgets::capitalised(&reason))),
        None => {}
    }
    "replays"
}

pub fn watch(context: &Context, screens: &mut Screens, is_leaving: &mut bool) -> &'static str {
    hud::show(context, screens);
    if let Some(viewer) = &mut screens.source.viewer {
        viewer.is_paused ^= screens.pressed.has_fresh("Space");
        viewer.hides_controls ^= screens.pressed.has_fresh("KeyH");
        if viewer.hides_controls {
            return "replay";
        }
    }
    let width = (context.content_rect().width() - 44.0).min(640.0);
    widgets::pinned(context, "viewer", Align2::CENTER_BOTTOM, Vec2::splat(12.0), true, |ui| {
        theme::chip().show(ui, |ui| {
            ui.set_width(width);
            let Some(viewer) = &mut screens.source.viewer else { return };
            let (first, last) = viewer.replay.span();
            if viewer.replay.is_cut_short {
                ui.label(
                    RichText::new(format!("Cut short: the file is damaged after {}.", widgets::clock(last)))
                        .small()
                        .color(theme::BERRY),
                );
            }
            if !viewer.replay.has_current_rules() {
                caption(ui, "Made under other rules, so it plays from its recorded track.");
            }
            ui.horizontal(|ui| {
                ui.spacing_mut().slider_width = width - 100.0;
                widgets::note(
                    "Seek",
                    ui.add(
                        Slider::new(&mut viewer.position, first.into()..=last.into())
                            .show_value(false)
                            .smart_aim(false),
                    ),
                );
                ui.label(format!("{} / {}", widgets::clock(viewer.position as u32), widgets::clock(last)));
            });
            ui.horizontal_wrapped(|ui| {
                let Some(viewer) = &mut screens.source.viewer else { return };
                viewer.is_paused ^= button(ui, if viewer.is_paused { "Play" } else { "Pause" });
                if widgets::note("Speed", ui.button(format!("Speed {}x", viewer.speed))).clicked() {
                    viewer.speed =
                        SPEEDS.into_iter().find(|&speed| speed > viewer.speed).unwrap_or(SPEEDS[0]);
                }
                hud::camera_choice(ui, screens);
                *is_leaving |= button(ui, "Close");
            });
        });
    });
    "replay"
}
