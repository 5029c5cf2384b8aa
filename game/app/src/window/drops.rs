//! Files that are dropped on the window, sorted by what they are for.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::screen::{FileKind, Screen};

const AVATARS: [&str; 6] = ["vrm", "glb", "gltf", "fbx", "vroid", "pmx"];
pub const MAPS: [&str; 17] = [
    "toml", "tif", "tiff", "hgt", "asc", "txt", "png", "jpg", "jpeg", "bmp", "tga", "webp", "exr", "raw",
    "r8", "r16", "r32",
];

/// Files that came together. In a browser the page has already begun on them, and these are only their names.
#[derive(Message)]
pub struct Dropped {
    pub kind: FileKind,
    #[cfg_attr(target_arch = "wasm32", expect(dead_code))]
    pub paths: Vec<PathBuf>,
}

pub fn plugin(app: &mut App) {
    app.add_message::<Dropped>().add_systems(PreUpdate, collect.pipe(sort));
}

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
}

#[cfg(not(target_arch = "wasm32"))]
fn collect(mut events: MessageReader<FileDragAndDrop>) -> Vec<PathBuf> {
    let dropped = |event: &FileDragAndDrop| match event {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(path_buf.clone()),
        _ => None,
    };
    events.read().filter_map(dropped).collect()
}

#[cfg(target_arch = "wasm32")]
fn collect() -> Vec<PathBuf> {
    crate::page::dropped_names().into_iter().map(PathBuf::from).collect()
}

fn sort(In(paths): In<Vec<PathBuf>>, screen: Res<State<Screen>>, mut dropped: MessageWriter<Dropped>) {
    if paths.is_empty() {
        return;
    }
    let any_is = |extensions: &[&str]| paths.iter().any(|path| has_extension(path, extensions));
    // What is not known by its name goes to the reader that has the most to say about it here.
    let kind = match screen.expected_file() {
        _ if any_is(&AVATARS) => FileKind::Avatar,
        _ if any_is(&["replay"]) => FileKind::Replay,
        Some(expected) => expected,
        None if any_is(&MAPS) => FileKind::Map,
        None => FileKind::Avatar,
    };
    #[cfg(target_arch = "wasm32")]
    crate::page::use_dropped(match kind {
        FileKind::Avatar => "avatar",
        FileKind::Map => "map",
        FileKind::Replay => "replay",
    });
    dropped.write(Dropped { kind, paths });
}
