//! The start and the end of egui's pass.

use bevy::asset::AssetEventSystems;
use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPlugin, EguiPostUpdateSet, EguiPrimaryContextPass, egui};

use super::{fonts, theme, widgets};
use crate::window::frame::RenderFrame;
use crate::window::input::{Focus, Pointer, TouchPad};
use crate::window::schedule::UiSystems;
use crate::window::screen::Screen;
use crate::window::settings::Settings;
use crate::window::sound::Clicked;

const DESIGNED_FOR: Vec2 = Vec2::new(1280.0, 720.0);
const SMALLEST: Vec2 = Vec2::new(380.0, 380.0);

/// The context to draw in. No screen runs until it is there, with its fonts.
#[derive(Resource, Deref)]
pub struct Egui(egui::Context);

/// Each widget's label and centre in the last frame, for the probe.
#[derive(Resource, Default)]
pub struct DrawnWidgets(pub Vec<(String, [f32; 2])>);

pub fn plugin(app: &mut App) {
    let drawing = (UiSystems::Begin, UiSystems::Hud, UiSystems::Screen, UiSystems::End);
    app.add_plugins(EguiPlugin::default())
        // Otherwise a letter is blank in the first frame that has it.
        .configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems))
        .init_resource::<DrawnWidgets>()
        .configure_sets(EguiPrimaryContextPass, drawing.run_if(resource_exists::<Egui>))
        .add_systems(
            EguiPrimaryContextPass,
            (
                begin.in_set(UiSystems::Begin),
                end.in_set(UiSystems::End),
                // Fonts take effect on the next pass.
                dress.after(UiSystems::End).run_if(not(resource_exists::<Egui>)),
            ),
        );
}

fn dress(mut commands: Commands, mut contexts: EguiContexts) -> Result {
    let context = contexts.ctx_mut()?;
    fonts::install(context);
    theme::apply(context);
    commands.insert_resource(Egui(context.clone()));
    Ok(())
}

fn begin(
    context: Res<Egui>,
    frame: Res<RenderFrame>,
    mut focus: ResMut<Focus>,
    mut pads: Query<&mut TouchPad>,
    settings: Res<Settings>,
    window: Single<&Window>,
) {
    context.set_zoom_factor(zoom(window.size(), settings.text_size));
    theme::set_looks(&context, frame.looks);
    frame.names.iter().for_each(|name| fonts::cover(&context, name));
    pads.iter_mut().for_each(|mut pad| pad.buttons.clear());
    focus.needs_cursor = false;
    focus.is_covered = false;
}

/// The interface grows with a large window, and never so much that it does not fit.
fn zoom(window: Vec2, text_size: f32) -> f32 {
    let for_the_window = (window / DESIGNED_FOR).min_element().max(1.0);
    (for_the_window * text_size).min((window / SMALLEST).min_element().max(1.0))
}

fn end(
    context: Res<Egui>,
    screen: Res<State<Screen>>,
    pointer: Single<&Pointer>,
    mut focus: ResMut<Focus>,
    mut drawn: ResMut<DrawnWidgets>,
    mut clicks: MessageWriter<Clicked>,
) {
    if context.interaction_snapshot(|interaction| interaction.clicked.is_some()) {
        clicks.write(Clicked);
    }
    let is_typing = context.text_edit_focused();
    if screen.is_live() && !is_typing {
        // Otherwise Space and Enter would press whichever button was last clicked.
        context.memory_mut(|memory| memory.stop_text_input());
    }
    let is_pointing_at_a_panel = context.is_pointer_over_egui() || context.egui_is_using_pointer();
    focus.is_on_a_widget = context.memory(|memory| memory.focused().is_some());
    focus.is_in_menu = !screen.takes_keys() || focus.is_on_a_widget || focus.is_covered;
    focus.is_over_panel = is_pointing_at_a_panel && !pointer.capture.is_captured();
    drawn.0 = widgets::take_places(&context);
}
