//! Says what is on screen, so that tests can drive the real window by state instead of by sleeping.
//! Natively it writes JSON to the file that `ANTICS_PROBE` names; a page with `?probe` in its
//! address gets it as `window.anticsProbe`.

use bevy::prelude::*;
use serde_json::{Value, json};

use super::input::Pointer;
use super::scene::Scene;
use super::source::Source;
use super::ui::Shown;
use super::view::Studio;

pub fn plugin(app: &mut App) {
    #[cfg(target_arch = "wasm32")]
    if crate::browser::is_probed() {
        app.add_systems(Last, describe.pipe(|In(text): In<String>| crate::browser::publish_probe(&text)));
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
    camera: Single<(&Camera, &GlobalTransform)>,
    (scene, source, shown, pointer, studio): (Res<Scene>, Res<Source>, Res<Shown>, Res<Pointer>, Res<Studio>),
    (frames, time): (Res<bevy::diagnostic::FrameCount>, Res<Time<Real>>),
) -> String {
    // Through Bevy's own camera, so that a test checks the picture and not our idea of it.
    let on_screen =
        |point: Vec3| camera.0.world_to_viewport(camera.1, point).ok().map(|point| point.to_array());
    let body = scene.followed_body().map(|drawn| {
        json!({
            "form": drawn.body.form.name(),
            "scheme": drawn.body.scheme.name(),
            "motion": format!("{:?}", drawn.body.motion).to_lowercase(),
            "position": ([drawn.body.position.x, drawn.body.y, drawn.body.position.z].map(|metres| metres.to_num::<f64>())),
            "heading": drawn.body.heading.degrees().to_num::<f64>(),
            "speed": drawn.body.speed.to_num::<f64>(),
        })
    });
    // Points on the horizon, by compass bearing in tens of degrees.
    let horizon: Vec<_> = (0..36)
        .map(|tens| {
            on_screen(
                scene.view.pose.position
                    + Quat::from_rotation_y(-(tens as f32 * 10.0).to_radians()) * Vec3::NEG_Z * 500.0,
            )
        })
        .collect();
    let party = source.party.as_ref().map(|party| {
        let party = party.lock();
        let invite = party.door.as_ref().map(|door| antics_room::Invite::link(&door.addresses[0], &door.addresses[0], door.code));
        let log: Vec<_> = party.log.iter().map(|line| &line.text).collect();
        let members = party.client().and_then(|client| Some(client.room().charter()?.members().count()));
        let room = party.client().map(|client| {
            let room = client.room();
            let (names, stand_in) = (client.seat_names(), room.charter().and_then(|charter| charter.player(room.me())?.stand_in()));
            json!({ "is_host": room.is_host(), "names": names, "stand_in": stand_in, "downloads": room.downloads().len() })
        });
        json!({ "room": room, "invite": invite, "log": log, "members": members, "report": party.client().map(|client| client.full_report()) })
    });
    let widgets: serde_json::Map<String, Value> =
        shown.widgets.iter().map(|(label, centre)| (label.clone(), json!(centre))).collect();
    json!({
        "frame": frames.0,
        "seconds": time.elapsed_secs_f64(),
        "screen": shown.screen,
        "message": shown.message,
        "widgets": widgets,
        "map": scene.level.name,
        "tick": scene.state().tick,
        "body": body,
        "horizon": horizon,
        "cursor": pointer.target.and_then(|(ground, _)| on_screen(ground)),
        "is_captured": pointer.capture.is_captured(),
        "is_low_graphics": studio.is_low,
        "party": party,
    })
    .to_string()
}
