//! What is kept between runs: this machine's settings, and each local player's profile.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use antics_content::{check_format, parse_toml};
use antics_feel::{Lesson, Smoothing};
use antics_room::MAX_LOCAL_SEATS;
use antics_sim::Scheme;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::bindings::Bindings;
use super::look::{Colour, Hat};
use super::profile::{Profile, SENSITIVITIES};

/// Format 1 lacks `resolution`, `colour`, `hat`, `rumble`, `lessons`, `players`, and the keys from `hide_avatars` to `text_size`.
const FORMAT: u32 = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Graphics {
    /// High while that holds the frame rate.
    #[default]
    Auto,
    Low,
    High,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Resolution {
    /// Full while that holds the frame rate.
    #[default]
    Auto,
    Full,
    Reduced,
    Half,
}

impl Resolution {
    /// Of the window's width and height.
    pub fn percent(self) -> Option<u32> {
        match self {
            Self::Auto => None,
            Self::Full => Some(100),
            Self::Reduced => Some(75),
            Self::Half => Some(50),
        }
    }
}

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    format: u32,
    /// For codes typed alone.
    pub server: String,
    /// Host there too, instead of on the embedded server.
    pub hosts_on_server: bool,
    pub capture_only_in_fullscreen: bool,
    pub fullscreen: bool,
    pub graphics: Graphics,
    pub resolution: Resolution,
    pub volume: f32,
    pub show_keys: bool,
    /// Those of the other machines.
    pub hide_avatars: bool,
    pub music_volume: f32,
    pub effects_volume: f32,
    pub shake: bool,
    pub flashes: bool,
    /// A factor on all of the interface.
    pub text_size: f32,
    pub smoothing: Smoothing,

    // The first player's profile, where format 1 has it. Flattening it would cost errors their line numbers.
    name: String,
    colour: Colour,
    hat: Hat,
    scheme: Scheme,
    sensitivity: f32,
    invert_look: bool,
    invert_flight: bool,
    first_person: bool,
    rumble: bool,
    lessons: Vec<Lesson>,
    bindings: Bindings,
    /// The others', by their numbers from 2.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    players: BTreeMap<String, Profile>,
}

impl Default for Settings {
    fn default() -> Self {
        let first = Profile::default();
        Self {
            format: FORMAT,
            server: String::new(),
            hosts_on_server: false,
            capture_only_in_fullscreen: false,
            fullscreen: false,
            graphics: default(),
            resolution: default(),
            volume: 0.7,
            show_keys: false,
            hide_avatars: false,
            music_volume: 0.75,
            effects_volume: 1.0,
            shake: true,
            flashes: true,
            text_size: 1.0,
            smoothing: default(),
            name: first.name,
            colour: first.colour,
            hat: first.hat,
            scheme: first.scheme,
            sensitivity: first.sensitivity,
            invert_look: first.invert_look,
            invert_flight: first.invert_flight,
            first_person: first.first_person,
            rumble: first.rumble,
            lessons: first.lessons,
            bindings: first.bindings,
            players: BTreeMap::new(),
        }
    }
}

fn number_of(index: usize) -> String {
    (index + 1).to_string()
}

impl Settings {
    /// As stored. While a player is there, their entity has the one in use.
    pub fn profile(&self, index: usize) -> Profile {
        if index > 0 {
            return self.players.get(&number_of(index)).cloned().unwrap_or_default();
        }
        Profile {
            name: self.name.clone(),
            gamepad: None,
            colour: self.colour,
            hat: self.hat,
            scheme: self.scheme,
            sensitivity: self.sensitivity,
            invert_look: self.invert_look,
            invert_flight: self.invert_flight,
            first_person: self.first_person,
            rumble: self.rumble,
            lessons: self.lessons.clone(),
            bindings: self.bindings.clone(),
        }
    }

    pub fn set_profile(&mut self, index: usize, profile: Profile) {
        if index > 0 {
            self.players.insert(number_of(index), profile);
            return;
        }
        Profile {
            name: self.name,
            colour: self.colour,
            hat: self.hat,
            scheme: self.scheme,
            sensitivity: self.sensitivity,
            invert_look: self.invert_look,
            invert_flight: self.invert_flight,
            first_person: self.first_person,
            rumble: self.rumble,
            lessons: self.lessons,
            bindings: self.bindings,
            gamepad: _,
        } = profile;
    }

