//! The people at this machine: whose choices a screen shows, and who sits down or gets up.

use antics_rollback::Snapshot;
use antics_session::Party;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::Ui;

use crate::window::device::Device;
use crate::window::input::{OwnPad, Pressed};
use crate::window::player::{FIRST_PLAYER, LocalPlayer};
use crate::window::profile::Profile;
use crate::window::sofa::{lacks_device, place_for_another};
use crate::window::toast::Toast;
use crate::window::ui::widgets::{self, caption, small_button};
use crate::window::ui::{key_pictures, text, theme};

/// A longer name is cut short on its button.
const NAME_CHARACTERS: usize = 10;

/// The index of the player whose name, looks and controls are being edited.
#[derive(Resource, Default)]
pub struct Chosen(usize);

/// Whoever has just sat down or opened a menu means their own.
pub fn choose_by_pressing(
    mut chosen: ResMut<Chosen>,
    players: Query<(Ref<LocalPlayer>, &Pressed)>,
    frames: Res<bevy::diagnostic::FrameCount>,
) {
    for (player, pressed) in players {
        if pressed.wants_menu() || player.is_added() && frames.0 > 0 {
            chosen.0 = player.index;
        }
    }
}

#[derive(SystemParam)]
pub struct Sofa<'w, 's> {
    commands: Commands<'w, 's>,
    chosen: ResMut<'w, Chosen>,
    toast: ResMut<'w, Toast>,
    room: Option<Res<'w, Snapshot<Party>>>,
    pub players: Query<
        'w,
        's,
        (Entity, &'static LocalPlayer, &'static mut Profile, &'static mut OwnPad, &'static Pressed),
    >,
}

impl Sofa<'_, '_> {
    /// In order.
    fn indices(&self) -> Vec<usize> {
        let mut indices: Vec<_> = self.players.iter().map(|(_, player, ..)| player.index).collect();
        indices.sort_unstable();
        indices
    }

    pub fn has_company(&self) -> bool {
        self.players.count() > 1
    }

    /// So that no device can take the panels from under the mouse.
    pub fn is_without_gamepads(&self) -> bool {
        !self.has_company() && self.players.iter().all(|(.., own, _)| own.pad.is_none())
    }

    /// Of the chosen player, as is all that follows.
    pub fn index(&self) -> usize {
        let indices = self.indices();
        if indices.contains(&self.chosen.0) { self.chosen.0 } else { indices[0] }
    }

    pub fn choose(&mut self, index: usize) {
        self.chosen.0 = index;
    }

    fn entity(&self) -> Entity {
        let chosen = self.players.iter().find(|(_, player, ..)| player.index == self.index());
        chosen.expect("the index is of someone present").0
    }

    pub fn profile(&mut self) -> &mut Profile {
        self.players.get_mut(self.entity()).expect("it is from this query").2.into_inner()
    }

    pub fn device(&self) -> Device {
        self.players.get(self.entity()).expect("it is from this query").4.device
    }

    pub fn seat(&self) -> Option<usize> {
        self.room.as_ref()?.player()?.seat_of(self.index())
    }

    /// A button for each, if there are several.
    pub fn tabs(&mut self, ui: &mut Ui) {
        // Its place is kept either way, so that the focus stays put when somebody comes or goes.
        ui.scope(|ui| {
            if !self.has_company() {
                return;
            }
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing.x = 5.0;
                for (_, player, profile, ..) in
                    self.players.iter().sort_by_key::<&LocalPlayer, _>(|player| player.index)
                {
                    let number = format!("Player {}", player.index + 1);
                    let name =
                        antics_room::clean_text(&profile.name, NAME_CHARACTERS).unwrap_or(number.clone());
                    if widgets::tab(ui, &text::shown(ui.ctx(), &name), &number, player.index == self.index())
                    {
                        self.chosen.0 = player.index;
                    }
                }
            });
        });
    }

    /// What the chosen one plays with, and the ways to come and go.
    pub fn comings_and_goings(&mut self, ui: &mut Ui) {
        let is_watching = self.room.as_ref().is_some_and(|room| room.is_spectator);
        if is_watching || widgets::is_by_touch(ui) && !self.has_company() {
            return;
        }
        let (entity, indices) = (self.entity(), self.indices());
        let Ok((_, player, _, mut own, pressed)) = self.players.get_mut(entity) else { return };
        ui.horizontal_wrapped(|ui| {
            if small_button(ui, "Add a player", "Add a player") {
                match place_for_another(&indices, self.room.as_deref()) {
                    Ok(index) => _ = self.commands.spawn(LocalPlayer { index }),
                    Err(refusal) => self.toast.say(refusal),
                }
            }
            let label = format!("Remove player {}", player.index + 1);
            // With an id for each, or a second press would remove the next player.
            if indices.len() > 1 && ui.push_id(player.index, |ui| small_button(ui, &label, &label)).inner {
                self.commands.entity(entity).despawn();
            }
            if player.index == FIRST_PLAYER
                && own.pad.is_some()
                && small_button(ui, "Give up the gamepad", "Give up the gamepad")
            {
                *own = OwnPad { is_declined: true, ..default() };
            }
        });
        if lacks_device(player, &own, pressed) {
            widgets::warning(
                ui,
                &format!("Player {} needs a gamepad. Press a button on one.", player.index + 1),
            );
        } else if indices.len() == antics_room::MAX_LOCAL_SEATS {
            caption(ui, "Four is the most at one machine.");
        } else if place_for_another(&indices, self.room.as_deref()).is_ok() {
            key_pictures::legend(ui, theme::device(ui.ctx()), &[("PadStart", "on another gamepad joins in")]);
        }
    }
}
