//! The list of replays.

use std::io;

use antics_rollback::replay::{Replay, ReplayPlayer};
use antics_rollback::storage;
use antics_session::Party;
use bevy::prelude::*;
use bevy_egui::egui::{Align, Layout, ScrollArea, Ui};

use crate::window::connect::Complaint;
use crate::window::input::Keys;
use crate::window::screen::{AddScreen, Page, Pages, Screen};
use crate::window::ui::Egui;
use crate::window::ui::widgets::{self, caption, wide_button};

#[derive(Resource, Default)]
pub struct ReplayList {
    /// Newest first.
    names: Vec<String>,
    /// A sentence on where they are kept.
    place: String,
}

impl Page for ReplayList {
    const NAME: &str = "replays";

    fn stays_over(screen: Screen) -> bool {
        screen == Screen::Menu
    }
}

pub fn plugin(app: &mut App) {
    app.add_page(ReplayList::default(), draw).add_systems(OnEnter(Screen::page::<ReplayList>()), look);
}

fn look(mut list: ResMut<ReplayList>) {
    #[cfg(not(target_arch = "wasm32"))]
    let place = format!(
        "Every match is saved in {}",
        storage::replay_folder::<Party>().unwrap_or_default().display()
    );
    #[cfg(target_arch = "wasm32")]
    let place = format!(
        "The last {} matches are kept until this page closes. Download those you want.",
        storage::REPLAYS_KEPT
    );
    *list = ReplayList { names: storage::list_replays::<Party>(), place };
}

fn draw(
    mut commands: Commands,
    context: Res<Egui>,
    keys: Keys,
    list: Res<ReplayList>,
    mut complaint: ResMut<Complaint>,
    mut pages: ResMut<Pages>,
) {
    let mut opened = None;
    widgets::card(&context, "replays", 460.0, |ui| {
        widgets::heading(ui, "Replays");
        caption(ui, &list.place);
        if let Some(message) = &complaint.message {
            widgets::warning(ui, message);
        }
        opened = choose(ui, &list.names);
        if wide_button(ui, "Back", false) || keys.is_going_back() {
            *complaint = Complaint::default();
            pages.close::<ReplayList>();
        }
    });
    match opened.map(parse) {
        Some(Ok(replay)) => {
            complaint.message = None;
            commands.insert_resource(ReplayPlayer::new(replay));
        }
        Some(Err(reason)) => complaint.message = Some(format!("{}.", widgets::capitalised(&reason))),
        None => {}
    }
}

/// Returns the file that the player wants to watch.
fn choose(ui: &mut Ui, names: &[String]) -> Option<io::Result<Vec<u8>>> {
    if names.is_empty() {
        ui.label("None yet. Play a match, and it will be here.");
    }
    let mut chosen = None;
    ScrollArea::vertical().max_height(300.0).show_rows(ui, 30.0, names.len(), |ui, rows| {
        for index in rows {
            if ui.horizontal(|ui| row(ui, index, &names[index])).inner {
                chosen = Some(storage::read_replay::<Party>(&names[index]));
            }
        }
    });
    #[cfg(target_arch = "wasm32")]
    {
        if wide_button(ui, "Open a file…", false) {
            crate::page::pick_file(".replay");
        }
        chosen = chosen.or(crate::page::take_file().map(|(_, bytes)| Ok(bytes)));
    }
    chosen
}

/// Returns whether its Watch was pressed.
fn row(ui: &mut Ui, index: usize, name: &str) -> bool {
    ui.label(name);
    let buttons = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let watch = widgets::note(&format!("Watch {index}"), ui.button("Watch"));
        #[cfg(target_arch = "wasm32")]
        if widgets::note(&format!("Download {index}"), ui.button("Download")).clicked() {
            crate::page::download(
                &format!("{name}.replay"),
                &storage::read_replay::<Party>(name).unwrap_or_default(),
            );
        }
        watch.clicked()
    });
    buttons.inner
}

fn parse(file: io::Result<Vec<u8>>) -> Result<Replay<Party>, String> {
    let bytes = file.map_err(|error| format!("it cannot be read: {error}"))?;
    Replay::parse(&bytes).map_err(|error| error.to_string())
}
