//! The page's workers, and local storage for the avatar that is worn.

use std::io;

use antics_avatar::Avatar;
use antics_rollback::Attachment;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use crate::avatar_file::Outfit;
use crate::page::{self, Finished};

fn key(index: usize) -> String {
    if index == 0 { "antics.avatar".into() } else { format!("antics.avatar.{}", index + 1) }
}

#[derive(Default)]
pub struct Baker;

impl Baker {
    /// A shipped character's name.
    pub fn start(&mut self, source: &str) {
        page::bake_shipped_avatar(source);
    }

    pub fn is_busy(&self) -> bool {
        page::is_working(page::BAKING)
    }

    pub fn cancel(&mut self) {
        page::cancel_work(page::BAKING);
    }

    pub fn poll(&mut self) -> Option<Result<Outfit, String>> {
        let finished = page::take_work(page::BAKING)?;
        let attachment = Attachment::new(finished.baked().unwrap_or_default());
        Some(avatar_of(&finished).map(|avatar| Outfit { attachment, avatar: avatar.into() }))
    }
}

/// For one avatar from a peer at a time. A panic cannot be caught here, but in a worker it costs only the worker.
#[derive(Default)]
pub struct Decoder;

impl Decoder {
    pub fn start(&mut self, attachment: Attachment) {
        page::decode_avatar(attachment.bytes());
    }

    pub fn poll(&mut self) -> Option<Result<Avatar, String>> {
        page::take_work(page::DECODING).as_ref().map(avatar_of)
    }
}

fn avatar_of(finished: &Finished) -> Result<Avatar, String> {
    finished.result().and_then(|plain| Avatar::from_plain_bytes(&plain)).ok_or_else(|| finished.message())
}

/// `None` for an ant.
pub fn recall(index: usize) -> Option<Result<Vec<u8>, String>> {
    let text = page::local_storage()?.get_item(&key(index)).ok()??;
    Some(BASE64_STANDARD.decode(text).map_err(|_| "it is damaged".into()))
}

pub fn remember(index: usize, baked: Option<&[u8]>) -> io::Result<()> {
    let stored = page::local_storage().and_then(|storage| match baked {
        Some(baked) => storage.set_item(&key(index), &BASE64_STANDARD.encode(baked)).ok(),
        None => storage.remove_item(&key(index)).ok(),
    });
    stored.ok_or(io::Error::other("this browser's storage is full or turned off"))
}
