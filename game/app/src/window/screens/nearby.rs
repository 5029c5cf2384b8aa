//! Rooms that are announced on this network. It is searched only while this page is open.

use std::time::{Duration, Instant};

use antics_rollback::nearby::{NearbyRoom, Search};
use antics_rollback::{Destination, Disconnected};
use antics_session::Party;
use bevy::prelude::*;
use bevy_egui::egui::{Align, Layout, Spinner, Ui};

use crate::plan::plan;
use crate::window::connect::Entrance;
use crate::window::input::Keys;
use crate::window::screen::{AddScreen, Page, Pages, Screen};
use crate::window::ui::widgets::{self, caption, wide_button};
use crate::window::ui::{Egui, cards, theme};

const SEARCH_EVERY: Duration = Duration::from_secs(3);

#[derive(Resource, Default)]
pub struct NearbyPage {
    search: Option<Search>,
    searched_at: Option<Instant>,
    /// In the order in which they were found, so that none moves from under the pointer for a newcomer.
    rooms: Vec<NearbyRoom>,
    complaint: Option<String>,
}

impl Page for NearbyPage {
    const NAME: &str = "nearby";

    fn stays_over(screen: Screen) -> bool {
        screen == Screen::Menu
    }
}

pub fn plugin(app: &mut App) {
    let give_way_to_the_menu = |mut pages: ResMut<Pages>| pages.close::<NearbyPage>();
    app.add_page(NearbyPage::default(), draw)
        .add_systems(Update, give_way_to_the_menu.run_if(on_message::<Disconnected<Party>>))
        .add_systems(OnExit(Screen::page::<NearbyPage>()), |mut page: ResMut<NearbyPage>| *page = default());
}

impl NearbyPage {
    fn keep_searching(&mut self) {
        if self.search.is_none() && self.searched_at.is_none_or(|then| then.elapsed() > SEARCH_EVERY) {
            let started = Search::start::<Party>();
            self.searched_at = Some(Instant::now());
            self.complaint = started.as_ref().err().cloned();
            self.search = started.ok();
        }
        let Some(search) = &mut self.search else { return };
        let (is_over, found) = (search.poll(), search.rooms());
        if is_over {
            self.rooms.retain(|room| found.iter().any(|other| other.link() == room.link()));
            self.search = None;
        }
        for room in found {
            match self.rooms.iter_mut().find(|known| known.link() == room.link()) {
                Some(known) => *known = room,
                None => self.rooms.push(room),
            }
        }
    }
}

fn draw(
    context: Res<Egui>,
    keys: Res<Keys>,
    mut page: ResMut<NearbyPage>,
    mut entrance: Entrance,
    mut pages: ResMut<Pages>,
) {
    page.keep_searching();
    cards::card(&context, "nearby", 420.0, |ui| {
        widgets::heading(ui, "Games nearby");
        for room in &page.rooms {
            if ui.push_id(room.link(), |ui| is_joined(ui, room)).inner {
                let NearbyRoom { server, code, .. } = room.clone();
                entrance.enter(plan(Destination::Join { server, code, is_spectator: false }));
            }
        }
        if let Some(complaint) = &page.complaint {
            widgets::warning(ui, complaint);
        } else if page.rooms.is_empty() {
            widgets::note("Searching", ui.add(Spinner::new().color(theme::HONEY)));
            caption(ui, "None yet. A host on this network must turn on Show nearby in the lobby.");
        }
        if wide_button(ui, "Back", false) || keys.is_going_back() {
            pages.close::<NearbyPage>();
        }
    });
}

fn is_joined(ui: &mut Ui, room: &NearbyRoom) -> bool {
    let row = ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let button = widgets::plain_button(ui, "Join", &format!("Join {}", room.host));
            widgets::name(ui, &room.host, 18.0, theme::CREAM);
            button.clicked()
        })
    });
    caption(ui, &room.link());
    row.inner.inner
}
