//! Loading a one-arcsecond elevation tile, beside its format's own decoder.

use std::fs::File;
use std::hint::black_box;
use std::io::BufReader;
use std::path::Path;
use std::process::Command;

use antics_content::{ImageScale, Level};
use antics_tests::elevation::{Cells, Ground, NO_DATA};

use crate::Targets;
use crate::measure::{medians_ms, own_peak_mb};

pub const LOAD: &str = "be-the-loader";
const ROUNDS: usize = 9;
const SIDE: usize = 3601;
/// Its square is a tenth of the other's.
const SMALL_SIDE: usize = 1139;

struct Format {
    file_name: &'static str,
    write: fn(&Ground) -> Vec<u8>,
    /// To the file's own samples, and no further.
    decode: fn(&Path),
}

const FORMATS: [Format; 3] = [
    Format {
        file_name: "N44W072.hgt",
        write: Ground::hgt,
        decode: |path| {
            let file = std::fs::read(path).unwrap();
            black_box(file.as_chunks().0.iter().map(|&word| i16::from_be_bytes(word)).collect::<Vec<_>>());
        },
    },
    Format {
        file_name: "floats.tif",
        write: |ground| ground.geotiff(Cells::Degrees(1.0 / 3600.0, 45.0)),
        decode: |path| {
            let mut tiff = tiff::decoder::Decoder::new(BufReader::new(File::open(path).unwrap())).unwrap();
            black_box(tiff.read_image().unwrap());
        },
    },
    Format {
        file_name: "grey.png",
        write: Ground::png,
        decode: |path| drop(black_box(image::open(path).unwrap())),
    },
];

fn load(path: &Path) {
    black_box(Level::load(path.to_str().unwrap(), ImageScale::default()).unwrap());
}

/// In a process of its own, so as to be weighed alone.
pub fn load_alone() -> ! {
    load(Path::new(&std::env::args().next_back().unwrap()));
    println!("{}", own_peak_mb());
    std::process::exit(0)
}

fn peak_mb(path: &Path) -> f64 {
    let output = Command::new(std::env::current_exe().unwrap()).arg(LOAD).arg(path).output().unwrap();
    String::from_utf8(output.stdout).unwrap().trim().parse().unwrap()
}

pub fn run(targets: &mut Targets) {
    for (kind, has_voids) in [("whole", false), ("with voids", true)] {
        let is_void = |side: usize, x: usize, y: usize| has_voids && x * 50 / side == 7 && y * 9 / side == 2;
        let [large, small] =
            [SIDE, SMALL_SIDE].map(|side| Ground::hills(side).with(NO_DATA, |x, y| is_void(side, x, y)));
        // A PNG has no mark for a void.
        for format in FORMATS.iter().filter(|format| !has_voids || !format.file_name.ends_with("png")) {
            compare(targets, &format!("{}, {kind}", format.file_name), format, [&large, &small]);
        }
    }
}

fn compare(targets: &mut Targets, name: &str, format: &Format, grounds: [&Ground; 2]) {
    let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let [large, small] = [0, 1].map(|index| {
        let path = folders[index].path().join(format.file_name);
        std::fs::write(&path, (format.write)(grounds[index])).unwrap();
        path
    });
    let [decoding, loading, tenth] =
        medians_ms(ROUNDS, [&|| (format.decode)(&large), &|| load(&large), &|| load(&small)]);
    let (times, growth, peak) = (loading / decoding, loading / tenth, peak_mb(&large));
    targets.check(
        &format!("{name}: {loading:.0} ms, and decoding {decoding:.0} ms: {times:.2} times, at most 3"),
        times <= 3.0,
    );
    targets.check(&format!("  {peak:.0} MB at its peak, at most 300"), peak <= 300.0);
    targets.check(
        &format!("  a tenth of the samples takes {tenth:.0} ms: {growth:.1} times, at most 12"),
        growth <= 12.0,
    );
}
