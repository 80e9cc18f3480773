// The direction, not normalised, of a point on a face of a cube map. Faces count +X, -X, +Y, -Y, +Z, -Z.
vec3 cubeDirection(int face, vec2 uv) {
    vec2 p = 2.0 * uv - 1.0;
    float side = (face & 1) == 0 ? 1.0 : -1.0;
    return face < 2 ? vec3(side, -p.y, -side * p.x) : face < 4 ? vec3(p.x, side, side * p.y) : vec3(side * p.x, -p.y, side);
}
