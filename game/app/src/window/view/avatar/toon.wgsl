#import bevy_pbr::{forward_io::VertexOutput, mesh_view_bindings::view}
#ifdef TAKES_SHADOWS
#import bevy_pbr::shadows::fetch_directional_shadow
#endif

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

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> shading: Shading;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var base_texture: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var base_sampler: sampler;

const CLEAR_AIR_M: f32 = 50.0;
// The share of the light that comes from the sky, so that a black shade colour is not a hole.
const SKY: f32 = 0.25;
// Shadows are looked up this far toward the sun. The map is too coarse for a face to shade itself.
const OWN_SHADOW_M: f32 = 1.6;
// The player's colour is absent from near by, then a rim, and most of the figure from afar.
const NEAR_M: f32 = 12.0;
const FAR_M: f32 = 36.0;

@fragment
fn fragment(in: VertexOutput, @builtin(front_facing) is_front: bool) -> @location(0) vec4<f32> {
    let uv: vec2<f32> = in.uv * shading.uv_transform.xy + shading.uv_transform.zw;
    let base: vec4<f32> = textureSample(base_texture, base_sampler, uv) * in.color;
    var opacity: f32 = base.a * shading.lit.a;
#ifndef IS_OPAQUE
    if opacity < shading.cutoff {
        discard;
    }
#endif
#ifndef IS_BLENDED
    opacity = 1.0;
#endif

    let normal: vec3<f32> = normalize(select(-in.world_normal, in.world_normal, is_front));
    let edge: f32 = max(1.0 - shading.sharpness, 0.02);
    var light: f32 = saturate((dot(normal, shading.sun) + shading.shift + edge) / (2.0 * edge));
#ifdef TAKES_SHADOWS
    let sunward: vec4<f32> = in.world_position + vec4(shading.sun * OWN_SHADOW_M, 0.0);
    light *= fetch_directional_shadow(0u, sunward, shading.sun, (view.view_from_world * sunward).z, in.position.xy);
#endif
    let own: vec3<f32> = base.rgb * mix(shading.shade, shading.lit.rgb, mix(light, 1.0, SKY));

    let to_eye: vec3<f32> = view.world_position - in.world_position.xyz;
    let metres: f32 = length(to_eye);
    let farness: f32 = saturate((metres - NEAR_M) / (FAR_M - NEAR_M));
    let rim: f32 = saturate((0.3 + 0.4 * farness - abs(dot(normal, to_eye)) / metres) * 6.0);
    let marking: f32 = max(rim * saturate(metres * 3.0 / NEAR_M - 2.0), farness * 0.85);
    let marked: vec3<f32> = mix(own, shading.seat_colour * mix(0.7, 1.0, light), marking);
    return vec4(mix(marked, shading.fog.rgb, saturate((metres - CLEAR_AIR_M) * shading.fog.a)), opacity);
}
