#version 330 core
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 material; // a colour, and the number of its part
layout(location = 3) in vec3 place;
layout(location = 4) in vec2 facing;
layout(location = 5) in vec4 scaleAndOpacity;
layout(location = 6) in vec4 tint;
layout(location = 7) in uint hiddenParts;
layout(location = 8) in vec4 bend; // lean, twist and waist, as in Bend
layout(location = 9) in vec2 stride;
uniform mat4 viewProjection;
uniform vec3 eye;
uniform vec3 sun;
flat out vec4 colour;

vec3 turned(vec3 v, vec2 to)
{
    return vec3(v.x * to.y + v.z * to.x, v.y, v.z * to.y - v.x * to.x);
}

// `upper` is 0 for the legs and 1 for the chest.
vec3 bent(vec3 v, float upper)
{
    float twist = radians(bend.z) * mix(0.25, 1.0, upper);
    v = turned(v, vec2(sin(twist), cos(twist)));
    vec2 lean = radians(bend.xy) * mix(0.5, 1.0, upper);
    v.xy = mat2(cos(lean.x), -sin(lean.x), sin(lean.x), cos(lean.x)) * v.xy;
    v.zy = mat2(cos(lean.y), -sin(lean.y), sin(lean.y), cos(lean.y)) * v.zy;
    return v;
}

void main()
{
    vec3 local = position * scaleAndOpacity.xyz;
    float height = local.y / bend.w;
    float upper = smoothstep(0.4, 1.1, height);
    // The chest turns about the hips, which the legs carry.
    vec3 hips = vec3(0, bend.w, 0);
    vec3 posed = bent(hips, 0.0) + bent(local - hips, upper);
    posed.xz += stride * clamp(local.x / (0.08 * bend.w), -1.0, 1.0) * clamp(1.0 - height, 0.0, 1.0);
    vec3 point = place + turned(posed, facing);
    vec3 outward = normalize(turned(bent(normal / max(scaleAndOpacity.xyz, 1e-3), upper), facing));
    float light = 0.58 + 0.30 * max(dot(outward, sun), 0.0) + 0.26 * abs(dot(outward, normalize(eye - point)));
    vec3 albedo = pow(material.rgb, vec3(1.0 / 2.2)); // materials are in linear light
    colour = vec4(mix(albedo, tint.rgb, tint.a) * light, scaleAndOpacity.w);

    uint part = uint(material.a * 255.0 + 0.5);
    bool isHidden = part < 32u && ((hiddenParts >> part) & 1u) != 0u;
    gl_Position = isHidden ? vec4(2, 2, 2, 1) : viewProjection * vec4(point, 1);
}
