//! The window: everything seen, heard and pressed. It reads the match and never writes to it.
//!
//! Each module imports only from its own group and those above it, and never in a ring. `launch.rs` puts them together.

// What everything is made of.
mod bindings;
mod device;
mod lab;
mod look;
mod profile;
mod quality;
mod schedule;
mod screen;
mod settings;
mod shared;
mod toast;

// What plugins share.
mod drops;
mod frame;
mod library;
mod modes;
mod player;
mod servers;
mod wardrobe;

// Plugins.
mod coach;
mod connect;
mod feed;
#[cfg(not(target_arch = "wasm32"))]
mod fit;
mod fullscreen;
mod gamepads;
mod input;
mod jolts;
mod looks;
mod settings_file;
mod sofa;
mod sound;
mod split;
mod ui;
mod view;

// What is drawn over the view.
mod panels;

mod hud;

mod screens;

// What watches all of it, and starts it.
mod adapt;
#[cfg(not(target_arch = "wasm32"))]
pub mod display;
mod engine;
mod idle;
pub mod launch;
mod probe;
mod recovery;
mod rest;
