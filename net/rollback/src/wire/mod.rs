//! The socket that owns the wire.
//!
//! GGRS trusts what it receives, resends on the real clock and drops a peer that acknowledges
//! late. So it never meets the network: this socket answers its handshake and acknowledgements
//! on the spot, carries the inputs in datagrams of its own, and hands GGRS only new frames in
//! messages built here.

mod datagram;
mod lead;
mod mirror;
mod pacer;

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use antics_room::Epoch;
use datagram::{Header, Layout, MAX_INPUTS, TickInput};
use ggrs::{DesyncDetection, GgrsError, NonBlockingSocket, P2PSession, PlayerType, SessionBuilder};
use lead::Lead;
use mirror::Body;
pub(crate) use pacer::Pacer;

use crate::PREDICTION_WINDOW;
use crate::engine::{GgrsTypes, RawInput};

/// GGRS wants five round trips, and reads each answer on the next poll.
const HANDSHAKE_POLLS: usize = 6;
/// The room decides who has gone. GGRS can crash a survivor when it drops a player itself.
const NEVER: Duration = Duration::from_secs(365 * 24 * 3600);

/// Told that the others are this far ahead, GGRS never slows down. [`Wire::speed`] keeps the clocks together instead.
const NO_LEAD: i16 = i16::MIN;
/// Left to itself, GGRS overshoots and the peers slow each other for ever. Understating their advantage by this stops that.
const ADVANTAGE_SLACK: i16 = 2;

/// One peer's inputs for this epoch, numbered from 0, of which the latest are kept.
#[derive(Default)]
struct InputLog {
    recent: VecDeque<TickInput>,
    count: u32,
}

impl InputLog {
    fn push(&mut self, input: TickInput) {
        if self.recent.len() > MAX_INPUTS * 2 {
            self.recent.pop_front();
        }
        self.recent.push_back(input);
        self.count += 1;
    }

    /// The input before number `first`, and those from `first` on.
    fn split(&self, first: u32) -> Option<(TickInput, impl Iterator<Item = TickInput>)> {
        let start = self.recent.len().checked_sub(self.count.checked_sub(first)? as usize)?;
        let before = if first == 0 { TickInput::default() } else { self.recent[start.checked_sub(1)?] };
        Some((before, self.recent.range(start..).copied()))
    }
}

#[derive(Default)]
struct Remote {
    seats: usize,
    inputs: InputLog,
    /// How many of their inputs GGRS has been given.
    handed: u32,
    /// How many of ours they have.
    acked: u32,
    lead: Lead,
}

struct Shared {
    epoch: [u8; 3],
    delay: u32,
    input_bytes: usize,
    local_seats: usize,
    local: InputLog,
    /// By place. This peer's own is unused.
    remotes: Vec<Remote>,
    replies: Vec<(usize, ggrs::Message)>,
    ggrs_keeps_time: bool,
}

/// One epoch's inputs, shared between the simulation and the GGRS session.
#[derive(Clone)]
pub(crate) struct Wire(Arc<Mutex<Shared>>);

impl Wire {
    /// The wire, and a session on it that is ready to run.
    ///
    /// `seat_counts` has each playing peer's, and `local` is this peer's place in it. GGRS gets a handle for each seat.
    pub fn open(
        epoch: &Epoch,
        seat_counts: &[usize],
        local: usize,
        input_bytes: usize,
    ) -> Result<(Self, P2PSession<GgrsTypes>), GgrsError> {
        let wire = Self(Arc::new(Mutex::new(Shared {
            epoch: datagram::tag(epoch.id),
            delay: epoch.input_delay.into(),
            input_bytes,
            local_seats: seat_counts[local],
            local: InputLog::default(),
            remotes: seat_counts.iter().map(|&seats| Remote { seats, ..Remote::default() }).collect(),
            replies: Vec::new(),
            ggrs_keeps_time: false,
        })));
        let mut builder = SessionBuilder::<GgrsTypes>::new()
            .with_num_players(seat_counts.iter().sum())?
            .with_input_delay(epoch.input_delay.into())
            .with_max_prediction_window(PREDICTION_WINDOW)
            .with_disconnect_timeout(NEVER)
            .with_disconnect_notify_delay(NEVER)
            // The room compares checksums instead, reliably and among all peers at once.
            .with_desync_detection_mode(DesyncDetection::Off);
        let places =
            seat_counts.iter().enumerate().flat_map(|(place, &seats)| std::iter::repeat_n(place, seats));
        for (handle, place) in places.enumerate() {
            let kind = if place == local { PlayerType::Local } else { PlayerType::Remote(place) };
            builder = builder.add_player(kind, handle)?;
        }
        let mut session = builder.start_p2p_session(wire.clone())?;
        (0..HANDSHAKE_POLLS).for_each(|_| session.poll_remote_clients());
        Ok((wire, session))
    }

