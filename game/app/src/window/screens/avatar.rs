//! Choosing an avatar: a preview, the author's terms, and the player's consent to them.

use antics_avatar::SHIPPED;
use antics_rollback::Snapshot;
use antics_session::Party;
use antics_sim::{Form, SEATS};
use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Layout, Ui};

use crate::window::frame::RenderFrame;
use crate::window::input::Keys;
use crate::window::look::Look;
use crate::window::panels::portrait::{self, PortraitFrame};
use crate::window::panels::{looks, ongoing};
use crate::window::schedule::FrameSystems;
use crate::window::screen::{AddScreen, Page, Pages};
use crate::window::settings::Settings;
use crate::window::ui::Egui;
use crate::window::ui::widgets::{self, button, capitalised, caption, choice, toggle, wide_button};
use crate::window::view::{Act, Sitting, Viewing};
use crate::window::wardrobe::Wardrobe;

const ACTS: [(Act, &str); 12] = [
    (Act::Stand, "Stand"),
    (Act::Run, "Run"),
    (Act::Slide, "Slide"),
    (Act::Jump, "Jump"),
    (Act::WindUp, "Wind up"),
    (Act::Shove, "Shove"),
    (Act::Wince, "Wince"),
    (Act::Launch, "Launch"),
    (Act::Cheer, "Cheer"),
    (Act::Drive(Form::Car), "Car"),
    (Act::Drive(Form::Tank), "Tank"),
    (Act::Drive(Form::Plane), "Plane"),
];
const VIEWS: [(Viewing, &str); 3] =
    [(Viewing::Turning, "Turning"), (Viewing::Front, "Front"), (Viewing::Side, "Side")];
/// Below this width, the two halves stand one above the other.
const TWO_COLUMNS_WIDTH: f32 = 600.0;

#[derive(Resource, Default)]
pub struct AvatarPage {
    act: Act,
    viewing: Viewing,
    #[cfg(not(target_arch = "wasm32"))]
    path: String,
}

impl Page for AvatarPage {
    const NAME: &str = "avatar";
}

pub fn plugin(app: &mut App) {
    app.add_page(AvatarPage::default(), draw)
        .add_systems(Update, open_for_a_dropped_file.in_set(FrameSystems::Present));
}

/// The player's name, and the way to this page.
pub fn name_and_avatar(ui: &mut Ui, settings: &mut Settings, pages: &mut Pages) {
    ui.horizontal(|ui| {
        widgets::name_field(ui, &mut settings.name, ui.available_width() - 92.0);
        if button(ui, "Avatar") {
            pages.open::<AvatarPage>();
        }
    });
}

fn open_for_a_dropped_file(mut wardrobe: ResMut<Wardrobe>, mut pages: ResMut<Pages>) {
    if std::mem::take(&mut wardrobe.was_handed_a_file) {
        pages.open::<AvatarPage>();
    }
}

fn draw(
    context: Res<Egui>,
    keys: Keys,
    snapshot: Option<Res<Snapshot<Party>>>,
    mut page: ResMut<AvatarPage>,
    mut wardrobe: ResMut<Wardrobe>,
    mut frame: PortraitFrame,
    scene: Res<RenderFrame>,
    mut settings: ResMut<Settings>,
    mut pages: ResMut<Pages>,
) {
    let seat = scene.local_seats.first().copied();
    let look = seat.map_or(Look::share_out([settings.look(); SEATS])[0], |seat| scene.looks[seat]);
    let is_barred = snapshot
        .as_ref()
        .and_then(|snapshot| snapshot.room.as_ref())
        .is_some_and(|room| room.settings.bars_attachments);
    let is_narrow = context.content_rect().width() < TWO_COLUMNS_WIDTH;
    widgets::card(&context, "avatar", if is_narrow { 420.0 } else { 800.0 }, |ui| {
        if header(ui, &wardrobe) || keys.is_going_back() {
            wardrobe.baker.cancel();
            (wardrobe.candidate, wardrobe.complaint) = (None, None);
            pages.close::<AvatarPage>();
        }
        if is_barred {
            widgets::warning(ui, "The host has turned avatars off in this room.");
        }
        ongoing::show(ui, snapshot.as_deref());
        let height = context.content_rect().height();
        // On a phone, a refusal and the button that accepts come before all that can wait for a scroll.
        if is_narrow {
            page.choose(ui, &mut wardrobe);
            ui.vertical_centered(|ui| {
                page.preview(ui, &mut frame, &wardrobe, look, (height - 470.0).max(110.0))
            });
            describe(ui, &mut wardrobe);
            dress(ui, &wardrobe, &mut settings, seat);
            page.options(ui, &mut settings);
        } else {
            ui.columns_const(|[left, right]| {
                left.vertical(|ui| {
                    page.preview(ui, &mut frame, &wardrobe, look, (height - 360.0).max(180.0));
                    page.options(ui, &mut settings);
                });
                right.vertical(|ui| {
                    page.choose(ui, &mut wardrobe);
                    describe(ui, &mut wardrobe);
                    dress(ui, &wardrobe, &mut settings, seat);
                });
            });
        }
    });
}

