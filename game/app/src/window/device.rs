//! What a player has in hand.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    /// With the mouse.
    #[default]
    Keys,
    Pad(Brand),
    Touch,
}

/// Whose letters or shapes a gamepad's buttons bear.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Brand {
    #[default]
    Xbox,
    PlayStation,
    Nintendo,
}

impl Device {
    /// Until something is pressed: a phone has its controls from the first frame.
    pub fn likeliest() -> Self {
        #[cfg(target_arch = "wasm32")]
        if crate::page::is_touch_first() {
            return Self::Touch;
        }
        Self::Keys
    }

    pub fn of_pad(pad: &bevy::prelude::Gamepad) -> Self {
        // USB vendor ids.
        Self::Pad(match pad.vendor_id() {
            Some(0x054c) => Brand::PlayStation,
            Some(0x057e) => Brand::Nintendo,
            _ => Brand::Xbox,
        })
    }

    pub fn is_pad(self) -> bool {
        matches!(self, Self::Pad(_))
    }
}
