//! The list of replays.

use std::io;

use antics_rollback::replay::{Replay, ReplayPlayer};
use antics_rollback::storage;
use antics_session::Party;
use bevy::prelude::*;
use bevy_egui::egui::{Align, Label, Layout, RichText, Ui};

use crate::window::connect::Complaint;
use crate::window::input::Keys;
use crate::window::screen::{AddScreen, Page, Pages, Screen};
use crate::window::ui::widgets::{self, button, caption};
use crate::window::ui::{Egui, cards};

const AT_A_TIME: usize = 8;

#[derive(Resource, Default)]
pub struct ReplayList {
    /// Newest first.
    names: Vec<String>,
    /// A sentence on where they are kept.
    place: String,
    /// The first that shows.
    first: usize,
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
    *list = ReplayList { names: storage::list_replays::<Party>(), place, first: 0 };
}

fn draw(
    mut commands: Commands,
    context: Res<Egui>,
    keys: Res<Keys>,
    mut list: ResMut<ReplayList>,
    mut complaint: ResMut<Complaint>,
    mut pages: ResMut<Pages>,
) {
    let mut opened = None;
    cards::card(&context, "replays", 460.0, |ui| {
        if widgets::header(ui, "Replays", |ui| button(ui, "Back")) || keys.is_going_back() {
            *complaint = Complaint::default();
            pages.close::<ReplayList>();
        }
        caption(ui, &list.place);
        if let Some(message) = &complaint.message {
            widgets::warning(ui, message);
        }
        opened = choose(ui, &mut list);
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
fn choose(ui: &mut Ui, ReplayList { names, first, .. }: &mut ReplayList) -> Option<io::Result<Vec<u8>>> {
    if names.is_empty() {
        ui.label("None yet. Play a match, and it will be here.");
    }
    let mut chosen = None;
    for (index, name) in names.iter().enumerate().skip(*first).take(AT_A_TIME) {
        if ui.horizontal(|ui| row(ui, index, name)).inner {
            chosen = Some(storage::read_replay::<Party>(name));
        }
    }
    ui.horizontal(|ui| {
        if *first + AT_A_TIME < names.len() && button(ui, "Older") {
            *first += AT_A_TIME;
        }
        if *first > 0 && button(ui, "Newer") {
            *first -= AT_A_TIME;
        }
    });
    #[cfg(target_arch = "wasm32")]
    {
        crate::window::ui::gestures::button(ui, "Open a file…", crate::page::Gesture::PickReplay);
        chosen = chosen.or(crate::page::take_file().map(|(_, bytes)| Ok(bytes)));
    }
    chosen
}

/// Returns whether its Watch was pressed.
fn row(ui: &mut Ui, index: usize, name: &str) -> bool {
    let buttons = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let watch = widgets::plain_button(ui, "Watch", &format!("Watch {index}"));
        #[cfg(target_arch = "wasm32")]
        if widgets::plain_button(ui, "Download", &format!("Download {index}")).clicked() {
            crate::page::download(
                &format!("{name}.replay"),
                &storage::read_replay::<Party>(name).unwrap_or_default(),
            );
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(Label::new(RichText::new(name).small()).wrap())
        });
        watch.clicked()
    });
    buttons.inner
}

fn parse(file: io::Result<Vec<u8>>) -> Result<Replay<Party>, String> {
    let bytes = file.map_err(|error| format!("it cannot be read: {error}"))?;
    Replay::parse(&bytes).map_err(|error| error.to_string())
}
