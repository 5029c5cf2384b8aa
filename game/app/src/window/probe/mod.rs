//! Says what is on screen, so that tests can drive the real window by state instead of by sleeping.
//! Natively it writes JSON to the file that `ANTICS_PROBE` names; a page with `?probe` in its
//! address gets it as `window.anticsProbe`.

mod drawing;
#[cfg(not(target_arch = "wasm32"))]
mod emulation;
mod interface;

use antics_feel::{Button, Drawn, Press};
use antics_rollback::{InviteInfo, Snapshot, hex};
use antics_session::{FullReport, Party};
use bevy::diagnostic::FrameCount;
use bevy::prelude::*;
use drawing::Drawing;
use serde_json::{Value, json};

use crate::window::coach::{Coaching, key_of};
use crate::window::connect::Complaint;
use crate::window::input::{Pointer, Pressed};
use crate::window::lab::OpenLab;
use crate::window::player::{Sight, Sights};
use crate::window::profile::Profile;
use crate::window::screen::Screen;
use crate::window::settings::Settings;
use crate::window::ui::notes;
use crate::window::view::{DrawnAvatars, Materials, Scene, WindowCamera};
use crate::window::wardrobe::Wardrobe;

pub fn plugin(app: &mut App) {
    #[cfg(target_arch = "wasm32")]
    if crate::page::is_probed() {
        app.add_systems(Last, describe.pipe(|In(text): In<String>| crate::page::publish_probe(&text)));
    }
    #[cfg(not(target_arch = "wasm32"))]
    if let Some(path) = std::env::var_os("ANTICS_PROBE").map(std::path::PathBuf::from) {
        emulation::add(app, path.with_extension("input"));
        let publish = move |In(text): In<String>| {
            let temporary = path.with_extension("new");
            std::fs::write(&temporary, text).and_then(|()| std::fs::rename(&temporary, &path)).ok();
        };
        app.add_systems(Last, describe.pipe(publish));
    }
}

fn describe(
    scene: Single<&Scene, With<WindowCamera>>,
    window: Single<&Window>,
    mut drawing: Drawing,
    players: Query<(&Coaching, &Profile, &Pressed)>,
    sights: Sights,
    snapshot: Option<Res<Snapshot<Party>>>,
    (screen, complaint, drawn): (Res<State<Screen>>, Res<Complaint>, Res<notes::Drawn>),
    (materials, frames, time): (Res<Materials>, Res<FrameCount>, Res<Time<Real>>),
    (wardrobe, avatars, lab): (Res<Wardrobe>, DrawnAvatars, Option<Res<OpenLab>>),
    (pointer, settings, pads): (Res<Pointer>, Res<Settings>, Query<&Gamepad>),
) -> String {
    let sight = sights.first();
    let terrain = sight.level.map.terrain();
    let locals: Vec<_> = sights
        .everyone()
        .filter_map(|sight| Some(describe_local(&sight, players.get(sight.player).ok()?)))
        .collect();
    // As the renderer has it, so that a test checks the picture and not our idea of it.
    let on_screen = |point: Vec3| Some(scene.views.first()?.project(point, window.size())?.to_array());
    // Points on the horizon, by compass bearing in tens of degrees.
    let bearing = |tens: u8| Quat::from_rotation_y(-(f32::from(tens) * 10.0).to_radians()) * Vec3::NEG_Z;
    let horizon: Vec<_> =
        (0..36).map(|tens| on_screen(sight.viewpoint.view.pose.position + bearing(tens) * 500.0)).collect();
    let avatars: serde_json::Map<_, _> =
        avatars.iter().map(|(seat, drawn)| (seat.to_string(), hex(drawn).into())).collect();
    json!({
        "frame": frames.0,
        "seconds": time.elapsed_secs_f64(),
        "screen": screen.name(),
        "message": complaint.message,
        "widgets": interface::widgets(&drawn),
        "controls": interface::controls(&drawn),
        "pieces": interface::pieces(&drawn),
        "map": sight.level.name,
        "map_m": ([terrain.size().x, terrain.size().z, terrain.rise()].map(|metres| metres.to_num::<f64>())),
        "tick": sight.state().tick,
        "round": sight.party().map(|(_, state)| describe_round(state)),
        "body": sight.followed_body().map(describe_body),
        "prompt": locals[0]["prompt"],
        "held": pads.iter().flat_map(|pad| Pressed::of_pad(pad).held).collect::<Vec<_>>(),
        "locals": locals,
        "is_fullscreen": settings.fullscreen,
        "is_encore": sight.encore.is_some(),
        "seats": sight.bodies.iter().map(|(seat, drawn)| describe_seat(&sight, seat, drawn)).collect::<Vec<_>>(),
        "horizon": horizon,
        "cursor": pointer.target.and_then(|(ground, _)| on_screen(ground)),
        "is_captured": pointer.capture.is_captured(),
        "is_low_graphics": materials.is_low,
        "drawing": drawing.describe(),
        "worn": wardrobe.worn(sight.index).map(|outfit| hex(outfit.attachment.fingerprint())),
        "avatars": avatars,
        "lab": lab.as_deref().map(describe_lab),
        "party": snapshot.as_deref().map(describe_party),
    })
    .to_string()
}

