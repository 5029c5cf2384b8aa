//! Checksums over canonical bytes. A derived `Hash` would differ between wasm32 and x86-64.

use postcard::ser_flavors::Flavor;
use serde::Serialize;

/// FNV-1a over the value's postcard encoding, without allocating.
pub fn checksum(value: &(impl Serialize + ?Sized)) -> u64 {
    postcard::serialize_with_flavor(value, Fnv(0xcbf2_9ce4_8422_2325)).expect("plain data always encodes")
}

struct Fnv(u64);

impl Flavor for Fnv {
    type Output = u64;

    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        Ok(())
    }

    fn finalize(self) -> postcard::Result<u64> {
        Ok(self.0)
    }
}
