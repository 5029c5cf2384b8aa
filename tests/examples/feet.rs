//! `cargo run --example feet [FILE…]`: how far the planted feet of the shipped characters, and of these VRM files, slide and float.

use antics_avatar::{Avatar, SHIPPED, bake, shipped};
use antics_tests::gait::walks;

fn main() {
    for name in SHIPPED.map(String::from).into_iter().chain(std::env::args().skip(1)) {
        let file = shipped(&name).map_or_else(|| std::fs::read(&name).unwrap(), Vec::from);
        let avatar = Avatar::decode(&bake(&file).unwrap().bytes).unwrap();
        println!("{name}, at 30, 60 and 144 frames a second");
        for walk in walks() {
            let footings = [30.0, 60.0, 144.0].map(|rate| walk.measure(&avatar, rate));
            let slide = footings.iter().map(|footing| footing.slide * 100.0).fold(0.0, f32::max);
            let float = footings.iter().map(|footing| footing.float_m * 100.0).fold(0.0, f32::max);
            println!("  {:<22} {slide:4.1}% of a stride, {float:4.1} cm off the ground", walk.name);
        }
    }
}
