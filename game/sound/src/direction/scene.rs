//! What the director is told each frame.

use antics_feel::{Heard, View, to_view};
use antics_sim::party::{self, Arena, Mode, Signal};
use antics_sim::{State, World};
use glam::Vec3;

use crate::mixer::Volumes;
use crate::space::{NEAR_M, Place};

/// The share of their volume at which the bots behind the menu are heard.
const BEHIND_THE_MENU: f32 = 0.2;

/// What the match on the screen is to the listener.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Setting {
    /// Bots play behind it. The menu's music, faint effects, and nothing of the clock or the score.
    Menu,
    /// The menu's music and full effects, but nothing of the clock or the score.
    Lobby,
    /// Everything.
    Match,
    /// The winning moment is shown again, from older states. Its effects sound over the music of a
    /// decided round. The clock and the score are left as they were, so nothing repeats afterwards.
    Encore,
}

/// One rendered frame.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    /// That of the round.
    pub world: &'a World,
    /// The newest, which may be a prediction.
    pub state: &'a State,
    /// The same tick whole, unless the match is under rules 1.
    pub party: Option<(&'a Arena, &'a party::State)>,
    /// From a [`CueTracker`](antics_feel::CueTracker).
    pub heard: &'a [Heard],
    /// From a [`SignalTracker`](antics_feel::SignalTracker).
    pub signals: &'a [(usize, Signal)],
    /// The ears.
    pub view: View,
    /// The seat whose hits, points and victory are the listener's own.
    pub followed: Option<usize>,
    /// The other seats on a split screen, each with its ears. A sound is heard as the nearest would hear it.
    pub companions: &'a [(usize, View)],
    /// Of play in this frame. At 0 the game is paused: engines fall silent and the music goes quiet.
    pub seconds: f32,
    /// What the match is to the listener.
    pub setting: Setting,
    /// The sliders.
    pub volumes: Volumes,
}

impl Scene<'_> {
    pub(crate) fn mode(&self) -> Mode {
        match (self.party, self.state.rules.mode) {
            (Some((_, state)), _) => state.mode(),
            (None, antics_sim::Mode::Hill) => Mode::Hill,
            (None, antics_sim::Mode::Roam) => Mode::Roam,
        }
    }

    pub(crate) fn is_paused(&self) -> bool {
        self.seconds <= 0.0
    }

    pub(crate) fn has_a_score(&self) -> bool {
        matches!(self.setting, Setting::Match | Setting::Encore)
    }

    /// The followed seat, if somebody is in it.
    pub(crate) fn listener(&self) -> Option<usize> {
        self.followed.filter(|&seat| self.state.seats.get(seat).is_some_and(|seat| seat.is_taken()))
    }

    /// That one and its companions.
    pub(crate) fn listeners(&self) -> impl Iterator<Item = usize> {
        self.listener().into_iter().chain(self.companions.iter().map(|&(seat, _)| seat))
    }

    pub(crate) fn is_listening(&self, seat: usize) -> bool {
        self.listeners().any(|listener| listener == seat)
    }

    /// There is someone to listen, and this holds for them all.
    pub(crate) fn is_true_of_all(&self, holds: impl Fn(usize) -> bool) -> bool {
        self.listeners().next().is_some() && self.listeners().all(holds)
    }

    pub(crate) fn position(&self, seat: usize) -> Vec3 {
        let body = &self.state.seats[seat].body;
        to_view(body.position, body.y)
    }

    /// Of a sound that is at full volume within `near_m`.
    pub(crate) fn place(&self, point: Vec3, near_m: f32) -> Place {
        let first = self.place_for(self.listener(), self.view, point, near_m);
        let others =
            self.companions.iter().map(|&(seat, view)| self.place_for(Some(seat), view, point, near_m));
        others.fold(first, |one, other| if other.gains.length() > one.gains.length() { other } else { one })
    }

    fn place_for(&self, seat: Option<usize>, mut view: View, point: Vec3, near_m: f32) -> Place {
        // A high camera would leave its own player in the distance, so the ears go part of the way there.
        if let Some(seat) = seat {
            let body = self.position(seat);
            view.pose.position = body + (view.pose.position - body).clamp_length_max(NEAR_M);
        }
        Place::of(&view, point, near_m).scaled(if self.setting == Setting::Menu {
            BEHIND_THE_MENU
        } else {
            1.0
        })
    }
}
