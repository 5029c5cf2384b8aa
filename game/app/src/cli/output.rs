//! Files that a command writes. None of them may cost the user another file.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use antics_rollback::replay::Replay;
use antics_session::Party;
use image::ImageDecoder;
use image::codecs::png::PngDecoder;

use super::failure::Failure;

/// More than any report, and enough to judge the other kinds by.
const INSPECTED_BYTES: u64 = 16 << 20;

pub(super) const WAV_FORMAT: hound::WavSpec = hound::WavSpec {
    channels: 2,
    sample_rate: antics_sound::SAMPLE_RATE,
    bits_per_sample: 16,
    sample_format: hound::SampleFormat::Int,
};

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Picture,
    Replay,
    Report,
    Checksums,
    Sound,
}

impl Kind {
    fn name(self) -> &'static str {
        match self {
            Self::Picture => "a PNG image in colour",
            Self::Replay => "an Antics replay",
            Self::Report => "an Antics report",
            Self::Checksums => "a list of checksums",
            Self::Sound => "a WAV file of this command's kind",
        }
    }

    fn describes(self, bytes: &[u8]) -> bool {
        match self {
            // A grey one is somebody's heightmap.
            Self::Picture => {
                PngDecoder::new(io::Cursor::new(bytes)).is_ok_and(|png| png.color_type().has_color())
            }
            Self::Sound => hound::WavReader::new(bytes).is_ok_and(|wav| wav.spec() == WAV_FORMAT),
            Self::Replay => Replay::<Party>::has_magic(bytes),
            Self::Report => serde_json::from_slice::<serde_json::Value>(bytes).is_ok_and(|report| {
                report.get("ticks").is_some() && report.get("checksums").or(report.get("checksum")).is_some()
            }),
            Self::Checksums => bytes.chunks(17).all(|line| line.iter().take(16).all(u8::is_ascii_hexdigit)),
        }
    }
}

/// Refuses a bad path before the work is done, not after. Every file is left as it is.
pub(super) fn check(outputs: &[(Option<&Path>, Kind)], inputs: &[PathBuf]) -> Result<(), Failure> {
    let mut created = Vec::new();
    let mut earlier = Vec::new();
    let verdict =
        outputs.iter().filter_map(|(path, kind)| Some(((*path)?, *kind))).try_for_each(|(path, kind)| {
            let refuse = |why: String| Failure::BadInput(format!("cannot write {}: {why}", path.display()));
            if is_stream(path) {
                return Ok(());
            }
            let existed = path.exists();
            File::options()
                .append(true)
                .create(true)
                .open(path)
                .map_err(|error| refuse(error.to_string()))?;
            // Through any link, which must itself stay.
            created.extend(path.canonicalize().ok().filter(|_| !existed));
            let is_same = |other: &Path| same_file::is_same_file(path, other).unwrap_or(false);
            if inputs.iter().any(|input| input.is_file() && is_same(input)) {
                return Err(refuse("it is one of this command's inputs. Choose another name".into()));
            }
            if earlier.iter().copied().any(is_same) {
                return Err(refuse("it is named for two outputs. Choose another name for one".into()));
            }
            earlier.push(path);
            let mut bytes = Vec::new();
            File::open(path).and_then(|file| file.take(INSPECTED_BYTES).read_to_end(&mut bytes)).ok();
            if !bytes.is_empty() && !kind.describes(&bytes) {
                return Err(refuse(format!(
                    "it exists and is not {}. Choose another name, or delete it",
                    kind.name()
                )));
            }
            Ok(())
        });
    created.into_iter().try_for_each(std::fs::remove_file)?;
    verdict
}

/// A device or a pipe holds nothing to lose, and opening a pipe to look would end its reader.
/// `/dev/stdout` counts even where it leads to a file.
fn is_stream(path: &Path) -> bool {
    let is_descriptor =
        ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"].iter().any(|name| path.starts_with(name));
    is_descriptor || path.metadata().is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
}

pub(super) fn write_file(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    std::fs::write(path, bytes)
        .map_err(|error| Failure::Failed(format!("cannot write {}: {error}", path.display())))
}

pub(super) fn write_json(path: &Path, value: &impl serde::Serialize) -> Result<(), Failure> {
    write_file(path, &[serde_json::to_vec_pretty(value).map_err(io::Error::from)?, vec![b'\n']].concat())
}
