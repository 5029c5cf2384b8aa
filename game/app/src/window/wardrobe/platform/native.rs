//! Threads, the system's file dialog, and a file for the avatar that is worn.

use std::fs;
use std::io;
use std::path::PathBuf;
use std::thread::{JoinHandle, spawn};

use antics_avatar::{Avatar, MAX_BAKED_BYTES};
use antics_rollback::Attachment;
use antics_rollback::storage::config_folder;
use antics_session::Party;

use crate::avatar_file::{self, Outfit};

#[derive(Default)]
pub struct Baker {
    dialog: Option<JoinHandle<Option<PathBuf>>>,
    /// Only the latest waits its turn, so that impatient clicks do not pile up in memory.
    wanted: Option<PathBuf>,
    baking: Option<JoinHandle<Result<Outfit, String>>>,
}

impl Baker {
    /// A file, or a shipped character's name.
    pub fn start(&mut self, source: impl Into<PathBuf>) {
        self.wanted = Some(source.into());
    }

    pub fn ask_for_a_file(&mut self) {
        let dialog =
            rfd::AsyncFileDialog::new().set_title("Choose an avatar").add_filter("VRM", &["vrm", "VRM"]);
        let ask = || bevy::tasks::block_on(dialog.pick_file()).map(|file| file.path().to_owned());
        self.dialog.get_or_insert_with(|| spawn(ask));
    }

    pub fn is_busy(&self) -> bool {
        self.wanted.is_some() || self.baking.is_some()
    }

    pub fn cancel(&mut self) {
        (self.wanted, self.baking) = (None, None);
    }

    pub fn poll(&mut self) -> Option<Result<Outfit, String>> {
        if let Some(Ok(Some(path))) = self.dialog.take_if(|thread| thread.is_finished()).map(JoinHandle::join)
        {
            self.wanted = Some(path);
        }
        let outcome = finish(&mut self.baking).filter(|_| self.wanted.is_none());
        if self.baking.is_none() {
            self.baking = self.wanted.take().map(|path| spawn(move || Ok(avatar_file::load(&path)?.0)));
        }
        outcome
    }
}

/// For one avatar from a peer at a time.
#[derive(Default)]
pub struct Decoder(Option<JoinHandle<Result<Avatar, String>>>);

impl Decoder {
    pub fn start(&mut self, attachment: Attachment) {
        self.0 = Some(spawn(move || Avatar::decode(attachment.bytes()).map_err(|error| error.to_string())));
    }

    pub fn poll(&mut self) -> Option<Result<Avatar, String>> {
        finish(&mut self.0)
    }
}

fn finish<T>(thread: &mut Option<JoinHandle<Result<T, String>>>) -> Option<Result<T, String>> {
    let finished = thread.take_if(|thread| thread.is_finished())?;
    Some(finished.join().unwrap_or_else(|_| Err("The avatar reader stopped on an error".into())))
}

fn path(index: usize) -> PathBuf {
    config_folder::<Party>().join(if index == 0 {
        "worn.avatar".into()
    } else {
        format!("worn-{}.avatar", index + 1)
    })
}

/// `None` for an ant.
pub fn recall(index: usize) -> Option<Result<Vec<u8>, String>> {
    let read = || antics_content::read_limited(&path(index), MAX_BAKED_BYTES.next_power_of_two() as u64);
    path(index).exists().then(|| read().map_err(|error| error.to_string()))
}

pub fn remember(index: usize, baked: Option<&[u8]>) -> io::Result<()> {
    let Some(baked) = baked else {
        return if path(index).exists() { fs::remove_file(path(index)) } else { Ok(()) };
    };
    fs::create_dir_all(config_folder::<Party>())?;
    // Through a temporary file, so that a crash or another window leaves a whole one.
    let temporary = path(index).with_extension(format!("{}.new", std::process::id()));
    fs::write(&temporary, baked)?;
    fs::rename(temporary, path(index))
}
