//! Feeds untrusted bytes to our code. The property tests and the fuzzers both call these, and the
//! only failure is a panic.

use std::sync::LazyLock;
use std::time::Duration;

use antics_content::{ImageScale, Level};
use antics_rollback::{Channel, Game};
use antics_room::{IceServer, Invite, MatchSettings, RoomInfo, ServerAddress, clean_name};
use antics_session::library::Summary;
use antics_session::replay::{Cursor, Replay};
use antics_session::{Match, Party};
use antics_sim::party::{self, Mode, Program};
use antics_sim::{Input, Occupant, Rules, SEATS, State, World, step};

use crate::party::{LAWN, seated};
use crate::table::{empty, roam, setup};
use crate::worlds::{arena, world_of};
use antics_rollback::testing::Conditions;

static WORLD: LazyLock<World> = LazyLock::new(|| world_of(arena()));

/// A busy state's bytes, to damage.
static STATE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut state = State::new(&WORLD, Rules::default(), 1);
    (0..SEATS).for_each(|seat| state.seat(&WORLD, seat, Occupant::Bot, 0));
    (0..900).for_each(|_| step(&WORLD, &mut state, &Default::default()));
    state.to_bytes()
});

/// Random bytes seldom get past a decoder's first check, so they also serve as edits to a valid
/// sample: each three are an offset and a value.
pub(crate) fn edited(sample: &[u8], edits: &[u8]) -> Vec<u8> {
    let mut bytes = sample.to_vec();
    for &[low, high, value] in edits.as_chunks().0 {
        let at = usize::from(u16::from_le_bytes([low, high & 0x7f])) % bytes.len().max(1);
        match bytes.get_mut(at) {
            Some(byte) if high < 0x80 => *byte = value,
            // A continuation byte makes a varint longer without spoiling what follows.
            _ => bytes.insert(at, value | 0x80),
        }
    }
    bytes
}

/// Every decoder of files, states and typed text. What one accepts is then used.
pub fn decoders(data: &[u8]) {
    let Some((kind, data)) = data.split_first() else { return };
    let play = |world: &World, mut state: State| {
        let input = Input(std::array::from_fn(|index| data.get(index).copied().unwrap_or(0)));
        (0..20).for_each(|_| step(world, &mut state, &[input; SEATS]));
    };
    let try_out = |world: World| {
        let mut state = State::new(&world, Rules::default(), 1);
        (0..SEATS).for_each(|seat| state.seat(&world, seat, [Occupant::Bot, Occupant::Human][seat % 2], 0));
        play(&world, state);
    };
    let text = antics_content::decode_text(data);
    match kind % 7 {
        0 => party_state(data),
        1 => {
            State::from_bytes(&edited(&STATE, data), &WORLD).into_iter().for_each(|state| play(&WORLD, state))
        }
        2 => Level::from_bytes(&edited(&arena().to_bytes(), data))
            .into_iter()
            .for_each(|level| try_out(world_of(level))),
        3 => antics_content::parse_tuning(&text)
            .into_iter()
            .for_each(|tuning| try_out(World::new(arena().map, tuning))),
        4 => drop(Level::from_image(
            if kind % 2 == 0 { "a.png" } else { "a.r16" },
            data,
            ImageScale::default(),
        )),
        5 => replay(&resealed_replay(data)),
        _ => {
            drop((
                text.parse::<Invite>(),
                text.parse::<ServerAddress>(),
                text.parse::<IceServer>(),
                clean_name(&text),
            ));
            drop((
                antics_feel::trace::Script::parse(&text),
                serde_json::from_slice::<RoomInfo>(data),
                Replay::parse(data),
            ));
        }
    }
}

/// A busy state of any mode, edited, and then played if it is accepted.
fn party_state(data: &[u8]) {
    static STATES: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
        let programs = Mode::ALL.iter().copied().map(Program::Single).chain([Program::Cup { rounds: 3 }]);
        let busy = |program| {
            let mut state = seated(&LAWN, party::Options::new(program), 1, Occupant::Bot, SEATS - 1);
            (0..1200).for_each(|_| party::step(&LAWN, &mut state, &Default::default()));
            postcard::to_allocvec(&state).unwrap()
        };
        programs.map(busy).collect()
    });
    let Some((&which, edits)) = data.split_first() else { return };
    let decoded = Party::decode(&edited(&STATES[usize::from(which) % STATES.len()], edits));
    if let Some(Match::Party(state)) = decoded {
        try_party_state(state);
    }
}

