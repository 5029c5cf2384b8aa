//! The netcode lab's screen: two views, a timeline for each, and the controls.

mod controls;
mod timeline;

use antics_lab::{BOT, YOU};
use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Area, Context, Id, Rect, ScrollArea, Ui, pos2, vec2};

use self::controls::Guide;
use crate::window::input::{Focus, Keys};
use crate::window::lab::OpenLab;
use crate::window::screen::{AddScreen, Screen};
use crate::window::ui::pane::{self, Pane};
use crate::window::ui::{Egui, navigation, theme, widgets};

const TITLES: [&str; 2] = ["Your machine", "The bot's machine"];
const PANEL_WIDTH: f32 = 330.0;
const MARGIN: f32 = 10.0;
/// Between the two views.
const GAP: f32 = 4.0;
/// On a smaller screen, the timelines are in the panel.
const ROOMY: egui::Vec2 = vec2(940.0, 500.0);

struct Layout {
    views: [Rect; 2],
    /// Under the views.
    timelines: Option<Rect>,
    panel: Rect,
}

impl Layout {
    fn of(window: Rect) -> Self {
        let (stage, panel) = match window.width() > window.height() {
            true => window.split_left_right_at_x(window.right() - PANEL_WIDTH.min(window.width() / 2.0)),
            false => window.split_top_bottom_at_fraction(0.36),
        };
        let is_roomy =
            window.width() >= ROOMY.x && window.height() >= ROOMY.y && window.width() > window.height();
        let (views, timelines) = stage.split_top_bottom_at_y(
            stage.bottom() - if is_roomy { timeline::HEIGHT + MARGIN * 2.0 } else { 0.0 },
        );
        Self { views: halves(views), timelines: is_roomy.then_some(timelines), panel }
    }
}

fn halves(area: Rect) -> [Rect; 2] {
    [area.with_max_x(area.center().x - GAP / 2.0), area.with_min_x(area.center().x + GAP / 2.0)]
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Guide>()
        .add_message::<Close>()
        .add_screen(Screen::Lab, draw)
        // After the frame, so that nothing that draws it misses the lab.
        .add_systems(Last, close.run_if(on_message::<Close>));
    #[cfg(target_arch = "wasm32")]
    app.add_systems(OnEnter(Screen::Lab), || crate::page::show_lab(true))
        .add_systems(OnExit(Screen::Lab), || crate::page::show_lab(false));
}

#[derive(Message)]
struct Close;

fn close(mut commands: Commands, mut guide: ResMut<Guide>) {
    *guide = default();
    commands.remove_resource::<OpenLab>();
}

fn draw(
    context: Res<Egui>,
    keys: Res<Keys>,
    mut lab: If<ResMut<OpenLab>>,
    mut guide: ResMut<Guide>,
    mut focus: ResMut<Focus>,
    mut closings: MessageWriter<Close>,
) {
    focus.has_panel = true;
    let window = Pane::of_window(&context);
    let layout = Layout::of(window.safe);
    lab.views = layout.views.map(|view| pane::to_window(&context, view));
    frame_the_views(&window, &layout);
    if let Some(area) = layout.timelines {
        for (machine, half) in halves(area).into_iter().enumerate() {
            fixed(&context, TITLES[machine], half.shrink(MARGIN), |ui| {
                timeline::show(ui, &lab.machines[machine], machine)
            });
        }
    }
    controls::read_keys(&keys, &mut lab);
    // The first Esc takes the keys back from the panel.
    if keys.wants_menu() && (!focus.has_the_keys || keys.device.is_pad()) {
        closings.write(Close);
    }
    fixed(&context, "lab", layout.panel.shrink(MARGIN), |ui| {
        widgets::tighten(ui, vec2(9.0, 4.0), 24.0);
        widgets::header(ui, "Lab", |ui| {
            if widgets::button(ui, "Close") {
                closings.write(Close);
            }
            if widgets::button(ui, "Restart") {
                lab.restart();
                *guide = default();
            }
        });
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            controls::show(ui, &mut lab, &mut guide);
            for machine in [YOU, BOT].into_iter().filter(|_| layout.timelines.is_none()) {
                ui.separator();
                widgets::caption(ui, TITLES[machine]);
                timeline::show(ui, &lab.machines[machine], machine);
            }
            navigation::scroll(ui);
        });
    });
}

/// Fills all of the window but them, and gives each its title.
fn frame_the_views(window: &Pane, Layout { views: [left, right], .. }: &Layout) {
    let (painter, whole) = (window.painter(), window.whole);
    let between = Rect::from_min_max(left.right_top(), right.left_bottom());
    let round = [
        whole.with_max_y(left.top()),
        whole.with_min_y(left.bottom()),
        whole.with_max_x(left.left()),
        whole.with_min_x(right.right()),
    ];
    round.into_iter().chain([between]).for_each(|area| _ = painter.rect_filled(area, 0, theme::INK));
    for (view, title) in [left, right].into_iter().zip(TITLES) {
        let size = if view.width() < 260.0 { 13.0 } else { 18.0 };
        widgets::outlined(
            &painter,
            pos2(view.center().x, view.top() + 8.0),
            Align2::CENTER_TOP,
            title,
            size,
            theme::CREAM,
        );
    }
}

fn fixed(context: &Context, name: &str, area: Rect, contents: impl FnOnce(&mut Ui)) {
    let shown = Area::new(Id::new(name))
        .order(egui::Order::Foreground)
        .fixed_pos(area.min)
        .constrain(false)
        .show(context, |ui| {
            ui.set_width(area.width());
            ui.set_height(area.height());
            contents(ui);
        });
    Pane::of_window(context).claim(name, shown.response.rect);
}
