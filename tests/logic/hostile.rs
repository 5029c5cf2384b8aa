//! The fuzz targets, on a quick seeded sample. Their only failure is a panic.

use antics_rollback::Channel;
use antics_rollback::testing::Conditions;
use antics_tests::hostile;
use antics_tests::table::playing;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::seeded;

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn no_bytes_crash_a_decoder(data in vec(any::<u8>(), 0..24)) {
        hostile::decoders(&data);
    }

    #[test]
    fn no_bytes_crash_a_heightmaps_reader(data in vec(any::<u8>(), 0..24)) {
        antics_tests::hostile_maps::heightmap(&data);
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn no_datagram_crashes_the_wire_or_ggrs(data in vec(any::<u8>(), 0..400)) {
        hostile::peer(Channel::Unreliable, &data);
    }

    #[test]
    fn no_message_crashes_the_room(data in vec(any::<u8>(), 0..100)) {
        hostile::peer(Channel::Reliable, &data);
    }
}

#[test]
fn a_peers_datagrams_drive_no_seat_but_its_own() {
    let mut table = playing(1, Conditions::round_trip(40), 3);
    let mut stolen = Vec::new();
    table.witness = None;
    table.network.wires().tamperer =
        Some(Box::new(move |machine, channel, packet| match (machine, channel) {
            (1, Channel::Unreliable) => stolen = std::mem::take(packet),
            (2, Channel::Unreliable) => packet.clone_from(&stolen),
            _ => {}
        }));
    table.run(0.2);
    let tick = table.state(0).tick;
    table.run(1.0);
    assert_eq!(table.state(0).tick, tick, "the second player's input arrived by way of the third");
}
