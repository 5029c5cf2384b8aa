//! Whether a window can be opened at all.

use bevy::render::settings::WgpuSettings;

/// Bevy panics without a display or a graphics adapter, so both are looked for first.
pub fn check() -> Result<(), String> {
    #[cfg(target_os = "linux")]
    {
        use std::os::unix::net::UnixStream;
        let variable = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
        let wayland = variable("WAYLAND_DISPLAY")
            .map(|name| std::path::Path::new(&variable("XDG_RUNTIME_DIR").unwrap_or_default()).join(name));
        let is_usable = match wayland {
            Some(socket) => UnixStream::connect(socket).is_ok(),
            None => variable("WAYLAND_SOCKET").is_some() || hold_x_server(),
        };
        if !is_usable {
            return Err(
                "there is no display to open a window on. Run this from a desktop session, or add --headless"
                    .into(),
            );
        }
    }
    let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
    descriptor.backends = WgpuSettings::default().backends.unwrap_or_default();
    let adapter = bevy::tasks::block_on(wgpu::Instance::new(descriptor).request_adapter(&Default::default()));
    adapter.map(drop).map_err(|_| {
        "no graphics driver was found. Install one for Vulkan, Metal or DirectX 12 (on Debian, mesa-vulkan-drivers), or add --headless".into()
    })
}

/// Connects, and stays connected: an X server whose last client leaves starts afresh, and refuses others meanwhile.
#[cfg(target_os = "linux")]
fn hold_x_server() -> bool {
    x11rb::connect(None).map(std::mem::forget).is_ok()
}
