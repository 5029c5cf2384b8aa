//! One layer of a sound, as data.

/// A value that moves quickly at first, and settles.
#[derive(Clone, Copy)]
pub struct Sweep {
    from: f32,
    to: f32,
    seconds: f32,
}

pub const fn sweep(from: f32, to: f32, seconds: f32) -> Sweep {
    Sweep { from, to, seconds }
}

pub const fn steady(value: f32) -> Sweep {
    sweep(value, value, 1.0)
}

impl Sweep {
    pub fn at(self, seconds: f32) -> f32 {
        let left = (1.0 - seconds / self.seconds).max(0.0);
        self.to + (self.from - self.to) * left * left
    }
}

#[derive(Clone, Copy)]
pub enum Wave {
    Sine,
    /// Through a low-pass filter, with this cutoff in hertz.
    Saw(Sweep),
    /// Likewise.
    Square(Sweep),
    /// A sine whose phase is bent by another. Whole ratios sound like wood or strings, and others like metal.
    Bell {
        ratio: f32,
        /// In radians.
        depth: Sweep,
    },
    /// A band around the pitch. A width of 2 is a broad hiss, and 0.1 nearly whistles.
    Noise {
        width: f32,
    },
}

/// A periodic change, as a share of what it changes.
#[derive(Clone, Copy, Default)]
pub struct Waver {
    pub depth: f32,
    pub hertz: f32,
}

#[derive(Clone, Copy)]
pub struct Tone {
    pub wave: Wave,
    /// Roughly its peak, where 1 is full scale.
    pub level: f32,
    /// In hertz, or if the tone plays notes, as a multiple of each note's.
    pub pitch: Sweep,
    pub delay_s: f32,
    pub attack_s: f32,
    /// At full level. A tone that holds at all holds a note for as long as that is written.
    pub hold_s: f32,
    /// Until silence.
    pub decay_s: f32,
    pub vibrato: Waver,
    pub tremolo: Waver,
    /// For an effect that is a jingle: a line of notes, and the length of each step.
    pub notes: &'static str,
    pub step_s: f32,
}

/// It is struck, and dies away over `decay_s`.
pub const fn tone(wave: Wave, pitch: Sweep, level: f32, decay_s: f32) -> Tone {
    let still = Waver { depth: 0.0, hertz: 0.0 };
    Tone {
        wave,
        level,
        pitch,
        delay_s: 0.0,
        attack_s: 0.0,
        hold_s: 0.0,
        decay_s,
        vibrato: still,
        tremolo: still,
        notes: "",
        step_s: 0.0,
    }
}

pub const fn noise(width: f32, pitch: Sweep, level: f32, decay_s: f32) -> Tone {
    tone(Wave::Noise { width }, pitch, level, decay_s)
}

impl Tone {
    pub const fn after(self, delay_s: f32) -> Self {
        Self { delay_s, ..self }
    }

    pub const fn swell(self, attack_s: f32) -> Self {
        Self { attack_s, ..self }
    }

    pub const fn hold(self, hold_s: f32) -> Self {
        Self { hold_s, ..self }
    }

    pub const fn level(self, level: f32) -> Self {
        Self { level, ..self }
    }

    pub const fn vibrato(self, depth: f32, hertz: f32) -> Self {
        Self { vibrato: Waver { depth, hertz }, ..self }
    }

    pub const fn tremolo(self, depth: f32, hertz: f32) -> Self {
        Self { tremolo: Waver { depth, hertz }, ..self }
    }

    pub const fn playing(self, notes: &'static str, step_s: f32) -> Self {
        Self { notes, step_s, ..self }
    }
}
