//! A peer's room messages, states and spectator stream.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| antics_tests::hostile::peer(antics_session::Channel::Reliable, data));
