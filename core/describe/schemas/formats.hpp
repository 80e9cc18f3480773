#pragma once

#include "core/io/schema/vocabulary.hpp"

/// The schemas of the formats other than the scene file, whose schema comes from its reader.
namespace rl::schema {

Json suiteFile();
Json jobsFile();
Json reportFile();

}  // namespace rl::schema
