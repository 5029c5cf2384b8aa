//! Emulated gamepads, for a window or a tab.

use std::cell::RefCell;

use super::{Screen, layout};

#[derive(Clone, Default)]
pub struct Pad {
    /// By the names that bindings use, such as `PadSouth`.
    pub held: Vec<String>,
    /// The left stick and then the right, each to the right and up.
    pub sticks: [f64; 4],
}

pub struct Gamepads<'a, S> {
    pub screen: &'a S,
    pads: RefCell<Vec<Option<Pad>>>,
}

impl<'a, S: Screen> Gamepads<'a, S> {
    pub fn plug_in(screen: &'a S, count: usize) -> Self {
        let pads = Self { screen, pads: RefCell::new(vec![Some(Pad::default()); count]) };
        screen.frames(1);
        screen.set_pads(&pads.pads.borrow());
        screen.frames(3);
        pads
    }

    /// `None` unplugs it. The game may not have seen it yet.
    pub fn set(&self, pad: usize, state: Option<Pad>) {
        self.pads.borrow_mut()[pad] = state;
        self.screen.set_pads(&self.pads.borrow());
    }

    pub fn push(&self, pad: usize, [right, up]: [f64; 2]) {
        self.set(pad, Some(Pad { held: Vec::new(), sticks: [right, up, 0.0, 0.0] }));
    }

    pub fn press(&self, pad: usize, button: &str) {
        self.set(pad, Some(Pad { held: vec![button.into()], ..Pad::default() }));
        self.screen.until(button, |probe| probe["held"].to_string().contains(button));
        self.set(pad, Some(Pad::default()));
        self.screen.until("its release", |probe| !probe["held"].to_string().contains(button));
        self.screen.frames(1);
    }

    #[track_caller]
    pub fn focus(&self, pad: usize, name: &str) {
        layout::move_focus(self.screen, name, |direction| self.press(pad, &format!("PadDPad{direction}")));
    }

    #[track_caller]
    pub fn choose(&self, pad: usize, name: &str) {
        self.focus(pad, name);
        self.press(pad, "PadSouth");
    }

    /// Into a field, with the keys on the screen.
    #[track_caller]
    pub fn enter_text(&self, pad: usize, field: &str, text: &str) {
        self.choose(pad, field);
        self.screen.place("Key Done");
        for letter in text.chars() {
            let key = format!("Key {letter}");
            while self.screen.frames(1)["widgets"][&key].is_null() {
                self.press(pad, "PadLeftTrigger");
            }
            self.choose(pad, &key);
        }
        self.press(pad, "PadStart");
    }
}
