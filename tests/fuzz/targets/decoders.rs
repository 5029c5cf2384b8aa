//! States, levels, tuning, heightmaps, replays, scripts and typed text.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| antics_tests::hostile::decoders(data));
