//! One small font for the interface. Larger ones are added only when some text needs them, which
//! in a browser spares their download.

use bevy_egui::egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use bevy_egui::egui::{Context, FontData, FontFamily, Id};

const INTERFACE: &[u8] = include_bytes!("../../../../../assets/fonts/Comfortaa-Bold.ttf");
const JAPANESE: &str = "MTLmr3m.ttf";
const EMOJI: &str = "NotoEmoji-Regular.ttf";

pub fn install(context: &Context) {
    add(context, "interface", FontData::from_static(INTERFACE));
}

/// Call with any text that a person typed.
pub fn cover(context: &Context, text: &str) {
    for letter in text.chars().filter(|&letter| letter > '\u{2100}') {
        let file = if matches!(letter, '\u{2e80}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{ff00}'..='\u{ffef}')
        {
            JAPANESE
        } else {
            EMOJI
        };
        if context.data(|data| data.get_temp::<()>(Id::new(file))).is_none()
            && let Some(font) = fetch(file)
        {
            context.data_mut(|data| data.insert_temp(Id::new(file), ()));
            add(context, file, font);
        }
    }
}

#[cfg(not(target_arch = "wasm32"))]
fn fetch(file: &str) -> Option<FontData> {
    Some(FontData::from_static(match file {
        JAPANESE => include_bytes!("../../../../../assets/fonts/MTLmr3m.ttf"),
        _ => include_bytes!("../../../../../assets/fonts/NotoEmoji-Regular.ttf"),
    }))
}

/// `None` until it has arrived.
#[cfg(target_arch = "wasm32")]
fn fetch(file: &str) -> Option<FontData> {
    crate::page::fetch_font(file).map(FontData::from_owned)
}

fn add(context: &Context, name: &str, font: FontData) {
    let families = [FontFamily::Proportional, FontFamily::Monospace]
        .map(|family| InsertFontFamily { family, priority: FontPriority::Lowest });
    context.add_font(FontInsert::new(name, font, families.into()));
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::FontId;

    use super::*;

    #[test]
    fn names_in_czech_cyrillic_and_japanese_have_letters() {
        let context = Context::default();
        let has_letters = |text: &str| {
            context.begin_pass(Default::default());
            let has_all = context.fonts_mut(|fonts| fonts.has_glyphs(&FontId::proportional(15.0), text));
            context.end_pass().textures_delta.clear();
            has_all
        };
        install(&context);
        cover(&context, "🐜");
        assert!(has_letters("PřílišžluťoučkýkůňĎŮЖаннаΣοφία"));
        assert!(!has_letters("さくら蟻"), "Japanese is loaded only on demand");
        cover(&context, "さくら蟻");
        assert!(has_letters("さくら蟻アリ"));
    }
}
