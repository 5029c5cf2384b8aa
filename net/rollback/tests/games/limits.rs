//! Games at the ends of the ranges: one seat or eight, the widest input, and several seats on a machine.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use antics_rollback::room::{Closed, Intent, LocalPlayer, Membership};
use antics_rollback::testing::{Conditions, Scenario, Table, faults};
use antics_rollback::{Channel, Game, LocalSeat, Occupant, Peer, PeerOptions, Seat, Tuning};

/// Each seat keeps its owner's last input, and a sum of them all.
struct Echo<const SEATS: usize>;

type Input = [u32; 4];
type State = Vec<(Seat, Input, u32)>;

impl<const SEATS: usize> Game for Echo<SEATS> {
    const NAME: &'static str = "Echo";
    const SEATS: usize = SEATS;
    type World = ();
    type State = State;
    type Input = Input;
    type Settings = ();
    type Track = ();

    fn load(_: &[u8], _: &Tuning) -> Result<(), String> {
        Ok(())
    }

    fn start(_: &(), _: &(), _: u64) -> State {
        vec![Default::default(); SEATS]
    }

    fn reseat(_: &(), state: &mut State, roster: &[Seat]) {
        state.iter_mut().zip(roster).for_each(|((seat, ..), new)| *seat = *new);
    }

    fn step(_: &(), state: &mut State, inputs: &[Input]) {
        for ((_, last, sum), input) in state.iter_mut().zip(inputs) {
            *last = *input;
            *sum = input.iter().fold(*sum, |sum, word| sum.wrapping_add(*word));
        }
    }

    fn is_over(_: &State) -> bool {
        false
    }
}

/// A machine whose input says which machine and which of its people it comes from.
fn add_sofa(table: &mut Table<Echo<8>>, seats: usize) -> usize {
    let (machine, setup) = (table.machines.len(), table.scenario.setup.clone());
    table.add(|options, pilot| {
        options.visitor.seats = seats;
        *pilot = Box::new(move |_: &(), _: &State, local: LocalSeat| {
            [machine as u32, local.index as u32, 0, u32::MAX]
        });
        if machine == 0 {
            options.intent = Intent::Host(setup);
        }
    })
}

fn sofas(seats: &[usize]) -> Table<Echo<8>> {
    let mut table =
        Table::new(1, Conditions { loss_percent: 5, ..Conditions::round_trip(80) }, Scenario::default());
    table.scenario.setup.settings.start_at = Some(seats.iter().sum::<usize>() as u8);
    seats.iter().for_each(|&seats| _ = add_sofa(&mut table, seats));
    table.expect_play(5.0);
    table
}

#[test]
fn each_person_drives_their_own_seat_and_a_machine_sends_one_datagram_a_tick() {
    let mut table = sofas(&[3, 4, 1]);
    for machine in 0..3 {
        let seats = table.room(0).player(table.id(machine)).unwrap().seats();
        assert_eq!(seats.len(), [3, 4, 1][machine]);
        for (index, &seat) in seats.iter().enumerate() {
            assert_eq!(table.state(2)[seat].1, [machine as u32, index as u32, 0, u32::MAX]);
        }
    }
    let sent = Arc::new(AtomicU32::new(0));
    let count = sent.clone();
    table.network.wires().tamperer = Some(Box::new(move |machine, channel, _| {
        count.fetch_add(u32::from(machine == 1 && channel == Channel::Unreliable), Ordering::Relaxed);
    }));
    table.run(10.0);
    assert!((1180..=1202).contains(&sent.load(Ordering::Relaxed)), "{sent:?} to two peers in 600 ticks");
    table.assert_in_sync();
}

#[test]
fn a_machine_that_crashes_gets_all_its_seats_back() {
    let mut table = sofas(&[3, 2]);
    let occupants =
        |table: &Table<Echo<8>>| table.state(1).iter().map(|(seat, ..)| *seat).collect::<Vec<_>>();
    let before = occupants(&table);
    table.crash(0);
    table.expect_play(4.0);
    assert_eq!(occupants(&table).iter().filter(|seat| seat.occupant == Occupant::Bot).count(), 3);
    table.start(0, |_, _| {});
    table.expect_play(4.0);
    assert_eq!(occupants(&table), before);
}

#[test]
fn people_keep_their_own_seats_when_a_newcomer_has_taken_one_of_their_machines() {
    let mut table = sofas(&[4, 3, 1]);
    let seats = |table: &Table<Echo<8>>| table.room(0).player(table.id(1)).unwrap().seats().to_vec();
    let (before, alone) = (seats(&table), table.room(0).seat_of(table.id(2)).unwrap());
    table.peer_mut(1).room_mut().leave();
    table.run(2.0);
    table.crash(1);
    add_sofa(&mut table, 1);
    table.expect_play(4.0);
    table.peer_mut(2).room_mut().leave();
    table.run(2.0);
    table.crash(2);
    table.start(1, |_, _| {});
    table.expect_play(4.0);
    assert_eq!(seats(&table), [before[0], before[1], alone]);
}

