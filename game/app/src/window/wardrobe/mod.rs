//! The avatars that the local players wear or are trying on, and those that the others wear.
//!
//! Baking and decoding happen on a thread or in a worker, because the room must never fall silent.

mod company;
mod platform;

use antics_avatar::Avatar;
use antics_rollback::{Attachment, Command, Network, Snapshot};
use antics_session::Party;
use bevy::prelude::*;
pub use company::SeatAvatars;
use platform::Baker;

use super::player::PerPlayer;
use super::schedule::FrameSystems;
use super::settings::Settings;
use crate::avatar_file::Outfit;

#[derive(Resource, Default)]
pub struct Wardrobe {
    worn: PerPlayer<Option<Outfit>>,
    /// Baked, and waiting for the player to accept its terms.
    pub candidate: Option<Outfit>,
    pub complaint: Option<String>,
    pub baker: Baker,
    /// For the page that shows what comes of it to open, since a file may be dropped on any screen.
    pub was_handed_a_file: bool,
}

impl Wardrobe {
    /// With the avatars of the last run.
    pub fn open() -> Self {
        let decode = |bytes: Vec<u8>| {
            let avatar = Avatar::decode(&bytes).map_err(|error| error.to_string())?;
            Ok(Outfit { avatar: avatar.into(), attachment: Attachment::new(bytes) })
        };
        let mut wardrobe = Self::default();
        for (index, worn) in wardrobe.worn.iter_mut().enumerate() {
            match platform::recall(index).map(|bytes| bytes.and_then(decode)).transpose() {
                Ok(outfit) => *worn = outfit,
                Err(reason) => {
                    let complaint = format!(
                        "Your avatar could not be read ({reason}), so you are an ant. Choose it again."
                    );
                    warn!("{complaint}");
                    wardrobe.complaint = Some(complaint);
                }
            }
        }
        wardrobe
    }

    /// By the local player with this index.
    pub fn worn(&self, index: usize) -> Option<&Outfit> {
        self.worn[index].as_ref()
    }

    /// `None` is the ant.
    pub fn wear(&mut self, index: usize, outfit: Option<Outfit>) {
        let remembered = platform::remember(index, outfit.as_ref().map(|outfit| outfit.attachment.bytes()));
        self.complaint =
            remembered.err().map(|error| format!("This choice cannot be saved for next time: {error}."));
        self.candidate = None;
        self.worn[index] = outfit;
    }
}

pub fn plugin(app: &mut App) {
    #[cfg(not(target_arch = "wasm32"))]
    app.add_systems(Update, bake_what_is_dropped.before(FrameSystems::Observe));
    let systems = (take_what_is_baked, tell_the_room, see_the_company);
    app.init_resource::<SeatAvatars>().add_systems(Update, systems.chain().in_set(FrameSystems::Observe));
}

/// A page hands a dropped file to its worker itself.
#[cfg(not(target_arch = "wasm32"))]
fn bake_what_is_dropped(mut wardrobe: ResMut<Wardrobe>, mut drops: MessageReader<super::drops::Dropped>) {
    let avatars = drops.read().filter(|dropped| dropped.kind == super::screen::FileKind::Avatar);
    if let Some(path) = avatars.flat_map(|dropped| &dropped.paths).last() {
        wardrobe.baker.start(path);
    }
}

/// A refusal changes nothing that is worn.
fn take_what_is_baked(mut wardrobe: ResMut<Wardrobe>) {
    wardrobe.was_handed_a_file |= wardrobe.baker.is_busy();
    if let Some(outcome) = wardrobe.baker.poll() {
        wardrobe.complaint = outcome.as_ref().err().map(|reason| format!("{reason}."));
        wardrobe.candidate = outcome.ok();
    }
}

fn tell_the_room(
    snapshot: Option<Res<Snapshot<Party>>>,
    network: Res<Network<Party>>,
    wardrobe: Res<Wardrobe>,
    settings: Res<Settings>,
    mut told: Local<Option<(PerPlayer<Option<u64>>, bool)>>,
) {
    // Nobody is offered the avatar of someone who is not playing.
    let worn: PerPlayer<_> = std::array::from_fn(|index| {
        let is_seated = snapshot.as_ref()?.local_players.iter().any(|local| local.index == index);
        wardrobe.worn(index).filter(|_| is_seated).map(|outfit| &outfit.attachment)
    });
    let wishes =
        snapshot.map(|_| (worn.map(|worn| worn.map(Attachment::fingerprint)), settings.hide_avatars));
    if std::mem::replace(&mut *told, wishes) != wishes {
        for (index, attachment) in worn.into_iter().enumerate() {
            network.send(Command::Attach(index, attachment.cloned()));
        }
        network.send(Command::WantAttachments(!settings.hide_avatars));
    }
}

fn see_the_company(
    mut avatars: ResMut<SeatAvatars>,
    snapshot: Option<Res<Snapshot<Party>>>,
    wardrobe: Res<Wardrobe>,
    settings: Res<Settings>,
) {
    avatars.update(snapshot.as_deref(), &wardrobe.worn, &settings);
}
