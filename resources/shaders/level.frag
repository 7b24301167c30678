#version 330 core
uniform sampler2DShadow shadowMap;
uniform sampler2D picture;
uniform float hasPaint;
uniform float isTwoSided;
in vec3 shadowPoint;
in vec2 gridPoint;
in vec2 texturePoint;
in vec3 colour;
in vec3 shaded;
flat in vec3 sunlight;
flat in float floorness;
out vec4 result;

// Fades out before its lines come close enough to shimmer.
float grid(vec2 point, vec2 perPixel)
{
    vec2 away = abs(fract(point - 0.5) - 0.5) / perPixel;
    return (1.0 - min(min(away.x, away.y), 1.0)) * (1.0 - smoothstep(0.06, 0.25, max(perPixel.x, perPixel.y)));
}

void main()
{
    vec2 perPixel = fwidth(gridPoint) + 1e-6;
    float lines = grid(gridPoint, perPixel) * 0.07 + grid(gridPoint * 0.2, perPixel * 0.2) * 0.08;
    vec3 blur = vec3(0.5, 0.5, 0) / vec3(textureSize(shadowMap, 0), 1);
    float lit = (texture(shadowMap, shadowPoint + blur) + texture(shadowMap, shadowPoint - blur)) * 0.5;
    vec3 front = (shaded + sunlight * lit) * (1.0 - lines * floorness);
    // The backs of faces are the insides of solids, which a cut lays open.
    result = vec4(gl_FrontFacing || isTwoSided > 0.0 ? front : shaded * 0.72, 1);
    if (hasPaint > 0.0)
        result.rgb *= colour * texture(picture, texturePoint).rgb;
}
