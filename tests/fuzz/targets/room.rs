//! A peer's room messages, states and spectator stream.

#![no_main]

use antics_rollback::Channel;

libfuzzer_sys::fuzz_target!(|data: &[u8]| antics_tests::hostile::peer(Channel::Reliable, data));
