//! Elevation files and pictures of every format.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| antics_tests::hostile_maps::heightmap(data));
