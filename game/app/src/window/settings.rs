//! The player's settings, and their file.

use antics_content::parse_toml;
use antics_feel::Smoothing;
use antics_sim::Scheme;
use bevy::prelude::*;
use bevy::window::{MonitorSelection, WindowMode};
use serde::{Deserialize, Serialize};

use super::input::Bindings;
use crate::storage;

const FORMAT: u32 = 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Graphics {
    /// Low on a software renderer, otherwise high.
    #[default]
    Auto,
    Low,
    High,
}

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    format: u32,
    pub name: String,
    /// For codes typed alone.
    pub server: String,
    /// Host there too, instead of on the embedded server.
    pub hosts_on_server: bool,
    pub scheme: Scheme,
    pub sensitivity: f32,
    pub invert_look: bool,
    pub invert_flight: bool,
    pub first_person: bool,
    pub capture_only_in_fullscreen: bool,
    pub fullscreen: bool,
    pub graphics: Graphics,
    pub volume: f32,
    pub show_keys: bool,
    pub smoothing: Smoothing,
    pub bindings: Bindings,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            format: FORMAT,
            name: String::new(),
            server: String::new(),
            hosts_on_server: false,
            scheme: default(),
            sensitivity: 1.0,
            invert_look: false,
            invert_flight: false,
            first_person: false,
            capture_only_in_fullscreen: false,
            fullscreen: false,
            graphics: default(),
            volume: 0.7,
            show_keys: true,
            smoothing: default(),
            bindings: default(),
        }
    }
}

impl Settings {
    /// Each number with its name and allowed range, for the file and for the sliders.
    pub fn numbers(&mut self) -> [(&'static str, &mut f32, std::ops::RangeInclusive<f32>); 6] {
        let follower = &mut self.smoothing.follower;
        [
            ("sensitivity", &mut self.sensitivity, 0.1..=5.0),
            ("volume", &mut self.volume, 0.0..=1.0),
            ("convergence", &mut follower.convergence, 0.1..=1.0),
            ("acceleration_m_s", &mut follower.acceleration_m_s, 0.01..=2.0),
            ("warp_distance_m", &mut follower.warp_distance_m, 0.1..=10.0),
            ("rotate_deg_s", &mut follower.rotate_deg_s, 30.0..=2000.0),
        ]
    }

    fn parse(text: &str) -> Result<Self, String> {
        let table: toml::Table = parse_toml(text, &[]).map_err(|error| error.to_string())?;
        if table
            .get("format")
            .and_then(toml::Value::as_integer)
            .is_some_and(|format| format != i64::from(FORMAT))
        {
            return Err("it is from a newer version of Antics".into());
        }
        let mut settings: Self =
            parse_toml(text, &["scheme", "graphics", "mode"]).map_err(|error| error.to_string())?;
        if let Some((name, _, range)) =
            settings.numbers().into_iter().find(|(_, value, range)| !range.contains(*value))
        {
            return Err(format!("`{name}` must be from {} to {}", range.start(), range.end()));
        }
        settings.bindings.fill_in_defaults();
        Ok(settings)
    }
}

#[derive(Resource)]
pub struct SettingsFile {
    saved: Settings,
    /// A damaged file that could not be moved away must not be overwritten.
    is_writable: bool,
}

impl SettingsFile {
    /// The settings, and what to tell the player if theirs could not be used.
    pub fn load() -> (Settings, Self, Option<String>) {
        let (settings, is_writable, complaint) = match storage::read_settings()
            .map(|text| Settings::parse(&text?))
        {
            None => (Settings::default(), true, None),
            Some(Ok(settings)) => (settings, true, None),
            Some(Err(reason)) => {
                let aside = storage::set_settings_aside();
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
}

pub fn plugin(app: &mut App) {
    app.add_systems(Last, (save, apply_fullscreen));
}

/// Not while a slider is being dragged.
fn save(settings: Res<Settings>, mut file: ResMut<SettingsFile>, mouse: Res<ButtonInput<MouseButton>>) {
    if *settings != file.saved && file.is_writable && !mouse.pressed(MouseButton::Left) {
        let before = std::mem::replace(&mut file.saved, settings.clone());
        if let Err(error) = storage::write_settings(|| with_changes(&before, &settings)) {
            warn!("cannot save the settings: {error}");
        }
    }
}

/// The stored settings with this window's changes. Another window may have made others since.
fn with_changes(before: &Settings, after: &Settings) -> std::io::Result<String> {
    let stored = match storage::read_settings().map(|text| Settings::parse(&text?)) {
        Some(Ok(stored)) => stored,
        Some(Err(_)) => storage::set_settings_aside().map(|_| before.clone())?,
        None => before.clone(),
    };
    let [mut stored, before, after] =
        [&stored, before, after].map(|settings| toml::Table::try_from(settings).unwrap_or_default());
    copy_changes(&before, &after, &mut stored);
    let merged: Settings = stored.try_into().map_err(std::io::Error::other)?;
    toml::to_string(&merged).map_err(std::io::Error::other)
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

fn apply_fullscreen(
    settings: Res<Settings>,
    mut window: Single<&mut Window>,
    mut applied: Local<Option<bool>>,
) {
    // A browser allows fullscreen only in answer to a click, so never at the start.
    let was_fullscreen =
        applied.replace(settings.fullscreen).unwrap_or(cfg!(target_arch = "wasm32") && settings.fullscreen);
    if was_fullscreen != settings.fullscreen {
        window.mode = if settings.fullscreen {
            WindowMode::BorderlessFullscreen(MonitorSelection::Current)
        } else {
            WindowMode::Windowed
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn format_1_opens_whole() {
        let text = include_str!("../../../../tests/fixtures/settings-v1.toml");
        let settings = Settings::parse(text).unwrap();
        let stored: toml::Table = toml::from_str(text).unwrap();
        assert_eq!(toml::from_str::<toml::Table>(&toml::to_string(&settings).unwrap()).unwrap(), stored);
        assert_eq!((settings.name.as_str(), settings.scheme), ("Žofie 蟻", Scheme::Click));
    }

    #[test]
    fn what_is_missing_takes_its_default() {
        assert_eq!(
            Settings::parse("[bindings]\nup = [\"KeyW\", \"ArrowUp\", \"PadDPadUp\"]"),
            Ok(Settings::default())
        );
    }

    #[test]
    fn a_choice_may_be_in_any_case_and_a_name_keeps_its_own() {
        let settings = Settings::parse("name = 'Bo'\nscheme = 'Click'\ngraphics\u{a0}= 'LOW'").unwrap();
        assert_eq!(
            (settings.name.as_str(), settings.scheme, settings.graphics),
            ("Bo", Scheme::Click, Graphics::Low)
        );
    }

    #[test]
    fn damage_is_named() {
        let refusal = |text| Settings::parse(text).unwrap_err();
        assert!(refusal("name = \"a\"\nvolume = \"loud\"").starts_with("line 2"));
        assert!(refusal("volume = nan").contains("`volume` must be from 0 to 1"));
        assert!(refusal("format = 2\nnovelty = 1").contains("newer version"));
        assert!(Settings::parse("format = 0").is_err());
    }
}
