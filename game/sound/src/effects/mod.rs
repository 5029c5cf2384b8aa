//! The effects: their list, what each is made of, and how they wait for the mixer.

mod bodies;
pub mod effect;
mod jingles;
pub mod player;
mod recipe;
