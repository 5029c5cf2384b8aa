//! Looks, and running about in the lobby.

use antics_content::FullTuning;
use antics_rollback::MAX_PRESENCE_BYTES;
use antics_session::Playground;
use antics_sim::{Cue, Input, Rng, SEATS};
use antics_tests::party::arenas;
use antics_tests::table::lobby;
use antics_tests::worlds::level;

use super::{act, ahead};

/// Machine 0 has seat 0, and machine 1 seat 1.
fn two_machines() -> [Playground; 2] {
    let arenas = arenas(level("picnic"), &FullTuning::shipped());
    [1, 2].map(|seed| {
        let mut playground = Playground::new(arenas.clone(), seed);
        playground.reseat(std::array::from_fn(|seat| (seat < 2).then_some(seat as u64 + 1)));
        playground
    })
}

/// They tell each other ten times a second. Returns whether each saw seat 1 hit.
fn run(machines: &mut [Playground; 2], ticks: u32, inputs: [Input; 2]) -> [bool; 2] {
    let mut saw_a_hit = [false; 2];
    for tick in 0..ticks {
        for (seat, machine) in machines.iter_mut().enumerate() {
            machine.steer(seat, inputs[seat]);
            machine.step();
            saw_a_hit[seat] |= machine.state().base.seats[1].body.cues.has(Cue::Shoved);
        }
        for seat in (0..2).filter(|_| tick % 6 == 0) {
            let presence = machines[seat].presence_of_all(&[0, 1]);
            assert!(presence.len() * 4 < MAX_PRESENCE_BYTES, "four might not fit twice over");
            machines[1 - seat].hear_all(&[seat], &machines[seat].presence_of_all(&[seat]));
        }
    }
    saw_a_hit
}

fn position(machine: &Playground, seat: usize) -> antics_sim::Vec2 {
    machine.state().base.seats[seat].body.position
}

#[test]
fn each_sees_the_other_run_and_a_shove_lands_on_both_machines() {
    let mut machines = two_machines();
    let start = position(&machines[0], 0);
    // Both face the middle, and meet there.
    run(&mut machines, 46, [ahead().into(); 2]);
    run(&mut machines, 20, [Input::default(); 2]);
    assert!((position(&machines[1], 0) - start).length() > 4);
    assert!((0..2).all(|seat| (position(&machines[0], seat) - position(&machines[1], seat)).length() < 0.1));
    run(&mut machines, 1, [act().into(), Input::default()]);
    assert_eq!(run(&mut machines, 60, [Input::default(); 2]), [true; 2]);
}

#[test]
fn someone_who_falls_silent_stops() {
    let mut machines = two_machines();
    run(&mut machines, 30, [ahead().into(); 2]);
    let [here, there] = &mut machines;
    for _ in 0..300 {
        here.hear(1, &there.presence(1));
        here.step();
    }
    assert!((position(here, 1) - position(there, 1)).length() < 5);
}

#[test]
fn no_presence_however_damaged_can_panic_the_lobby() {
    let (mut machines, mut rng, mut taken) = (two_machines(), Rng(1), 0);
    run(&mut machines, 30, [ahead().into(); 2]);
    let [here, there] = &mut machines;
    for _ in 0..5000 {
        there.step();
        let mut bytes = there.presence(1);
        for _ in 0..=rng.below(3) {
            let at = rng.below(bytes.len() as u32) as usize;
            bytes.splice(at..=at, (0..rng.below(9)).map(|_| rng.bits() as u8));
        }
        let before = *here.state();
        here.hear(rng.below(SEATS as u32) as usize % 3, &bytes);
        taken += u32::from(before != *here.state());
        (0..3).for_each(|_| here.step());
    }
    assert!((50..4500).contains(&taken), "{taken} were taken");
}

#[test]
fn a_latecomer_learns_every_look_and_presence_is_bounded_and_ends_with_the_lobby() {
    let mut table = lobby(2);
    let (host, guest) = (table.id(0), table.id(1));
    table.peer_mut(1).room_mut().set_flair(0, 0x0203);
    let late = table.join();
    table.machines[late].is_eager = false;
    table.expect(5.0, "the look", |table| table.peer(late).room().flair_of(guest) == Some([0x0203, 0, 0, 0]));
    table.run(2.0);

    table.peer_mut(0).set_presence(vec![7; MAX_PRESENCE_BYTES]);
    table.peer_mut(1).set_presence(vec![7; MAX_PRESENCE_BYTES + 1]);
    table.run(1.0);
    assert_eq!(table.peer(late).presence_of(host).map(|bytes| bytes.len()), Some(MAX_PRESENCE_BYTES));
    assert_eq!(table.peer(late).presence_of(guest), None);

    (0..3).for_each(|index| table.peer_mut(index).room_mut().set_ready(true));
    table.expect_play(3.0);
    assert_eq!(table.peer(late).presence_of(host), None);
}
