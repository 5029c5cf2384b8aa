//! The replay library.

use antics_rollback::replay::{Condition, Replay, ReplayPlayer};
use antics_session::library::{Entry, PAGE_LENGTH, Summary};
use antics_session::{MatchRules, Party};
use bevy::prelude::*;
use bevy_egui::egui::{Label, RichText, Ui, vec2};

use crate::window::drops::Dropped;
use crate::window::input::Keys;
use crate::window::library::{Library, Unreadable, local_time};
use crate::window::panels::rules;
use crate::window::schedule::FrameSystems;
use crate::window::screen::{AddScreen, FileKind, Page, Pages, Screen};
use crate::window::toast::Toast;
use crate::window::ui::widgets::{self, button, caption};
use crate::window::ui::{Egui, cards, text, theme};

#[derive(Resource, Default)]
pub struct ReplayList {
    /// The first that shows.
    first: usize,
    shows_only_the_kept: bool,
    /// What the next press of the same button deletes.
    doomed: Option<Doomed>,
    /// To be watched, once it has been read.
    wanted: Option<String>,
    #[cfg(not(target_arch = "wasm32"))]
    typed_path: String,
}

#[derive(PartialEq)]
enum Doomed {
    One(String),
    AllButTheKept,
}

impl Page for ReplayList {
    const NAME: &str = "replays";
    const EXPECTED_FILE: Option<FileKind> = Some(FileKind::Replay);

    fn stays_over(screen: Screen) -> bool {
        screen == Screen::Menu
    }
}

pub fn plugin(app: &mut App) {
    app.add_page(ReplayList::default(), draw)
        .add_systems(OnEnter(Screen::page::<ReplayList>()), |mut library: ResMut<Library>| library.open())
        .add_systems(
            Update,
            (import_what_is_dropped, hear_the_library).chain().in_set(FrameSystems::Observe),
        );
}

fn import_what_is_dropped(
    mut drops: MessageReader<Dropped>,
    #[cfg(not(target_arch = "wasm32"))] mut library: ResMut<Library>,
    mut list: ResMut<ReplayList>,
    mut pages: ResMut<Pages>,
    screen: Res<State<Screen>>,
) {
    for _dropped in drops.read().filter(|dropped| dropped.kind == FileKind::Replay) {
        #[cfg(not(target_arch = "wasm32"))]
        library.store.import(&_dropped.paths);
        if *screen == Screen::Menu {
            *list = default();
            pages.open::<ReplayList>();
        }
    }
}

/// Storage fills up in the middle of a match.
fn hear_the_library(mut library: ResMut<Library>, mut toast: ResMut<Toast>, screen: Res<State<Screen>>) {
    if library.poll()
        && *screen != Screen::page::<ReplayList>()
        && let Some(Ok(news) | Err(news)) = &library.news
    {
        toast.say(format!("Replays: {news}."));
    }
}

fn draw(
    mut commands: Commands,
    context: Res<Egui>,
    keys: Res<Keys>,
    mut list: ResMut<ReplayList>,
    mut library: ResMut<Library>,
    mut pages: ResMut<Pages>,
) {
    cards::card(&context, "replays", 600.0, |ui| {
        if widgets::header(ui, "Replays", |ui| button(ui, "Back")) || keys.is_going_back() {
            *list = default();
            library.news = None;
            pages.close::<ReplayList>();
        }
        widgets::tighten(ui, vec2(9.0, 4.0), 26.0);
        ui.scope(|ui| match &library.news {
            Some(Ok(news)) => {
                _ = widgets::note(
                    news,
                    ui.label(RichText::new(text::shown(ui.ctx(), news)).color(theme::LEAF)),
                )
            }
            Some(Err(reason)) => widgets::warning(ui, &format!("{}.", widgets::capitalised(reason))),
            None => {}
        });
        list.page(ui, &mut library);
        ui.separator();
        list.import(ui, &mut library);
        caption(ui, &library.store.place());
    });
    if let Some(file) = list.wanted.as_ref().and_then(|name| library.store.read(name)) {
        list.wanted = None;
        match file.and_then(|file| Replay::<Party>::parse(&file).map_err(|error| error.to_string())) {
            Ok(replay) => {
                library.news = None;
                commands.insert_resource(ReplayPlayer::new(replay));
            }
            Err(reason) => library.news = Some(Err(reason)),
        }
    }
}

