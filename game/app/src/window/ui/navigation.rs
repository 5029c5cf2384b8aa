//! Moving the focus with the arrow keys or a gamepad, whose presses egui gets as keys.

use bevy::prelude::{Local, Real, Res, Resource, Single, Time};
use bevy_egui::EguiInput;
use bevy_egui::egui::{
    self, Context, Event, Id, Key, LayerId, Modifiers, Order, Rangef, Rect, StrokeKind, Ui, Vec2, WidgetRect,
    vec2,
};

use super::{notes, theme};
use crate::window::input::{Focus, Keys};
use crate::window::screen::Screen;

const DIRECTIONS: [(Key, &str, Vec2); 4] = [
    (Key::ArrowUp, "PadDPadUp", Vec2::UP),
    (Key::ArrowDown, "PadDPadDown", Vec2::DOWN),
    (Key::ArrowLeft, "PadDPadLeft", Vec2::LEFT),
    (Key::ArrowRight, "PadDPadRight", Vec2::RIGHT),
];
const STICK_THRESHOLD: f32 = 0.6;
const REPEATS_AFTER_S: f32 = 0.4;
const REPEATS_EVERY_S: f32 = 0.11;
/// On a machine that draws slowly, a press that is let go at once still lasts a few frames.
const REPEATS_AFTER_FRAMES: u32 = 6;
const SCROLL_PX_S: f32 = 700.0;
/// Neighbours may overlap by this much.
const SLACK: f32 = 4.0;

/// Where the focus goes when it is nowhere.
#[derive(Clone)]
pub struct FirstChoice(pub Id);

/// Going up or down, the focus stays within the narrowest of these that holds it.
#[derive(Clone)]
pub struct Column(pub Rangef);

/// A sideways arrow has been pressed at that end of a field's text, and so is not for the caret.
#[derive(Clone)]
pub struct LeavesField;

/// What the next pass is to scroll to, and by how much more.
#[derive(Clone, Copy, Default)]
struct Scroll {
    to: Option<Id>,
    by: f32,
}

#[derive(Default)]
pub struct Held {
    key: Option<Key>,
    frames: u32,
    repeats_in_s: f32,
}

pub fn feed(
    mut input: Single<&mut EguiInput>,
    keys: Res<Keys>,
    focus: Res<Focus>,
    time: Res<Time<Real>>,
    mut held: Local<Held>,
) {
    let stick = if focus.is_in_menu { vec2(keys.left_stick.x, -keys.left_stick.y) } else { Vec2::ZERO };
    let is_pushed = |button, toward: Vec2| {
        keys.has_fresh(button) || keys.is_holding(button) || stick.dot(toward) > STICK_THRESHOLD
    };
    let pushed = DIRECTIONS.into_iter().find(|&(_, button, toward)| is_pushed(button, toward));
    let is_fresh = pushed.is_some_and(|(key, button, _)| held.key != Some(key) || keys.has_fresh(button));
    if is_fresh || pushed.is_none() {
        *held = Held { key: pushed.map(|(key, ..)| key), frames: 0, repeats_in_s: REPEATS_AFTER_S };
    }
    held.frames += 1;
    held.repeats_in_s -= time.delta_secs();
    let repeats = held.repeats_in_s <= 0.0 && held.frames > REPEATS_AFTER_FRAMES;
    if repeats {
        held.repeats_in_s = REPEATS_EVERY_S;
    }

    if focus.ignores_presses {
        input.events.retain(|event| !matches!(event, Event::Key { pressed: true, .. }));
    } else if focus.is_in_menu || focus.has_panel {
        let arrow = held.key.filter(|_| is_fresh || repeats);
        for key in arrow.into_iter().chain(keys.has_fresh("PadSouth").then_some(Key::Enter)) {
            let event = |pressed| Event::Key {
                key,
                physical_key: None,
                pressed,
                repeat: false,
                modifiers: Modifiers::NONE,
            };
            input.events.extend([true, false].map(event));
        }
    }
}

/// Call at the end of what scrolls, so that the focus is always in view.
pub fn scroll(ui: &Ui) {
    let Scroll { to, by } = ui.data(|data| data.get_temp(Id::NULL)).unwrap_or_default();
    let widget = to.and_then(|id| ui.ctx().viewport(|viewport| viewport.this_pass.widgets.get(id).copied()));
    if let Some(widget) = widget.filter(|widget| widget.layer_id == ui.layer_id()) {
        ui.scroll_to_rect(widget.rect.expand2(vec2(0.0, 30.0)), None);
    } else if by != 0.0 {
        ui.scroll_with_delta(vec2(0.0, by));
    }
}

