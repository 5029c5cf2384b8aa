//! What the first release left on a player's disk, opened by today's program.

use antics_tests::system::{Sandbox, isolated};
use antics_tests::worlds::fixture;

use crate::{host, seat_of};

#[test]
fn a_seat_ticket_and_a_replay_of_a_real_match_open_whole() {
    isolated(|| {
        let sandbox = Sandbox::new();
        sandbox.write("home/seats/ANT234-0.json", &fixture("seat-v1.json"));
        host(&sandbox, "Žofie", "--room ANT234 --players 1 --ticks 30").wait().expect(0);
        assert_eq!(seat_of(&sandbox.json("Žofie.json"), "Žofie")["id"], "4adc3c852e5db7e8");

        sandbox.write("old.replay", &fixture("match-v1.replay"));
        let verified = sandbox.run("replay verify old.replay").expect(0);
        assert_eq!(verified.output, "ok ticks=600 checksum=873d7918df812a17\n");
        assert_eq!(verified.errors, "", "a replay that opens only in part gives a warning");
    });
}
