//! Every model, built in code. Each faces −Z and stands on Y = 0.

mod ant;
mod change;
mod cockpits;
mod part;
mod props;
pub mod toys;
mod vehicles;

use antics_sim::Form;
use bevy::prelude::*;
pub use change::changing;
pub use cockpits::{controls, seat};
pub use part::{Joint, Part};
pub use props::prop;

pub fn model(form: Form, colour: Vec3) -> Vec<Part> {
    match form {
        Form::Ant => ant::ant(colour),
        Form::Car => vehicles::car(colour),
        Form::Tank => vehicles::tank(colour),
        Form::Plane => vehicles::plane(colour),
    }
}
