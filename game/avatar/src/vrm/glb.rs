//! The binary glTF that a VRM is. All that is read comes from its own bytes: no path or URL is ever opened.

use std::borrow::Cow;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::Value;

use super::json::Lenient;
use crate::error::{AvatarError, Result, damaged, refusal};
use crate::limits::{FILE_JSON_BYTES, MAX_FILE_BYTES};

const HEADER_BYTES: usize = 12;
/// Extensions without which the data cannot be read, and what an exporter calls each.
const COMPRESSIONS: [(&str, &str); 6] = [
    ("KHR_draco_mesh_compression", "Draco compression"),
    ("EXT_meshopt_compression", "meshopt compression"),
    ("KHR_meshopt_compression", "meshopt compression"),
    ("KHR_texture_basisu", "KTX2 textures"),
    ("EXT_texture_webp", "WebP textures"),
    ("EXT_texture_avif", "AVIF textures"),
];

pub(crate) struct Glb<'a> {
    pub json: Value,
    /// None for one that lies in another file.
    buffers: Vec<Option<Cow<'a, [u8]>>>,
    /// By image, likewise, where it has a URI.
    embedded_images: Vec<Option<Vec<u8>>>,
}

impl<'a> Glb<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        let (text, binary) = chunks(bytes)?;
        if text.len() > FILE_JSON_BYTES {
            return Err(refusal(format!(
                "its JSON is larger than the limit of {} MiB",
                FILE_JSON_BYTES >> 20
            )));
        }
        let text = String::from_utf8_lossy(text);
        let json: Value = serde_json::from_str(text.trim_matches(['\0', '\u{feff}']))
            .map_err(|error| damaged(format!("its JSON does not parse ({error})")))?;
        let is_required = |name| json["extensionsRequired"].list().iter().any(|required| required == name);
        if let Some((_, what)) = COMPRESSIONS.into_iter().find(|(name, _)| is_required(*name)) {
            return Err(refusal(format!(
                "it uses {what}, which VRM does not provide for. Export it without"
            )));
        }
        let buffer = |(index, buffer): (usize, &Value)| match buffer["uri"].text() {
            "" if index == 0 => Some(Cow::Borrowed(binary)),
            uri => embedded(uri).map(Cow::Owned),
        };
        let buffers = json["buffers"].list().iter().enumerate().map(buffer).collect();
        let embedded_images =
            json["images"].list().iter().map(|image| embedded(image["uri"].text())).collect();
        Ok(Self { json, buffers, embedded_images })
    }

    /// The bytes of the buffer view that `index` names.
    pub fn view(&self, index: &Value) -> Result<&[u8]> {
        let view = self.json["bufferViews"].at(index);
        let buffer = self.buffers.get(view["buffer"].index().unwrap_or(0)).filter(|_| view.is_object());
        let buffer = buffer.ok_or_else(|| damaged("it names data that it does not have"))?;
        let buffer = buffer.as_ref().ok_or_else(|| elsewhere("its data"))?;
        let rest = buffer.get(view["byteOffset"].index().unwrap_or(0)..);
        rest.and_then(|rest| rest.get(..view["byteLength"].index()?))
            .ok_or_else(|| damaged("it names data past its end"))
    }

    /// Still encoded.
    pub fn image(&self, index: usize) -> Result<&[u8]> {
        let image = &self.json["images"][index];
        match self.embedded_images.get(index) {
            Some(Some(bytes)) => Ok(bytes),
            _ if image["bufferView"].index().is_none() && image["uri"].is_string() => {
                Err(elsewhere("a texture"))
            }
            _ => self.view(&image["bufferView"]),
        }
    }
}

/// The JSON, and the binary chunk or nothing.
fn chunks(bytes: &[u8]) -> Result<(&[u8], &[u8])> {
    let word = |bytes: &[u8], at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
    let cut_short = || refusal("it is cut short. Download or export it again");
    if bytes.len() > MAX_FILE_BYTES {
        return Err(refusal(format!("it is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20)));
    }
    if !bytes.starts_with(b"glTF") {
        return Err(refusal(match bytes {
            [] => "it is empty",
            [b'P', b'K', ..] => {
                "it is an archive or an editor's project, not a VRM file. Unpack it, or export a .vrm"
            }
            _ => "it is not a VRM file. Export the model as a .vrm",
        }));
    }
    if word(bytes, 4).ok_or_else(cut_short)? != 2 {
        return Err(refusal("it is not a VRM file: its glTF version is not 2"));
    }
    let whole = word(bytes, 8).and_then(|length| bytes.get(HEADER_BYTES..length));
    let mut rest = whole.ok_or_else(cut_short)?;
    let (mut text, mut binary) = (None, None);
    while let Some((header, after)) = rest.split_first_chunk::<8>() {
        let chunk;
        (chunk, rest) =
            word(header, 0).and_then(|length| after.split_at_checked(length)).ok_or_else(cut_short)?;
        match &header[4..] {
            b"JSON" => text = text.or(Some(chunk)),
            b"BIN\0" => binary = binary.or(Some(chunk)),
            _ => {}
        }
    }
    Ok((text.ok_or_else(|| damaged("it has no JSON"))?, binary.unwrap_or_default()))
}

fn embedded(uri: &str) -> Option<Vec<u8>> {
    BASE64_STANDARD.decode(uri.strip_prefix("data:")?.split_once(";base64,")?.1).ok()
}

fn elsewhere(what: &str) -> AvatarError {
    refusal(format!("it keeps {what} in another file, which the game never opens. Export it as one .vrm"))
}
