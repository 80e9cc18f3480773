#pragma once

#include <assimp/scene.h>

#include <glm/gtc/quaternion.hpp>
#include <span>
#include <string>

#include "core/base/math.hpp"

namespace rl {

inline vec3 fromAssimp(const aiVector3D& v) { return {v.x, v.y, v.z}; }
inline vec3 fromAssimp(const aiColor3D& c) { return {c.r, c.g, c.b}; }
inline vec4 fromAssimp(const aiColor4D& c) { return {c.r, c.g, c.b, c.a}; }
inline glm::quat fromAssimp(const aiQuaternion& q) { return {q.w, q.x, q.y, q.z}; }
inline std::string fromAssimp(const aiString& text) { return text.C_Str(); }
inline mat4 fromAssimp(const aiMatrix4x4& m) {
    return {m.a1, m.b1, m.c1, m.d1, m.a2, m.b2, m.c2, m.d2, m.a3, m.b3, m.c3, m.d3, m.a4, m.b4, m.c4, m.d4};
}

}  // namespace rl
