//! What happens when drawing fails. The low level is tried first, and the seats are kept either way.

use antics_rollback::{Command, Network};
use antics_session::Party;
use bevy::diagnostic::FrameCount;
use bevy::prelude::*;
use bevy::render::error_handler::{ErrorType, RenderError, RenderErrorHandler, RenderErrorPolicy};

use super::schedule::IsBlind;
use super::settings::{Graphics, Settings};
use super::toast::Toast;
use super::view::Materials;

/// What was drawn at the high level may still fail for so many frames after the change.
const FRAMES_OF_GRACE: u32 = 5;

/// The frame.
#[derive(Resource)]
struct FellBackAt(u32);

pub fn plugin(app: &mut App) {
    app.insert_resource(RenderErrorHandler(handle));
    // wgpu does not notice that a page has lost its context.
    #[cfg(target_arch = "wasm32")]
    app.add_systems(
        First,
        (|world: &mut World| give_up(world, "The browser took the graphics away"))
            .run_if(crate::page::has_lost_graphics),
    );
}

fn handle(error: &RenderError, world: &mut World, _: &mut World) -> RenderErrorPolicy {
    let frame = world.resource::<FrameCount>().0;
    if error.ty != ErrorType::DeviceLost && !world.resource::<Materials>().is_low {
        world.resource_mut::<Settings>().graphics = Graphics::Low;
        world.insert_resource(FellBackAt(frame));
        world.resource_mut::<Toast>().say("Drawing failed, so the graphics are now Low.");
    }
    let is_in_grace = world.get_resource::<FellBackAt>().is_some_and(|at| frame - at.0 <= FRAMES_OF_GRACE);
    if is_in_grace {
        return RenderErrorPolicy::Ignore;
    }
    let cause = match error.ty {
        ErrorType::DeviceLost => "The graphics driver stopped",
        ErrorType::OutOfMemory => "The graphics card ran out of memory",
        ErrorType::Validation | ErrorType::Internal => "Drawing failed",
    };
    give_up(world, cause);
    RenderErrorPolicy::StopRendering
}

/// The room goes on, which matters most if this machine hosts it.
fn give_up(world: &mut World, cause: &str) {
    if world.contains_resource::<IsBlind>() {
        return;
    }
    world.insert_resource(IsBlind);
    world.resource::<Network<Party>>().send(Command::SetAway(true));
    #[cfg(target_arch = "wasm32")]
    crate::page::fail(&format!("{cause}. A bot holds your seat. Reload to take it again."));
    #[cfg(not(target_arch = "wasm32"))]
    {
        let message = format!("{cause}. A bot holds your seat. Start the game again, and join to take it.");
        error!("{message}");
        world.query::<&mut Window>().iter_mut(world).for_each(|mut window| window.title.clone_from(&message));
        // Nothing paces the frames any more.
        world.insert_resource(super::rest::dozing());
    }
}
