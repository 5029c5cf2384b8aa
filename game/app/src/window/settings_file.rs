//! Keeps the settings between runs.

use std::io;

use bevy::prelude::*;

use super::player::LocalPlayer;
use super::profile::Profile;
use super::settings::Settings;

#[cfg_attr(target_arch = "wasm32", path = "settings_store/browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "settings_store/native.rs")]
mod store;

#[derive(Resource)]
pub struct SettingsFile {
    saved: Settings,
    /// A damaged file that could not be moved away must not be overwritten.
    is_writable: bool,
}

impl SettingsFile {
    /// The settings, and what to tell the player if theirs could not be used.
    pub fn load() -> (Settings, Self, Option<String>) {
        let (settings, is_writable, complaint) = match store::read().map(|text| Settings::parse(&text?)) {
            None => (Settings::default(), true, None),
            Some(Ok(settings)) => (settings, true, None),
            Some(Err(reason)) => {
                let aside = store::set_aside();
                let fate = aside.as_ref().map_or("Changes will not be saved.".into(), |place| {
                    format!("They are kept in {place}.")
                });
                let complaint =
                    format!("Your settings could not be read ({reason}), so the defaults are in use. {fate}");
                warn!("{complaint}");
                (Settings::default(), aside.is_ok(), Some(complaint))
            }
        };
        (settings.clone(), Self { saved: settings, is_writable }, complaint)
    }

    /// What has been changed so far holds for this run only.
    pub fn overlook(&mut self, settings: &Settings) {
        self.saved = settings.clone();
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(Last, (gather_profiles, save).chain());
}

fn gather_profiles(
    mut settings: ResMut<Settings>,
    players: Query<(&LocalPlayer, &Profile), Changed<Profile>>,
) {
    for (player, profile) in players {
        if settings.profile(player.index) != *profile {
            settings.set_profile(player.index, profile.clone());
        }
    }
}

/// Not while a slider is being dragged.
fn save(settings: Res<Settings>, mut file: ResMut<SettingsFile>, mouse: Res<ButtonInput<MouseButton>>) {
    if *settings != file.saved && file.is_writable && !mouse.pressed(MouseButton::Left) {
        let before = std::mem::replace(&mut file.saved, settings.clone());
        if let Err(error) = store::write(|| with_changes(&before, &settings)) {
            warn!("cannot save the settings: {error}");
        }
    }
}

/// The stored settings with this window's changes. Another window may have made others since.
fn with_changes(before: &Settings, after: &Settings) -> io::Result<String> {
    let stored = match store::read().map(|text| Settings::parse(&text?)) {
        Some(Ok(stored)) => stored,
        Some(Err(_)) => store::set_aside().map(|_| before.clone())?,
        None => before.clone(),
    };
    let [mut stored, before, after] =
        [&stored, before, after].map(|settings| toml::Table::try_from(settings).unwrap_or_default());
    copy_changes(&before, &after, &mut stored);
    let merged: Settings = stored.try_into().map_err(io::Error::other)?;
    toml::to_string(&merged).map_err(io::Error::other)
}

fn copy_changes(before: &toml::Table, after: &toml::Table, onto: &mut toml::Table) {
    use toml::Value::Table;
    for (key, value) in after.iter().filter(|(key, value)| before.get(*key) != Some(value)) {
        match (before.get(key), value, onto.get_mut(key)) {
            (Some(Table(before)), Table(after), Some(Table(onto))) => copy_changes(before, after, onto),
            _ => drop(onto.insert(key.clone(), value.clone())),
        }
    }
}