fn ask_for(table: &mut Table<Echo<8>>, machine: usize, indices: &[usize]) {
    table
        .peer_mut(machine)
        .room_mut()
        .set_local_players(indices.iter().copied().map(LocalPlayer::new).collect());
    table.run(2.0);
}

/// Each local player's index and seat, having checked that their input drives it.
#[track_caller]
fn seating(table: &Table<Echo<8>>, machine: usize) -> Vec<(usize, usize)> {
    let seated = table.room(0).player(table.id(machine)).unwrap().seated();
    let seating: Vec<_> = seated.map(|(seat, local)| (local.index, seat)).collect();
    for &(index, seat) in &seating {
        assert_eq!(table.state(0)[seat].1, [machine as u32, index as u32, 0, u32::MAX]);
    }
    seating
}

#[test]
fn people_come_and_go_in_a_match_and_those_who_stay_keep_their_seats() {
    let mut table = sofas(&[1, 3]);
    ask_for(&mut table, 1, &[0, 2]);
    assert_eq!(seating(&table, 1), [(0, 1), (2, 3)]);
    assert_eq!(table.state(0)[2].0, Seat::new(Occupant::Bot, None));
    assert!(table.has_heard(0, "P1 (2) left"));
    ask_for(&mut table, 1, &[3, 2]);
    assert_eq!(seating(&table, 1), [(2, 3), (3, 4)]);
    for unsound in [&[][..], &[2, 2], &[2, 4]] {
        ask_for(&mut table, 1, unsound);
        assert_eq!(seating(&table, 1), [(2, 3), (3, 4)]);
    }
    table.assert_in_sync();
}

#[test]
fn someone_who_sits_down_in_a_full_room_takes_no_seat_until_one_is_free() {
    let mut table = sofas(&[4, 3, 1]);
    let epoch = table.room(0).epoch.id;
    assert_eq!(table.peer(2).room().free_seats(), 0);
    ask_for(&mut table, 2, &[0, 1]);
    assert_eq!((seating(&table, 2).len(), table.room(0).epoch.id), (1, epoch));
    ask_for(&mut table, 0, &[0, 1, 2]);
    assert_eq!(seating(&table, 2)[1], (1, 3));
}

#[test]
fn a_bot_holds_the_seat_of_one_who_has_no_device_and_everyone_is_told() {
    let mut table = sofas(&[1, 2]);
    let mut locals = table.peer(1).room().local_players().to_vec();
    locals[1].name = " Bo\n".into();
    for (lacks_device, occupant, news) in
        [(true, Occupant::Bot, "Bo has no gamepad"), (false, Occupant::Human, "Bo is back")]
    {
        locals[1].lacks_device = lacks_device;
        table.peer_mut(1).room_mut().set_local_players(locals.clone());
        table.run(2.0);
        let state = table.state(0);
        assert_eq!(
            (state[1].0.occupant, state[2].0),
            (Occupant::Human, Seat::new(occupant, Some(table.id(1))))
        );
        assert_eq!(state[2].1 == [0; 4], lacks_device);
        assert!(table.has_heard(0, news) && table.has_heard(1, news));
    }
}

#[test]
fn a_game_of_one_seat_starts_without_company() {
    let mut table = Table::new(1, Conditions::round_trip(80), Scenario::<Echo<1>>::default());
    let host = table.open(Default::default());
    table.expect_play(3.0);
    assert!(table.room(host).epoch.in_match);
}

#[test]
fn people_who_do_not_all_fit_are_refused_together_and_nobody_loses_a_seat() {
    let mut table = sofas(&[4, 2]);
    let too_many = add_sofa(&mut table, 3);
    table.expect(3.0, "a refusal", |table| table.membership(too_many) == Membership::Closed(Closed::Full));
    assert_eq!(table.peer(too_many).room().free_seats(), 2);
    add_sofa(&mut table, 2);
    table.expect_play(3.0);
    assert!(table.state(0).iter().all(|(seat, ..)| seat.occupant == Occupant::Human));
}

#[test]
fn a_peer_of_another_game_is_refused_by_name() {
    let mut table = sofas(&[1, 1]);
    let visitor = antics_rollback::room::Visitor::new(antics_rollback::room::Identity::random(), "Lost");
    let options = PeerOptions::<crate::rules::Pong>::new(visitor, Intent::Join { names: Vec::new() });
    let pilot = Box::new(antics_rollback::RandomPilot::new(1, 10));
    let mut stranger = Peer::new(table.now, options, table.network.plug_in(table.now, 9), pilot);
    for _ in 0..500 {
        table.advance();
        stranger.pump(table.now);
    }
    assert_eq!(stranger.finished(), Some(Closed::Incompatible("the game Echo, and this is Pong".into())));
}

#[test]
fn the_fault_simulator_finds_nothing_with_one_seat_or_with_eight() {
    let has_sofas = |&seed: &u64| faults::Options::from_seed::<Echo<8>>(seed).extra_seats > 0;
    assert!((0..40).filter(has_sofas).count() >= 5);
    assert_eq!(faults::failing_seeds(&Scenario::<Echo<8>>::default(), 0..40), [0; 0]);
    assert_eq!(faults::failing_seeds(&Scenario::<Echo<1>>::default(), 0..40), [0; 0]);
}
