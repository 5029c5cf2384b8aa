// Fills the target with a smaller picture.

struct Pixel {
    @builtin(position) clip: vec4<f32>,
    @location(0) uv: vec2<f32>,
}

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var picture_sampler: sampler;

// One triangle, twice as wide and high as the target.
@vertex
fn vertex(@builtin(vertex_index) corner: u32) -> Pixel {
    let uv: vec2<f32> = vec2(f32(corner == 1u), f32(corner == 2u)) * 2.0;
    return Pixel(vec4(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), uv);
}

@fragment
fn fragment(in: Pixel) -> @location(0) vec4<f32> {
    return textureSampleLevel(picture, picture_sampler, in.uv, 0.0);
}
