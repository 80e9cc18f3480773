// What a user's method may call; see docs/methods/shaders.md. Users' files share this name space, so it includes
// nothing, and any further name must start with rl.

uniform sampler2D rlFrontSurface, rlFrontSpecular, rlFrontColor, rlBackSurface, rlBackSpecular, rlBackColor, rlLastColor;
uniform mat4 rlCameraToWorld, rlWorldToLastScreen;
uniform vec3 rlSceneOrigin;
uniform float rlSceneSize;
uniform int rlBounce, rlFrame;

const float SKY_DEPTH = 1e30;

struct Ray {
    vec3 origin;
    vec3 direction;
    vec2 uv;
    int bounce;
};

struct Surface {
    vec3 position;
    vec3 normal;
    float roughness;
    float depth;
    vec3 color;
    vec3 specular;
};

struct Answer {
    vec3 radiance;
    float confidence;
    float hitDistance;
    vec3 specular;
    vec3 normal;
    float roughness;
};

// The view.

vec2 pictureSize() { return uViewSize; }
mat4 cameraToWorld() { return rlCameraToWorld; }
mat4 worldToScreen() { return uWorldToScreen; }
bool isOrthographic() { return rlIsOrthographic(); }
float nearDepth() { return uNear; }
float sceneSize() { return rlSceneSize; }
vec3 sceneOrigin() { return rlSceneOrigin; }
float pixelWidthAt(float depth) { return rlPixelWidthAt(depth); }
vec3 positionAt(vec2 uv, float depth) { return rlPositionAt(uv, depth); }
vec3 towardViewer(vec3 position) { return rlTowardViewer(position); }

vec3 rlProject(mat4 toPicture, vec3 position) {
    vec4 projected = toPicture * vec4(position, 1.0);
    return vec3(projected.xy / max(projected.w, 1e-18), isOrthographic() ? -projected.z : projected.w);
}

vec3 toScreen(vec3 position) { return rlProject(uWorldToScreen, position); }
bool isOnScreen(vec3 point) { return point.xy == clamp(point.xy, 0.0, 1.0) && point.z >= uNear; }

// The layers.

bool isSky(float depth) { return depth >= SKY_DEPTH; }
float depthAt(vec2 uv) { return rlDepthAt(rlFrontSurface, uv); }
float backDepthAt(vec2 uv) { return rlDepthAt(rlBackSurface, uv); }
vec2 depthRangeAt(vec2 uv, int level) { return rlDepthRangeAt(uv, level); }
vec3 smoothColorAt(vec2 uv) { return textureLod(rlFrontColor, uv, 0.0).rgb; }

Surface rlSurfaceAt(sampler2D surfaces, sampler2D colors, sampler2D speculars, vec2 uv) {
    vec2 center = (floor(uv * uViewSize) + 0.5) / uViewSize;
    vec4 shape = rlNormalAndRoughnessAt(surfaces, center);
    float depth = rlDepthAt(surfaces, center);
    return Surface(positionAt(center, min(depth, 1e15)), shape.xyz, shape.w, depth, textureLod(colors, center, 0.0).rgb,
                   textureLod(speculars, center, 0.0).rgb);
}

Surface frontAt(vec2 uv) { return rlSurfaceAt(rlFrontSurface, rlFrontColor, rlFrontSpecular, uv); }
Surface backAt(vec2 uv) { return rlSurfaceAt(rlBackSurface, rlBackColor, rlBackSpecular, uv); }

// The last frame.

int frameNumber() { return rlFrame; }
vec3 lastColorAt(vec2 uv) { return textureLod(rlLastColor, uv, 0.0).rgb; }
vec3 toLastScreen(vec3 position) { return rlProject(rlWorldToLastScreen, position); }

// Rays and answers.

bool hasRay(vec2 uv) { return rlHasRay(uv); }

Ray rayAt(vec2 uv) {
    Ray ray = Ray(vec3(0.0), vec3(0.0, 1.0, 0.0), uv, rlBounce);
    if (hasRay(uv)) rlRayAt(uv, ray.origin, ray.direction);
    return ray;
}

Surface surfaceOf(Ray ray) { return rlSurfaceAt(uRaySurface, rlFrontColor, rlFrontSpecular, ray.uv); }
vec2 noise(int index) { return rlNoise(rlFrame, index); }
void countStep() { rlCountStep(); }

Answer answerOf(vec3 radiance, float hitDistance) { return Answer(radiance, 1.0, hitDistance, vec3(0.0), vec3(0.0, 1.0, 0.0), 1.0); }
Answer noAnswer() { return Answer(vec3(0.0), 0.0, 0.0, vec3(0.0), vec3(0.0, 1.0, 0.0), 1.0); }

Answer rlAnswerFrom(Ray ray, Surface hit) {
    if (isSky(hit.depth)) return answerOf(hit.color, 0.0);
    // The next bounce starts a little short of the surface, so that it cannot start behind it.
    float reach = max(distance(ray.origin, hit.position) - pixelWidthAt(hit.depth), 0.1 * pixelWidthAt(hit.depth));
    return Answer(hit.color, 1.0, reach, hit.specular, hit.normal, hit.roughness);
}

Answer answerFromFront(Ray ray, vec2 uv) { return rlAnswerFrom(ray, frontAt(uv)); }
Answer answerFromBack(Ray ray, vec2 uv) { return isSky(backDepthAt(uv)) ? noAnswer() : rlAnswerFrom(ray, backAt(uv)); }

#if DRAWS_BUFFER
vec4 rlUserPass(vec2 uv);

bool rlShadePixel() {
    rlWriteTexel(rlUserPass(rlPixelUv()));
    return true;
}
#else
Answer rlUserAnswer(Ray ray);

bool rlShadePixel() {
    Answer found = rlUserAnswer(rayAt(rlPixelUv()));
    rlCountRay();
    return rlWriteAnswer(vec4(found.radiance, found.confidence), vec4(found.specular, found.hitDistance),
                         vec4(found.normal, found.roughness));
}
#endif
