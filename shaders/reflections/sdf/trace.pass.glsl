// Answers each ray with what its cone meets.

#include "reflections/answer.glsl"
#include "reflections/sdf/cone.glsl"

bool shadePixel() {
    ConeEnd end = traceCone(rayAt(pixelUv));
    answerWithHit(end.radiance, end.specular, end.hit, 1.0);
    return true;
}
