//! `antics replay sound`.

use std::io::{self, Write};
use std::path::Path;

use antics_rollback::replay::{Cursor, Replay};
use antics_session::Party;
use antics_sim::TICKS_PER_SECOND;
use antics_sound::{Recording, Volumes};

use super::failure::Failure;
use super::output::WAV_FORMAT;

/// It makes 1.3 GB, of the 4 GB that a WAV file can hold.
const MAX_HOURS: u32 = 2;

/// As someone who follows `seat` would hear it.
pub(super) fn render(
    replay: &Replay<Party>,
    seat: usize,
    volumes: Volumes,
    path: &Path,
) -> Result<(), Failure> {
    let (first, last) = replay.span();
    if last - first > MAX_HOURS * 3600 * TICKS_PER_SECOND {
        return Err(Failure::BadInput(format!("the replay is longer than the limit of {MAX_HOURS} hours")));
    }
    let cannot_write = |error| Failure::Failed(format!("cannot write {}: {error}", path.display()));
    let mut file = hound::WavWriter::create(path, WAV_FORMAT).map_err(cannot_write)?;
    let (venue, mut cursor, mut recording) =
        (replay.world(), Cursor::default(), Recording::new(seat, volumes));
    let mut peak = 0;
    for position in (first..=last).filter(|&position| replay.skip_gap(position) == position) {
        let state = cursor.seek(replay, position);
        let party = state.party().map(|party| (party.arena(venue.arenas()), party));
        for &sample in recording.tick(&venue.field_of(&state).world, state.base(), party) {
            peak = peak.max(sample.unsigned_abs());
            file.write_sample(sample).map_err(cannot_write)?;
        }
    }
    let seconds = file.duration() as f32 / WAV_FORMAT.sample_rate as f32;
    file.finalize().map_err(cannot_write)?;
    Ok(writeln!(io::stdout(), "ok seconds={seconds:.1} peak={:.2}", f32::from(peak) / f32::from(i16::MAX))?)
}
