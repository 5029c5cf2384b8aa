//! Free roam.

use bevy::prelude::*;

use super::ball;
use super::board::{Board, Scene};

pub const INTRODUCTION: (&str, &str) =
    ("Free roam", "No score and no clock: try every form, and kick the pea about.");

pub fn board(scene: Scene) -> Board {
    Board { signposts: ball::to_the_pea(scene.state).into_iter().collect(), ..default() }
}
