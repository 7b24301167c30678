#version 330 core
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 frontNormal;
layout(location = 2) in vec4 material;
layout(location = 3) in vec2 texturePlace;
layout(location = 4) in vec4 paint; // its alpha is 0 where the level stays plain
uniform float hasPaint;
uniform mat4 viewProjection;
uniform mat4 sunView;
uniform vec3 eye;
uniform float ceiling;
uniform float isTwoSided;
uniform vec3 sun;
uniform float shadowTexel;
uniform float cutHeight;
uniform vec2 heights; // the level's lowest point, and how high it is
uniform vec2 gridOrigin;
out vec3 shadowPoint;
out vec2 gridPoint;
out vec2 texturePoint;
out vec3 colour;
out vec3 shaded;
flat out vec3 sunlight;
flat out float floorness;

void main()
{
    vec3 normal = isTwoSided > 0.0 && dot(frontNormal, eye - position) < 0.0 ? -frontNormal : frontNormal;
    floorness = smoothstep(0.62, 0.74, normal.y);
    // A hint of the material's hue, so that the level stays neutral under the overlays.
    float grey = dot(material.rgb, vec3(0.3, 0.55, 0.15));
    vec3 hue = clamp(1.0 + (material.rgb - grey) * 0.9, 0.7, 1.3) * mix(0.72, 1.08, sqrt(grey));
    vec3 albedo = mix(vec3(0.52, 0.55, 0.60), vec3(0.62, 0.625, 0.62), floorness) * hue;
    bool isPainted = hasPaint > 0.0 && paint.a > 0.0;
    albedo = isPainted ? vec3(0.92) : albedo;
    colour = isPainted ? paint.rgb : vec3(1);
    texturePoint = vec2(texturePlace.x, 1.0 - texturePlace.y); // a QImage begins with its top row
    // Higher storeys are lighter, which tells them apart from above.
    bool isCut = ceiling > -1.0;
    albedo *= isCut ? mix(1.14, 0.66, clamp((cutHeight - position.y - 1.0) / 14.0, 0.0, 1.0))
                    : mix(0.88, 1.14, (position.y - heights.x) / heights.y);

    float fill = 0.60 + 0.10 * normal.y + 0.08 * normal.x - 0.04 * normal.z;
    shaded = albedo * fill * vec3(0.95, 0.99, 1.07);
    sunlight = albedo * max(dot(normal, sun), 0.0) * vec3(0.36, 0.33, 0.27) * mix(1.5, 1.0, floorness);

    // The shadows of a level that is cut open are not its real ones, and would be taken for walls.
    if (isCut) {
        shaded += sunlight * 0.55;
        sunlight *= 0.45;
    }

    shadowPoint = (sunView * vec4(position + (normal * 2.0 + sun) * shadowTexel, 1)).xyz * 0.5 + 0.5;
    gridPoint = position.xz + gridOrigin;
    gl_Position = viewProjection * vec4(position, 1);
    bool isOpened = normal.y < ceiling && dot(normal, eye - position) < 0.0;
    gl_ClipDistance[0] = isOpened ? -1.0 : cutHeight - position.y;
}
