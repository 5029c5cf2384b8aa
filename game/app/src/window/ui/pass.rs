//! The start and the end of egui's pass.

use bevy::asset::AssetEventSystems;
use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiGlobalSettings, EguiPlugin, EguiPostUpdateSet, EguiPrimaryContextPass, egui,
};

use super::navigation::{self, Navigation};
use super::notes::{self, Drawn, Thumb};
use super::{fonts, keyboard, pane, theme};
use crate::window::frame::RenderFrame;
use crate::window::input::{Focus, Keys, Pointer, Pressed, TouchPad};
use crate::window::schedule::{FrameSystems, UiSystems};
use crate::window::screen::Screen;
use crate::window::settings::Settings;
use crate::window::sound::Clicked;

const DESIGNED_FOR: Vec2 = Vec2::new(1280.0, 720.0);
/// The least that the layouts need, upright and on the side.
const SMALLEST: [Vec2; 2] = [Vec2::new(320.0, 568.0), Vec2::new(620.0, 300.0)];

/// The context to draw in. No screen runs until it is there, with its fonts.
#[derive(Resource, Deref)]
pub struct Egui(egui::Context);

/// While the keys on the screen are up, all that is pressed is for them.
#[derive(Resource, Default)]
struct ForTheKeyboard(Pressed);

pub fn plugin(app: &mut App) {
    let drawing = (UiSystems::Begin, UiSystems::Hud, UiSystems::Screen, UiSystems::End);
    #[cfg(target_arch = "wasm32")]
    app.add_systems(Update, keep_clear_of_notches);
    app.insert_resource(EguiGlobalSettings { auto_create_primary_context: false, ..default() })
        // The view draws it, with a bind group for each texture.
        .add_plugins(EguiPlugin { bindless_mode_array_size: None })
        // Otherwise a letter is blank in the first frame that has it.
        .configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems))
        .init_resource::<Drawn>()
        .init_resource::<Navigation>()
        .init_resource::<ForTheKeyboard>()
        .add_systems(Update, navigation::feed.in_set(FrameSystems::Camera))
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

#[cfg(target_arch = "wasm32")]
fn keep_clear_of_notches(mut input: Single<&mut bevy_egui::EguiInput>, context: If<Res<Egui>>) {
    let [top, right, bottom, left] = crate::page::safe_area().map(|inset| inset / context.zoom_factor());
    input.safe_area_insets = Some(egui::SafeAreaInsets(egui::epaint::MarginF32 { left, right, top, bottom }));
}

fn begin(
    context: Res<Egui>,
    frame: Res<RenderFrame>,
    mut focus: ResMut<Focus>,
    mut keys: ResMut<Keys>,
    mut withheld: ResMut<ForTheKeyboard>,
    screen: Res<State<Screen>>,
    settings: Res<Settings>,
    window: Single<&Window>,
) {
    context.set_zoom_factor(zoom(window.size(), settings.text_size));
    theme::set_looks(&context, frame.looks);
    theme::set_device(&context, keys.device);
    if screen.is_changed() {
        keyboard::close(&context);
    }
    // egui may draw a frame again, and a press counts once.
    if context.current_pass_index() > 0 {
        keys.fresh.clear();
    }
    withheld.0 = Pressed { device: keys.device, ..default() };
    if keyboard::is_open(&context) {
        withheld.0.fresh = std::mem::take(&mut keys.fresh);
    }
    *focus =
        Focus { needs_cursor: false, has_panel: false, is_covered: false, ignores_presses: false, ..*focus };
}

/// The interface grows with a large window, and never so much that it does not fit.
fn zoom(window: Vec2, text_size: f32) -> f32 {
    let for_the_window = (window / DESIGNED_FOR).min_element().max(1.0);
    let smallest = SMALLEST[usize::from(window.x >= window.y)];
    (for_the_window * text_size).min((window / smallest).min_element().max(1.0))
}

fn end(
    context: Res<Egui>,
    screen: Res<State<Screen>>,
    (pointer, keys, withheld): (Res<Pointer>, Res<Keys>, Res<ForTheKeyboard>),
    mut navigation: ResMut<Navigation>,
    mut focus: ResMut<Focus>,
    mut touch: ResMut<TouchPad>,
    mut drawn: ResMut<Drawn>,
    mut clicks: MessageWriter<Clicked>,
) {
    if let Some(field) = keyboard::show(&context, &withheld.0) {
        navigation.return_to(field);
    }
    if context.output(|output| {
        output.events.iter().any(|event| matches!(event, egui::output::OutputEvent::Clicked(_)))
    }) {
        clicks.write(Clicked);
    }
    let controls = navigation::controls(&context);
    focus.is_typing = context.text_edit_focused();
    focus.is_in_menu = !screen.takes_keys() || focus.is_covered || keyboard::is_open(&context);
    navigation.steer(&context, &controls, *screen.get(), &focus, &keys);
    focus.is_typing |= keyboard::is_open(&context);
    let focused = context.memory(|memory| memory.focused());
    focus.has_the_keys = focused.is_some();
    let is_pointing_at_a_panel = context.is_pointer_over_egui() || context.egui_is_using_pointer();
    focus.is_over_panel = is_pointing_at_a_panel && !pointer.capture.is_captured();

    let thumbs: Vec<Thumb> = notes::take(&context);
    touch.buttons = thumbs
        .iter()
        .filter_map(|thumb| Some((pane::to_window(&context, thumb.area), thumb.action?)))
        .collect();
    touch.widgets = controls.iter().map(|control| pane::to_window(&context, control.interact_rect)).collect();
    let (named, pieces) = (notes::take(&context), notes::take(&context));
    *drawn = Drawn { named, thumbs, pieces, controls, focused, zoom: context.zoom_factor() };
    #[cfg(target_arch = "wasm32")]
    {
        super::gestures::tell_the_page(&context);
        crate::page::show_editor(notes::take(&context).first());
    }
}
