// In place of bevy_egui's shader, which takes every pixel from linear light to sRGB and back.
// Multiplying commutes with a power, so converting each corner's colour gives all but the same picture.

struct Transform {
    scale: vec2<f32>,
    translation: vec2<f32>,
}

struct Pixel {
    @builtin(position) clip: vec4<f32>,
    // The square root of linear light, which fades across an edge nearly as sRGB does.
    @location(0) root: vec4<f32>,
    @location(1) uv: vec2<f32>,
}

@group(0) @binding(0) var<uniform> transform: Transform;
@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var picture_sampler: sampler;

@vertex
fn vs_main(@location(0) position: vec2<f32>, @location(1) uv: vec2<f32>, @location(2) srgb: vec4<f32>) -> Pixel {
    let light: vec3<f32> = select(pow((srgb.rgb + 0.055) / 1.055, vec3(2.4)), srgb.rgb / 12.92, srgb.rgb < vec3(0.04045));
    return Pixel(vec4(position * transform.scale + transform.translation, 0.0, 1.0), vec4(sqrt(light), srgb.a), uv);
}

@fragment
fn fs_main(in: Pixel) -> @location(0) vec4<f32> {
    return textureSampleLevel(picture, picture_sampler, in.uv, 0.0) * vec4(in.root.rgb * in.root.rgb, in.root.a);
}
