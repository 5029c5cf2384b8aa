//! How often peers send, and how they keep their clocks together.

use antics_rollback::Game;
use antics_rollback::testing::Conditions;
use antics_session::Antics;
use antics_sim::{Aim, Angle, Command, Fx, Input};
use antics_tests::table::{Table, playing};

fn latest_ticks(table: &Table) -> Vec<u32> {
    table.live().map(|(_, peer)| peer.timeline().unwrap().latest_tick()).collect()
}

#[test]
fn a_peer_sends_on_every_tick_in_a_small_room_and_240_datagrams_a_second_in_a_full_one() {
    for (players, expected) in [(2, 60.0), (5, 240.0), (8, 240.0)] {
        let mut table = playing(1, Conditions::round_trip(100), players);
        let before = table.peer(1).meters();
        table.run(3.0);
        let after = table.peer(1).meters();
        let per_second = (after.messages_sent - before.messages_sent) as f64 / 3.0;
        assert!((0.9..1.05).contains(&(per_second / expected)), "{players}: {per_second}");
        assert_eq!(after.stalled_ticks, before.stalled_ticks);
    }
}

#[test]
fn a_button_a_click_or_a_flick_is_urgent_and_a_gradual_change_is_not() {
    let looking = |yaw| Command { aim: Aim::Look { yaw, pitch: yaw }, ..Command::default() };
    let still = looking(Angle::ZERO);
    let is_urgent = |after: Input| Antics::is_urgent(&still.into(), &after);
    let turned = |degrees: i32| looking(Angle::from_degrees(Fx::from_num(degrees)));
    for gradual in [turned(10), turned(-10), Command { steer: -2, ..still }] {
        assert!(!is_urgent(gradual.into()), "{gradual:?}");
    }
    assert!(is_urgent(turned(-30).into()));
    assert!(is_urgent(Input::from(still).with_special(true)));
    for changed in
        [Command { forward: 7, ..still }, Command { action: true, ..still }, Command { click: 1, ..still }]
    {
        assert!(is_urgent(changed.into()), "{changed:?}");
    }
}

#[test]
fn after_a_freeze_the_clocks_are_soon_level_again_and_at_the_true_rate() {
    for players in [2, 4] {
        let mut table = playing(1, Conditions::round_trip(100), players);
        table.freeze(1, 0.6);
        table.run(4.0);
        let level = latest_ticks(&table);
        assert!(level.iter().all(|tick| tick.abs_diff(level[0]) <= 1), "{level:?}");
        table.run(5.0);
        assert!(latest_ticks(&table)[0].abs_diff(level[0] + 300) <= 1);
    }
}
