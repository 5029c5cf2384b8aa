//! The numbers of rules 2, with their allowed ranges. The values are in `assets/party.toml`.
//!
//! A key that rules 1 have too means the same here, and has a shipped value of its own.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::tuning::{sections, tuning};
use crate::{Form, Fx, TuningField};

sections! {
    General {
        knock_limit_m_s: 1..=60,
    }
    Hull {
        shove_taken: 0..=3,
        points_per_s: 0..=20,
        action_cooldown_s: 0.1..=30,
    }
    Hits {
        wind_up_s: 0.14..=1,
        wobble_per_m_s: 0..=1,
        wobble_fade_per_s: 0..=10,
        wobble_throw: 0..=5,
        launch_from_m_s: 1..=100,
        launch_lift: 0..=1,
        guard_s: 0.2..=5,
        guard_share: 0..=1,
        credit_s: 0.1..=20,
        exposed_share: 1..=5,
    }
    Ant {
        shove_m_s: 0..=60,
        charge_s: 0.1..=3,
        charged_share: 1..=5,
        lunge_m_s: 0..=20,
        against_tanks: 0..=10,
        jump_m_s: 1..=30,
        jump_every_s: 0.1..=10,
    }
    Car {
        ram_share: 0..=3,
        ram_s: 0.1..=2,
        ram_reach_m: 0.1..=5,
        surge_m_s: 0..=30,
    }
    Tank {
        blast_radius_m: 0.5..=30,
        blast_m_s: 0..=60,
    }
    Plane {
        downdraft_radius_m: 0.5..=30,
        downdraft_m_s: 0..=60,
    }
    Boost {
        pace: 1..=2,
        lasts_s: 0.1..=10,
        every_s: 0.1..=60,
    }
    Pickups {
        regrow_s: 1..=600,
        lasts_s: 1..=60,
        sugar_pace: 1..=2,
        pepper_share: 1..=5,
        sap_pace: 0.1..=1,
        sap_radius_m: 1..=20,
    }
    Round {
        countdown_s: 0.1..=10,
        sudden_death_s: 1..=300,
        over_s: 0.1..=60,
        standings_s: 1..=60,
    }
    Hill {
        winning_points: 1..=10000,
        time_limit_s: 5..=1000,
        shrinks_to: 0.2..=1,
        crowded_share: 0..=1,
        ring_out_points: 0..=100,
        lockout_s: 0..=30,
    }
    Race {
        laps: 1..=20,
        lap_limit_s: 5..=300,
        grace_s: 1..=300,
        lost_s: 4..=120,
        tailwind_per_gate: 0..=1,
    }
    Ball {
        time_limit_s: 5..=1000,
        winning_goals: 1..=100,
        radius_m: 0.5..=4,
        bounce: 0..=0.9,
        drag_per_s: 0..=10,
        strike_share: 0..=3,
        dead_s: 1..=60,
    }
}

tuning! {
    /// What rules 2 add to [`crate::Tuning`], by the tables of `assets/party.toml`, which says what each does.
    #[non_exhaustive]
    {
        general: General,
        ant_hull: Hull,
        car_hull: Hull,
        tank_hull: Hull,
        plane_hull: Hull,
        hits: Hits,
        ant: Ant,
        car: Car,
        tank: Tank,
        plane: Plane,
        boost: Boost,
        pickups: Pickups,
        round: Round,
        hill: Hill,
        race: Race,
        ball: Ball,
    }
}

impl Tuning {
    /// The numbers that every form has.
    pub fn hull(&self, form: Form) -> &Hull {
        match form {
            Form::Ant => &self.ant_hull,
            Form::Car => &self.car_hull,
            Form::Tank => &self.tank_hull,
            Form::Plane => &self.plane_hull,
        }
    }
}
