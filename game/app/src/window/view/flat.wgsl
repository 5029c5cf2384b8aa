#import bevy_pbr::{forward_io::VertexOutput, mesh_view_bindings::view}

// The fog's colour, and how much of it each metre adds beyond the clear air.
@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> fog: vec4<f32>;

const CLEAR_AIR_M: f32 = 50.0;

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let metres: f32 = distance(in.world_position.xyz, view.world_position);
    return vec4(mix(in.color.rgb, fog.rgb, saturate((metres - CLEAR_AIR_M) * fog.a)), in.color.a);
}