/// Everything that could take the focus in this pass, from the top left.
pub fn controls(context: &Context) -> Vec<WidgetRect> {
    let mut controls: Vec<WidgetRect> = context.viewport(|viewport| {
        viewport.this_pass.widgets.layers().flat_map(|(_, widgets)| widgets).copied().collect()
    });
    controls.retain(|widget| {
        widget.enabled
            && widget.sense.is_focusable()
            && context.memory(|memory| memory.allows_interaction(widget.layer_id))
    });
    controls.sort_by_key(|widget| (widget.rect.top() as i32, widget.rect.left() as i32));
    controls
}

#[derive(Resource, Default)]
pub struct Navigation {
    /// The keyboard was used for menus last, and not the mouse.
    is_by_keys: bool,
    /// The screens under the present one and then itself, each with where its focus was.
    trail: Vec<(Screen, Option<Id>)>,
    /// Where the focus is to be put back, once that can take it.
    pending: Option<Id>,
}

impl Navigation {
    pub fn steer(
        &mut self,
        context: &Context,
        controls: &[WidgetRect],
        screen: Screen,
        focus: &Focus,
        keys: &Keys,
    ) {
        let (first_choices, columns) = (notes::take::<FirstChoice>(context), notes::take::<Column>(context));
        let needs_the_caret = notes::take::<LeavesField>(context).is_empty() && focus.is_typing;
        let is_pressed = |key| context.input(|input| input.key_pressed(key));
        let direction = DIRECTIONS.into_iter().find(|&(key, ..)| is_pressed(key)).map(|(.., toward)| toward);
        self.is_by_keys |= direction.is_some() || is_pressed(Key::Tab) || is_pressed(Key::Enter);
        self.is_by_keys &= !context.input(|input| input.pointer.any_pressed());
        let before = self.arrive_at(screen);
        // Its own way of following the arrows leaves some widgets out of reach.
        context.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
        if !focus.is_in_menu && !focus.has_panel && !focus.is_typing {
            // Otherwise Space and Enter would press a button in the middle of play.
            return context.memory_mut(|memory| memory.stop_text_input());
        }

        let find = |id: Id| controls.iter().find(|widget| widget.id == id);
        let present = context.memory(|memory| memory.focused()).and_then(find);
        let is_called_for = keys.device.is_pad()
            || self.is_by_keys && focus.is_in_menu
            || direction.is_some() && screen == Screen::Results;
        let first_choice = first_choices.iter().find_map(|choice| find(choice.0));
        let next = match (present, direction) {
            // egui would start at whatever was drawn first, which may be Leave.
            _ if is_pressed(Key::Tab) && !focus.has_the_keys => first_choice,
            (Some(present), Some(toward)) if toward.x == 0.0 || !needs_the_caret => {
                let areas: Vec<_> = controls.iter().map(|widget| widget.rect).collect();
                let columns: Vec<_> = columns.iter().map(|column| column.0).collect();
                neighbour(present.rect, toward, &areas, &columns).map(|place| &controls[place])
            }
            // Tab and a page's own request take a frame to land.
            (None, _) if is_called_for && !is_pressed(Key::Tab) => {
                let remembered = self.pending.take_if(|_| !controls.is_empty()).and_then(find);
                remembered.or(first_choice).or(controls.first())
            }
            _ => None,
        };
        if let Some(next) = next {
            context.memory_mut(|memory| memory.request_focus(next.id));
        }
        let now = next.or(present);
        let by = keys.right_stick.y * SCROLL_PX_S * context.input(|input| input.stable_dt.min(0.1));
        let to = now.map(|widget| widget.id).filter(|&id| Some(id) != before || next.is_some());
        context.data_mut(|data| data.insert_temp(Id::NULL, Scroll { to, by }));
        if let (Some(widget), Some((_, remembered))) = (now, self.trail.last_mut()) {
            *remembered = Some(widget.id);
            ring(context, widget);
        }
    }

    /// After something that was over the screen has closed. It takes a frame to stop being in the way.
    pub fn return_to(&mut self, id: Id) {
        self.pending = Some(id);
    }

