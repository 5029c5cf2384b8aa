//! Each player's colour and hat.

use antics_sim::SEATS;
use bevy::math::Vec3;
use serde::{Deserialize, Serialize};

use crate::colours::rgb;

/// They differ in lightness and in blueness, so that they stay apart for those who confuse red and green.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Colour {
    /// The seat's.
    #[default]
    Any,
    Red,
    Sky,
    Yellow,
    Pink,
    Blue,
    White,
    Green,
    Plum,
}

impl Colour {
    /// By seat.
    pub const ALL: [Self; SEATS] =
        [Self::Red, Self::Sky, Self::Yellow, Self::Pink, Self::Blue, Self::White, Self::Green, Self::Plum];

    pub fn rgb(self) -> Vec3 {
        rgb(match self {
            Self::Any | Self::Red => 0xc21a0a,
            Self::Sky => 0x50aafc,
            Self::Yellow => 0xe9e426,
            Self::Pink => 0xda6a9a,
            Self::Blue => 0x3248ee,
            Self::White => 0xf8fbff,
            Self::Green => 0x42d675,
            Self::Plum => 0x3c2a66,
        })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Hat {
    /// The seat's.
    #[default]
    Any,
    Party,
    Straw,
    Horns,
    Daisy,
    Propeller,
    Topper,
    Chef,
    Bow,
    Bare,
}

impl Hat {
    /// By seat, and then none.
    pub const ALL: [Self; SEATS + 1] = [
        Self::Party,
        Self::Straw,
        Self::Horns,
        Self::Daisy,
        Self::Propeller,
        Self::Topper,
        Self::Chef,
        Self::Bow,
        Self::Bare,
    ];
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Look {
    pub colour: Colour,
    pub hat: Hat,
}

impl Look {
    /// As the room carries it.
    pub fn to_flair(self) -> u16 {
        u16::from_le_bytes([self.colour as u8, self.hat as u8])
    }

    /// What this game does not know is left to the seat.
    pub fn from_flair(flair: u16) -> Self {
        let [colour, hat] = flair.to_le_bytes();
        Self {
            colour: Colour::ALL.into_iter().find(|&known| known as u8 == colour).unwrap_or_default(),
            hat: Hat::ALL.into_iter().find(|&known| known as u8 == hat).unwrap_or_default(),
        }
    }

    /// By seat, what each gets of what they wish for. No two get one colour: the lower seat has it.
    pub fn share_out(wishes: [Self; SEATS]) -> [Self; SEATS] {
        let mut colours = [Colour::Any; SEATS];
        let mut offer = |seat: usize, colour: Colour| {
            if colours[seat] == Colour::Any && !colours.contains(&colour) {
                colours[seat] = colour;
            }
        };
        (0..SEATS).for_each(|seat| offer(seat, wishes[seat].colour));
        (0..SEATS).for_each(|seat| offer(seat, Colour::ALL[seat]));
        (0..SEATS).for_each(|seat| Colour::ALL.into_iter().for_each(|colour| offer(seat, colour)));
        std::array::from_fn(|seat| Self {
            colour: colours[seat],
            hat: if wishes[seat].hat == Hat::Any { Hat::ALL[seat] } else { wishes[seat].hat },
        })
    }
}

#[cfg(test)]
mod tests {
    use bevy::color::{ColorToComponents, Laba, LinearRgba, Srgba};
    use bevy::math::Mat3;

    use super::*;

    /// By rows, on linear colour: full sight, then protanopia and deuteranopia (Machado, Oliveira and Fernandes, 2009).
    const SIGHTS: [[f32; 9]; 3] = [
        [1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0],
        [0.152286, 1.052583, -0.204868, 0.114503, 0.786281, 0.099216, -0.003882, -0.048116, 1.051998],
        [0.367322, 0.860646, -0.227968, 0.280085, 0.672501, 0.047413, -0.011820, 0.042940, 0.968881],
    ];

    /// The least CIE76 difference under any sight. About 2 can just be noticed.
    fn difference(one: Vec3, other: Vec3) -> f32 {
        let seen = |sight: &[f32; 9], colour: Vec3| {
            let linear = LinearRgba::from(Srgba::from_vec3(colour)).to_vec3();
            let seen = Mat3::from_cols_array(sight).transpose() * linear;
            Laba::from(LinearRgba::from_vec3(seen.clamp(Vec3::ZERO, Vec3::ONE))).to_vec3() * 100.0
        };
        SIGHTS.iter().map(|sight| seen(sight, one).distance(seen(sight, other))).fold(f32::MAX, f32::min)
    }

    #[test]
    fn all_eight_colours_stay_apart_without_red_or_green() {
        for (index, one) in Colour::ALL.into_iter().enumerate() {
            for other in &Colour::ALL[..index] {
                let apart = difference(one.rgb(), other.rgb());
                assert!(apart > 30.0, "{one:?} and {other:?} are {apart} apart");
            }
        }
        assert!(difference(rgb(0xc8402a), rgb(0x4a8a2a)) < 20.0, "a red and a green are not confused");
    }

    #[test]
    fn whatever_is_wished_for_no_two_get_one_colour_and_the_first_to_wish_has_it() {
        let mut rng = antics_sim::Rng(1);
        for _ in 0..500 {
            let wishes = [(); SEATS].map(|()| Look::from_flair(rng.bits() as u16 & 0x0f0f));
            let looks = Look::share_out(wishes);
            assert!(Colour::ALL.iter().all(|&colour| looks.iter().any(|look| look.colour == colour)));
            for (seat, wish) in wishes.into_iter().enumerate() {
                let is_first = wishes[..seat].iter().all(|earlier| earlier.colour != wish.colour);
                assert!(wish.colour == Colour::Any || is_first == (looks[seat].colour == wish.colour));
                assert_eq!(Look::from_flair(wish.to_flair()), wish);
            }
        }
    }
}