impl ReplayList {
    fn page(&mut self, ui: &mut Ui, library: &mut Library) {
        let listed = library.entries.iter().filter(|entry| entry.is_kept || !self.shows_only_the_kept);
        let count = listed.clone().count();
        self.first = self.first.min(count.saturating_sub(1) / PAGE_LENGTH * PAGE_LENGTH);
        let shown: Vec<Entry> = listed.skip(self.first).take(PAGE_LENGTH).cloned().collect();
        if library.entries.is_empty() {
            ui.label("None yet. Play a match, and it will be here.");
            return;
        }
        for (index, entry) in (self.first..).zip(&shown) {
            ui.separator();
            // The focus stays at its place in the list, whatever comes to be there.
            ui.push_id(index - self.first, |ui| self.row(ui, library, index, entry));
        }
        ui.separator();
        ui.horizontal_wrapped(|ui| {
            let last = (self.first + PAGE_LENGTH).min(count);
            if ui.add_enabled_ui(self.first > 0, |ui| button(ui, "Newer")).inner {
                self.first -= PAGE_LENGTH;
            }
            if ui.add_enabled_ui(last < count, |ui| button(ui, "Older")).inner {
                self.first += PAGE_LENGTH;
            }
            let range = format!("{} to {last} of {count}", (self.first + 1).min(count));
            widgets::note(&range, ui.add(Label::new(RichText::new(&range).small()).extend()));
            widgets::toggle(ui, &mut self.shows_only_the_kept, "Only kept");
            let unkept: Vec<_> =
                library.entries.iter().filter(|entry| !entry.is_kept).map(|entry| &entry.name[..]).collect();
            let question = format!("Really delete {}?", unkept.len());
            if unkept.len() > 1
                && self.confirm(ui, ["Delete all but kept", &question], "Delete all", Doomed::AllButTheKept)
            {
                library.store.delete(&unkept);
            }
        });
    }

    fn row(&mut self, ui: &mut Ui, library: &mut Library, index: usize, entry: &Entry) {
        let summary = library.summary(&entry.name);
        let can_be_watched = !matches!(summary, Some(Err(_)));
        let (title, detail, colour) = match summary {
            None => ("…".into(), String::new(), theme::FADED),
            Some(Ok(summary)) if summary.condition == Condition::Damaged => {
                (format!("Damaged: {}", title(summary)), players(summary), theme::BERRY)
            }
            Some(Ok(summary)) => (title(summary), players(summary), theme::CREAM),
            Some(Err(Unreadable { is_damaged, reason })) => {
                let mark = if *is_damaged { "Damaged" } else { "Cannot be played" };
                (format!("{mark}: {}", entry.name), widgets::capitalised(reason), theme::BERRY)
            }
        };
        ui.spacing_mut().item_spacing = vec2(5.0, 2.0);
        widgets::note(
            &title,
            ui.add(Label::new(RichText::new(text::shown(ui.ctx(), &title)).color(colour)).wrap()),
        );
        widgets::note(&detail, ui.scope(|ui| caption(ui, &detail)).response);
        ui.horizontal_wrapped(|ui| {
            let press =
                |ui: &mut Ui, label| widgets::plain_button(ui, label, &format!("{label} {index}")).clicked();
            if ui.add_enabled_ui(can_be_watched, |ui| press(ui, "Watch")).inner {
                self.wanted = Some(entry.name.clone());
            }
            let keep = if entry.is_kept { "Kept" } else { "Keep" };
            if widgets::tab(ui, keep, &format!("{keep} {index}"), entry.is_kept) {
                library.store.set_kept(&entry.name, !entry.is_kept);
            }
            if press(ui, "Export") {
                library.store.export(&entry.name);
            }
            if self.confirm(
                ui,
                ["Delete", "Really delete?"],
                &format!("Delete {index}"),
                Doomed::One(entry.name.clone()),
            ) {
                library.store.delete(&[&entry.name]);
            }
            ui.add(Label::new(RichText::new(local_time(entry.date_ms)).small().color(theme::FADED)).extend());
        });
    }

    /// A button that asks at its first press. Returns whether this is the second.
    fn confirm(&mut self, ui: &mut Ui, [label, question]: [&str; 2], name: &str, target: Doomed) -> bool {
        let is_asking = self.doomed.as_ref() == Some(&target);
        let label =
            if is_asking { RichText::new(question).color(theme::BERRY) } else { RichText::new(label) };
        let response = widgets::plain_button(ui, label, name);
        // The second click of a double click has not read the question.
        let is_pressed = response.clicked() && !(is_asking && response.double_clicked());
        if is_pressed {
            self.doomed = (!is_asking).then_some(target);
        } else if is_asking && (response.clicked_elsewhere() || response.lost_focus()) {
            self.doomed = None;
        }
        is_pressed && is_asking
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn import(&mut self, ui: &mut Ui, library: &mut Library) {
        ui.horizontal(|ui| {
            if button(ui, "Import…") {
                library.store.ask_for_files();
            }
            if let Some(path) = crate::window::ui::field::path_field(
                ui,
                &mut self.typed_path,
                "Or drop a replay, or give its path",
            ) {
                library.store.import(&[path.into()]);
            }
        });
    }

    #[cfg(target_arch = "wasm32")]
    fn import(&mut self, ui: &mut Ui, _: &mut Library) {
        crate::window::ui::gestures::button(ui, "Import…", crate::page::Gesture::PickReplay);
    }
}

fn title(summary: &Summary) -> String {
    let mode = MatchRules::named(summary.mode).map_or(summary.mode, rules::name);
    let outcome = match summary.winners_names().join(" and ") {
        names if !names.is_empty() => format!("{names} won"),
        _ => "No winner".into(),
    };
    format!("{mode} on {}, {}. {outcome}", summary.map, widgets::clock(summary.ticks))
}

/// The people first.
fn players(summary: &Summary) -> String {
    let mut players: Vec<_> = summary.players.iter().collect();
    players.sort_by_key(|player| player.bot);
    players.iter().map(|player| player.name.as_str()).collect::<Vec<_>>().join(", ")
}
