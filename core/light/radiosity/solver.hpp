#pragma once

#include "core/light/radiosity/gatherer.hpp"
#include "core/light/radiosity/site_graph.hpp"

namespace rl {

/// The light at each site, without that which comes straight from a punctual light.
struct SiteLight {
    /// The radiance of a white matte surface there, which is the irradiance over pi.
    std::vector<vec3> radiance;
    /// For a normal n near the site's, the radiance is 1 + dot(gradient, n) times as much.
    std::vector<vec3> gradient;
};

struct SolverOptions {
    int passes = 1;        ///< The surfaces that light may meet, with the site's own.
    int mostRays = 0;      ///< For one site.
    float cavitySize = 0;  ///< Sites that see nothing farther than this take few rays.
};

/// Finds the light in three steps. A few rays from each leading site give a sparse matrix of form factors, through
/// which light bounces at no further cost in rays. Every site then gathers from that coarse solution, with as many
/// rays as its variance calls for. A filter removes the noise that is left.
SiteLight solveLight(const SiteGraph& graph, Gatherer& gatherer, const SolverOptions& options,
                     const std::function<void(double)>& progress);

}  // namespace rl
