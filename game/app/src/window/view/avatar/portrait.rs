//! An avatar on a little stage of its own, drawn into a texture for a screen to show.

use std::f32::consts::{FRAC_PI_2, PI};

use antics_avatar::pose::{Animator, Movement};
use antics_sim::{Form, Motion};
use bevy::camera::RenderTarget;
use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use bevy::render::render_resource::TextureFormat;

use super::figure::{Figure, FigureMaker};
use crate::avatar_file::Outfit;
use crate::colours::rgb;
use crate::scenery::Place;
use crate::window::look::Look;
use crate::window::view::models;
use crate::window::view::render::{self, Finish, Flat, Lighting, Scene, SceneView, Shading};
use crate::window::view::shape::{Shape, linear};

const LAYER: RenderLayers = RenderLayers::layer(1);
const SIDE_PX: u32 = 512;
const TURN_RAD_S: f32 = 0.7;
const RUN_M_S: f32 = 5.0;
/// A pose that is held is the one that it has after this long.
const HELD_AT_S: f32 = 1.12;
const STEP_S: f32 = 1.0 / 60.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Act {
    #[default]
    Stand,
    Run,
    Slide,
    Jump,
    WindUp,
    Shove,
    Wince,
    Launch,
    Cheer,
    Drive(Form),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Viewing {
    #[default]
    Turning,
    /// It moves, and faces the camera.
    Facing,
    /// These two hold still.
    Front,
    Side,
}

#[derive(Clone)]
pub struct Sitting {
    /// `None` shows the ant.
    pub outfit: Option<Outfit>,
    pub look: Look,
    pub act: Act,
    pub viewing: Viewing,
}

impl Sitting {
    fn form(&self) -> Form {
        if let Act::Drive(form) = self.act { form } else { Form::Ant }
    }

    fn has_stage_of(&self, other: &Self) -> bool {
        let stage = |sitting: &Self| {
            (
                sitting.outfit.as_ref().map(|outfit| outfit.attachment.fingerprint()),
                sitting.look,
                sitting.form(),
            )
        };
        stage(self) == stage(other)
    }
}

/// A screen asks for it on every frame that shows it. Otherwise it costs nothing.
#[derive(Resource, Default)]
pub struct Portrait {
    wanted: Option<Sitting>,
    shown: Option<Sitting>,
    stage: Option<Entity>,
    image: Option<Handle<Image>>,
    clock_s: f32,
}

impl Portrait {
    /// The square picture, once there is one.
    pub fn ask_for(&mut self, sitting: Sitting) -> Option<&Handle<Image>> {
        self.wanted = Some(sitting);
        self.image.as_ref().filter(|_| self.is_shown())
    }

    pub fn is_shown(&self) -> bool {
        self.shown.is_some()
    }
}

/// What turns on the stage.
#[derive(Component)]
pub struct Turntable;

#[derive(Component)]
pub struct Sitter;

pub fn stage(mut portrait: ResMut<Portrait>, mut maker: FigureMaker) {
    let wanted = portrait.wanted.take();
    let pair = wanted.as_ref().zip(portrait.shown.as_ref());
    let has_same_stage = pair.is_some_and(|(wanted, shown)| wanted.has_stage_of(shown));
    if !has_same_stage
        || pair.is_some_and(|(wanted, shown)| (wanted.act, wanted.viewing) != (shown.act, shown.viewing))
    {
        portrait.clock_s = 0.0;
    }
    if !has_same_stage {
        if let Some(stage) = portrait.stage.take() {
            maker.commands.entity(stage).despawn();
        }
        if let Some(sitting) = &wanted {
            let blank = || {
                maker.images.add(Image::new_target_texture(
                    SIDE_PX,
                    SIDE_PX,
                    TextureFormat::Rgba8UnormSrgb,
                    None,
                ))
            };
            let image = portrait.image.get_or_insert_with(blank).clone();
            portrait.stage = Some(build(&mut maker, sitting, image));
        }
    }
    portrait.shown = wanted;
}

fn build(maker: &mut FigureMaker, sitting: &Sitting, image: Handle<Image>) -> Entity {
    let (form, colour) = (sitting.form(), sitting.look.colour.rgb());
    let stage = maker.commands.spawn((Transform::default(), Visibility::default())).id();
    let (focus, eye) = match form {
        Form::Ant if sitting.outfit.is_none() => (Vec3::Y * 0.7, vec3(0.0, 2.0, 4.6)),
        Form::Ant => (Vec3::Y * 0.76, vec3(0.0, 1.15, 3.5)),
        Form::Tank => (Vec3::Y * 1.6, vec3(0.0, 3.2, 5.2)),
        Form::Car | Form::Plane => (Vec3::Y * 1.0, vec3(0.0, 3.0, 4.6)),
    };
    let eye = Transform::from_translation(eye).looking_at(focus, Vec3::Y);
    let views = vec![SceneView { area: SceneView::WHOLE, eye, field_of_view: 0.56, layers: LAYER }];
    maker.commands.spawn((
        (ChildOf(stage), render::camera(), RenderTarget::from(image)),
        Camera { order: -1, ..default() },
        Scene {
            views,
            percent: 100,
            background: Color::srgb_u8(0xbf, 0xe0, 0xee),
            has_smooth_edges: true,
            sun: None,
        },
    ));

    let turntable =
        maker.commands.spawn((ChildOf(stage), Turntable, Transform::default(), Visibility::default())).id();
    let (mut scenery, floor) = (Shape::default(), if form == Form::Plane { -0.45 } else { 0.0 });
    let radius = if form == Form::Ant { 0.85 } else { 2.2 };
    scenery.lathe(
        Vec3::Y * (floor - 0.06),
        Vec3::Y * floor,
        &[(0.0, radius), (1.0, radius)],
        32,
        rgb(0x8dbb4e),
    );
    let ants_parts_too = sitting.outfit.is_none();
    for part in models::model(form, sitting.look).iter().filter(|part| ants_parts_too || !part.is_of_the_ant)
    {
        scenery.add(&part.shape, Transform::from_translation(part.pivot));
    }
    let paint = Flat { shading: Shading::under(Place::Picnic.palette()), finish: Finish::Plain };
    maker.commands.spawn((ChildOf(turntable), Mesh3d(maker.meshes.add(scenery.into_mesh())), paint, LAYER));

    if let Some(outfit) = &sitting.outfit {
        let lighting =
            Lighting { sun: vec3(-0.45, 0.55, 0.7).normalize(), seat_colour: linear(colour), ..default() };
        let place = Transform::from_translation(models::seat(form).map_or(Vec3::ZERO, |seat| seat.pivot));
        maker.spawn(outfit, sitting.look.colour as usize, lighting, &LAYER).insert((
            ChildOf(turntable),
            Sitter,
            place,
            Visibility::Inherited,
        ));
    }
    stage
}

pub fn animate(
    mut portrait: ResMut<Portrait>,
    mut turntable: Single<&mut Transform, With<Turntable>>,
    figure: Option<Single<&mut Figure, With<Sitter>>>,
    time: Res<Time>,
) {
    let Some(Sitting { act, viewing, .. }) = portrait.shown else { return };
    let is_held = matches!(viewing, Viewing::Front | Viewing::Side);
    let (from_s, until_s) =
        (portrait.clock_s, if is_held { HELD_AT_S } else { portrait.clock_s + time.delta_secs() });
    portrait.clock_s = until_s;
    turntable.rotation = Quat::from_rotation_y(match viewing {
        Viewing::Turning => PI + until_s * TURN_RAD_S,
        Viewing::Facing | Viewing::Front => PI,
        Viewing::Side => FRAC_PI_2,
    });

    let Some(figure) = figure else { return };
    let figure = figure.into_inner().into_inner();
    if is_held && from_s == 0.0 {
        figure.animator = Animator::new(&figure.outfit.avatar, 0);
    }
    let steps = ((until_s - from_s) / STEP_S).ceil();
    for step in 1..=steps as usize {
        let seconds = (until_s - from_s) / steps;
        figure.animator.advance(
            &figure.outfit.avatar,
            &act.at(from_s + seconds * step as f32),
            &|_| 0.0,
            seconds,
        );
    }
    figure.form = if let Act::Drive(form) = act { form } else { Form::Ant };
}

impl Act {
    /// As on a treadmill: the ground passes, and the figure is drawn in one place.
    fn at(self, seconds: f32) -> Movement {
        let mut movement = Movement::default();
        // Once a second, and strongest when it is held.
        let beat = (seconds + 0.05).fract() / 0.4;
        match self {
            Self::Stand => {}
            Self::Run => {
                movement.weights = Movement::only(Motion::Run);
                movement.pace.y = RUN_M_S;
                movement.velocity.z = -RUN_M_S;
                movement.place.position = movement.velocity * seconds;
                movement.stride = (seconds * RUN_M_S / movement.stride_m + 0.2).fract();
            }
            Self::Slide => movement.weights = Movement::only(Motion::Slide),
            Self::Shove | Self::Wince => {
                let motion = if self == Self::Shove { Motion::Action } else { Motion::Tumble };
                let share = (beat * 4.0).min((1.4 - beat) * 2.5).clamp(0.0, 1.0);
                movement.weights[Motion::Idle as usize] = 1.0 - share;
                movement.weights[motion as usize] = share;
                movement.action = beat.min(1.0);
                movement.is_hit = self == Self::Wince && beat < 0.5;
            }
            Self::Jump => movement.flourish.jump = 1.0,
            Self::WindUp => movement.flourish.wind_up = 1.0,
            Self::Launch => movement.flourish.launch = 1.0,
            Self::Cheer => movement.is_cheering = true,
            Self::Drive(form) => movement.cockpit = models::seat(form).map(|seat| seat.cockpit),
        }
        movement
    }
}
