//! Other systems, desktops and browsers. `cargo verify --platforms` prepares and runs these.

mod browsers;
mod desktops;
mod foreign;
