//! Says what is on screen, so that tests can drive the real window by state instead of by sleeping.
//! Natively it writes JSON to the file that `ANTICS_PROBE` names; a page with `?probe` in its
//! address gets it as `window.anticsProbe`.

use antics_feel::Drawn;
use antics_rollback::{InviteInfo, Snapshot, hex};
use antics_session::{FullReport, Party};
use bevy::diagnostic::FrameCount;
use bevy::prelude::*;
use serde_json::{Value, json};

use super::coach::{Coaching, Device, key_of};
use super::connect::Complaint;
use super::input::Pointer;
use super::player::Sight;
use super::screen::Screen;
use super::settings::Settings;
use super::ui::DrawnWidgets;
use super::view::{DrawnAvatars, Materials};
use super::wardrobe::Wardrobe;

pub fn plugin(app: &mut App) {
    #[cfg(target_arch = "wasm32")]
    if crate::page::is_probed() {
        app.add_systems(Last, describe.pipe(|In(text): In<String>| crate::page::publish_probe(&text)));
    }
    #[cfg(not(target_arch = "wasm32"))]
    if let Some(path) = std::env::var_os("ANTICS_PROBE").map(std::path::PathBuf::from) {
        let publish = move |In(text): In<String>| {
            let temporary = path.with_extension("new");
            std::fs::write(&temporary, text).and_then(|()| std::fs::rename(&temporary, &path)).ok();
        };
        app.add_systems(Last, describe.pipe(publish));
    }
}

fn describe(
    player: Single<(&Camera, &GlobalTransform, &Pointer)>,
    sight: Sight,
    snapshot: Option<Res<Snapshot<Party>>>,
    (screen, complaint, widgets): (Res<State<Screen>>, Res<Complaint>, Res<DrawnWidgets>),
    (materials, frames, time): (Res<Materials>, Res<FrameCount>, Res<Time<Real>>),
    (wardrobe, avatars): (Res<Wardrobe>, DrawnAvatars),
    (coaching, settings): (Res<Coaching>, Res<Settings>),
) -> String {
    let (camera, place, pointer) = *player;
    // Through Bevy's own camera, so that a test checks the picture and not our idea of it.
    let on_screen = |point: Vec3| camera.world_to_viewport(place, point).ok().map(|point| point.to_array());
    // Points on the horizon, by compass bearing in tens of degrees.
    let bearing = |tens: u8| Quat::from_rotation_y(-(f32::from(tens) * 10.0).to_radians()) * Vec3::NEG_Z;
    let horizon: Vec<_> =
        (0..36).map(|tens| on_screen(sight.viewpoint.view.pose.position + bearing(tens) * 500.0)).collect();
    let widgets: serde_json::Map<String, Value> =
        widgets.0.iter().map(|(label, centre)| (label.clone(), json!(centre))).collect();
    let avatars: serde_json::Map<_, _> =
        avatars.iter().map(|(seat, drawn)| (seat.to_string(), hex(drawn).into())).collect();
    json!({
        "frame": frames.0,
        "seconds": time.elapsed_secs_f64(),
        "screen": screen.name(),
        "message": complaint.message,
        "widgets": widgets,
        "map": sight.level.name,
        "tick": sight.state().tick,
        "round": sight.party().map(|(_, state)| describe_round(state)),
        "body": sight.followed_body().map(describe_body),
        "prompt": describe_prompt(&coaching, &settings),
        "is_encore": sight.encore.is_some(),
        "seats": sight.bodies.iter().map(|(seat, drawn)| describe_seat(&sight, seat, drawn)).collect::<Vec<_>>(),
        "horizon": horizon,
        "cursor": pointer.target.and_then(|(ground, _)| on_screen(ground)),
        "is_captured": pointer.capture.is_captured(),
        "is_low_graphics": materials.is_low,
        "worn": wardrobe.worn().map(|outfit| hex(outfit.attachment.fingerprint())),
        "avatars": avatars,
        "party": snapshot.as_deref().map(describe_party),
    })
    .to_string()
}

fn describe_round(state: &antics_sim::party::State) -> Value {
    json!({
        "number": state.round.number,
        "mode": state.mode().name(),
        "phase": format!("{:?}", state.round.phase).to_lowercase(),
        "ball": state.ball.map(|ball| [ball.position.x, ball.position.z].map(|metres| metres.to_num::<f64>())),
    })
}

fn describe_prompt(coaching: &Coaching, settings: &Settings) -> Option<Value> {
    let prompt = coaching.prompt.as_ref().filter(|_| !coaching.is_obeyed())?;
    let keys = prompt.presses.iter().map(|&press| key_of(press, &settings.bindings, Device::Keys));
    Some(json!({
        "text": prompt.text,
        "keys": keys.collect::<Vec<_>>(),
        "is_held": matches!(prompt.presses.first(), Some(antics_feel::Press::Hold(_))),
    }))
}

fn describe_seat(sight: &Sight, seat: usize, drawn: &Drawn) -> Value {
    json!({
        "name": sight.names.get(seat),
        "colour": sight.looks[seat].colour,
        "hat": sight.looks[seat].hat,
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
