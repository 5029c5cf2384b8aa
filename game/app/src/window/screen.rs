//! Which screen is showing.
//!
//! The network decides where the player is, and the player opens [`Page`]s over that. So no screen
//! has to know which comes next.

use std::any::TypeId;

use antics_rollback::replay::ReplayPlayer;
use antics_rollback::{RollbackSystems, Snapshot};
use antics_session::Party;
use bevy::ecs::system::ScheduleSystem;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::lab::OpenLab;
use super::schedule::UiSystems;

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    #[default]
    Menu,
    /// On the way into a room, or out of it.
    Waiting,
    Lobby,
    Match,
    /// Play goes on behind it.
    Results,
    Replay,
    Lab,
    /// Over one of the others, in its place.
    Page(PageId),
}

/// A screen that the player opens and closes. The type holds what it remembers.
pub trait Page: Resource {
    /// For the probe.
    const NAME: &'static str;
    /// What a file that is dropped on it is taken for, unless its name says otherwise.
    const EXPECTED_FILE: Option<FileKind> = None;

    /// Whether it stays open when the player comes to this screen.
    fn stays_over(_: Screen) -> bool {
        true
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PageId {
    page: TypeId,
    name: &'static str,
    expected_file: Option<FileKind>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FileKind {
    Avatar,
    Map,
    Replay,
}

impl Screen {
    pub fn page<P: Page>() -> Self {
        Self::Page(PageId { page: TypeId::of::<P>(), name: P::NAME, expected_file: P::EXPECTED_FILE })
    }

    /// See [`Page::EXPECTED_FILE`].
    pub fn expected_file(self) -> Option<FileKind> {
        match self {
            Self::Lobby => Some(FileKind::Map),
            Self::Page(page) => page.expected_file,
            _ => None,
        }
    }

    /// A match or a replay fills the window, and the keys are for it.
    pub fn is_live(self) -> bool {
        self.is_in_match() || self == Self::Replay
    }

    /// The player's body is on the screen, or could be.
    pub fn takes_keys(self) -> bool {
        self.is_live() || matches!(self, Self::Lobby | Self::Lab)
    }

    pub fn is_in_match(self) -> bool {
        matches!(self, Self::Match | Self::Results)
    }

    /// For the probe.
    pub fn name(self) -> &'static str {
        match self {
            Self::Menu => "menu",
            Self::Waiting => "waiting",
            Self::Lobby => "lobby",
            Self::Match => "match",
            Self::Results => "results",
            Self::Replay => "replay",
            Self::Lab => "lab",
            Self::Page(page) => page.name,
        }
    }
}

/// How a screen's plugin says what draws it.
pub trait AddScreen {
    fn add_screen<M>(
        &mut self,
        screen: Screen,
        draw: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> &mut Self;

    /// Also adds the page's resource.
    fn add_page<P: Page, M>(
        &mut self,
        page: P,
        draw: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> &mut Self;
}

impl AddScreen for App {
    fn add_screen<M>(
        &mut self,
        screen: Screen,
        draw: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> &mut Self {
        self.add_systems(EguiPrimaryContextPass, draw.run_if(in_state(screen)).in_set(UiSystems::Screen))
    }

    fn add_page<P: Page, M>(
        &mut self,
        page: P,
        draw: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> &mut Self {
        self.insert_resource(page).add_screen(Screen::page::<P>(), draw)
    }
}

/// A run condition, such as `showing(Screen::is_live)`.
pub fn showing(test: fn(Screen) -> bool) -> impl Fn(Res<State<Screen>>) -> bool + Clone {
    move |screen| test(*screen.get())
}

struct OpenPage {
    screen: Screen,
    stays_over: fn(Screen) -> bool,
}

/// The open pages. The last one shows, from the next frame on.
#[derive(Resource, Default)]
pub struct Pages(Vec<OpenPage>);

impl Pages {
    pub fn open<P: Page>(&mut self) {
        self.close::<P>();
        self.0.push(OpenPage { screen: Screen::page::<P>(), stays_over: P::stays_over });
    }

    pub fn close<P: Page>(&mut self) {
        self.0.retain(|page| page.screen != Screen::page::<P>());
    }
}

pub fn plugin(app: &mut App) {
    app.init_state::<Screen>()
        .init_resource::<Pages>()
        .add_systems(PreUpdate, choose_screen.after(RollbackSystems));
}

fn choose_screen(
    snapshot: Option<Res<Snapshot<Party>>>,
    replay: Option<Res<ReplayPlayer<Party>>>,
    lab: Option<Res<OpenLab>>,
    mut pages: ResMut<Pages>,
    screen: Res<State<Screen>>,
    mut next: ResMut<NextState<Screen>>,
) {
    let chosen = if replay.is_some() {
        // The page that it was opened from waits behind it.
        Screen::Replay
    } else if lab.is_some() {
        Screen::Lab
    } else {
        let below = snapshot.as_deref().map_or(Screen::Menu, screen_in_a_room);
        pages.0.retain(|page| (page.stays_over)(below));
        pages.0.last().map_or(below, |page| page.screen)
    };
    if *screen != chosen {
        next.set(chosen);
    }
}

fn screen_in_a_room(snapshot: &Snapshot<Party>) -> Screen {
    let is_in_lobby = snapshot.room.as_ref().is_some_and(|room| !room.epoch.in_match);
    if !snapshot.is_in() {
        Screen::Waiting
    } else if snapshot.result.is_some() {
        Screen::Results
    } else if !snapshot.history.is_empty() {
        Screen::Match
    } else if is_in_lobby {
        Screen::Lobby
    } else {
        Screen::Waiting
    }
}