    /// Returns where the focus last was on it.
    fn arrive_at(&mut self, screen: Screen) -> Option<Id> {
        match self.trail.iter().position(|&(earlier, _)| earlier == screen) {
            Some(place) => {
                if place + 1 < self.trail.len() {
                    self.pending = self.trail[place].1;
                }
                self.trail.truncate(place + 1);
            }
            None if matches!(screen, Screen::Page(_)) => self.trail.push((screen, None)),
            None => self.trail = vec![(screen, None)],
        }
        self.trail.last()?.1
    }
}

/// White between two dark lines, to show on honey and on bark alike.
fn ring(context: &Context, widget: &WidgetRect) {
    if widget.interact_rect.is_positive() {
        let painter = context.layer_painter(LayerId::new(Order::Debug, Id::new("focus")));
        let area = widget.interact_rect.expand(1.5);
        painter.rect_stroke(area, 10, (6.0, theme::INK), StrokeKind::Middle);
        painter.rect_stroke(area, 10, (3.0, egui::Color32::WHITE), StrokeKind::Middle);
    }
}

/// Up and down go row by row within a column, and round from its end. Sideways, the same row comes first.
fn neighbour(from: Rect, toward: Vec2, areas: &[Rect], columns: &[Rangef]) -> Option<usize> {
    let gap = |one: Rangef, other: Rangef| (other.min - one.max).max(one.min - other.max).max(0.0);
    let holding = columns.iter().filter(|column| column.contains(from.center().x));
    let column =
        holding.min_by(|one, other| one.span().total_cmp(&other.span())).unwrap_or(&Rangef::EVERYTHING);
    let cost = |area: &Rect| {
        let ahead =
            (area.center() - from.center()).dot(toward) - (area.size() + from.size()).dot(toward.abs()) / 2.0;
        let is_in_the_column = column.contains(area.center().x);
        if toward.x == 0.0 {
            let is_in_another_row = gap(from.y_range(), area.y_range().shrink(SLACK)) > 0.0;
            let round = if ahead < -SLACK { 1e5 } else { 0.0 };
            let aside =
                gap(from.x_range(), area.x_range()) * 0.02 + (area.left() - from.left()).abs() * 0.001;
            (is_in_the_column && is_in_another_row).then_some(round + ahead + aside)
        } else {
            let aside = gap(from.y_range(), area.y_range().shrink(SLACK));
            let is_open = ahead >= -SLACK && (aside == 0.0 || !is_in_the_column);
            is_open.then_some(ahead + aside * 4.0 + if is_in_the_column { 0.0 } else { 1e3 })
        }
    };
    let costs = areas.iter().enumerate().filter_map(|(place, area)| Some((place, cost(area)?)));
    costs.min_by(|(_, one), (_, other)| one.total_cmp(other)).map(|(place, _)| place)
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::pos2;

    use super::*;

    #[test]
    fn in_any_two_columns_of_rows_the_arrows_lead_from_each_control_to_every_other() {
        let mut rng = antics_sim::Rng(1);
        let columns = [Rangef::new(0.0, 400.0), Rangef::new(420.0, 820.0)];
        for _ in 0..100 {
            let mut areas = Vec::new();
            for column in columns {
                let mut top = rng.below(60) as f32;
                for _ in 0..=rng.below(8) {
                    let (mut left, height) =
                        (column.min + rng.below(300) as f32, 22.0 + rng.below(40) as f32);
                    while left + 30.0 < column.max {
                        let right = (left + 30.0 + rng.below(200) as f32).min(column.max);
                        areas.push(Rect::from_min_max(pos2(left, top), pos2(right, top + height)));
                        left = right + 4.0 + rng.below(150) as f32;
                    }
                    top += height + 4.0 + rng.below(80) as f32;
                }
            }
            let mut reached = vec![rng.below(areas.len() as u32) as usize];
            let mut explored = 0;
            while let Some(&from) = reached.get(explored) {
                for (.., toward) in DIRECTIONS {
                    reached.extend(
                        neighbour(areas[from], toward, &areas, &columns)
                            .filter(|next| !reached.contains(next)),
                    );
                }
                explored += 1;
            }
            assert_eq!(reached.len(), areas.len(), "{areas:?}");
        }
    }
}
