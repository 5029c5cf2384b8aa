//! OpenEXR, as terrain tools and renderers export it: one channel, or a grey picture.

use exr::meta::MetaData;
use exr::meta::header::Header;
use exr::prelude::{ReadChannels, ReadLayers, ReadSpecificChannel, Text, Vec2, read};

use super::Source;
use crate::ContentError;
use crate::heightmap::raster::{Raster, check_sides, elevation};

/// The likeliest to hold the heights come first.
const CHANNELS: [&str; 5] = ["height", "Y", "R", "V", "Z"];
/// Every channel of a block is unpacked, so more would take much memory.
const MAX_CHANNELS: usize = 32;
const MAX_BLOCK_SAMPLES: usize = 1 << 26;

pub(super) fn decode(source: &mut dyn Source) -> Result<Raster, ContentError> {
    let unreadable =
        |error| ContentError(format!("not a readable EXR image ({error}). Export it with ZIP compression"));
    let headers = MetaData::read_from_buffered(&mut *source, false).map_err(unreadable)?.headers;
    headers.iter().try_for_each(check)?;
    let channel =
        headers.first().and_then(channel_of).ok_or_else(|| ContentError::of("it has no channel"))?;

    source.rewind().map_err(ContentError::of)?;
    let channels = read().no_deep_data().largest_resolution_level().specific_channels().required(channel);
    let into_grid = channels.collect_pixels(
        |size: Vec2<usize>, _| (size.width(), vec![f32::NAN; size.area()]),
        |(columns, heights): &mut (usize, Vec<f32>), at: Vec2<usize>, (height,): (f32,)| {
            if let Some(place) = heights.get_mut(at.y() * *columns + at.x()) {
                *place = height;
            }
        },
    );
    // Without it, a file that is cut short would pass for one with no data in the south.
    let strictly = into_grid.first_valid_layer().all_attributes().non_parallel().pedantic();
    let (columns, heights) =
        strictly.from_buffered(source).map_err(unreadable)?.layer_data.channel_data.pixels;
    Ok(Raster::of(columns, heights, |height| elevation(height, f32::NAN)))
}

fn check(header: &Header) -> Result<(), ContentError> {
    check_sides(header.layer_size.width(), header.layer_size.height())?;
    let (block, channels) = (header.max_block_pixel_size(), header.channels.list.len());
    if channels > MAX_CHANNELS
        || block.width().saturating_mul(block.height()) > MAX_BLOCK_SAMPLES / channels.max(1)
    {
        return Err(ContentError::of(
            "it has too many channels, or too large tiles. Export the heights alone",
        ));
    }
    Ok(())
}

fn channel_of(header: &Header) -> Option<Text> {
    let rank = |name: &&Text| {
        // A renderer puts its layer's name in front.
        let name = name.to_string();
        let own = name.rsplit('.').next().unwrap_or_default();
        let place = CHANNELS.iter().position(|likely| likely.eq_ignore_ascii_case(own));
        (own == "A", place.unwrap_or(CHANNELS.len()))
    };
    header.channels.list.iter().map(|channel| &channel.name).min_by_key(rank).cloned()
}
