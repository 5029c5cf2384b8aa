//! VRM files, through baking to a pose.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| antics_tests::hostile_avatars::reader(data));
