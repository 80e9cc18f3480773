vec3 effect(vec2 uv) { return colorAt(uv) * exp2(OPT_EXPOSURE); }
