//! A peer's datagrams, through our socket into GGRS.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| antics_tests::hostile::peer(antics_session::Channel::Unreliable, data));
