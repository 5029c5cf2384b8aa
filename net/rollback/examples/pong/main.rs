//! Two-player Pong, online, with no networking code.
//!
//! ```sh
//! cargo run --example pong                       # against the bot
//! cargo run --example pong -- host               # prints a link
//! cargo run --example pong -- join LINK          # add --spectate to watch
//! cargo run --example pong -- replay             # the last match
//! cargo run --example pong -- --help             # synctest, faults and the flags
//! ```
//!
//! The title bar has the score, and says what to do. Space starts. The arrows move, or W and S.
//! With `practice --local 2`, W and S are the first player's and the arrows the second's.

mod rules;

use antics_rollback::replay::ReplayPlayer;
use antics_rollback::{Command, LOG_FILTER, LocalInput, MatchView, Network, Snapshot};
use bevy::camera::ScalingMode;
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::log::LogPlugin;
use bevy::prelude::*;
use rules::{BALL_RADIUS, COURT, PADDLE_REACH, PADDLE_X, Pong, Settings, State};

/// Metres of the picture for each unit of the rules.
const SCALE: f32 = 0.001;
const COLOURS: [Color; 2] = [Color::srgb(0.95, 0.55, 0.2), Color::srgb(0.35, 0.7, 0.95)];

/// What an entity shows.
#[derive(Component, Clone, Copy)]
enum Piece {
    Ball,
    Paddle { seat: usize },
    Point { seat: usize, number: u32 },
}

fn main() -> AppExit {
    let mut setup = antics_rollback::setup::<Pong>(Vec::new(), &Settings::default());
    // So the host can start alone, and a friend who comes late takes the bot's place.
    setup.settings.bots = 1;
    antics_rollback::launch::<Pong>(setup)
        .add_plugins(DefaultPlugins.set(LogPlugin { filter: LOG_FILTER.into(), ..default() }))
        .insert_resource(ClearColor(Color::BLACK))
        .add_systems(Startup, spawn_court)
        .add_systems(Update, (place_pieces, write_title))
        .add_systems(Update, read_keys.run_if(resource_exists::<Snapshot<Pong>>))
        .run()
}

fn spawn_court(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let [length, width] = COURT.map(|half| half as f32 * 2.0 * SCALE);
    let lens = OrthographicProjection {
        scaling_mode: ScalingMode::AutoMin { min_width: length, min_height: width },
        ..OrthographicProjection::default_3d()
    };
    let place = Transform::from_xyz(0.0, 0.0, 10.0);
    commands.spawn((
        Camera3d::default(),
        Projection::Orthographic(lens),
        Tonemapping::None,
        Msaa::Off,
        place,
    ));

    let mut rectangle = |half_size: [i32; 2], base_color| {
        let [width, height] = half_size.map(|half| half as f32 * 2.0 * SCALE);
        let material = StandardMaterial { base_color, unlit: true, ..default() };
        (Mesh3d(meshes.add(Rectangle::new(width, height))), MeshMaterial3d(materials.add(material)))
    };
    commands.spawn((rectangle(COURT, Color::srgb(0.08, 0.14, 0.12)), Transform::from_xyz(0.0, 0.0, -2.0)));
    commands
        .spawn((rectangle([20, COURT[1]], Color::srgb(0.3, 0.4, 0.35)), Transform::from_xyz(0.0, 0.0, -1.0)));
    commands.spawn((rectangle([BALL_RADIUS; 2], Color::WHITE), Piece::Ball));
    for (seat, colour) in COLOURS.into_iter().enumerate() {
        commands.spawn((rectangle([100, PADDLE_REACH], colour), Piece::Paddle { seat }));
        for number in 1..=Settings::default().points_to_win {
            commands.spawn((rectangle([110, 110], colour), Piece::Point { seat, number }));
        }
    }
}

fn read_keys(
    keys: Res<ButtonInput<KeyCode>>,
    snapshot: Res<Snapshot<Pong>>,
    input: Res<LocalInput<Pong>>,
    network: Res<Network<Pong>>,
) {
    let axis = |up, down| i8::from(keys.pressed(up)) - i8::from(keys.pressed(down));
    let (letters, arrows) = (axis(KeyCode::KeyW, KeyCode::KeyS), axis(KeyCode::ArrowUp, KeyCode::ArrowDown));
    let is_sharing = snapshot.local_seats().len() > 1;
    input.set(0, if is_sharing { letters } else { letters + arrows });
    input.set(1, arrows);
    let is_between_matches = snapshot.history.is_empty() || snapshot.result.is_some();
    if is_between_matches && keys.just_pressed(KeyCode::Space) {
        network.send(Command::SetReady(true));
    }
}

fn place_pieces(view: MatchView<Pong>, mut pieces: Query<(&Piece, &mut Transform, &mut Visibility)>) {
    let before_the_match = State::default();
    let state = view.state().unwrap_or(&before_the_match);
    let side = |seat: usize| if seat == 0 { -1 } else { 1 };
    for (&piece, mut transform, mut visibility) in &mut pieces {
        let ([x, y], is_shown) = match piece {
            Piece::Ball => (state.ball, view.state().is_some()),
            Piece::Paddle { seat } => ([side(seat) * (PADDLE_X + 100), state.seats[seat].y], true),
            Piece::Point { seat, number } => {
                ([side(seat) * number as i32 * 400, COURT[1] - 400], number <= state.seats[seat].points)
            }
        };
        transform.translation = Vec3::new(x as f32, y as f32, 0.0) * SCALE;
        *visibility = if is_shown { Visibility::Visible } else { Visibility::Hidden };
    }
}

fn write_title(
    view: MatchView<Pong>,
    snapshot: Option<Res<Snapshot<Pong>>>,
    replay: Option<Res<ReplayPlayer<Pong>>>,
    mut window: Single<&mut Window>,
) {
    let score = match (view.state(), view.seat_names()) {
        (Some(State { seats, .. }), [left, right]) => {
            // A player's name stays on the seat while the bot stands in.
            let [left, right] = [(left, &seats[0]), (right, &seats[1])].map(|(name, paddle)| {
                if paddle.is_bot && !name.starts_with("Bot") { format!("{name} (bot)") } else { name.clone() }
            });
            format!("{left} {} : {} {right}", seats[0].points, seats[1].points)
        }
        (None, [left, right]) if !left.is_empty() => format!("{left} against {right}"),
        _ => "Pong".into(),
    };
    let has_ended = replay.is_some_and(|replay| replay.played_seconds() == 0.0);
    let status = snapshot.as_deref().map_or(if has_ended { "end of the replay" } else { "replay" }, prompt);
    let invite = snapshot
        .as_ref()
        .filter(|snapshot| snapshot.people.len() < 2)
        .and_then(|alone| alone.invite.as_ref());
    let link = invite.map(|invite| format!(" - a friend can join {}", invite.link())).unwrap_or_default();
    let title = format!("{score} - {status}{link}");
    if window.title != title {
        window.title = title;
    }
}

fn prompt(snapshot: &Snapshot<Pong>) -> &'static str {
    match snapshot.local_seats() {
        _ if !snapshot.is_in() => "connecting",
        [] => "watching",
        _ if snapshot.is_ready() => "waiting for the other player",
        _ if snapshot.result.is_some() => "press Space for a rematch",
        _ if snapshot.history.is_empty() => "press Space to start",
        [0] => "you are on the left: Up and Down move",
        [1] => "you are on the right: Up and Down move",
        _ => "W and S, and the arrows",
    }
}
