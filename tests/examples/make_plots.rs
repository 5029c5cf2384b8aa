//! `cargo remake plots`: the figures of docs/tuning.md, drawn from what `antics trace` prints.

use std::fmt::Write;

use antics_tests::system::Sandbox;
use antics_tests::worlds::repository;

const COLOURS: [&str; 4] = ["#d55e00", "#0072b2", "#009e73", "#cc79a7"];
/// The corners of the plotting area, in pixels.
const LEFT_TOP: [f64; 2] = [56.0, 44.0];
const RIGHT_BOTTOM: [f64; 2] = [620.0, 280.0];

/// A name, the flags of `antics trace`, and a script with `;` for its line breaks.
type Curve = (&'static str, &'static str, &'static str);
/// A column of the CSV, a factor on it, and a label.
type Axis = (&'static str, f64, &'static str);

const SECONDS: Axis = ("tick", 1.0 / 60.0, "seconds");

fn trace((_, flags, script): Curve, axes: [Axis; 2]) -> Vec<[f64; 2]> {
    let sandbox = Sandbox::new();
    sandbox.write("script", script.replace(';', "\n").as_bytes());
    let csv = sandbox.run(&format!("trace script {flags}")).expect(0).output;
    let mut rows = csv.lines().map(|line| line.split(',').collect::<Vec<_>>());
    let header = rows.next().unwrap();
    let column = |name| header.iter().position(|title| *title == name).unwrap();
    rows.step_by(3)
        .map(|row| axes.map(|(name, factor, _)| row[column(name)].parse::<f64>().unwrap() * factor))
        .collect()
}

/// Round numbers that span the values.
fn marks(values: impl Iterator<Item = f64>) -> Vec<f64> {
    let (low, high) = values.fold((0.0f64, 0.0f64), |(low, high), value| (low.min(value), high.max(value)));
    let step = [1.0, 2.0, 5.0, 10.0, 20.0, 50.0]
        .into_iter()
        .find(|step| (high - low) / step <= 8.0)
        .unwrap_or(100.0);
    ((low / step).floor() as i32..=(high / step).ceil() as i32).map(|index| f64::from(index) * step).collect()
}

fn draw(name: &str, axes: [Axis; 2], curves: &[Curve]) -> Result<(), Box<dyn std::error::Error>> {
    let paths: Vec<_> = curves.iter().map(|&curve| trace(curve, axes)).collect();
    let marks = [0, 1].map(|axis| marks(paths.iter().flatten().map(|point| point[axis])));
    let share = |axis: usize, value: f64| {
        (value - marks[axis][0]) / (marks[axis][marks[axis].len() - 1] - marks[axis][0])
    };
    let ([left, top], [right, bottom]) = (LEFT_TOP, RIGHT_BOTTOM);
    let (x, y) =
        (|value| left + share(0, value) * (right - left), |value| bottom - share(1, value) * (bottom - top));
    let text = |x: f64, y: f64, anchor: &str, colour: &str, words: &str| {
        format!("<text x='{x:.0}' y='{y:.0}' text-anchor='{anchor}' fill='{colour}'>{words}</text>\n")
    };
    let mut svg = String::from(
        "<svg xmlns='http://www.w3.org/2000/svg' width='640' height='324' font-family='sans-serif' font-size='13'>\n\
         <rect width='640' height='324' fill='white'/>\n",
    );
    for &mark in &marks[0] {
        writeln!(svg, "<path d='M{:.0} {top}V{bottom}' stroke='#ddd'/>", x(mark))?;
        svg += &text(x(mark), bottom + 17.0, "middle", "#444", &mark.to_string());
    }
    for &mark in &marks[1] {
        writeln!(svg, "<path d='M{left} {:.0}H{right}' stroke='#ddd'/>", y(mark))?;
        svg += &text(left - 7.0, y(mark) + 4.0, "end", "#444", &mark.to_string());
    }
    svg += &(text(right, bottom + 36.0, "end", "#444", axes[0].2)
        + &text(12.0, 24.0, "start", "#444", axes[1].2));
    for (index, (path, colour)) in paths.iter().zip(COLOURS).enumerate() {
        let points: Vec<_> =
            path.iter().map(|point| format!("{:.1},{:.1}", x(point[0]), y(point[1]))).collect();
        writeln!(
            svg,
            "<polyline points='{}' fill='none' stroke='{colour}' stroke-width='2'/>",
            points.join(" ")
        )?;
        svg += &text(170.0 + 120.0 * index as f64, 24.0, "start", colour, curves[index].0);
    }
    let folder = repository().join("docs/images");
    std::fs::create_dir_all(&folder)?;
    Ok(std::fs::write(folder.join(name).with_extension("svg"), svg + "</svg>\n")?)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    draw(
        "speed",
        [SECONDS, ("speed", 1.0, "speed, m/s")],
        &[
            ("ant", "--form ant", "360 up shift; 360; 180 down"),
            ("car", "--form car", "360 up; 360; 180 down"),
            ("tank", "--form tank", "360 up; 360; 180 down"),
        ],
    )?;
    draw(
        "turning",
        [SECONDS, ("heading", 1.0, "heading, degrees")],
        &[
            ("ant", "--scheme basic", "90 up right; 60 up"),
            ("car", "--form car", "90 up right; 60 up"),
            ("tank", "--form tank", "90 up right; 60 up"),
            ("plane", "--form plane", "90 right; 60"),
        ],
    )?;
    draw(
        "flight",
        [("z", 1.0, "metres flown"), ("y", 1.0, "height, m")],
        &[
            ("climb, then dive", "--form plane", "100 down; 120; 200 up"),
            ("keep climbing", "--form plane", "420 down"),
            ("hands off", "--form plane", "420"),
        ],
    )
}
