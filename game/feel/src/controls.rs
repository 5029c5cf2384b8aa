//! Buttons, sticks and the mouse to one [`Input`] a tick.

use antics_sim::{
    Aim, Angle, Body, Command, Form, Fx, Input, Scheme, State, TICKS_PER_SECOND, Vec2, World, pitch_for_range,
};
use serde::{Deserialize, Serialize};

/// Its bit among those of the [`Button`]s.
const SPECIAL: u16 = 1 << 15;
/// How much the view narrows, and the mouse slows, while zoomed.
const ZOOM: f32 = 2.5;

/// What a key, a mouse button, a pad button or a touch can be bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Button {
    /// Forward. In a plane, dive.
    Up,
    /// Back. In a plane, climb.
    Down,
    /// Turn or sidestep, as the scheme has it.
    Left,
    /// Likewise.
    Right,
    /// Always a sidestep.
    StepLeft,
    /// Likewise.
    StepRight,
    /// Run, while held.
    Fast,
    /// Each press turns running on or off.
    LatchFast,
    /// Swaps turning and sidestepping, while held.
    Alt,
    /// Look up.
    TiltUp,
    /// Look down.
    TiltDown,
    /// Shove, horn, fire or gust.
    Action,
    /// A tank's sight, while held.
    Zoom,
}

/// Where the player is looking this instant, in radians. The camera uses it without waiting for a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Gaze {
    /// Clockwise from north, where the mouse sets it outright.
    pub yaw: Option<f32>,
    /// Otherwise, clockwise from the body's heading.
    pub glance: f32,
    /// Positive up.
    pub pitch: f32,
    /// 1 when not zoomed.
    pub zoom: f32,
}

/// What one player's devices have asked for, from which each tick takes an [`Input`].
#[derive(Default)]
pub struct Controls {
    /// How an ant is steered.
    pub scheme: Scheme,
    /// Up climbs and Down dives.
    pub invert_flight: bool,
    /// Right and forward, each from −1 to 1.
    pub stick: glam::Vec2,
    /// The ground under the cursor, where a tank aims in the click scheme.
    pub pointer: Option<Vec2>,
    /// By [`Button`].
    held: u16,
    /// Pressed since the last input, so that a tap between two ticks, or during a stall, counts once.
    tapped: u16,
    is_fast_latched: bool,
    wanted_form: Option<Form>,
    click: (Aim, u8),
    /// The form at the last input, which decides what the mouse does.
    form: Form,
    /// Degrees. Doubles, so that a sweep adds up the same however many frames it is cut into.
    yaw: Option<f64>,
    glance: f64,
    pitch: f64,
    pitch_limit: f64,
    /// The match and tick of the last input.
    last_moment: Option<(u64, u32)>,
}

impl Controls {
    /// A press that is released before the next tick still counts once.
    pub fn set(&mut self, button: Button, is_down: bool) {
        self.set_bit(1 << button as u16, is_down);
    }

    /// Likewise, for the button that jumps or boosts.
    pub fn set_special(&mut self, is_down: bool) {
        self.set_bit(SPECIAL, is_down);
    }

    fn set_bit(&mut self, bit: u16, is_down: bool) {
        if is_down && self.held & bit == 0 {
            self.tapped |= bit;
            self.is_fast_latched ^= bit == 1 << Button::LatchFast as u16;
        }
        self.held = if is_down { self.held | bit } else { self.held & !bit };
    }

    /// For when the keys can no longer be seen going up: focus is lost, or a menu opens.
    pub fn release_all(&mut self) {
        (self.held, self.tapped, self.stick) = (0, 0, glam::Vec2::ZERO);
    }

    /// Forgets where the player was looking and going, for a body that is new to them.
    pub fn reset(&mut self) {
        *self = Self {
            scheme: self.scheme,
            invert_flight: self.invert_flight,
            is_fast_latched: self.is_fast_latched,
            ..Self::default()
        };
    }

    /// It stays wanted until the body can change.
    pub fn want_form(&mut self, form: Form) {
        self.wanted_form = Some(form);
    }

    /// The latest that was asked for.
    pub fn wanted_form(&self) -> Option<Form> {
        self.wanted_form
    }

    /// Sends the ant to a point or after a seat.
    pub fn click(&mut self, aim: Aim) {
        if self.form == Form::Ant {
            self.click = (aim, self.click.1 % 3 + 1);
        }
    }

    /// Whether the mouse turns the view, and so wants capturing.
    pub fn uses_mouse_look(&self) -> bool {
        self.scheme == Scheme::Combined || self.form == Form::Tank && self.scheme != Scheme::Click
    }

    /// Turns the view, as a mouse does.
    pub fn look(&mut self, right_deg: f64, up_deg: f64) {
        if self.uses_mouse_look() && (right_deg + up_deg).is_finite() {
            let zoom = f64::from(self.gaze().zoom);
            self.turn_view(right_deg / zoom, up_deg / zoom);
        }
    }

    /// For the camera of this frame.
    pub fn gaze(&self) -> Gaze {
        let is_zoomed = self.held & 1 << Button::Zoom as u16 != 0 && self.uses_mouse_look();
        Gaze {
            yaw: self.yaw.map(|yaw| (yaw + self.glance).to_radians() as f32),
            glance: self.glance.to_radians() as f32,
            pitch: self.pitch.to_radians() as f32,
            zoom: if is_zoomed { ZOOM } else { 1.0 },
        }
    }

