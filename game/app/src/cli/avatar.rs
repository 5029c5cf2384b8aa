//! `antics avatar check`.

use std::io::{self, Write};
use std::path::PathBuf;

use super::failure::Failure;
use crate::avatar_file;

#[derive(clap::Subcommand)]
pub enum AvatarCommand {
    /// Print an avatar's author and terms, and what baking it reduced
    Check {
        /// A VRM file, or ladybird or sprout
        file: PathBuf,
    },
}

impl AvatarCommand {
    pub(super) fn run(self) -> Result<(), Failure> {
        let Self::Check { file } = self;
        let (outfit, baked) = avatar_file::load(&file).map_err(Failure::BadInput)?;
        let (avatar, mut output) = (&outfit.avatar, io::stdout().lock());
        writeln!(output, "avatar: {}", avatar.terms)?;
        for reduction in &baked.reductions {
            writeln!(output, "reduced {reduction}")?;
        }
        writeln!(
            output,
            "ok vrm={} triangles={} joints={} bytes={} hash={}",
            baked.vrm_version,
            avatar.triangles(),
            avatar.joints(),
            baked.bytes.len(),
            antics_rollback::hex(outfit.attachment.fingerprint())
        )?;
        Ok(())
    }
}
