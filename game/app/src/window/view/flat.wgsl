#import bevy_pbr::{mesh_functions, mesh_view_bindings::{view, globals}}
#ifdef IS_FINE
#import bevy_pbr::shadows::fetch_directional_shadow
#endif

// `flat.rs` says what each field is.
struct Shading {
    fog: vec4<f32>,
    sun: vec3<f32>,
    grain: f32,
    sunlight: vec3<f32>,
    weave: f32,
    skylight: vec3<f32>,
    gloss: f32,
    bounce: vec3<f32>,
    water_m: f32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> shading: Shading;

const CLEAR_AIR_M: f32 = 50.0;
// The shadow map ends a little farther on.
const SHADOWS_FADE_M: vec2<f32> = vec2(55.0, 70.0);

struct Vertex {
    @builtin(instance_index) instance: u32,
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(5) colour: vec4<f32>,
}

struct Pixel {
    @builtin(position) clip: vec4<f32>,
    @location(0) colour: vec4<f32>,
#ifdef IS_FINE
    @location(1) position: vec3<f32>,
    @location(2) normal: vec3<f32>,
    @location(3) flash: f32,
#endif
}

// A surface with no normal glows.
fn lit(colour: vec3<f32>, normal: vec3<f32>, sunshine: f32) -> vec3<f32> {
    // The sky is brighter to one side, so that what is in shade still looks round.
    let side: f32 = 1.0 + 0.3 * (normal.x * shading.sun.z - normal.z * shading.sun.x) + 0.22 * dot(normal.xz, shading.sun.xz);
    let ambient: vec3<f32> = mix(shading.bounce, shading.skylight, normal.y * 0.5 + 0.5) * side;
    let light: vec3<f32> = ambient + shading.sunlight * (saturate(dot(normal, shading.sun)) * sunshine);
    return colour * select(light, vec3(1.0), dot(normal, normal) < 0.5);
}

fn hazed(colour: vec3<f32>, metres: f32) -> vec3<f32> {
    return mix(colour, shading.fog.rgb, saturate((metres - CLEAR_AIR_M) * shading.fog.a));
}

// Water mirrors the horizon more, the flatter it is seen.
fn mirrored(colour: vec3<f32>, height: f32, steepness: f32) -> vec3<f32> {
    let flatness: f32 = 1.0 - saturate(steepness * 2.6);
    return mix(colour, shading.fog.rgb, flatness * flatness * flatness * 0.5 * step(height, shading.water_m));
}

fn unit(direction: vec3<f32>) -> vec3<f32> {
    return direction * inverseSqrt(max(dot(direction, direction), 1e-12));
}

@vertex
fn vertex(in: Vertex) -> Pixel {
    let place: mat4x4<f32> = mesh_functions::get_world_from_local(in.instance);
    let position: vec4<f32> = place * vec4(in.position, 1.0);
    var out: Pixel;
    out.clip = view.clip_from_world * position;
    out.colour = in.colour;
#ifndef IS_GLASS
    let normal: vec3<f32> = unit((place * vec4(in.normal, 0.0)).xyz);
    let flash: f32 = f32(mesh_functions::get_tag(in.instance)) / 255.0;
#ifdef IS_FINE
    out.position = position.xyz;
    out.normal = normal;
    out.flash = flash;
#else
    let to_eye: vec3<f32> = view.world_position - position.xyz;
    let metres: f32 = length(to_eye);
    let colour: vec3<f32> = mirrored(lit(in.colour.rgb, normal, in.colour.a), position.y, to_eye.y / metres);
    out.colour = vec4(mix(hazed(colour, metres), vec3(1.0), flash), 1.0);
#endif
#endif
    return out;
}

#ifdef IS_FINE
fn hash(cell: vec2<f32>) -> f32 {
    let mixed: vec3<f32> = fract(cell.xyx * vec3(0.1137, 0.1379, 0.0971));
    return fract(dot(mixed, mixed.yzx + 19.19) * (mixed.x + mixed.y) * 7.3);
}

// From -1 to 1.
fn noise(at: vec2<f32>) -> f32 {
    let cell: vec2<f32> = floor(at);
    let share: vec2<f32> = smoothstep(vec2(0.0), vec2(1.0), fract(at));
    let south: f32 = mix(hash(cell), hash(cell + vec2(1.0, 0.0)), share.x);
    let north: f32 = mix(hash(cell + vec2(0.0, 1.0)), hash(cell + vec2(1.0, 1.0)), share.x);
    return mix(south, north, share.y) * 2.0 - 1.0;
}

fn fine(in: Pixel) -> vec3<f32> {
    let metres: f32 = distance(view.world_position, in.position);
    let to_eye: vec3<f32> = (view.world_position - in.position) / metres;
    let normal: vec3<f32> = unit(in.normal);
    let position: vec4<f32> = vec4(in.position, 1.0);
    let mapped: f32 = fetch_directional_shadow(0u, position, normal, (view.view_from_world * position).z, in.clip.xy);
    let sunshine: f32 = min(in.colour.a, max(mapped, smoothstep(SHADOWS_FADE_M.x, SHADOWS_FADE_M.y, metres)));

    // Texture fades before it is finer than a pixel.
    let at: vec2<f32> = in.position.xz;
    let nearness: f32 = 1.0 - smoothstep(0.03, 0.2, length(fwidth(at)));
    let is_water: bool = in.position.y < shading.water_m;
    let drift: vec2<f32> = select(vec2(0.0), vec2(0.5, 0.3) * globals.time, is_water);
    let coarse: f32 = noise(at * vec2(0.45, 0.55) + drift);
    let threads: vec2<f32> = sin(at * 14.6);
    let speckle: f32 = select(noise(at * 4.3) * shading.grain, 0.0, is_water) + threads.x * threads.y * shading.weave;
    var colour: vec3<f32> = lit(in.colour.rgb * (1.0 + coarse * shading.grain * 0.6 + speckle * nearness), normal, sunshine);

    let crest: f32 = (1.0 - smoothstep(0.0, 0.1, abs(coarse - 0.3))) * (1.0 - smoothstep(15.0, 70.0, metres));
    colour = mirrored(colour + shading.sunlight * select(0.0, crest * 0.07, is_water), in.position.y, to_eye.y + coarse * 0.03);

    let shine: f32 = smoothstep(0.955, 0.985, dot(normal, normalize(to_eye + shading.sun))) * sunshine;
    let rim: f32 = 1.0 - saturate(dot(normal, to_eye));
    colour += (shading.sunlight * shine * 0.55 + shading.skylight * rim * rim * rim * 0.3) * shading.gloss * dot(normal, normal);
    return mix(hazed(colour, metres), vec3(1.0), in.flash);
}
#endif

@fragment
fn fragment(in: Pixel) -> @location(0) vec4<f32> {
#ifdef IS_FINE
    return vec4(fine(in), 1.0);
#else
    return in.colour;
#endif
}
