// What both materials begin with.

struct View {
    clip_from_world: mat4x4<f32>,
    sun_from_world: mat4x4<f32>,
    eye: vec3<f32>,
    seconds: f32,
    shadow_texel_m: f32,
    // As a share of the map's side.
    shadow_texel: f32,
}

// The rows of a mesh's transform.
struct Instance {
    @location(8) x: vec4<f32>,
    @location(9) y: vec4<f32>,
    @location(10) z: vec4<f32>,
    @location(11) flash: vec4<f32>,
}

@group(0) @binding(0) var<uniform> view: View;
#ifdef HAS_SHADOWS
@group(0) @binding(1) var shadow_map: texture_depth_2d;
@group(0) @binding(2) var shadow_sampler: sampler_comparison;
#endif

const CLEAR_AIR_M: f32 = 50.0;
// The shadow map ends a little farther on.
const SHADOWS_FADE_M: vec2<f32> = vec2(55.0, 70.0);
// A surface is looked up this many texels off itself, or it would speckle itself with shadow.
const SHADOW_LIFT_TEXELS: f32 = 2.2;
const SHADOW_BLUR_TEXELS: f32 = 0.7;

// `local` ends in 1 for a point, and in 0 for a direction.
fn to_world(instance: Instance, local: vec4<f32>) -> vec3<f32> {
    return vec3(dot(instance.x, local), dot(instance.y, local), dot(instance.z, local));
}

fn unit(direction: vec3<f32>) -> vec3<f32> {
    return direction * inverseSqrt(max(dot(direction, direction), 1e-12));
}

fn hazed(colour: vec3<f32>, fog: vec4<f32>, metres: f32) -> vec3<f32> {
    return mix(colour, fog.rgb, saturate((metres - CLEAR_AIR_M) * fog.a));
}

fn place_in_shadow_map(position: vec3<f32>, normal: vec3<f32>) -> vec3<f32> {
    let clip: vec4<f32> = view.sun_from_world * vec4(position + normal * (view.shadow_texel_m * SHADOW_LIFT_TEXELS), 1.0);
    return vec3(clip.xy * vec2(0.5, -0.5) + 0.5, clip.z);
}

// From 0 in shadow to 1.
fn sunshine_at(place: vec3<f32>, metres: f32) -> f32 {
#ifdef HAS_SHADOWS
    let blur: vec2<f32> = vec2(1.0, -1.0) * (view.shadow_texel * SHADOW_BLUR_TEXELS);
    let taps: f32 = textureSampleCompareLevel(shadow_map, shadow_sampler, place.xy + blur.xx, place.z)
        + textureSampleCompareLevel(shadow_map, shadow_sampler, place.xy + blur.xy, place.z)
        + textureSampleCompareLevel(shadow_map, shadow_sampler, place.xy + blur.yx, place.z)
        + textureSampleCompareLevel(shadow_map, shadow_sampler, place.xy + blur.yy, place.z);
    // A very wide view sees past the map's sides.
    let off_centre: vec2<f32> = abs(place.xy - 0.5);
    let past_the_side: f32 = saturate((max(off_centre.x, off_centre.y) - 0.47) / 0.03);
    return max(taps * 0.25, max(past_the_side, smoothstep(SHADOWS_FADE_M.x, SHADOWS_FADE_M.y, metres)));
#else
    return 1.0;
#endif
}

