//! Choosing an avatar: a preview, the author's terms, and the player's consent to them.

use antics_avatar::SHIPPED;
use antics_rollback::Snapshot;
use antics_session::Party;
use antics_sim::{Form, SEATS};
use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use crate::window::frame::RenderFrame;
use crate::window::input::Keys;
use crate::window::look::Look;
use crate::window::panels::portrait::{self, PortraitFrame};
use crate::window::panels::sofa::Sofa;
use crate::window::panels::{looks, ongoing};
use crate::window::schedule::FrameSystems;
use crate::window::screen::{AddScreen, FileKind, Page, Pages};
use crate::window::settings::Settings;
use crate::window::ui::pane::Pane;
use crate::window::ui::widgets::{self, button, capitalised, caption, choice, toggle, wide_button};
use crate::window::ui::{Egui, cards, field};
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
    const EXPECTED_FILE: Option<FileKind> = Some(FileKind::Avatar);
}

pub fn plugin(app: &mut App) {
    app.add_page(AvatarPage::default(), draw)
        .add_systems(Update, open_for_a_dropped_file.in_set(FrameSystems::Present));
}

/// The chosen player's name, and the way to this page.
pub fn name_and_avatar(ui: &mut Ui, sofa: &mut Sofa, pages: &mut Pages) {
    ui.horizontal(|ui| {
        field::name_field(ui, &mut sofa.profile().name, ui.available_width() - 92.0);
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
    keys: Res<Keys>,
    snapshot: Option<Res<Snapshot<Party>>>,
    mut page: ResMut<AvatarPage>,
    mut wardrobe: ResMut<Wardrobe>,
    mut frame: PortraitFrame,
    scene: Res<RenderFrame>,
    mut settings: ResMut<Settings>,
    mut sofa: Sofa,
    mut pages: ResMut<Pages>,
) {
    let (index, seat) = (sofa.index(), sofa.seat());
    let look = seat.map_or(Look::share_out([sofa.profile().look(); SEATS])[0], |seat| scene.looks[seat]);
    let is_barred = snapshot
        .as_ref()
        .and_then(|snapshot| snapshot.room.as_ref())
        .is_some_and(|room| room.settings.bars_attachments);
    let is_narrow = context.content_rect().width() < TWO_COLUMNS_WIDTH;
    cards::card(&context, "avatar", if is_narrow { 420.0 } else { 800.0 }, |ui| {
        if header(ui, &wardrobe) || keys.is_going_back() {
            wardrobe.baker.cancel();
            (wardrobe.candidate, wardrobe.complaint) = (None, None);
            pages.close::<AvatarPage>();
        }
        sofa.tabs(ui);
        if is_barred {
            widgets::warning(ui, "The host has turned avatars off in this room.");
        }
        ongoing::show(ui, snapshot.as_deref());
        let height = context.content_rect().height();
        let outfit = wardrobe.candidate.as_ref().or(wardrobe.worn(index)).cloned();
        let sitting = Sitting { outfit, look, act: page.act, viewing: page.viewing };
        let mut preview =
            |ui: &mut Ui, most: f32| frame.show(ui, sitting.clone(), (ui.available_width() - 12.0).min(most));
        // On a phone, a refusal and the button that accepts come before all that can wait for a scroll.
        if is_narrow {
            page.choose(ui, &mut wardrobe);
            ui.vertical_centered(|ui| preview(ui, (height - 470.0).max(110.0)));
            describe(ui, &mut wardrobe, index);
            dress(ui, &wardrobe, &mut sofa);
            return page.options(ui, &mut settings);
        }
        let left = |ui: &mut Ui, page: &mut ResMut<AvatarPage>| {
            preview(ui, (height - 360.0).max(180.0));
            page.options(ui, &mut settings);
        };
        cards::two_columns(ui, &mut page, left, |ui, page| {
            page.choose(ui, &mut wardrobe);
            describe(ui, &mut wardrobe, index);
            dress(ui, &wardrobe, &mut sofa);
        });
    });
}

/// Returns whether the player is done. With terms still to accept, leaving does not accept them.
fn header(ui: &mut Ui, wardrobe: &Wardrobe) -> bool {
    let label = if wardrobe.candidate.is_some() || wardrobe.baker.is_busy() { "Cancel" } else { "Done" };
    widgets::header(ui, "Avatar", |ui| button(ui, label))
}

impl AvatarPage {
    fn options(&mut self, ui: &mut Ui, settings: &mut Settings) {
        ui.scope(|ui| {
            widgets::tighten(ui, egui::vec2(8.0, 3.0), 24.0);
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
            #[cfg(target_arch = "wasm32")]
            crate::window::ui::gestures::button(ui, "VRM file…", crate::page::Gesture::PickAvatar);
            #[cfg(not(target_arch = "wasm32"))]
            if button(ui, "VRM file…") {
                wardrobe.baker.ask_for_a_file();
            }
        });
        #[cfg(not(target_arch = "wasm32"))]
        if let Some(path) = field::path_field(ui, &mut self.path, "Or its path") {
            wardrobe.baker.start(&path);
        }
        if !Pane::of_window(ui.ctx()).is_compact() {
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
fn dress(ui: &mut Ui, wardrobe: &Wardrobe, sofa: &mut Sofa) {
    let (index, seat) = (sofa.index(), sofa.seat());
    caption(ui, "Colour");
    looks::colours(ui, sofa.profile(), seat);
    if wardrobe.candidate.is_none() && wardrobe.worn(index).is_none() {
        looks::hats(ui, sofa.profile());
    }
}

fn describe(ui: &mut Ui, wardrobe: &mut Wardrobe, index: usize) {
    if wardrobe.baker.is_busy() {
        return;
    }
    let Some(outfit) = wardrobe.candidate.as_ref().or(wardrobe.worn(index)).cloned() else {
        return caption(ui, "You are an ant. An avatar changes only how you look.");
    };
    portrait::byline(ui, &outfit.avatar.terms);
    if wardrobe.candidate.is_some() {
        caption(ui, "Everyone in your room gets a smaller copy, to show while you are there.");
        if wide_button(ui, "Accept the terms and wear it", true) {
            wardrobe.wear(index, Some(outfit.clone()));
        }
    } else {
        caption(ui, "You are wearing this.");
    }
    portrait::small_print(ui, &outfit.avatar.terms);
    // Not where Accept was, so that a double click does not undo it.
    if wardrobe.candidate.is_none() && button(ui, "Take it off") {
        wardrobe.wear(index, None);
    }
}
