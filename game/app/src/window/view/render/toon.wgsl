struct Shading {
    lit: vec4<f32>,
    uv_transform: vec4<f32>,
    fog: vec4<f32>,
    shade: vec3<f32>,
    shift: f32,
    sun: vec3<f32>,
    sharpness: f32,
    seat_colour: vec3<f32>,
    cutoff: f32,
}

@group(1) @binding(0) var<uniform> shading: Shading;
@group(1) @binding(1) var<uniform> joints: array<mat4x4<f32>, 256>;
@group(1) @binding(2) var base_texture: texture_2d<f32>;
@group(1) @binding(3) var base_sampler: sampler;

// The share of the light that comes from the sky, so that a black shade colour is not a hole.
const SKY: f32 = 0.25;
// Shadows are looked up this far toward the sun. The map is too coarse for a face to shade itself.
const OWN_SHADOW_M: f32 = 1.6;
// The player's colour is absent from near by, then a rim, and most of the figure from afar.
const NEAR_M: f32 = 12.0;
const FAR_M: f32 = 36.0;

struct Vertex {
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) uv: vec2<f32>,
    @location(3) colour: vec4<f32>,
    @location(4) weights: vec4<f32>,
    @location(5) joints: vec4<u32>,
}

struct Pixel {
    @builtin(position) clip: vec4<f32>,
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) uv: vec2<f32>,
    @location(3) colour: vec4<f32>,
}

fn pose_of(in: Vertex) -> mat4x4<f32> {
    return joints[in.joints.x] * in.weights.x + joints[in.joints.y] * in.weights.y
        + joints[in.joints.z] * in.weights.z + joints[in.joints.w] * in.weights.w;
}

@vertex
fn shadow(in: Vertex, instance: Instance) -> @builtin(position) vec4<f32> {
    return view.sun_from_world * vec4(to_world(instance, pose_of(in) * vec4(in.position, 1.0)), 1.0);
}

@vertex
fn vertex(in: Vertex, instance: Instance) -> Pixel {
    let pose: mat4x4<f32> = pose_of(in);
    let position: vec3<f32> = to_world(instance, pose * vec4(in.position, 1.0));
    let normal: vec3<f32> = unit(to_world(instance, pose * vec4(in.normal, 0.0)));
    let uv: vec2<f32> = in.uv * shading.uv_transform.xy + shading.uv_transform.zw;
    return Pixel(view.clip_from_world * vec4(position, 1.0), position, normal, uv, in.colour);
}

@fragment
fn fragment(in: Pixel, @builtin(front_facing) is_front: bool) -> @location(0) vec4<f32> {
    let base: vec4<f32> = textureSample(base_texture, base_sampler, in.uv) * in.colour;
    var opacity: f32 = base.a * shading.lit.a;
#ifndef IS_OPAQUE
    if opacity < shading.cutoff {
        discard;
    }
#endif
#ifndef IS_BLENDED
    opacity = 1.0;
#endif

    let normal: vec3<f32> = normalize(select(-in.normal, in.normal, is_front));
    let to_eye: vec3<f32> = view.eye - in.position;
    let metres: f32 = length(to_eye);
    let edge: f32 = max(1.0 - shading.sharpness, 0.02);
    var light: f32 = saturate((dot(normal, shading.sun) + shading.shift + edge) / (2.0 * edge));
    light *= sunshine_at(place_in_shadow_map(in.position + shading.sun * OWN_SHADOW_M, shading.sun), metres);
    let own: vec3<f32> = base.rgb * mix(shading.shade, shading.lit.rgb, mix(light, 1.0, SKY));

    let farness: f32 = saturate((metres - NEAR_M) / (FAR_M - NEAR_M));
    let rim: f32 = saturate((0.3 + 0.4 * farness - abs(dot(normal, to_eye)) / metres) * 6.0);
    let marking: f32 = max(rim * saturate(metres * 3.0 / NEAR_M - 2.0), farness * 0.85);
    let marked: vec3<f32> = mix(own, shading.seat_colour * mix(0.7, 1.0, light), marking);
    return vec4(hazed(marked, shading.fog, metres), opacity);
}
