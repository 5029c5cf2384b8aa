//! The netcode with games other than Antics.

mod faulty;
mod limits;
mod pong;
#[path = "../../examples/pong/rules.rs"]
mod rules;
