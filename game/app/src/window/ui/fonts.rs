//! One small font for the interface. Another is added only when some text needs it, which in a browser
//! spares its download.

use std::ops::RangeInclusive;

use bevy_egui::egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use bevy_egui::egui::{Context, FontData, FontFamily, FontId, Id};

const INTERFACE: &[u8] = include_bytes!("../../../../../assets/fonts/Comfortaa-Bold.ttf");

struct Font {
    file: &'static str,
    /// The code points that call for it.
    blocks: &'static [RangeInclusive<u32>],
    #[cfg(not(target_arch = "wasm32"))]
    bytes: &'static [u8],
}

macro_rules! font {
    ($file:literal, $($block:expr),+) => {
        Font {
            file: $file,
            blocks: &[$($block),+],
            #[cfg(not(target_arch = "wasm32"))]
            bytes: include_bytes!(concat!("../../../../../assets/fonts/", $file)),
        }
    };
}

/// The first that has a letter's block is the one.
static FONTS: &[Font] = &[
    font!(
        "NotoSans-Bold.ttf",
        0x180..=0x2ff,
        0x370..=0x52f,
        0x1d00..=0x1e9f,
        0x1f00..=0x1fff,
        0x20a0..=0x20bf
    ),
    font!("NotoSansArmenian-Bold.ttf", 0x530..=0x58f),
    font!("NotoSansHebrew-Bold.ttf", 0x590..=0x5ff, 0xfb1d..=0xfb4f),
    font!("NotoSansArabic-Bold.ttf", 0x600..=0x77f, 0x8a0..=0x8ff, 0xfb50..=0xfdff, 0xfe70..=0xfefc),
    font!("NotoSansDevanagari-Bold.ttf", 0x900..=0x97f),
    font!("NotoSansBengali-Bold.ttf", 0x980..=0x9ff),
    font!("NotoSansGurmukhi-Bold.ttf", 0xa00..=0xa7f),
    font!("NotoSansGujarati-Bold.ttf", 0xa80..=0xaff),
    font!("NotoSansOriya-Bold.ttf", 0xb00..=0xb7f),
    font!("NotoSansTamil-Bold.ttf", 0xb80..=0xbff),
    font!("NotoSansTelugu-Bold.ttf", 0xc00..=0xc7f),
    font!("NotoSansKannada-Bold.ttf", 0xc80..=0xcff),
    font!("NotoSansMalayalam-Bold.ttf", 0xd00..=0xd7f),
    font!("NotoSansSinhala-Bold.ttf", 0xd80..=0xdff),
    font!("NotoSansThai-Bold.ttf", 0xe00..=0xe7f),
    font!("NotoSansLao-Bold.ttf", 0xe80..=0xeff),
    font!("NotoSansMyanmar-Bold.ttf", 0x1000..=0x109f),
    font!("NotoSansGeorgian-Bold.ttf", 0x10a0..=0x10ff),
    font!("NotoSansEthiopic-Bold.ttf", 0x1200..=0x139f),
    font!("NotoSansKhmer-Bold.ttf", 0x1780..=0x17ff),
    font!("NanumSquareRoundB.ttf", 0x3130..=0x318f, 0xac00..=0xd7af),
    font!("DroidSansFallbackFull.ttf", 0x2e80..=0x9fff, 0xf900..=0xfaff, 0xff00..=0xffef),
    font!("NotoEmoji-Regular.ttf", 0x2190..=0x2bff, 0x1f000..=0x1faff),
];

pub fn install(context: &Context) {
    add(context, "interface", FontData::from_static(INTERFACE));
}

/// Its letters are there from the pass after their font has arrived.
pub fn cover(context: &Context, text: &str) {
    for letter in text.chars().filter(|letter| !letter.is_ascii()) {
        let is_for_it = |font: &&Font| font.blocks.iter().any(|block| block.contains(&u32::from(letter)));
        let Some(font) = FONTS.iter().find(is_for_it) else { continue };
        let is_added = context.data(|data| data.get_temp::<()>(Id::new(font.file))).is_some();
        // The interface's own font has the common Greek and Cyrillic.
        let is_there = || font.file == FONTS[0].file && has_glyph(context, letter);
        if !is_added
            && !is_there()
            && let Some(data) = fetch(font)
        {
            context.data_mut(|data| data.insert_temp(Id::new(font.file), ()));
            add(context, font.file, data);
        }
    }
}

fn has_glyph(context: &Context, letter: char) -> bool {
    context.fonts_mut(|fonts| fonts.fonts.font(&FontId::default().family).characters().contains_key(&letter))
}

#[cfg(not(target_arch = "wasm32"))]
fn fetch(font: &Font) -> Option<FontData> {
    Some(FontData::from_static(font.bytes))
}

/// `None` until it has arrived.
#[cfg(target_arch = "wasm32")]
fn fetch(font: &Font) -> Option<FontData> {
    crate::page::fetch_font(font.file).map(FontData::from_owned)
}

fn add(context: &Context, name: &str, font: FontData) {
    let families = [FontFamily::Proportional, FontFamily::Monospace]
        .map(|family| InsertFontFamily { family, priority: FontPriority::Lowest });
    context.add_font(FontInsert::new(name, font, families.into()));
}

#[cfg(test)]
mod tests {
    use super::*;

    const NAMES: &str = "Əli Ğalim Արամ שרה محمد پیمان अर्जुन সুমন ਸਿੰਘ કિરણ ସୁରେଶ முருகன் రాము ರಾಜು മനു නිමල් สมชาย ສົມ အောင် ნინო \
        አበበ សុខា 민준 さくら蟻 张伟们 🐜";

    #[test]
    fn names_in_each_script_have_letters_from_a_font_that_is_added_only_for_them() {
        let context = Context::default();
        let has_letters = |text: &str| {
            context.begin_pass(Default::default());
            let has_all = text.chars().all(|letter| has_glyph(&context, letter));
            cover(&context, text);
            context.end_pass().textures_delta.clear();
            has_all
        };
        install(&context);
        assert!(has_letters("PřílišžluťoučkýkůňĎŮЖаннаΣοφίαNguyễn"));
        assert!(
            FONTS.iter().all(|font| context.data(|data| data.get_temp::<()>(Id::new(font.file))).is_none())
        );
        assert!(!has_letters("张"), "Chinese is loaded only on demand");
        for name in NAMES.split(' ') {
            has_letters(name);
            assert!(has_letters(name), "{name}");
        }
    }
}
