//! The order of one frame.
//!
//! Before these, `PreUpdate` takes the network's snapshot and chooses the screen.

use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

/// In `Update`.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum FrameSystems {
    /// Devices to the controls, so that the camera follows the mouse in the same frame.
    Input,
    /// The match to the `RenderFrame` and the bodies.
    Observe,
    Camera,
    /// Entities and sound.
    Present,
}

/// In egui's pass, after `Update`. What comes later is drawn on top.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum UiSystems {
    Begin,
    Hud,
    Screen,
    End,
}

/// There once nothing more can be drawn. Presses then do nothing, since nobody can see what they would do.
#[derive(Resource)]
pub struct IsBlind;

pub fn plugin(app: &mut App) {
    use {FrameSystems as Frame, UiSystems as Ui};
    let can_see = || not(resource_exists::<IsBlind>);
    app.configure_sets(Update, (Frame::Input, Frame::Observe, Frame::Camera, Frame::Present).chain())
        .configure_sets(EguiPrimaryContextPass, (Ui::Begin, Ui::Hud, Ui::Screen, Ui::End).chain())
        .configure_sets(Update, (Frame::Input, Frame::Camera, Frame::Present).run_if(can_see()))
        .configure_sets(EguiPrimaryContextPass, (Ui::Begin, Ui::Hud, Ui::Screen, Ui::End).run_if(can_see()));
}

/// Waking another thread costs more than most of these systems do. Drawing still has a thread of its own.
pub fn keep_each_to_one_thread(app: &mut App) {
    for sub_app in app.sub_apps_mut().iter_mut() {
        if let Some(mut schedules) = sub_app.world_mut().get_resource_mut::<Schedules>() {
            schedules
                .iter_mut()
                .for_each(|(_, schedule)| _ = schedule.set_executor(SingleThreadedExecutor::new()));
        }
    }
}
