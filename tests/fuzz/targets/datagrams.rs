//! A peer's datagrams, through our socket into GGRS.

#![no_main]

use antics_rollback::Channel;

libfuzzer_sys::fuzz_target!(|data: &[u8]| antics_tests::hostile::peer(Channel::Unreliable, data));
