//! The room's code, link and QR code.

use antics_rollback::{AddressCheck, InviteInfo, PortForward};
use antics_room::{Invite, ServerAddress, SiteState};
use bevy::prelude::Resource;
use bevy_egui::egui::{self, Color32, Rect, RichText, Sense, Ui, Vec2, vec2};
use qrcodegen::{QrCode, QrCodeEcc};

use crate::window::connect::InRoom;
use crate::window::ui::field::field;
use crate::window::ui::theme;
use crate::window::ui::widgets::{self, caption};

const QR_SIDE: f32 = 116.0;

#[derive(Resource, Default)]
pub struct InviteBox {
    public: PublicAddress,
    address: usize,
    copied: String,
    /// With the link that it encodes.
    qr: Option<(String, QrCode)>,
}

/// A tunnel's or a forwarded port's, as the host has typed it.
#[derive(Default)]
struct PublicAddress {
    typed: String,
    check: Option<AddressCheck>,
    verdict: Option<Result<ServerAddress, String>>,
}

impl PublicAddress {
    /// The one that works, or else the likeliest.
    fn address(&self) -> Option<ServerAddress> {
        let likeliest = || ServerAddress::readings(&self.typed).ok()?.into_iter().next();
        self.verdict.clone().and_then(Result::ok).or_else(likeliest)
    }

    fn show(&mut self, ui: &mut Ui, invite: &InviteInfo) {
        let typed =
            field(ui, &mut self.typed, "Public URL of a tunnel or forwarded port", ui.available_width());
        if typed.is_changed {
            self.check = None;
            self.verdict = None;
        }
        // Not while it is being typed, since half a name is somebody else's.
        let is_finished = typed.is_entered || typed.response.lost_focus();
        match ServerAddress::readings(&self.typed) {
            _ if self.typed.trim().is_empty() => return,
            Ok(readings) if is_finished => {
                self.check = Some(AddressCheck::start(readings, invite.code));
                self.verdict = None;
            }
            Ok(_) => {}
            Err(error) => return widgets::warning(ui, &widgets::capitalised(&error.to_string())),
        }
        match &self.verdict {
            Some(Ok(address)) => {
                let text = format!("{address} works.");
                widgets::note(&text, ui.label(RichText::new(&text).small().color(theme::LEAF)));
            }
            Some(Err(complaint)) => widgets::warning(ui, complaint),
            None => caption(ui, if self.check.is_some() { "Trying it…" } else { "Press Enter to try it." }),
        }
    }

    fn poll(&mut self) {
        if let Some(verdict) = self.check.as_mut().and_then(AddressCheck::poll) {
            self.check = None;
            self.verdict = Some(verdict);
        }
    }
}

impl InviteBox {
    pub fn show(&mut self, ui: &mut Ui, room: &InRoom) {
        let Some(invite) = &room.invite else { return };
        self.public.poll();
        let typed = self.public.address();
        let chosen = &invite.addresses[self.address.min(invite.addresses.len() - 1)];
        let address = typed.as_ref().unwrap_or(chosen);
        let page = if typed.is_some() { None } else { own_page() };
        let link = Invite::link(page.as_ref().unwrap_or(address), address, invite.code);
        ui.horizontal_top(|ui| {
            qr_code(ui, self, &link);
            ui.vertical(|ui| {
                ui.label(
                    RichText::new(invite.code.to_string())
                        .size(28.0)
                        .color(theme::HONEY)
                        .extra_letter_spacing(2.0),
                );
                self.link(ui, &link);
                reach(ui, address);
            });
        });
        site(ui, invite);
        #[cfg(not(target_arch = "wasm32"))]
        super::publicity::show(ui, room, invite);
        if room.is_host() {
            let section =
                egui::CollapsingHeader::new(RichText::new("Another address").small()).show(ui, |ui| {
                    let own = invite.addresses.iter().map(ToString::to_string).enumerate();
                    widgets::choice(ui, "This computer's", &mut self.address, own);
                    self.public.show(ui, invite);
                });
            widgets::note("Another address", section.header_response);
        }
    }

    fn link(&mut self, ui: &mut Ui, link: &str) {
        ui.add(egui::Label::new(RichText::new(link).small()).selectable(!widgets::is_by_touch(ui)).wrap());
        let label = if self.copied == link { "Copied" } else { "Copy link" };
        let button = widgets::plain_button(ui, label, label);
        #[cfg(target_arch = "wasm32")]
        crate::window::ui::gestures::attach(&button, crate::page::Gesture::Copy { text: link.into() });
        if button.clicked() {
            #[cfg(not(target_arch = "wasm32"))]
            ui.ctx().copy_text(link.into());
            self.copied = link.into();
        }
    }
}

/// The page that this game runs in, if others can open it.
#[cfg(target_arch = "wasm32")]
fn own_page() -> Option<ServerAddress> {
    crate::page::page_address().filter(|page| !page.is_loopback())
}

#[cfg(not(target_arch = "wasm32"))]
fn own_page() -> Option<ServerAddress> {
    None
}

fn reach(ui: &mut Ui, address: &ServerAddress) {
    if address.is_loopback() {
        ui.label(
            RichText::new("This computer only. Connect to a network to invite others.")
                .small()
                .color(theme::BERRY),
        );
    } else if address.is_private() {
        caption(ui, "This network only");
    } else if !address.is_secure() {
        caption(ui, "A browser may warn that it is not secure. Friends can go on past that.");
    }
}

fn site(ui: &mut Ui, invite: &InviteInfo) {
    match invite.site {
        SiteState::Ready => {}
        SiteState::Building => {
            widgets::progress(ui, "Building the browser version", invite.site_percent.unwrap_or(0));
            caption(ui, "The link waits for it, and works in the game already.");
        }
        SiteState::Missing if cfg!(target_arch = "wasm32") => {}
        SiteState::Missing if invite.port_forward != PortForward::Unavailable => {
            caption(ui, "The link works only in the game. For browsers too, run `antics site`.")
        }
        SiteState::Missing => {
            caption(ui, "This server has no browser version, so the link works only in the game.")
        }
    }
}

fn qr_code(ui: &mut Ui, state: &mut InviteBox, link: &str) {
    if state.qr.as_ref().is_none_or(|(encoded, _)| encoded != link) {
        state.qr = QrCode::encode_text(link, QrCodeEcc::Low).ok().map(|code| (link.to_owned(), code));
    }
    let Some((_, code)) = &state.qr else { return };
    let (area, _) = ui.allocate_exact_size(Vec2::splat(QR_SIDE), Sense::hover());
    ui.painter().rect_filled(area, 8, Color32::WHITE);
    // Whole pixels and no feathering, or a camera would see seams between the modules.
    let pixels = ui.pixels_per_point();
    let module = (QR_SIDE * pixels / (code.size() + 4) as f32).floor().max(1.0) / pixels;
    let origin = ((area.center() - Vec2::splat(module * code.size() as f32 / 2.0)) * pixels).round() / pixels;
    let mut mesh = egui::Mesh::default();
    for (x, y) in (0..code.size())
        .flat_map(|y| (0..code.size()).map(move |x| (x, y)))
        .filter(|&(x, y)| code.get_module(x, y))
    {
        mesh.add_colored_rect(
            Rect::from_min_size(origin + vec2(x as f32, y as f32) * module, Vec2::splat(module)),
            theme::INK,
        );
    }
    ui.painter().add(mesh);
}
