const float PI = 3.14159265359;
const float HUGE = 1e30;

float saturate(float x) { return clamp(x, 0.0, 1.0); }
float square(float x) { return x * x; }
float minOf(vec2 v) { return min(v.x, v.y); }
float minOf(vec3 v) { return min(minOf(v.xy), v.z); }
float maxOf(vec2 v) { return max(v.x, v.y); }
float maxOf(vec3 v) { return max(maxOf(v.xy), v.z); }
float luminance(vec3 linearRgb) { return dot(linearRgb, vec3(0.2126, 0.7152, 0.0722)); }

// Unlike normalize(), defined for a zero vector.
vec3 unit(vec3 v) { return v * inversesqrt(max(dot(v, v), 1e-36)); }

// Finite for zero, so that slab tests never meet 0 x infinity.
float reciprocal(float x) { return 1.0 / (abs(x) < 1e-18 ? 1e-18 : x); }
vec2 reciprocal(vec2 v) { return vec2(reciprocal(v.x), reciprocal(v.y)); }
vec3 reciprocal(vec3 v) { return vec3(reciprocal(v.xy), reciprocal(v.z)); }

// Tangent, bitangent and `normal` (Duff et al. 2017).
mat3 frameAround(vec3 normal) {
    float side = normal.z >= 0.0 ? 1.0 : -1.0;
    float a = -1.0 / (side + normal.z);
    float b = normal.x * normal.y * a;
    return mat3(1.0 + side * normal.x * normal.x * a, side * b, -side * normal.x, b, side + normal.y * normal.y * a,
                -normal.y, normal);
}

// llvmpipe runs a loop's body once more after its test has failed, with every pixel masked. A costly loop therefore
// ends by testing again. `do while` would do as well, but Mesa 22 miscompiles it where pixels leave at different turns.
#define REPEAT_IF(condition) if (!(condition)) break

// Reads one texel through a nearest sampler, which llvmpipe does twice as fast as texelFetch.
vec4 fetch(sampler2D image, vec2 uv) { return textureLod(image, uv, 0.0); }
