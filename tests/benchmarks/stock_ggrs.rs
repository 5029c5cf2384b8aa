//! The baseline for traffic: ggrs with an ordinary socket, encoded as matchbox's adapter encodes it.
//! Its timers read the real clock, so this runs in real time.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use antics_rollback::{PREDICTION_WINDOW, TICK};
use antics_sim::{Form, Input, SEATS};
use antics_tests::pilots::Fidget;
use ggrs::{GgrsRequest, Message, NonBlockingSocket, P2PSession, PlayerType, SessionBuilder, SessionState};

const ONE_WAY: Duration = Duration::from_millis(50);

type Config = bevy_ggrs::GgrsConfig<Input, usize>;

#[derive(Default)]
struct Air {
    /// When it arrives, from whom and to whom.
    flying: Vec<(Instant, usize, usize, Message)>,
    messages_and_bytes: [usize; 2],
}

struct Socket(usize, Arc<Mutex<Air>>);

impl NonBlockingSocket<usize> for Socket {
    fn send_to(&mut self, message: &Message, &to: &usize) {
        let mut air = self.1.lock().unwrap();
        air.messages_and_bytes[0] += 1;
        air.messages_and_bytes[1] +=
            bincode::serde::encode_to_vec(message, bincode::config::standard()).unwrap().len();
        air.flying.push((Instant::now() + ONE_WAY, self.0, to, message.clone()));
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, Message)> {
        let (mut air, now) = (self.1.lock().unwrap(), Instant::now());
        let arrived = air.flying.extract_if(.., |(at, _, to, _)| *at <= now && *to == self.0);
        arrived.map(|(_, from, _, message)| (from, message)).collect()
    }
}

fn session(me: usize, input_delay: u8, air: &Arc<Mutex<Air>>) -> P2PSession<Config> {
    let builder = SessionBuilder::new()
        .with_input_delay(input_delay.into())
        .with_max_prediction_window(PREDICTION_WINDOW);
    let seated = (0..SEATS).fold(builder.with_num_players(SEATS).unwrap(), |builder, handle| {
        builder
            .add_player(if handle == me { PlayerType::Local } else { PlayerType::Remote(handle) }, handle)
            .unwrap()
    });
    seated.start_p2p_session(Socket(me, air.clone())).unwrap()
}

/// What one peer sends.
pub fn messages_and_bytes_per_second(input_delay: u8, seconds: f64) -> [f64; 2] {
    const WARM_UP_TICKS: u32 = 120;
    let air = Arc::default();
    let peer =
        |me| (session(me, input_delay, &air), Fidget::new(me as u64, Form::ALL[me % Form::ALL.len()], true));
    let (mut peers, started) = ((0..SEATS).map(peer).collect::<Vec<_>>(), Instant::now());
    for tick in 0..WARM_UP_TICKS + (seconds * 60.0) as u32 {
        std::thread::sleep((started + TICK * tick).saturating_duration_since(Instant::now()));
        if tick == WARM_UP_TICKS {
            air.lock().unwrap().messages_and_bytes = [0, 0];
        }
        for (me, (session, hands)) in peers.iter_mut().enumerate() {
            session.poll_remote_clients();
            if session.current_state() == SessionState::Running {
                session.add_local_input(me, hands.next_input()).unwrap();
                for request in session.advance_frame().unwrap() {
                    if let GgrsRequest::SaveGameState { cell, frame } = request {
                        cell.save(frame, None, None);
                    }
                }
            }
        }
    }
    air.lock().unwrap().messages_and_bytes.map(|count| count as f64 / SEATS as f64 / seconds)
}
