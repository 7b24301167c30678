#version 330 core
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 paint;
layout(location = 2) in vec2 style; // width, and 1 if dashed
layout(location = 3) in vec3 leftFace;
layout(location = 4) in vec3 rightFace;
uniform mat4 viewProjection;
uniform vec3 eye;
uniform float pull;
uniform float opacity;
uniform float cutHeight;
uniform float showsBackFaces;
out End { vec4 colour; vec2 style; float belowCut; } end;

void main()
{
    vec3 toEye = eye - position;
    bool isCulled = showsBackFaces == 0.0 && dot(leftFace, toEye) < 0.0 && dot(rightFace, toEye) < 0.0;
    end.colour = vec4(paint.rgb, isCulled ? 0.0 : paint.a * opacity);
    end.style = style;
    end.belowCut = cutHeight - position.y;
    gl_Position = viewProjection * vec4(position + toEye * min(pull, 0.2 / length(toEye)), 1);
}
