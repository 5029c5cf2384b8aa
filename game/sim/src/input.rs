//! What a player asks for in one tick, and its eight bytes on the wire.

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

use crate::{Angle, Form, Fx, SEATS, Vec2};

/// How an ant is steered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Scheme {
    /// Four keys: forward, back and turning.
    Basic,
    /// Keys only, with running, sidesteps and a tilting view.
    Extended,
    /// The mouse looks and the keys move.
    #[default]
    Combined,
    /// A click says where to go, or whom to shove.
    Click,
}

impl Scheme {
    /// In the order in which they are offered.
    pub const ALL: [Self; 4] = [Self::Basic, Self::Extended, Self::Combined, Self::Click];

    /// In lower case, as flags and files have it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Basic => "basic",
            Self::Extended => "extended",
            Self::Combined => "combined",
            Self::Click => "click",
        }
    }
}

/// Where the player looks or wants to go. Always absolute, because prediction repeats it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Aim {
    /// No change.
    #[default]
    Hold,
    /// A direction to face.
    Look {
        /// Clockwise from north.
        yaw: Angle,
        /// Positive up.
        pitch: Angle,
    },
    /// A place to go to, or for a tank to fire at.
    Point(Vec2),
    /// Someone to chase.
    Seat(u8),
}

/// An [`Input`], unpacked. The default does nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Command {
    /// Up minus Down, within ±[`Command::FULL`].
    pub forward: i8,
    /// Right minus Left, within ±[`Command::FULL`].
    pub steer: i8,
    /// The dedicated sidestep keys: −1, 0 or 1.
    pub sidestep: i8,
    /// Run.
    pub fast: bool,
    /// Swaps turning and sidestepping.
    pub alt: bool,
    /// Shove, horn, fire or gust.
    pub action: bool,
    /// The one that is wanted. `None` keeps the present one.
    pub form: Option<Form>,
    /// Likewise.
    pub scheme: Option<Scheme>,
    /// Where to look or go.
    pub aim: Aim,
    /// Counts clicks from 1 to 3 and round again, so that a repeated input is not a new click.
    pub click: u8,
}

impl Command {
    /// An axis held all the way. Steps in between come from sticks.
    pub const FULL: i8 = 7;
}

/// A [`Command`] on the wire. All zeros does nothing, and every bit pattern is safe.
///
/// | byte | bits, lowest first |
/// |---|---|
/// | 0 | forward 4, steer 4 |
/// | 1 | sidestep 2, fast, alt, action, kind of aim 2, [special](Input::is_special) |
/// | 2 | form 3, scheme 3, click 2 |
/// | 3–7 | yaw 16 and pitch 16; or X 20 and Z 20, in 1/256 m; or a seat |
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Pod, Zeroable)]
#[repr(transparent)]
pub struct Input(pub [u8; 8]);

/// In byte 1.
const SPECIAL: u8 = 1 << 7;

impl Input {
    /// Whether the button for a jump or a boost is held. Rules 1 ignore it.
    pub fn is_special(self) -> bool {
        self.0[1] & SPECIAL != 0
    }

    /// With that button held, or not.
    pub fn with_special(mut self, is_held: bool) -> Self {
        self.0[1] = if is_held { self.0[1] | SPECIAL } else { self.0[1] & !SPECIAL };
        self
    }
}

/// Fractional bits dropped from a clicked coordinate.
const POINT_SHIFT: u32 = 24;
const POINT_LIMIT: i64 = (1 << 19) - 1;

impl From<Command> for Input {
    fn from(command: Command) -> Self {
        let coarse = |angle: Angle| i64::from(angle.0.wrapping_add(1 << 15) >> 16);
        let quantised = |metres: Fx| {
            let rounded = metres.to_bits().saturating_add(1 << (POINT_SHIFT - 1));
            (rounded >> POINT_SHIFT).clamp(-POINT_LIMIT, POINT_LIMIT) & 0xf_ffff
        };
        let (kind, aim) = match command.aim {
            Aim::Hold => (0, 0),
            Aim::Look { yaw, pitch } => (1, coarse(yaw) | coarse(pitch) << 16),
            Aim::Point(point) => (2, quantised(point.x) | quantised(point.z) << 20),
            Aim::Seat(seat) => (3, i64::from(seat)),
        };
        let fields = [
            (4, command.forward.clamp(-Command::FULL, Command::FULL).into()),
            (4, command.steer.clamp(-Command::FULL, Command::FULL).into()),
            (2, command.sidestep.signum().into()),
            (1, command.fast.into()),
            (1, command.alt.into()),
            (1, command.action.into()),
            (3, kind),
            (3, command.form.map_or(0, |form| form as i64 + 1)),
            (3, command.scheme.map_or(0, |scheme| scheme as i64 + 1)),
            (2, command.click.into()),
            (40, aim),
        ];
        let packed = fields.iter().rev().fold(0u64, |packed, &(width, value): &(u32, i64)| {
            packed << width | value as u64 & ((1 << width) - 1)
        });
        Self(packed.to_le_bytes())
    }
}

impl From<Input> for Command {
    fn from(input: Input) -> Self {
        let packed = u64::from_le_bytes(input.0);
        let signed = |at: u32, width: u32| (packed << (64 - at - width)) as i64 >> (64 - width);
        let unsigned = |at: u32, width: u32| (packed >> at) as u32 & ((1 << width) - 1);
        let choice = |at: u32| (unsigned(at, 3) as usize).wrapping_sub(1);
        let angle = |at: u32| Angle(unsigned(at, 16) << 16);
        let metres = |at: u32| Fx::from_bits(signed(at, 20) << POINT_SHIFT);
        Self {
            forward: (signed(0, 4) as i8).max(-Self::FULL),
            steer: (signed(4, 4) as i8).max(-Self::FULL),
            sidestep: (signed(8, 2) as i8).signum(),
            fast: unsigned(10, 1) == 1,
            alt: unsigned(11, 1) == 1,
            action: unsigned(12, 1) == 1,
            aim: match unsigned(13, 2) {
                0 => Aim::Hold,
                1 => Aim::Look { yaw: angle(24), pitch: angle(40) },
                2 => Aim::Point(Vec2::new(metres(24), metres(44))),
                _ => Aim::Seat((unsigned(24, 8) as usize % SEATS) as u8),
            },
            form: Form::ALL.get(choice(16)).copied(),
            scheme: Scheme::ALL.get(choice(19)).copied(),
            click: unsigned(22, 2) as u8,
        }
    }
}

/// An axis of a [`Command`] as a share from −1 to 1.
pub(crate) fn share(axis: i8) -> Fx {
    Fx::from_num(axis) / i64::from(Command::FULL)
}
