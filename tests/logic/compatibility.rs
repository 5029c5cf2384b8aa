//! Programs written against the first release, and peers that still run it.

use std::time::Duration;

use antics_content::shipped_tuning;
use antics_rollback::testing::Conditions;
use antics_room::{
    Closed, Compatibility, Entry, Event, Identity, PROTOCOL_VERSION, Room, RoomOptions, Standing,
};
use antics_session::{Channel, Link, LinkEvent};
use antics_sim::{RULES_VERSION, checksum};
use antics_tests::table::{Table, empty, lobby, roam, setup};
use antics_tests::worlds::rough;

/// A room driven by hand over a bare link, as the first release allowed.
struct BareRoom {
    room: Room,
    link: Box<dyn Link>,
    events: Vec<Event>,
}

impl BareRoom {
    fn new(table: &Table, protocol: u32, entry: Entry) -> Self {
        let compatibility =
            Compatibility { protocol, rules: RULES_VERSION, tuning: checksum(&shipped_tuning()) };
        let options = RoomOptions { identity: Identity::random(), name: "Bare".into(), compatibility, entry };
        Self { room: Room::new(0, options), link: table.network.plug_in(table.now, 9), events: Vec::new() }
    }

    fn run_beside(&mut self, table: &mut Table, seconds: u64) {
        let end = table.now + Duration::from_secs(seconds);
        while table.now < end {
            table.advance();
            let ms = table.now.as_millis() as u64;
            while let Some(event) = self.link.poll(table.now) {
                match event {
                    LinkEvent::Connected { local, remote } => self.room.handle_connected(ms, local, remote),
                    LinkEvent::Packet { from, channel: Channel::Reliable, bytes } => {
                        self.room.handle_packet(ms, from, &bytes)
                    }
                    _ => {}
                }
            }
            self.room.pump(ms, &mut || None);
            self.events.extend(std::iter::from_fn(|| self.room.poll_event()));
            while let Some((to, bytes)) = self.room.poll_transmit() {
                self.link.send(table.now, to, Channel::Reliable, bytes);
            }
        }
    }
}

#[test]
fn a_bare_room_and_a_peer_meet_and_pass_the_level_whichever_hosts() {
    let level = rough(129);
    let mut table = empty(1, Conditions::round_trip(40));
    table.open(setup(roam(), &level));
    let mut guest = BareRoom::new(&table, PROTOCOL_VERSION, Entry::Join { names: Vec::new() });
    guest.run_beside(&mut table, 2);
    assert_eq!(
        (guest.room.standing(), &guest.room.level().unwrap()[..]),
        (table.membership(0), &level.to_bytes()[..])
    );
    assert_eq!(guest.events, [Event::Began { snapshot: None, desync: None }]);

    let mut table = empty(1, Conditions::round_trip(40));
    let mut host =
        BareRoom::new(&table, PROTOCOL_VERSION, Entry::Host { settings: roam(), level: level.to_bytes() });
    table.join();
    host.run_beside(&mut table, 2);
    assert_eq!((table.membership(0), &*table.peer(0).world().unwrap().level), (host.room.standing(), &level));
}

#[test]
fn a_peer_of_the_first_protocol_and_this_one_refuse_each_other_by_name() {
    let refusal = |theirs, ours| {
        Standing::Closed(Closed::Incompatible(format!(
            "protocol version {theirs}, and this game has version {ours}"
        )))
    };
    let mut table = lobby(1);
    let mut old_guest = BareRoom::new(&table, 1, Entry::Join { names: Vec::new() });
    old_guest.run_beside(&mut table, 1);
    assert_eq!(old_guest.room.standing(), refusal(PROTOCOL_VERSION, 1));
    assert!(table.has_heard(0, "protocol version 1"));

    let mut table = empty(1, Conditions::round_trip(40));
    let mut old_host = BareRoom::new(&table, 1, Entry::Host { settings: roam(), level: Vec::new() });
    table.join();
    old_host.run_beside(&mut table, 1);
    assert_eq!(table.membership(0), refusal(1, PROTOCOL_VERSION));
}
