//! The camera, and the click scheme's cursor.

use antics_feel::trace::Start;
use antics_feel::{
    CameraRig, Drawn, Gaze, History, Interpolator, Marker, Pose, Ray, Smoothing, View, ground_height, to_view,
};
use antics_sim::{Body, Form, Occupant, Scheme, State, World};
use antics_tests::worlds::{point, sculpted, shipped, slope, world_of};
use glam::{Mat4, Quat, Vec2, Vec3};

use crate::assert_near;
use crate::tracing::{FLAT, form, path};

const SCREEN: Vec2 = Vec2::new(1280.0, 720.0);

fn drawn(world: &World, body: Body) -> Drawn {
    let mut state = State::default();
    (state.seats[0].occupant, state.seats[0].body) = (Occupant::Human, body);
    Interpolator::default().frame(world, History(&[state]), &Smoothing::default(), None, 0.0)[0].unwrap()
}

fn view_from(eye: Vec3, target: Vec3, field_of_view: f32) -> View {
    View {
        pose: Pose {
            position: eye,
            rotation: Quat::from_mat4(&Mat4::look_at_rh(eye, target, Vec3::Y).inverse()),
        },
        field_of_view,
    }
}

/// By matrices, as a renderer does it.
fn rendered_at(view: &View, point: Vec3) -> Vec2 {
    let camera = Mat4::from_rotation_translation(view.pose.rotation, view.pose.position).inverse();
    let clip = (Mat4::perspective_rh(view.field_of_view, SCREEN.x / SCREEN.y, 0.1, 1000.0) * camera)
        .project_point3(point);
    (Vec2::new(clip.x, -clip.y) + 1.0) / 2.0 * SCREEN
}

#[test]
fn a_body_steered_right_goes_to_the_right_of_the_screen() {
    for kind in Form::ALL {
        let moments = path(&FLAT, Start { scheme: Scheme::Basic, ..form(kind) }, "40 up right");
        let view = CameraRig::default().follow(
            FLAT.terrain(),
            &drawn(&FLAT, moments[0].body),
            Scheme::Basic,
            Gaze::default(),
            0.0,
        );
        assert!(
            rendered_at(&view, Pose::of(&moments[40].body).position).x > SCREEN.x / 2.0 + 10.0,
            "{kind:?}"
        );
    }
}

#[test]
fn the_camera_never_enters_the_terrain() {
    let world = shipped("sandpit");
    for (kind, scheme, is_first_person) in [
        (Form::Ant, Scheme::Combined, false),
        (Form::Ant, Scheme::Click, false),
        (Form::Car, Scheme::Basic, false),
        (Form::Tank, Scheme::Basic, true),
        (Form::Plane, Scheme::Basic, false),
    ] {
        let mut rig = CameraRig::default();
        rig.is_first_person = is_first_person;
        for (tick, moment) in path(
            &world,
            Start { at: point(-40.0, -30.0), ..form(kind) },
            "500 up shift; 100 up right alt; 900 up shift",
        )
        .iter()
        .enumerate()
        {
            let gaze =
                Gaze { glance: tick as f32 / 50.0, pitch: (tick as f32 / 70.0).sin(), zoom: 1.0, yaw: None };
            let eye = rig
                .follow(world.terrain(), &drawn(&world, moment.body), scheme, gaze, 1.0 / 60.0)
                .pose
                .position;
            assert!(eye.y > ground_height(world.terrain(), eye) + 0.5, "{kind:?} at tick {tick}");
        }
    }
}

#[test]
fn each_view_sits_where_it_should() {
    let ant = drawn(&FLAT, Body::default());
    let view = |scheme, is_first_person, zoom| {
        let mut rig = CameraRig::default();
        rig.is_first_person = is_first_person;
        rig.follow(FLAT.terrain(), &ant, scheme, Gaze { zoom, ..Gaze::default() }, 0.0)
    };
    assert!(view(Scheme::Combined, false, 1.0).pose.position.z > 4.0);
    assert_eq!(view(Scheme::Combined, true, 1.0).pose.position, Vec3::Y * 1.3);
    assert_near(
        view(Scheme::Combined, false, 1.0).field_of_view / view(Scheme::Combined, false, 2.5).field_of_view,
        2.5,
        1e-4,
    );

    let mut rig = CameraRig::default();
    let high = rig.follow(FLAT.terrain(), &ant, Scheme::Click, Gaze::default(), 0.0).pose.position;
    rig.orbit(std::f32::consts::FRAC_PI_2, 2.0);
    let orbited = rig.follow(FLAT.terrain(), &ant, Scheme::Click, Gaze::default(), 9.0).pose.position;
    assert!(
        high.y > 15.0 && orbited.y > 30.0 && orbited.x < -25.0 && orbited.z.abs() < 0.01,
        "{high} then {orbited}"
    );
}

#[test]
fn the_cursor_lands_on_the_terrain_under_the_pointer() {
    let world = shipped("molehill");
    for field_of_view in [0.4, 1.1] {
        let view = view_from(Vec3::new(30.0, 70.0, 50.0), Vec3::ZERO, field_of_view);
        for pixel in (1..8).flat_map(|x| (3..8).map(move |y| SCREEN * Vec2::new(x as f32, y as f32) / 8.0)) {
            let hit = view.ray(pixel, SCREEN).ground_point(world.terrain(), 0.0);
            assert!(
                rendered_at(&view, hit).distance(pixel) < 0.2
                    && view.project(hit, SCREEN).unwrap().distance(pixel) < 0.2,
                "{pixel}"
            );
            assert_eq!(hit.y, ground_height(world.terrain(), hit));
        }
    }
}

#[test]
fn a_ray_that_misses_uses_the_ants_level_or_the_maps_size() {
    let world = world_of(sculpted(100.0, 2, Vec::new(), |_, _| 0.0));
    let from_the_edge = |rise: f32| {
        Ray { origin: Vec3::new(45.0, 10.0, 0.0), direction: Vec3::new(1.0, rise, 0.0).normalize() }
            .ground_point(world.terrain(), 4.0)
    };
    assert_near(from_the_edge(-0.2).x, 45.0 + 6.0 / 0.2, 0.01);
    assert_near(from_the_edge(0.75).x, 45.0 + 100.0 * 0.8, 0.01);
}

#[test]
fn the_cross_tilts_with_the_slope_turns_and_keeps_its_size_on_screen() {
    let world = slope(30.0);
    let spot = to_view(point(0.0, 0.0), world.terrain().height(point(0.0, 0.0)));
    let arms = [(10.0, 1.0), (150.0, 1.0), (40.0, 0.3)].map(|(distance, field_of_view)| {
        let view = view_from(spot + Vec3::new(0.0, 0.6, 0.8) * distance, spot, field_of_view);
        let [marker, later] = [0.0, 1.0].map(|seconds| Marker::at(world.terrain(), spot, &view, seconds));
        assert!((marker.pose.rotation * Vec3::Y).distance(Vec3::new(0.0, 0.75f32.sqrt(), 0.5)) < 1e-3);
        assert_near(marker.pose.rotation.angle_between(later.pose.rotation), 0.8, 1e-3);
        rendered_at(&view, spot + marker.pose.rotation * Vec3::X * marker.scale)
            .distance(rendered_at(&view, spot))
    });
    arms.into_iter().for_each(|pixels| assert_near(pixels, 0.028 * 720.0, 0.1));
}
