//! Each view on the screen has a HUD of its own.

use antics_sim::party::Phase;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::window::coach::Coaching;
use crate::window::device::Device;
use crate::window::input::{Pointer, Pressed, TouchPad};
use crate::window::modes::Board;
use crate::window::player::{FIRST_PLAYER, PerPlayer, PlayerControls, Sight, Sights};
use crate::window::profile::Profile;
use crate::window::settings::Settings;
use crate::window::ui::Egui;
use crate::window::ui::pane::Pane;

/// All that a piece of one player's HUD may read.
#[derive(Deref)]
pub struct Hud<'a> {
    #[deref]
    pub sight: Sight<'a>,
    pub pane: Pane,
    pub board: &'a Board,
    pub profile: &'a Profile,
    pub device: Device,
    pub controls: &'a PlayerControls,
    pub coaching: &'a Coaching,
    pub settings: &'a Settings,
    /// Only the first player has these.
    pub pointer: Option<&'a Pointer>,
    pub touch: Option<&'a TouchPad>,
    pub is_split: bool,
}

impl Hud<'_> {
    /// Thumbs need to find theirs before the round starts.
    pub fn has_controls(&self) -> bool {
        let is_counting_down = self.party().is_some_and(|(_, state)| state.round.phase == Phase::Countdown);
        self.is_under_way() || is_counting_down && self.touch.is_some()
    }
}

#[derive(SystemParam)]
pub struct Huds<'w, 's> {
    pub context: Res<'w, Egui>,
    pub sights: Sights<'w, 's>,
    players: Query<
        'w,
        's,
        (&'static Board, &'static Profile, &'static Pressed, &'static PlayerControls, &'static Coaching),
    >,
    settings: Res<'w, Settings>,
    pointer: Res<'w, Pointer>,
    touch: Res<'w, TouchPad>,
}

impl Huds<'_, '_> {
    pub fn iter(&self) -> impl Iterator<Item = Hud<'_>> {
        self.sights.iter().filter_map(|sight| {
            let (board, profile, pressed, controls, coaching) = self.players.get(sight.player).ok()?;
            let is_first = sight.index == FIRST_PLAYER;
            Some(Hud {
                sight,
                pane: Pane::of_player(&self.context, sight.index, sight.viewpoint.area),
                board,
                profile,
                device: pressed.device,
                controls,
                coaching,
                settings: &self.settings,
                pointer: is_first.then_some(&*self.pointer),
                touch: (pressed.device == Device::Touch).then_some(&*self.touch),
                is_split: self.sights.is_split(),
            })
        })
    }
}

/// The system that draws a piece in every HUD.
pub fn each(piece: fn(&Hud)) -> impl Fn(Huds) {
    move |huds| huds.iter().for_each(|hud| piece(&hud))
}

/// Likewise, for a piece that remembers something for each player.
pub fn each_with<T: Default + Send + 'static>(piece: fn(&Hud, &mut T)) -> impl FnMut(Huds) {
    let mut memories = PerPlayer::<T>::default();
    move |huds| huds.iter().for_each(|hud| piece(&hud, &mut memories[hud.index]))
}
