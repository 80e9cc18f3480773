#pragma once

#include <span>
#include <string>
#include <vector>

namespace rl {

/// Names for where there is little room, each starting with what tells it from the others. Variants of one chain lose
/// the options that they all have: "ssr:tracer=dda,steps=16" and "ssr:tracer=dda,steps=64" become "steps=16" and
/// "steps=64", or "steps=16 (ssr)" beside another chain. Other text stays as it is.
std::vector<std::string> shortNames(std::span<const std::string> names);

}  // namespace rl