    fn shared(&self) -> MutexGuard<'_, Shared> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes this peer's input for whole ticks, seat after seat.
    pub fn push_local(&self, inputs: &[RawInput]) {
        let shared = &mut *self.shared();
        for seats in inputs.chunks(shared.local_seats) {
            if shared.ggrs_keeps_time {
                for remote in &mut shared.remotes {
                    remote.lead.note_tick(remote.inputs.count as f32 - shared.local.count as f32);
                }
            }
            shared.local.push(std::array::from_fn(|index| seats.get(index).copied().unwrap_or_default()));
        }
    }

    /// How fast this peer's clock should run, to be level with the others'.
    pub fn speed(&self) -> f32 {
        lead::speed(self.shared().remotes.iter().filter_map(|remote| remote.lead.ticks()))
    }

    /// For the benchmarks' baseline.
    pub fn let_ggrs_keep_time(&self) {
        self.shared().ggrs_keeps_time = true;
    }

    /// Every input that the peer in this place has not acknowledged.
    pub fn datagram_for(&self, place: usize) -> Vec<u8> {
        let shared = self.shared();
        let remote = &shared.remotes[place];
        let first = remote.acked.max(shared.local.count.saturating_sub(MAX_INPUTS as u32));
        let header =
            Header { epoch: shared.epoch, ack: remote.inputs.count, advantage: remote.lead.to_wire(), first };
        let layout = Layout { seats: shared.local_seats, input_bytes: shared.input_bytes };
        shared
            .local
            .split(first)
            .map(|(before, inputs)| layout.encode(header, before, inputs))
            .unwrap_or_default()
    }

    /// Takes what is new from a datagram. One that is stale, malformed or impossible changes nothing.
    pub fn receive(&self, place: usize, bytes: &[u8]) -> Option<()> {
        let shared = &mut *self.shared();
        let remote = shared.remotes.get_mut(place)?;
        let (header, rest) = postcard::take_from_bytes::<Header>(bytes).ok()?;
        if header.epoch != shared.epoch || header.ack > shared.local.count {
            return None;
        }
        let (before, _) = remote.inputs.split(header.first)?;
        let inputs = Layout { seats: remote.seats, input_bytes: shared.input_bytes }.decode(before, rest)?;
        // Nobody can be far ahead of our own inputs, and GGRS's queue holds only 128.
        let end = header.first + inputs.len() as u32;
        if end > shared.local.count + MAX_INPUTS as u32 {
            return None;
        }
        remote.acked = remote.acked.max(header.ack);
        if end > remote.inputs.count {
            remote.lead.note_arrival((i64::from(end) - i64::from(shared.local.count)) as f32);
            remote.lead.hear(header.advantage);
        }
        let known = (remote.inputs.count - header.first) as usize;
        inputs.into_iter().skip(known).for_each(|input| remote.inputs.push(input));
        Some(())
    }
}

impl NonBlockingSocket<usize> for Wire {
    fn send_to(&mut self, message: &ggrs::Message, &place: &usize) {
        let reply = match Body::of(message) {
            Body::SyncRequest(number) => Body::SyncReply(number),
            // This releases the oldest input that GGRS holds for resending, one for each that it adds.
            Body::Input { start_frame, .. } => Body::InputAck(start_frame),
            _ => return,
        };
        self.shared().replies.push((place, reply.into_message()));
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, ggrs::Message)> {
        let shared = &mut *self.shared();
        let mut messages = std::mem::take(&mut shared.replies);
        let handles = shared.remotes.iter().map(|remote| remote.seats).sum();
        for (place, remote) in
            shared.remotes.iter_mut().enumerate().filter(|(_, remote)| remote.handed < remote.inputs.count)
        {
            if let Some((before, fresh)) = remote.inputs.split(remote.handed) {
                let inputs =
                    Body::inputs(handles, remote.seats, (remote.handed + shared.delay) as i32, before, fresh);
                let advantage = match remote.lead.their_advantage() {
                    // As GGRS reckons it: the newest frame that they have of ours, less their current one.
                    Some(ticks) if shared.ggrs_keeps_time => {
                        ticks as i16 + shared.delay as i16 - 1 - ADVANTAGE_SLACK
                    }
                    _ => NO_LEAD,
                };
                let quality = Body::QualityReport { advantage, ping: 0 };
                messages.extend([inputs, quality].map(|body| (place, body.into_message())));
            }
            remote.handed = remote.inputs.count;
        }
        messages
    }
}
