//! The player's settings.

use antics_content::{check_format, parse_toml};
use antics_feel::{Lesson, Smoothing};
use antics_sim::Scheme;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::bindings::Bindings;
use super::look::{Colour, Hat, Look};

/// Format 1 lacks the keys from `hide_avatars` to `lessons`.
const FORMAT: u32 = 2;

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
    /// Everyone else's.
    pub hide_avatars: bool,
    pub colour: Colour,
    pub hat: Hat,
    pub music_volume: f32,
    pub effects_volume: f32,
    pub shake: bool,
    pub flashes: bool,
    pub rumble: bool,
    /// A factor on all of the interface.
    pub text_size: f32,
    /// Those that the player has learned, and is no longer prompted for.
    pub lessons: Vec<Lesson>,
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
            show_keys: false,
            hide_avatars: false,
            colour: default(),
            hat: default(),
            music_volume: 0.75,
            effects_volume: 1.0,
            shake: true,
            flashes: true,
            rumble: true,
            text_size: 1.0,
            lessons: Vec::new(),
            smoothing: default(),
            bindings: default(),
        }
    }
}

impl Settings {
    pub fn look(&self) -> Look {
        Look { colour: self.colour, hat: self.hat }
    }

    /// Each number with its name and allowed range, for the file and for the sliders.
    pub fn numbers(&mut self) -> [(&'static str, &mut f32, std::ops::RangeInclusive<f32>); 9] {
        let follower = &mut self.smoothing.follower;
        [
            ("sensitivity", &mut self.sensitivity, 0.1..=5.0),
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
        let mut settings: Self = parse_toml(text, &["scheme", "graphics", "mode", "colour", "hat"])
            .map_err(|error| error.to_string())?;
        if let Some((name, _, range)) =
            settings.numbers().into_iter().find(|(_, value, range)| !range.contains(*value))
        {
            return Err(format!("`{name}` must be from {} to {}", range.start(), range.end()));
        }
        settings.format = FORMAT;
        settings.bindings.fill_in_defaults();
        Ok(settings)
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
        assert!(Settings::parse(text).unwrap().hide_avatars);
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
        assert!(Settings::parse("format = 0").is_err());
    }
}
