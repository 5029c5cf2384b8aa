//! The baked format, which docs/avatars.md describes. Its decoder trusts nothing.

mod bounded;
mod check;
mod mesh;
mod texture;

pub(crate) use bounded::at_most;
use mesh::PackedMesh;
use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use serde::{Deserialize, Serialize};
pub(crate) use texture::{PackedTexture, Quality};

use crate::error::{AvatarError, Result, damaged, refusal};
use crate::limits::{self, MAX_BAKED_BYTES};
use crate::model::{Avatar, Expression, Material, Mesh, PRESETS, Skeleton, Terms};

const MAGIC: &[u8] = b"ANTAVATAR";
const VERSION: u8 = 1;
const MAX_BODY_BYTES: usize = 8 << 20;

#[derive(Serialize, Deserialize)]
struct File<'a> {
    /// A [`Body`], deflated.
    #[serde(with = "serde_bytes")]
    body: &'a [u8],
    #[serde(deserialize_with = "at_most::<_, _, { limits::MATERIALS }>")]
    textures: Vec<PackedTexture>,
}

#[derive(Serialize, Deserialize)]
struct Body {
    terms: Terms,
    skeleton: Skeleton,
    #[serde(deserialize_with = "at_most::<_, _, { limits::MATERIALS }>")]
    materials: Vec<Material>,
    expressions: [Expression; PRESETS],
    mesh: PackedMesh,
}

/// All of an avatar but its textures.
pub(crate) fn pack_body(avatar: &Avatar) -> Vec<u8> {
    let body = Body {
        terms: avatar.terms.clone(),
        skeleton: avatar.skeleton.clone(),
        materials: avatar.materials.clone(),
        expressions: avatar.expressions.clone(),
        mesh: PackedMesh::of(&avatar.mesh),
    };
    compress_to_vec(&encode(&body), 6)
}

pub(crate) fn assemble(body: &[u8], textures: Vec<PackedTexture>) -> Vec<u8> {
    [MAGIC, &[VERSION], &encode(&File { body, textures })].concat()
}

fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("plain data always encodes")
}

impl Avatar {
    /// Reads what [`bake`](crate::bake) made, on any machine. Every count, index and number is checked.
    pub fn decode(bytes: &[u8]) -> std::result::Result<Self, AvatarError> {
        let file = open(bytes)?;
        let body = inflate(file.body, MAX_BODY_BYTES)?;
        let body: Body = postcard::from_bytes(&body).map_err(|_| damaged("its body does not parse"))?;
        if file.textures.iter().map(PackedTexture::texels).sum::<u64>() > limits::TEXELS as u64 {
            return Err(damaged("its textures are past the limit"));
        }
        let mesh: Mesh = body.mesh.unpack()?;
        let avatar = Self {
            terms: body.terms.cleaned(),
            skeleton: body.skeleton,
            mesh,
            materials: body.materials,
            textures: file.textures.iter().map(PackedTexture::unpack).collect::<Result<_>>()?,
            expressions: body.expressions,
        };
        check::avatar(&avatar)?;
        Ok(avatar)
    }

    /// Uncompressed, to pass from a browser's worker to its page.
    #[doc(hidden)]
    pub fn to_plain_bytes(&self) -> Vec<u8> {
        encode(self)
    }

    /// Nothing is checked, so this is never for what a peer sent.
    #[doc(hidden)]
    pub fn from_plain_bytes(bytes: &[u8]) -> Option<Self> {
        postcard::from_bytes(bytes).ok()
    }

    /// Encodes it as it is, checked or not, so that tests can play a peer that lies.
    #[doc(hidden)]
    pub fn encode(&self) -> Vec<u8> {
        let quality = Quality { jpeg: 80, may_be_lossless: true };
        let textures = self.textures.iter().map(|texture| PackedTexture::of(texture, quality)).collect();
        assemble(&pack_body(self), textures)
    }
}

fn open(bytes: &[u8]) -> Result<File<'_>> {
    match bytes.strip_prefix(MAGIC) {
        _ if bytes.len() > MAX_BAKED_BYTES => Err(refusal("it is larger than the limit of 1 MB")),
        Some([VERSION, rest @ ..]) => postcard::from_bytes(rest).map_err(|_| damaged("it does not parse")),
        Some([version, ..]) if *version > VERSION => {
            Err(refusal(format!("it is in format {version}, from a newer version of Antics")))
        }
        _ => Err(refusal("it is not a baked avatar")),
    }
}

fn inflate(bytes: &[u8], limit: usize) -> Result<Vec<u8>> {
    decompress_to_vec_with_limit(bytes, limit).map_err(|_| damaged("it does not inflate"))
}
