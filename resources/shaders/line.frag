#version 330 core
flat in vec4 colour;
flat in vec2 style; // half the width, and 1 if dashed
noperspective in vec2 onLine;
out vec4 result;

void main()
{
    float cover = clamp(style.x + 0.5 - abs(onLine.y), 0.0, 1.0);
    float gap = style.y * step(6.0, mod(onLine.x, 11.0));
    result = vec4(colour.rgb, colour.a * cover * (1.0 - gap));
}