    /// [`Controls::next_input`] for a seat, which also notices when its body is new to the player: in
    /// another match, or after a bot has had it. The old view would otherwise turn it round.
    pub fn next_input_in(&mut self, world: &World, state: &State, seat: usize) -> Input {
        let has_moved_on =
            |(seed, tick): (u64, u32)| seed != state.seed || tick.abs_diff(state.tick) > TICKS_PER_SECOND;
        if self.last_moment.is_some_and(has_moved_on) {
            self.reset();
        }
        self.last_moment = Some((state.seed, state.tick));
        self.next_input(world, &state.seats[seat].body)
    }

    /// The input for the next tick. Call it exactly once for each.
    pub fn next_input(&mut self, world: &World, body: &Body) -> Input {
        let down = self.held | std::mem::take(&mut self.tapped);
        let is = |button: Button| down & 1 << button as u16 != 0;
        let keys = |plus, minus| i8::from(is(plus)) - i8::from(is(minus));
        let axis = |plus, minus, stick: f32| {
            ((f32::from(keys(plus, minus)) + stick).clamp(-1.0, 1.0) * f32::from(Command::FULL)).round() as i8
        };
        let is_inverted = self.invert_flight && body.form == Form::Plane;
        let mut command = Command {
            forward: axis(Button::Up, Button::Down, self.stick.y) * if is_inverted { -1 } else { 1 },
            steer: axis(Button::Right, Button::Left, self.stick.x),
            sidestep: keys(Button::StepRight, Button::StepLeft),
            // A stick sets the pace itself, up to a run.
            fast: (is(Button::Fast) != self.is_fast_latched) || self.stick != glam::Vec2::ZERO,
            alt: is(Button::Alt),
            action: is(Button::Action),
            form: self.wanted_form,
            scheme: Some(self.scheme),
            ..Command::default()
        };
        self.follow_body(world, body);
        self.look_by_keys(world, &command, keys(Button::TiltUp, Button::TiltDown));
        (command.aim, command.click) = self.aim(world, body);
        Input::from(command).with_special(down & SPECIAL != 0)
    }

    fn follow_body(&mut self, world: &World, body: &Body) {
        self.pitch_limit = world.tuning().general.view_pitch_limit_deg.to_num();
        if std::mem::replace(&mut self.form, body.form) != body.form {
            (self.glance, self.pitch, self.click.0) = (0.0, 0.0, Aim::Hold);
        }
        if self.scheme != Scheme::Click {
            self.click.0 = Aim::Hold;
        }
        if self.form == Form::Ant && self.scheme == Scheme::Combined {
            let turned = std::mem::take(&mut self.glance);
            self.yaw = Some((self.yaw.unwrap_or(body.heading.degrees().to_num()) + turned).rem_euclid(360.0));
        } else {
            self.yaw = None;
        }
        match (self.form, self.scheme) {
            (Form::Ant, Scheme::Basic | Scheme::Click) => (self.glance, self.pitch) = (0.0, 0.0),
            (Form::Ant | Form::Tank, _) => {}
            // A glance from a car or a plane drifts back to the front.
            _ => (self.glance, self.pitch) = (self.glance * 0.96, self.pitch * 0.96),
        }
    }

    fn look_by_keys(&mut self, world: &World, command: &Command, tilt: i8) {
        let tuning = world.tuning();
        let pace = if command.fast { tuning.ant.run_m_s / tuning.ant.walk_m_s } else { Fx::ONE };
        let per_tick = |rate: Fx| (rate * pace).to_num::<f64>() / f64::from(TICKS_PER_SECOND);
        let turn = if command.alt && self.yaw.is_some() {
            f64::from(command.steer) / f64::from(Command::FULL)
        } else {
            0.0
        };
        let can_tilt = self.form == Form::Tank || matches!(self.scheme, Scheme::Extended | Scheme::Combined);
        let tilt = if can_tilt { f64::from(tilt) } else { 0.0 };
        self.turn_view(
            turn * per_tick(tuning.ant.turn_deg_s),
            tilt * per_tick(tuning.general.view_tilt_deg_s),
        );
    }

    fn turn_view(&mut self, right_deg: f64, up_deg: f64) {
        self.glance = (self.glance + right_deg + 180.0).rem_euclid(360.0) - 180.0;
        // Before the first tick the limit is not known; that tick applies it.
        let limit = if self.pitch_limit > 0.0 { self.pitch_limit } else { 90.0 };
        self.pitch = (self.pitch + up_deg).clamp(-limit, limit);
    }

    fn aim(&self, world: &World, body: &Body) -> (Aim, u8) {
        let angle = |degrees: f64| Angle::from_degrees(Fx::from_num(degrees));
        let look = |yaw: Angle| (Aim::Look { yaw: yaw + angle(self.glance), pitch: angle(self.pitch) }, 0);
        match (self.form, self.scheme, self.pointer) {
            (Form::Ant, Scheme::Click, _) => self.click,
            (Form::Ant, Scheme::Combined, _) => look(angle(self.yaw.unwrap_or_default())),
            // The yaw is unused here, and a constant one costs no traffic.
            (Form::Ant, Scheme::Extended, _) => look(Angle::ZERO),
            (Form::Tank, Scheme::Click, Some(pointer)) => {
                let offset = pointer - body.position;
                (Aim::Look { yaw: offset.heading(), pitch: pitch_for_range(world, offset.length()) }, 0)
            }
            (Form::Tank, ..) => look(body.heading),
            _ => (Aim::Hold, 0),
        }
    }
}
