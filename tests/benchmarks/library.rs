//! Opening a library of 500 replays, beside listing their files and reading their headers.

use std::fs::{self, File};
use std::hint::black_box;
use std::io::Read;

use antics_session::library::{Entry, Folder, PAGE_LENGTH, Summary};
use antics_tests::worlds::fixture;

use crate::Targets;
use crate::measure::medians_ms;

const REPLAYS: usize = 500;
const ROUNDS: usize = 31;
/// The mark and the format's number.
const HEADER_BYTES: usize = 10;

pub fn run(targets: &mut Targets) {
    let kinds = ["golden-rules2-cup", "golden-rules2-hill", "golden-rules2-ball", "match-v1"]
        .map(|name| fixture(&format!("{name}.replay")));
    let place = tempfile::tempdir().unwrap();
    for (number, file) in kinds.iter().cycle().take(REPLAYS).enumerate() {
        let name = format!("2026-12-25T{:02}{:02}00.replay", number / 60, number % 60);
        fs::write(place.path().join(name), file).unwrap();
    }
    let folder = Folder(place.path().into());
    let summarise =
        |entry: &Entry| drop(black_box(Summary::read(&folder.read(&entry.name).unwrap()).unwrap()));
    let headers = || {
        for file in fs::read_dir(place.path()).unwrap() {
            let mut header = [0; HEADER_BYTES];
            File::open(file.unwrap().path()).unwrap().read_exact(&mut header).unwrap();
            black_box(header);
        }
    };
    let first_page = || folder.list().unwrap().iter().take(PAGE_LENGTH).for_each(summarise);
    let every_page = || folder.list().unwrap().iter().for_each(summarise);
    let [floor, opening, all] = medians_ms(ROUNDS, [&headers, &first_page, &every_page]);
    let (times, mean_kb) = (opening / floor, kinds.iter().map(Vec::len).sum::<usize>() / kinds.len() / 1000);
    println!("  {REPLAYS} replays of {mean_kb} kB on average; turning through every page takes {all:.0} ms");
    targets.check(
        &format!(
            "it opens in {opening:.2} ms, and the headers take {floor:.2} ms: {times:.2} times, at most 3"
        ),
        times <= 3.0,
    );
}
