//! Every number that shapes play. The values are in `assets/tuning.toml`; this file gives each
//! its allowed range, within which no arithmetic in the rules can overflow or divide by zero.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::Fx;

/// One number of the tuning, for a parser to fill or a checker to read.
pub struct TuningField<'a> {
    /// Its table in the file.
    pub section: &'static str,
    /// Its name in that table.
    pub key: &'static str,
    /// The least that is allowed.
    pub min: Fx,
    /// The most that is allowed.
    pub max: Fx,
    /// In the unit that the key ends with.
    pub value: &'a mut Fx,
}

macro_rules! sections {
    ($($name:ident { $($key:ident: $min:literal..=$max:literal,)* })*) => {$(
        #[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
        pub struct $name {
            $(pub $key: Fx,)*
        }

        impl $name {
            fn list<'a>(&'a mut self, section: &'static str, fields: &mut Vec<TuningField<'a>>) {
                $(fields.push(TuningField {
                    section,
                    key: stringify!($key),
                    min: const { Fx::lit(stringify!($min)) },
                    max: const { Fx::lit(stringify!($max)) },
                    value: &mut self.$key,
                });)*
            }
        }
    )*};
}

sections! {
    General {
        change_form_s: 0.1..=4,
        gentle_ground_deg: 1..=60,
        gravity_m_s2: 1..=100,
        knock_decay_m_s2: 1..=200,
        knock_limit_m_s: 1..=60,
        slide_limit_m_s: 1..=80,
        view_pitch_limit_deg: 5..=85,
        view_tilt_deg_s: 1..=360,
    }
    Hull {
        radius_m: 0.3..=2,
        stride_m: 0.1..=20,
        slides_from_deg: 1..=80,
        slide_m_s_per_gradient: 0..=100,
        shove_taken: 0..=3,
        points_per_s: 0..=20,
        action_cooldown_s: 0.1..=30,
    }
    Ant {
        walk_m_s: 0.5..=30,
        run_m_s: 0.5..=30,
        ramp_s: 0.01..=2,
        turn_deg_s: 10..=720,
        give_up_s: 0.1..=10,
        tumble_s: 0.02..=3,
        shove_reach_m: 0..=5,
        shove_m_s: 0..=60,
    }
    Drive {
        top_m_s: 1..=60,
        accel_per_s: 0.05..=20,
        reverse_top_m_s: 1..=60,
        reverse_accel_per_s: 0.05..=20,
        coast_m_s2: 0..=100,
        reverse_coast_m_s2: 0..=100,
        stopped_m_s: 0..=2,
        turn_deg_s: 10..=720,
        turn_ramp_s: 0.01..=2,
        rolls_from_deg: 0..=80,
        slope_m_s2_per_gradient: 0..=100,
        wheelbase_m: 0.5..=6,
        track_m: 0.5..=6,
    }
    Car {
        full_steering_m_s: 0.5..=60,
        ram_from_m_s: 0..=60,
        ram_share: 0..=3,
    }
    Tank {
        turret_deg_s: 10..=1440,
        min_range_m: 1..=200,
        max_range_m: 1..=200,
        shell_m_s: 10..=200,
        blast_radius_m: 0.5..=30,
        blast_m_s: 0..=60,
    }
    Plane {
        cruise_m_s: 10..=60,
        speed_ease_per_s: 0.05..=20,
        speed_lost_per_climb: 0..=2,
        turn_deg_s: 20..=360,
        turn_ease_per_s: 0.1..=20,
        climb_m_s: 1..=40,
        climb_ease_per_s: 0.1..=20,
        bank_deg: 0..=80,
        floor_m: 1..=30,
        ceiling_above_peak_m: 35..=200,
        downdraft_radius_m: 0.5..=30,
        downdraft_depth_m: 1..=100,
        downdraft_m_s: 0..=60,
    }
    Hill {
        radius_m: 2..=50,
        move_every_s: 5..=600,
        warning_s: 0..=600,
        winning_points: 1..=10000,
        time_limit_s: 5..=1000,
    }
}

macro_rules! tuning {
    ($(#[$attribute:meta])* { $($section:ident: $kind:ident,)* }) => {
        $(#[$attribute])*
        #[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
        pub struct Tuning {
            $(
                /// The table of this name.
                pub $section: $kind,
            )*
        }

        impl Tuning {
            /// Every number, with its name and range.
            pub fn fields(&mut self) -> Vec<TuningField<'_>> {
                let mut fields = Vec::new();
                $(self.$section.list(stringify!($section), &mut fields);)*
                fields
            }
        }
    };
}

pub(crate) use {sections, tuning};

tuning! {
    /// Every number that shapes play, by the tables of `assets/tuning.toml`, which says what each does.
    {
        general: General,
        ant_hull: Hull,
        ant: Ant,
        car_hull: Hull,
        car_drive: Drive,
        car: Car,
        tank_hull: Hull,
        tank_drive: Drive,
        tank: Tank,
        plane_hull: Hull,
        plane: Plane,
        hill: Hill,
    }
}

impl TuningField<'_> {
    /// Whether its value is allowed.
    pub fn is_in_range(&self) -> bool {
        (self.min..=self.max).contains(self.value)
    }
}
