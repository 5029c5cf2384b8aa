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

@group(1) @binding(0) var<uniform> shading: Shading;

struct Vertex {
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) colour: vec4<f32>,
}

struct Pixel {
    @builtin(position) clip: vec4<f32>,
    @location(0) colour: vec4<f32>,
#ifdef IS_FINE
    @location(1) position: vec3<f32>,
    // It ends in the flash.
    @location(2) normal: vec4<f32>,
    @location(3) in_shadow_map: vec3<f32>,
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

// Water mirrors the horizon more, the flatter it is seen.
fn mirrored(colour: vec3<f32>, height: f32, steepness: f32) -> vec3<f32> {
    let flatness: f32 = 1.0 - saturate(steepness * 2.6);
    return mix(colour, shading.fog.rgb, flatness * flatness * flatness * 0.5 * step(height, shading.water_m));
}

@vertex
fn shadow(in: Vertex, instance: Instance) -> @builtin(position) vec4<f32> {
    return view.sun_from_world * vec4(to_world(instance, vec4(in.position, 1.0)), 1.0);
}

@vertex
fn vertex(in: Vertex, instance: Instance) -> Pixel {
    let position: vec3<f32> = to_world(instance, vec4(in.position, 1.0));
    var out: Pixel;
    out.clip = view.clip_from_world * vec4(position, 1.0);
    out.colour = in.colour;
#ifndef IS_GLASS
    let normal: vec3<f32> = unit(to_world(instance, vec4(in.normal, 0.0)));
#ifdef IS_FINE
    out.position = position;
    out.normal = vec4(normal, instance.flash.x);
    out.in_shadow_map = place_in_shadow_map(position, normal);
#else
    let to_eye: vec3<f32> = view.eye - position;
    let metres: f32 = length(to_eye);
    let colour: vec3<f32> = mirrored(lit(in.colour.rgb, normal, in.colour.a), position.y, to_eye.y / metres);
    out.colour = vec4(mix(hazed(colour, shading.fog, metres), vec3(1.0), instance.flash.x), 1.0);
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
    let metres: f32 = distance(view.eye, in.position);
    let to_eye: vec3<f32> = (view.eye - in.position) / metres;
    let normal: vec3<f32> = unit(in.normal.xyz);
    let sunshine: f32 = min(in.colour.a, sunshine_at(in.in_shadow_map, metres));
    var paint: vec3<f32> = in.colour.rgb;

#ifdef HAS_GRAIN
    let at: vec2<f32> = in.position.xz;
    var coarse_at: vec2<f32> = at * vec2(0.45, 0.55);
    var speckle: f32 = noise(at * 4.3) * shading.grain;
#ifdef HAS_THREADS
    let threads: vec2<f32> = sin(at * 14.6);
    speckle += threads.x * threads.y * shading.weave;
#endif
#ifdef HAS_WATER
    let wetness: f32 = step(in.position.y, shading.water_m);
    coarse_at += vec2(0.5, 0.3) * (view.seconds * wetness);
    speckle *= 1.0 - wetness;
#endif
    let coarse: f32 = noise(coarse_at);
    // Texture fades before it is finer than a pixel.
    let nearness: f32 = 1.0 - smoothstep(0.03, 0.2, length(fwidth(at)));
    paint *= 1.0 + coarse * shading.grain * 0.6 + speckle * nearness;
#endif

    var colour: vec3<f32> = lit(paint, normal, sunshine);
#ifdef HAS_WATER
    let crest: f32 = (1.0 - smoothstep(0.0, 0.1, abs(coarse - 0.3))) * (1.0 - smoothstep(15.0, 70.0, metres));
    colour = mirrored(colour + shading.sunlight * (crest * 0.07 * wetness), in.position.y, to_eye.y + coarse * 0.03);
#endif
#ifdef HAS_GLOSS
    let shine: f32 = smoothstep(0.955, 0.985, dot(normal, normalize(to_eye + shading.sun))) * sunshine;
    let rim: f32 = 1.0 - saturate(dot(normal, to_eye));
    colour += (shading.sunlight * shine * 0.55 + shading.skylight * rim * rim * rim * 0.3) * shading.gloss * dot(normal, normal);
#endif
    return mix(hazed(colour, shading.fog, metres), vec3(1.0), in.normal.w);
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