/// Does with a state what a peer and its window would, unless it is refused. Returns whether it was accepted.
pub fn try_party_state(mut state: party::State) -> bool {
    if state.check(&LAWN).is_err() {
        return false;
    }
    for tick in 0..12 {
        let arena = state.arena(&LAWN);
        std::hint::black_box((
            state.ticks_left(arena),
            state.ranking(arena).last(),
            state.standings().last(),
        ));
        party::step(&LAWN, &mut state, &[Input([0x17; 8]); SEATS]);
        if tick == 6 {
            state.reseat(&LAWN, std::array::from_fn(|seat| (Occupant::Bot, seat.max(1) as u64 + 1)));
        }
    }
    true
}

fn replay(file: &[u8]) {
    drop(Summary::read(file));
    let Ok(replay) = Replay::parse(file) else { return };
    replay.verify();
    for position in [0, replay.span().0, replay.span().1 / 2, replay.span().1, u32::MAX] {
        Cursor::default().seek(&replay, position);
    }
}

/// A short replay with one record edited and its checksum made good, so that the edit is read.
fn resealed_replay(data: &[u8]) -> Vec<u8> {
    static SAMPLE: LazyLock<Vec<u8>> = LazyLock::new(|| {
        let mut state = State::from_bytes(&STATE, &WORLD).unwrap();
        let mut recorder = antics_session::replay::Recorder::new(&arena().to_bytes(), WORLD.tuning());
        recorder.key(state.tick, &state, Default::default());
        for _ in 0..30 {
            step(&WORLD, &mut state, &Default::default());
            recorder.tick(Default::default(), &state);
        }
        recorder.finish();
        recorder.take_bytes()
    });
    let (which, edits) = data.split_first().unwrap_or((&0, &[]));
    rewrite_records(
        &SAMPLE,
        |index, plain| if index == usize::from(which % 4) { edited(&plain, edits) } else { plain },
    )
}

/// Passes each record of a replay, unpacked, through `change`.
pub fn rewrite_records(replay: &[u8], mut change: impl FnMut(usize, Vec<u8>) -> Vec<u8>) -> Vec<u8> {
    let (head, mut rest) = replay.split_at(10);
    let mut file = head.to_vec();
    for index in 0.. {
        let Some(length) = rest.first_chunk().map(|length| u32::from_le_bytes(*length) as usize) else {
            break;
        };
        let plain = miniz_oxide::inflate::decompress_to_vec(&rest[8..8 + length]).unwrap();
        let packed = miniz_oxide::deflate::compress_to_vec(&change(index, plain), 1);
        file.extend(
            [(packed.len() as u32).to_le_bytes(), (antics_sim::checksum(&packed) as u32).to_le_bytes()]
                .concat(),
        );
        file.extend(packed);
        rest = &rest[8 + length..];
    }
    file
}

/// A real match in which one peer's packets on `channel` are edited or replaced on their way out:
/// each group of bytes says how many packets to spare, and what to do to the next.
pub fn peer(channel: Channel, data: &[u8]) {
    let Some((&choice, data)) = data.split_first() else { return };
    let mut table = empty(0, Conditions::round_trip(16));
    (table.witness, table.step) = (None, Duration::from_millis(16));
    let mut attacks: Vec<Vec<u8>> = data.chunks(10).rev().map(<[u8]>::to_vec).collect();
    table.network.wires().tamperer = Some(Box::new(move |machine, used, packet| {
        let Some(attack) =
            attacks.last_mut().filter(|_| machine == usize::from(choice % 2) && used == channel)
        else {
            return;
        };
        match (attack[0] % 8, attack[0] / 8 % 4) {
            (1.., _) => return attack[0] -= 1,
            (0, 0) => {
                *packet =
                    [&packet[..packet.len().min(3)], &attack[1..].repeat(usize::from(attack[0] / 32) + 1)]
                        .concat()
            }
            (0, edits) => *packet = edited(packet, &attack[1..attack.len().min(1 + 3 * usize::from(edits))]),
        }
        attacks.pop();
    }));
    table.open(setup(MatchSettings { start_at: Some(2), ..roam() }, &arena()));
    table.join();
    table.run(0.6);
    // A late joiner or a spectator makes states cross the wire.
    if choice & 2 == 0 {
        table.join()
    } else {
        table.watch()
    };
    table.run(0.9);
}
