//! Every model, built in code. Each faces −Z and stands on Y = 0.

mod ant;
mod change;
mod cockpits;
mod hats;
mod part;
pub mod toys;
mod vehicles;

use antics_sim::Form;
pub use change::changing;
pub use cockpits::{controls, seat};
pub use part::{CREAM, DARK, Joint, Part};

use crate::window::look::Look;

pub fn model(form: Form, look: Look) -> Vec<Part> {
    match form {
        Form::Ant => ant::ant(look),
        Form::Car => vehicles::car(look),
        Form::Tank => vehicles::tank(look),
        Form::Plane => vehicles::plane(look),
    }
}
