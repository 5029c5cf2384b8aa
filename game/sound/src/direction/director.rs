//! Decides what is heard.

use crate::direction::drones;
use crate::direction::events::Events;
use crate::direction::progress::Progress;
use crate::direction::scene::{Scene, Setting};
use crate::mixer::Mixer;
use crate::music::band::Music;
use crate::music::tunes::list::Title;

/// Decides what is heard. What it reads from the state sounds once, even if a rollback or a new epoch
/// turns the state back and forward again. A new seed or a seek starts it afresh.
#[derive(Default)]
pub struct Director {
    events: Events,
    /// While there is a match.
    progress: Option<Progress>,
}

impl Director {
    /// Call it once for each rendered frame.
    pub fn hear(&mut self, mixer: &mut Mixer, scene: &Scene) {
        mixer.volumes = scene.volumes;
        mixer.is_paused = scene.is_paused();
        mixer.effects.pass(scene.seconds);
        self.events.hear(&mut mixer.effects, scene);
        mixer.band.wanted = Some(self.follow_the_round(mixer, scene));
        for (seat, engine) in mixer.engines.iter_mut().enumerate() {
            drones::set(&mut engine.wanted, drones::engine(scene, seat));
        }
        drones::set(&mut mixer.hum.wanted, drones::hum(scene, mixer.band.key()));
    }

    /// Plays its news, and returns its music.
    fn follow_the_round(&mut self, mixer: &mut Mixer, scene: &Scene) -> Music {
        match scene.setting {
            Setting::Menu | Setting::Lobby => {
                self.progress = None;
                Music::plain(Title::Menu)
            }
            Setting::Match => {
                let progress = self.progress.get_or_insert_with(|| Progress::new(scene));
                progress.hear(&mut mixer.effects, scene);
                progress.music()
            }
            Setting::Encore => {
                self.progress.iter_mut().for_each(Progress::interrupt);
                let podium = Music::plain(Title::Podium);
                if mixer.band.wanted == Some(podium) { podium } else { Music::plain(Title::Standings) }
            }
        }
    }
}
