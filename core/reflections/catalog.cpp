#include "core/reflections/catalog.hpp"

#include <array>

#include "core/reflections/environment_method.hpp"
#include "core/reflections/mirror/mirror.hpp"
#include "core/reflections/probe/probe.hpp"
#include "core/reflections/raytraced/raytraced.hpp"
#include "core/reflections/sspr/sspr.hpp"
#include "core/reflections/ssr/ssr.hpp"

namespace rl {

std::span<const MethodInfo> methodCatalog() {
    static constexpr auto methods = std::to_array<MethodInfo>({
        {"none", "", "The environment alone",
         [](const MethodContext& context) { return makeEnvironmentMethod(context.stage); }},
        {"mirror", "mirror", "The scene drawn again in each flat reflector", makeMirror},
        {"baked-probe", "probe", "Cube maps of the static objects, captured once", makeBakedProbe},
        {"realtime-probe", "probe", "Cube maps of all objects, captured in each frame", makeRealtimeProbe},
        {"ssr", "ssr", "Rays traced through the depth of the frame", makeSsr},
        {"sspr", "mirror", "The frame's pixels projected into each flat reflector", makeSspr},
        {"raytraced", "", "Rays traced against the triangles: the reference", makeRaytraced},
    });
    return methods;
}

}  // namespace rl
