#version 330 core
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 material; // a colour, and the number of its part
layout(location = 3) in vec3 place;
layout(location = 4) in vec2 facing;
layout(location = 5) in vec4 scaleAndOpacity;
layout(location = 6) in vec4 tint;
layout(location = 7) in uint hiddenParts;
uniform mat4 viewProjection;
uniform vec3 eye;
uniform vec3 sun;
flat out vec4 colour;

vec3 turned(vec3 v)
{
    return vec3(v.x * facing.y + v.z * facing.x, v.y, v.z * facing.y - v.x * facing.x);
}

void main()
{
    vec3 point = place + turned(position * scaleAndOpacity.xyz);
    vec3 outward = normalize(turned(normal / max(scaleAndOpacity.xyz, 1e-3)));
    float light = 0.58 + 0.30 * max(dot(outward, sun), 0.0) + 0.26 * abs(dot(outward, normalize(eye - point)));
    vec3 albedo = pow(material.rgb, vec3(1.0 / 2.2)); // materials are in linear light
    colour = vec4(mix(albedo, tint.rgb, tint.a) * light, scaleAndOpacity.w);

    uint part = uint(material.a * 255.0 + 0.5);
    bool isHidden = part < 32u && ((hiddenParts >> part) & 1u) != 0u;
    gl_Position = isHidden ? vec4(2, 2, 2, 1) : viewProjection * vec4(point, 1);
}