/// Returns whether the player is done. With terms still to accept, leaving does not accept them.
fn header(ui: &mut Ui, wardrobe: &Wardrobe) -> bool {
    let label = if wardrobe.candidate.is_some() || wardrobe.baker.is_busy() { "Cancel" } else { "Done" };
    ui.horizontal(|ui| {
        widgets::heading(ui, "Avatar");
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| button(ui, label)).inner
    })
    .inner
}

impl AvatarPage {
    fn preview(&self, ui: &mut Ui, frame: &mut PortraitFrame, wardrobe: &Wardrobe, look: Look, height: f32) {
        let outfit = wardrobe.candidate.as_ref().or(wardrobe.worn()).cloned();
        let side = (ui.available_width() - 12.0).min(height);
        frame.show(ui, Sitting { outfit, look, act: self.act, viewing: self.viewing }, side);
    }

    fn options(&mut self, ui: &mut Ui, settings: &mut Settings) {
        ui.scope(|ui| {
            ui.spacing_mut().button_padding = egui::vec2(8.0, 3.0);
            ui.spacing_mut().interact_size.y = 24.0;
            ui.spacing_mut().item_spacing.y = 4.0;
            choice(ui, "Pose", &mut self.act, ACTS);
            choice(ui, "View", &mut self.viewing, VIEWS);
        });
        toggle(ui, &mut settings.hide_avatars, "Hide everyone else's avatar");
    }

    fn choose(&mut self, ui: &mut Ui, wardrobe: &mut Wardrobe) {
        ui.horizontal_wrapped(|ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            for name in SHIPPED {
                if button(ui, &capitalised(name)) {
                    wardrobe.baker.start(name);
                }
            }
            if button(ui, "VRM file…") {
                wardrobe.baker.ask_for_a_file();
            }
        });
        #[cfg(not(target_arch = "wasm32"))]
        if let Some(path) = widgets::path_field(ui, &mut self.path, "Or its path") {
            wardrobe.baker.start(&path);
        }
        if !widgets::is_compact(ui.ctx()) {
            caption(ui, "You can also drop a file on the window.");
        }
        if wardrobe.baker.is_busy() {
            widgets::note("Reading", ui.label("Reading the avatar…"));
        } else if let Some(complaint) = &wardrobe.complaint {
            widgets::warning(ui, complaint);
        }
    }
}

/// Only the ant wears a hat.
fn dress(ui: &mut Ui, wardrobe: &Wardrobe, settings: &mut Settings, seat: Option<usize>) {
    caption(ui, "Colour");
    looks::colours(ui, settings, seat);
    if wardrobe.candidate.is_none() && wardrobe.worn().is_none() {
        looks::hats(ui, settings);
    }
}

fn describe(ui: &mut Ui, wardrobe: &mut Wardrobe) {
    if wardrobe.baker.is_busy() {
        return;
    }
    let Some(outfit) = wardrobe.candidate.as_ref().or(wardrobe.worn()).cloned() else {
        return caption(ui, "You are an ant. An avatar changes only how you look.");
    };
    portrait::byline(ui, &outfit.avatar.terms);
    if wardrobe.candidate.is_some() {
        caption(ui, "Everyone in your room gets a smaller copy, to show while you are there.");
        if wide_button(ui, "Accept the terms and wear it", true) {
            wardrobe.wear(Some(outfit.clone()));
        }
    } else {
        caption(ui, "You are wearing this.");
    }
    portrait::small_print(ui, &outfit.avatar.terms);
    // Not where Accept was, so that a double click does not undo it.
    if wardrobe.candidate.is_none() && button(ui, "Take it off") {
        wardrobe.wear(None);
    }
}
