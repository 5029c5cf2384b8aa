//! Baked avatars, as a peer would send them.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| antics_tests::hostile_avatars::decoder(data));
