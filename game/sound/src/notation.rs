//! Notes and chords as text. In a line of steps, `-` holds the note before it and `.` is a rest.

/// Semitones, counted as MIDI does: 60 is `C4`.
pub type Key = i32;

pub fn hertz(key: Key) -> f32 {
    440.0 * ratio(key - 69)
}

/// The factor on a frequency that raises it by so many semitones.
pub fn ratio(semitones: i32) -> f32 {
    (semitones as f32 / 12.0).exp2()
}

/// The semitones above C of the letter and accidental that begin a name, and the rest of it.
fn pitch_class(name: &[u8]) -> Option<(Key, &[u8])> {
    let (letter, rest) = name.split_first()?;
    let natural = b"C_D_EF_G_A_B".iter().position(|known| known == letter)? as Key;
    Some(match rest {
        [b'#', rest @ ..] => (natural + 1, rest),
        [b'b', rest @ ..] => (natural - 1, rest),
        _ => (natural, rest),
    })
}

/// Such as `C4` or `F#5`.
pub fn key(name: &str) -> Option<Key> {
    match pitch_class(name.as_bytes())? {
        (class, [octave @ b'0'..=b'9']) => Some(class + 12 * (Key::from(octave - b'0') + 1)),
        _ => None,
    }
}

/// The semitones above C of the root, third and fifth of a chord such as `G` or `Am`.
pub fn chord(name: &str) -> Option<[Key; 3]> {
    match pitch_class(name.as_bytes())? {
        (root, []) => Some([root, root + 4, root + 7]),
        (root, [b'm']) => Some([root, root + 3, root + 7]),
        _ => None,
    }
}

/// What is struck in a line.
#[derive(Clone, Copy)]
pub struct Note<'a> {
    pub name: &'a str,
    /// On which it begins.
    pub step: usize,
    /// For which it is held.
    pub steps: usize,
}

pub fn steps(line: &str) -> usize {
    line.split_ascii_whitespace().count()
}

pub fn notes(line: &str) -> impl Iterator<Item = Note<'_>> {
    let mut names = line.split_ascii_whitespace().enumerate();
    std::iter::from_fn(move || {
        let (step, name) = names.find(|(_, name)| !matches!(*name, "-" | "."))?;
        let held = names.clone().take_while(|(_, name)| *name == "-").count();
        Some(Note { name, step, steps: 1 + held })
    })
}