fn describe_lab(lab: &OpenLab) -> Value {
    let readings = lab.machines.each_ref().map(|machine| machine.trace.readings());
    json!({ "dials": lab.dials, "readings": readings, "desync": lab.desync, "news": lab.news, "is_united": lab.is_united() })
}

fn describe_round(state: &antics_sim::party::State) -> Value {
    json!({
        "number": state.round.number,
        "mode": state.mode().name(),
        "phase": format!("{:?}", state.round.phase).to_lowercase(),
        "ball": state.ball.map(|ball| [ball.position.x, ball.position.z].map(|metres| metres.to_num::<f64>())),
    })
}

fn describe_local(sight: &Sight, (coaching, profile, pressed): (&Coaching, &Profile, &Pressed)) -> Value {
    let area = sight.viewpoint.area;
    let prompt = coaching.prompt.as_ref().filter(|_| !coaching.is_obeyed()).map(|prompt| {
        let keys = prompt.presses.iter().map(|&press| key_of(press, &profile.bindings, pressed.device));
        let holds = |button| i8::from(prompt.presses.contains(&Press::Hold(button)));
        json!({
            "text": prompt.text,
            "keys": keys.collect::<Vec<_>>(),
            "presses": prompt.presses.iter().map(|press| format!("{press:?}")).collect::<Vec<_>>(),
            "stick": [holds(Button::Right) - holds(Button::Left), holds(Button::Up) - holds(Button::Down)],
            "is_held": matches!(prompt.presses.first(), Some(Press::Hold(_))),
        })
    });
    json!({
        "index": sight.index,
        "seat": sight.viewpoint.own_seat,
        "followed": sight.viewpoint.followed,
        "device": format!("{:?}", pressed.device),
        "view": sight.viewpoint.is_drawn.then_some([area.min.x, area.min.y, area.max.x, area.max.y]),
        "body": sight.own_body().map(describe_body),
        "prompt": prompt,
    })
}

fn describe_seat(sight: &Sight, seat: usize, drawn: &Drawn) -> Value {
    json!({
        "name": sight.names.get(seat),
        "colour": sight.looks[seat].colour,
        "hat": sight.looks[seat].hat,
        "is_bot": sight.state().seats[seat].occupant == antics_sim::Occupant::Bot,
        "cup_points": sight.party().map(|(_, state)| state.players[seat].cup_points),
        "points": sight.state().seats[seat].points(),
        "body": describe_body(drawn),
    })
}

fn describe_body(Drawn { body, .. }: &Drawn) -> Value {
    json!({
        "form": body.form.name(),
        "scheme": body.scheme.name(),
        "motion": format!("{:?}", body.motion).to_lowercase(),
        "position": ([body.position.x, body.y, body.position.z].map(|metres| metres.to_num::<f64>())),
        "heading": body.heading.degrees().to_num::<f64>(),
        "speed": body.speed.to_num::<f64>(),
    })
}

fn describe_party(snapshot: &Snapshot<Party>) -> Value {
    let room = json!({
        "is_host": snapshot.is_host(),
        "names": snapshot.seat_names,
        "stand_in": snapshot.player().and_then(|player| player.stand_in()),
        "downloads": snapshot.people.values().filter(|person| person.download_percent.is_some()).count(),
    });
    let has_dialled = snapshot.membership.is_some();
    json!({
        "room": has_dialled.then_some(room),
        "invite": snapshot.invite.as_ref().map(InviteInfo::link),
        "log": snapshot.log.lines().iter().map(|line| &line.text).collect::<Vec<_>>(),
        "members": snapshot.room.as_ref().map(|room| room.members().count()),
        "report": has_dialled.then(|| FullReport::of_party(snapshot.me, &snapshot.stats)),
    })
}