    /// Each of the machine's numbers with its name and allowed range, for the file and for the sliders.
    pub fn numbers(&mut self) -> [(&'static str, &mut f32, RangeInclusive<f32>); 8] {
        let follower = &mut self.smoothing.follower;
        [
            ("volume", &mut self.volume, 0.0..=1.0),
            ("music_volume", &mut self.music_volume, 0.0..=1.0),
            ("effects_volume", &mut self.effects_volume, 0.0..=1.0),
            ("text_size", &mut self.text_size, 1.0..=1.5),
            ("convergence", &mut follower.convergence, 0.1..=1.0),
            ("acceleration_m_s", &mut follower.acceleration_m_s, 0.01..=2.0),
            ("warp_distance_m", &mut follower.warp_distance_m, 0.1..=10.0),
            ("rotate_deg_s", &mut follower.rotate_deg_s, 30.0..=2000.0),
        ]
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        check_format(text, 1).or_else(|_| check_format(text, FORMAT)).map_err(|error| error.to_string())?;
        let mut settings: Self =
            parse_toml(text, &["scheme", "graphics", "resolution", "mode", "colour", "hat"])
                .map_err(|error| error.to_string())?;
        for (name, value, range) in settings.numbers() {
            check_range(name, *value, range)?;
        }
        check_range("sensitivity", settings.sensitivity, SENSITIVITIES)?;
        for (number, profile) in &mut settings.players {
            if !(1..MAX_LOCAL_SEATS).any(|index| number_of(index) == *number) {
                return Err(format!(
                    "`players.{number}` is nobody: their numbers are 2 to {MAX_LOCAL_SEATS}"
                ));
            }
            check_range(&format!("players.{number}.sensitivity"), profile.sensitivity, SENSITIVITIES)?;
            profile.bindings.fill_in_defaults();
        }
        settings.format = FORMAT;
        settings.bindings.fill_in_defaults();
        Ok(settings)
    }
}

fn check_range(name: &str, value: f32, range: RangeInclusive<f32>) -> Result<(), String> {
    match range.contains(&value) {
        true => Ok(()),
        false => Err(format!("`{name}` must be from {} to {}", range.start(), range.end())),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn saved_again(text: &str) -> toml::Table {
        let mut saved: toml::Table =
            toml::from_str(&toml::to_string(&Settings::parse(text).unwrap()).unwrap()).unwrap();
        // These files have no jump, which gets its keys but for the one that they use already.
        let jump = saved["bindings"].as_table_mut().unwrap().remove("special");
        assert_eq!(jump, Some(vec!["KeyC", "MouseMiddle", ""].into()));
        saved
    }

    #[test]
    fn format_1_opens_whole() {
        let text = include_str!("../../../../tests/fixtures/settings-v1.toml");
        let mut expected: toml::Table = toml::from_str(text).unwrap();
        expected.insert("format".into(), 2.into());
        for (key, default) in toml::Table::try_from(Settings::default()).unwrap() {
            expected.entry(key).or_insert(default);
        }
        assert_eq!(saved_again(text), expected);
        let settings = Settings::parse(text).unwrap();
        assert_eq!((settings.name.as_str(), settings.scheme), ("Žofie 蟻", Scheme::Click));
    }

    #[test]
    fn format_2_opens_whole() {
        let text = include_str!("../../../../tests/fixtures/settings-v2.toml");
        assert_eq!(saved_again(text), toml::from_str(text).unwrap());
        let settings = Settings::parse(text).unwrap();
        assert!(settings.hide_avatars);
        assert_eq!([0, 1, 2].map(|index| settings.profile(index).name), ["Žofie 蟻", "", "민준"]);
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
        assert!(refusal("format = 3\nnovelty = 1").contains("newer version"));
        assert!(refusal("[players.5]").contains("2 to 4"));
        assert!(refusal("[players.2]\nsensitivity = 9").contains("`players.2.sensitivity`"));
        assert!(Settings::parse("format = 0").is_err());
    }
}
