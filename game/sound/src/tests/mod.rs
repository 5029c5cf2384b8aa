//! Nobody listens here, so these measure what is rendered.

mod effects;
mod matches;
mod measure;
mod mixing;
mod music;
mod rollbacks;
mod settings;
mod stage;
