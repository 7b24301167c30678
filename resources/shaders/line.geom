#version 330 core
// Widens each line into a strip, because core OpenGL draws only lines one pixel wide.
layout(lines) in;
layout(triangle_strip, max_vertices = 4) out;
uniform vec2 pixels;
uniform float pixelRatio;
in End { vec4 colour; vec2 style; float belowCut; } end[];
flat out vec4 colour;
flat out vec2 style;
noperspective out vec2 onLine; // pixels along and across

void main()
{
    vec4 ends[2] = vec4[](gl_in[0].gl_Position, gl_in[1].gl_Position);
    vec2 ahead = vec2(ends[0].z + ends[0].w, ends[1].z + ends[1].w);
    if (end[0].colour.a == 0.0 || max(ahead.x, ahead.y) <= 0.0)
        return;
    vec4 atNearPlane = mix(ends[0], ends[1], ahead.x / (ahead.x - ahead.y));
    if (ahead.x < 0.0)
        ends[0] = atNearPlane;
    if (ahead.y < 0.0)
        ends[1] = atNearPlane;

    vec2 run = (ends[1].xy / ends[1].w - ends[0].xy / ends[0].w) * pixels * 0.5;
    float span = length(run);
    if (span < 0.3)
        return;
    float halfWidth = end[0].style.x * pixelRatio * 0.5;
    for (int corner = 0; corner < 4; ++corner) {
        int i = corner / 2;
        float across = (halfWidth + 0.5) * (corner % 2 == 0 ? 1.0 : -1.0);
        colour = end[0].colour;
        style = vec2(halfWidth, end[0].style.y);
        onLine = vec2(span * float(i) / pixelRatio, across);
        gl_Position = ends[i] + vec4(vec2(-run.y, run.x) / span * across * 2.0 / pixels * ends[i].w, 0, 0);
        gl_ClipDistance[0] = end[i].belowCut;
        EmitVertex();
    }
}
