//! Holds the frame rate with the graphics level and the resolution, as far as the settings leave them open.

mod governor;

use bevy::prelude::*;
use bevy::render::renderer::RenderAdapterInfo;
use governor::Governor;

use super::frame::{RenderFrame, Show};
use super::quality::Quality;
use super::rest::Rest;
use super::schedule::FrameSystems;
use super::settings::{Graphics, Resolution, Settings};

const RESOLUTIONS: [Resolution; 3] = [Resolution::Full, Resolution::Reduced, Resolution::Half];
/// Below this the low level looks better, and is faster too.
const LEAST_PERCENT_AT_HIGH: u32 = 75;

struct Ladder {
    /// What it was made for.
    choices: (Graphics, Resolution),
    steps: Vec<Quality>,
    governor: Governor,
}

pub fn plugin(app: &mut App) {
    app.insert_resource(Quality { is_low: true, percent: 100 })
        .add_systems(Update, adapt.in_set(FrameSystems::Camera));
}

fn adapt(
    mut quality: ResMut<Quality>,
    mut ladder: Local<Option<Ladder>>,
    settings: Res<Settings>,
    adapter: Option<Res<RenderAdapterInfo>>,
    frame: Res<RenderFrame>,
    rest: Res<Rest>,
    time: Res<Time<Real>>,
) {
    let choices = (settings.graphics, settings.resolution);
    ladder.take_if(|ladder| ladder.choices != choices);
    let Ladder { steps, governor, .. } = ladder.get_or_insert_with(|| {
        let steps = steps(choices, adapter.is_some_and(|adapter| is_software(&adapter)));
        Ladder { choices, governor: Governor::new(steps.len()), steps }
    });
    // A change of level builds the scenery again, which is too long a pause to risk for a try.
    let is_in_play = frame.show == Show::Playing;
    let high_steps = steps.partition_point(|step| !step.is_low);
    let free = match (is_in_play, governor.step() < high_steps) {
        (false, _) => 0..steps.len(),
        (true, true) => 0..high_steps,
        (true, false) => high_steps..steps.len(),
    };
    match *rest {
        Rest::Awake => governor.note_frame(time.elapsed(), time.delta_secs(), free),
        Rest::Resting | Rest::Hidden => governor.start_afresh(),
    }
    quality.set_if_neq(steps[governor.step()]);
}

/// From the finest.
fn steps((graphics, resolution): (Graphics, Resolution), is_software: bool) -> Vec<Quality> {
    let lows: &[bool] = match graphics {
        Graphics::Auto if !is_software => &[false, true],
        Graphics::Auto | Graphics::Low => &[true],
        Graphics::High => &[false],
    };
    let mut steps = Vec::new();
    for &is_low in lows {
        let least = if !is_low && graphics == Graphics::Auto { LEAST_PERCENT_AT_HIGH } else { 0 };
        match resolution.percent() {
            Some(percent) => steps.push(Quality { is_low, percent }),
            None => steps.extend(
                RESOLUTIONS
                    .into_iter()
                    .filter_map(Resolution::percent)
                    .filter(|&percent| percent >= least)
                    .map(|percent| Quality { is_low, percent }),
            ),
        }
    }
    steps
}

fn is_software(adapter: &RenderAdapterInfo) -> bool {
    let description = format!("{} {:?}", adapter.name, adapter.device_type).to_lowercase();
    ["llvmpipe", "swiftshader", "basic render", " cpu"].iter().any(|mark| description.contains(mark))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_set_to_automatic_changes() {
        let steps = |graphics, resolution, is_software| -> Vec<_> {
            steps((graphics, resolution), is_software)
                .iter()
                .map(|step| (step.is_low, step.percent))
                .collect()
        };
        let (high, low) = (false, true);
        let all = [(high, 100), (high, 75), (low, 100), (low, 75), (low, 50)];
        assert_eq!(steps(Graphics::Auto, Resolution::Auto, false), all);
        assert_eq!(steps(Graphics::Auto, Resolution::Auto, true), all[2..]);
        assert_eq!(steps(Graphics::Auto, Resolution::Full, false), [(high, 100), (low, 100)]);
        assert_eq!(steps(Graphics::High, Resolution::Auto, true), [(high, 100), (high, 75), (high, 50)]);
        assert_eq!(steps(Graphics::Low, Resolution::Half, false), [(low, 50)]);
    }
}
