//! Baking a file of a VRoid export's shape, and exchanging eight of them during a match.

use std::hint::black_box;
use std::io::{Read, Write};
use std::process::{Command, Stdio};

use antics_avatar::{Avatar, bake};
use antics_rollback::Attachment;
use antics_rollback::testing::Conditions;
use antics_tests::table::{Table, noise, playing};
use antics_tests::vrm::{File, Version, export};

use crate::Targets;
use crate::measure::{medians_ms, own_peak_mb};

pub const BAKE: &str = "be-the-baker";
const RUNS: usize = 5;

/// Bakes its standard input and prints its own peak memory in MB, in a process of its own so as to be weighed alone.
pub fn bake_alone() -> ! {
    let mut file = Vec::new();
    std::io::stdin().read_to_end(&mut file).unwrap();
    black_box(Avatar::decode(&bake(&file).unwrap().bytes).unwrap());
    println!("{}", own_peak_mb());
    std::process::exit(0)
}

fn peak_mb(file: &[u8]) -> f64 {
    let mut command = Command::new(std::env::current_exe().unwrap());
    let mut baker = command.arg(BAKE).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    baker.stdin.take().unwrap().write_all(file).unwrap();
    String::from_utf8(baker.wait_with_output().unwrap().stdout).unwrap().trim().parse().unwrap()
}

fn median_ms<T>(work: impl Fn() -> T) -> f64 {
    let [median] = medians_ms(RUNS, [&|| drop(black_box(work()))]);
    median
}

/// Returns their size as RGBA.
fn decode_textures(file: &File) -> usize {
    let decode = |image: &serde_json::Value| {
        let view = &file.json["bufferViews"][image["bufferView"].as_u64().unwrap() as usize];
        let [offset, length] = ["byteOffset", "byteLength"].map(|key| view[key].as_u64().unwrap() as usize);
        image::load_from_memory(&file.binary[offset..][..length]).unwrap().into_rgba8().len()
    };
    file.json["images"].as_array().unwrap().iter().map(decode).sum()
}

pub fn baking(targets: &mut Targets) {
    let file = export(Version::Zero, 1.0, 1.0);
    let bytes = file.to_bytes();
    let baked = bake(&bytes).unwrap().bytes;
    let avatar = Avatar::decode(&baked).unwrap();
    println!(
        "  {:.1} MB, whose textures decode to {} MB; the median of {RUNS} runs",
        bytes.len() as f64 / 1e6,
        decode_textures(&file) / 1_000_000
    );
    targets.check(&format!("it bakes to {} kB, at most 600", baked.len() / 1000), baked.len() <= 600_000);
    targets.check(
        &format!("{} triangles are kept, at least 25,000", avatar.triangles()),
        avatar.triangles() >= 25_000,
    );
    targets.check(
        &format!("{} texels are kept, at least a million", avatar.texels()),
        avatar.texels() >= 1_000_000,
    );

    let (floor, taken) = (median_ms(|| decode_textures(&file)), median_ms(|| bake(&bytes)));
    let times = taken / floor;
    targets.check(
        &format!("{taken:.0} ms, and decoding its textures {floor:.0} ms: {times:.2} times, at most 3"),
        times <= 3.0,
    );
    let peak = peak_mb(&bytes);
    targets.check(&format!("{peak:.0} MB at its peak, at most 300"), peak <= 300.0);
    println!("  a peer decodes it in {:.0} ms", median_ms(|| Avatar::decode(&baked)));

    // With hardly any texture too, so that the textures' time hides nothing.
    for (name, texture_side) in [("with its textures", 1.0), ("with tiny textures", 1.0 / 64.0)] {
        let [usual, tenfold] =
            [1.0, 10.0].map(|triangles| export(Version::Zero, triangles, texture_side).to_bytes());
        let (usual, tenfold) = (median_ms(|| bake(&usual)), median_ms(|| bake(&tenfold)));
        let times = tenfold / usual;
        targets.check(&format!("ten times the triangles, {name}: {tenfold:.0} ms against {usual:.0}, {times:.1} times, at most 12"), times <= 12.0);
    }
}

/// The most that an ordinary avatar takes.
const AVATAR_BYTES: usize = 600_000;
const UPLOAD_BITS_S: u32 = 2_000_000;

pub fn exchange(targets: &mut Targets) {
    println!(
        "  8 players each put on {} kB during a match, over 2 Mbit/s uploads; the worst peer of 3 runs",
        AVATAR_BYTES / 1000
    );
    let lines = [
        ("100 ms", Conditions::round_trip(100)),
        ("150 ms with 1% loss", Conditions { loss_percent: 1, jitter_ms: 10, ..Conditions::round_trip(150) }),
    ];
    for (name, conditions) in lines {
        let runs = [1, 2, 3].map(|seed| {
            let (with, seconds) = stalled_percent(seed, conditions, None);
            (with, stalled_percent(seed, conditions, Some(seconds)).0, seconds)
        });
        let (with, without, seconds) =
            runs.into_iter().max_by(|one, other| (one.0 - one.1).total_cmp(&(other.0 - other.1))).unwrap();
        targets.check(
            &format!("{name}: all have all in {seconds:.0} s; {with:.2}% of ticks stall against {without:.2}%, under 1 point more"),
            with - without < 1.0,
        );
    }
}

/// For as long as the exchange takes, or with no avatars for the given time. Also returns that time.
fn stalled_percent(seed: u64, conditions: Conditions, bare_for_s: Option<f64>) -> (f64, f64) {
    let mut table = playing(seed, conditions, 8);
    table.network.wires().uploads = (0..8).map(|machine| (machine, UPLOAD_BITS_S)).collect();
    table.run(5.0);
    let (before, started): (Vec<_>, _) = (table.live().map(|(_, peer)| peer.meters()).collect(), table.now);
    match bare_for_s {
        Some(seconds) => table.run(seconds),
        None => {
            let avatars: [Attachment; 8] = std::array::from_fn(|machine| noise(machine as u64, AVATAR_BYTES));
            avatars
                .into_iter()
                .enumerate()
                .for_each(|(machine, avatar)| table.peer_mut(machine).attach(0, Some(avatar)));
            let have_all =
                |table: &Table| table.live().all(|(_, peer)| peer.attachments().iter().all(Option::is_some));
            table.expect(600.0, "all to have all", have_all);
        }
    }
    assert!(table.is_united(), "a bot had to stand in");
    let percent = |(index, peer): (usize, &antics_rollback::Peer<_>)| {
        let stalled = (peer.meters().stalled_ticks - before[index].stalled_ticks) as f64;
        100.0 * stalled / (stalled + (peer.meters().ticks - before[index].ticks) as f64)
    };
    (table.live().map(percent).fold(0.0, f64::max), (table.now - started).as_secs_f64())
}
